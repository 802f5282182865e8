//! The units whose bits in the INSTDONE registers are clear.

use crate::capture::Dialect;
use crate::intel::hang_dump::{EngineDump, HangRegister};
use crate::intel::{self, Gen, layout};
use crate::{Certainty, Field, Register};

/// The registers that only the engines with execution units have a part in, and their names in the specs.
const SHARED: [(HangRegister, &str); 6] = [
    (HangRegister::RowDone, layout::ROW_INSTDONE.name),
    (HangRegister::SamplerDone, layout::SAMPLER_INSTDONE.name),
    (HangRegister::GeometryDone, layout::INSTDONE_GEOM.name),
    (HangRegister::SliceDone, layout::SC_INSTDONE.name),
    (HangRegister::SliceDoneExtra, layout::SC_INSTDONE_EXTRA.name),
    (HangRegister::SliceDoneExtra2, layout::SC_INSTDONE_EXTRA2.name),
];
const OWN: &str = "INSTDONE";
/// How the built-in specs and Mesa's tables both end the name of a unit's bit.
const UNIT_ENDINGS: [&str; 2] = ["_done", "_idle"];

/// The units that one register shows to be busy.
#[derive(Clone, Debug, serde::Serialize)]
pub struct BusyUnits {
    /// The register.
    pub register: &'static str,
    /// The units, such as `VS`.
    pub units: Vec<String>,
    /// How many copies of the register show any of them.
    pub busy_copies: usize,
    /// How many copies the file has, such as one for each subslice.
    pub copies: usize,
    /// How sure this is.
    pub certainty: Certainty,
}

impl BusyUnits {
    /// Whether these are the engine's own units, and not those of slices and subslices.
    pub fn is_own(&self) -> bool {
        self.register == OWN
    }
}

/// The bit of each unit in an engine's own INSTDONE, with the unit's name.
pub(super) fn own_units(dialect: Dialect) -> Vec<(u32, String)> {
    units(dialect, OWN)
}

/// The busy units that `mask` has the bits of.
pub(super) fn own_busy(dialect: Dialect, mask: u32, certainty: Certainty) -> Option<BusyUnits> {
    busy(dialect, OWN, &[u64::from(!mask)], certainty)
}

/// The busy units of an engine. A register that reads 0 was powered down, or not captured.
pub(super) fn of(engine: EngineDump<'_>, dialect: Dialect, evidence: &mut Vec<String>) -> Vec<BusyUnits> {
    let certainty = if dialect.engine.is_some() { Certainty::Known } else { Certainty::Likely };
    let has_shaders =
        [None, Some(intel::Engine::Render.into()), Some(intel::Engine::Compute.into())].contains(&dialect.engine);
    let shared = if has_shaders { &SHARED[..] } else { &[] };
    let mut found = Vec::new();
    for &(register, name) in [(HangRegister::UnitsDone, OWN)].iter().chain(shared) {
        let mut values = engine.registers(register);
        let was_read = !values.is_empty() && !units(dialect, name).is_empty();
        values.retain(|&value| value != 0);
        if was_read && values.is_empty() {
            evidence.push(format!("{name} reads 0, as it does when it is powered down, so it shows no units"));
        }
        found.extend(busy(dialect, name, &values, certainty));
    }
    found
}

fn busy(dialect: Dialect, register: &'static str, values: &[u64], certainty: Certainty) -> Option<BusyUnits> {
    let units = units(dialect, register);
    let is_clear = |value: u64, bit: u32| value & u64::from(bit) == 0;
    let busy_copies = values.iter().filter(|&&value| units.iter().any(|&(bit, _)| is_clear(value, bit))).count();
    let busy = units.into_iter().filter(|&(bit, _)| values.iter().any(|&value| is_clear(value, bit)));
    let units = busy.map(|(_, name)| name).collect();
    (busy_copies > 0).then_some(BusyUnits { register, units, busy_copies, copies: values.len(), certainty })
}

fn units(dialect: Dialect, name: &str) -> Vec<(u32, String)> {
    let Some(layout) = register(dialect, name).and_then(|register| register.layout) else { return Vec::new() };
    let bytes = [0; 8];
    let Some(shape) = layout.choose(&bytes, dialect.generation) else { return Vec::new() };
    let unit = |field: &Field| {
        let name = UNIT_ENDINGS.iter().find_map(|ending| field.name.strip_suffix(ending))?;
        let bit = (0..u32::BITS).map(|bit| 1 << bit).find(|&bit| field.raw(&u64::from(bit).to_le_bytes(), 0) != 0)?;
        Some((bit, name.to_ascii_uppercase()))
    };
    layout.fields_of(shape).filter_map(unit).collect()
}

/// An import has other names for these registers, so they are found by their built-in addresses.
fn register(dialect: Dialect, name: &str) -> Option<&'static Register> {
    let engine = dialect.engine.unwrap_or(intel::Engine::Render.into());
    let built_in_generation = Gen::from_index(dialect.generation)?;
    let is_meant = |register: &&Register| {
        register.name == name && register.engines.has(engine) && register.gens.has(built_in_generation.into())
    };
    let address = intel::FORMAT.registers.iter().find(is_meant)?.address;
    dialect.spec.register_on(address, dialect.generation, Some(engine))
}
