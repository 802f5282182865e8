//! The device variables of metric equations.

use std::collections::{BTreeMap, BTreeSet};

use super::MetricSet;
use crate::oa::{Gen, Platform};
use crate::perf::{Source, Timeline, Topology};
use crate::text::{did_you_mean, printable};

/// The variables that metric sets use, each under all its names. No recording holds the last five.
const NAMES: &[&[&str]] = &[
    &["QueryMode"],
    &["SkuRevisionId"],
    &[Variables::FREQUENCY],
    &["GpuMinFrequency"],
    &["GpuMaxFrequency"],
    &["EuThreadsCount", "VectorEngineThreadsCount"],
    &["EuCoresTotalCount", "VectorEngineTotalCount"],
    &["XeCoreTotalCount", "EuSubslicesTotalCount", "EuDualSubslicesTotalCount"],
    &["VectorEnginePerXeCoreCount"],
    &["SubsliceMask", "GtSubsliceMask", "DualSubsliceMask", "GtDualSubsliceMask", "XeCoreMask", "GtXeCoreMask"],
    &["SliceTotalCount", "EuSlicesTotalCount"],
    &["SliceMask", "GtSliceMask"],
    &["EuDualSubslicesSlice0123Count"],
    &["GeometryPipeTotalCount"],
    &["DepthPipeTotalCount"],
    &["ColorPipeTotalCount"],
    &["ComputeEngineTotalCount"],
    &["CopyEngineTotalCount"],
    &["SqidiTotalCount"],
    &["L3BankTotalCount"],
    &["L3NodeTotalCount"],
];

/// What is known of a device, by the names that equations use, without their `$` and in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables {
    values: BTreeMap<String, u64>,
    /// Whether a slice or core that has no flag among the values is absent.
    knows_parts: bool,
}

/// A name that is no device variable, and that no equation of the set uses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no device variable `{}`{}", printable(.name), printable(.hint))]
pub struct UnknownVariable {
    name: String,
    hint: String,
}

impl Variables {
    /// The name of the variable that holds report timestamps' ticks in a second.
    pub const FREQUENCY: &str = "GpuTimestampFrequency";

    /// All that a timeline's source tells, with the frequency that its correlations bear out.
    pub fn measured(timeline: &mut Timeline<'_>) -> Self {
        let frequency = timeline.frequency();
        Self::with_frequency(timeline.source(), frequency.unwrap_or(0))
    }

    /// All that a source tells before its first report.
    pub fn of(source: &Source<'_>) -> Self {
        Self::with_frequency(source, source.device().map_or(0, |device| device.timestamp_frequency))
    }

    /// Sets or replaces a variable, under all its names.
    pub fn set(&mut self, name: &str, value: u64) {
        self.values.insert(key(name), value);
    }

    /// The same for a name from a user, which is refused if it can mean nothing to `set`.
    pub fn give(&mut self, name: &str, value: u64, set: &MetricSet) -> Result<(), UnknownVariable> {
        let equations = set.definitions.iter().flat_map(|metric| [&metric.equation, &metric.availability]);
        let used = equations.flat_map(|text| text.split_whitespace()).filter_map(|token| token.strip_prefix('$'));
        let known: Vec<&str> = NAMES.concat().into_iter().chain(used).collect();
        if !names_a_part(&key(name)) && !known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return Err(UnknownVariable { name: name.into(), hint: did_you_mean(name, known) });
        }
        self.set(name, value);
        Ok(())
    }

    /// A variable's value, if it is known.
    pub fn get(&self, name: &str) -> Option<u64> {
        let key = key(name);
        self.values.get(&key).copied().or_else(|| (self.knows_parts && names_a_part(&key)).then_some(0))
    }

    fn with_frequency(source: &Source<'_>, frequency: u64) -> Self {
        let mut variables = Self::default();
        variables.set("QueryMode", 0);
        variables.set_frequency(Self::FREQUENCY, frequency);
        if let Some(device) = source.device() {
            variables.set("SkuRevisionId", device.revision.into());
            variables.set_frequency("GpuMinFrequency", device.min_frequency.into());
            variables.set_frequency("GpuMaxFrequency", device.max_frequency.into());
        }
        if let Some(platform) = source.platform() {
            variables.set("EuThreadsCount", platform.eu_threads());
        }
        if let Some(topology) = source.topology() {
            variables.add_cores(topology, source.platform());
            variables.add_slices(topology, source.platform());
        }
        variables
    }

    /// A recorder writes 0 for a frequency that it could not read.
    fn set_frequency(&mut self, name: &str, hertz: u64) {
        if hertz > 0 {
            self.set(name, hertz);
        }
    }

    fn add_cores(&mut self, topology: &Topology, platform: Option<Platform>) {
        let cores = topology.subslices.len() as u64;
        self.set("EuCoresTotalCount", topology.eus);
        self.set("XeCoreTotalCount", cores);
        if let Some(each) = topology.eus.checked_div(cores) {
            self.set("VectorEnginePerXeCoreCount", each);
        }
        let bits_a_slice = match platform.map(|platform| platform.generation) {
            None => return,
            Some(generation) if generation < Gen::Gen11 => 3,
            Some(generation) if generation < Gen::Gen125 => 8,
            Some(_) => topology.max_subslices,
        };
        self.set("SubsliceMask", mask(topology.subslices.iter().map(|&(slice, core)| slice * bits_a_slice + core)));
    }

    fn add_slices(&mut self, topology: &Topology, platform: Option<Platform>) {
        let Some(cores_a_slice) = cores_a_slice(topology, platform) else { return };
        let (mut slices, mut in_first_four) = (BTreeSet::new(), 0);
        for &(row, column) in &topology.subslices {
            let core = row * topology.max_subslices + column;
            let (slice, number) = (core / cores_a_slice, core % cores_a_slice);
            slices.insert(slice);
            in_first_four += u64::from(slice < 4);
            self.set(&format!("GtSlice{slice}"), 1);
            self.set(&format!("GtSlice{slice}XeCore{number}"), 1);
            self.set(&format!("GtSlice{slice}DualSubslice{number}"), 1);
            self.set(&format!("GtXeCore{core}"), 1);
        }
        self.knows_parts = true;
        let count = slices.len() as u64;
        self.set("SliceTotalCount", count);
        self.set("SliceMask", mask(slices.into_iter()));
        self.set("EuDualSubslicesSlice0123Count", in_first_four);
        if let Some(pipes) = platform.and_then(Platform::pipes_a_slice) {
            self.set("GeometryPipeTotalCount", count * pipes.geometry);
            self.set("DepthPipeTotalCount", count * pipes.pixel);
            self.set("ColorPipeTotalCount", count * pipes.pixel);
        }
    }
}

/// From DG2 on, both drivers list every core in one row, so only the platform can tell its slices.
fn cores_a_slice(topology: &Topology, platform: Option<Platform>) -> Option<u32> {
    let rows_are_slices = topology.slices != [0] || platform.is_some_and(|platform| platform.generation < Gen::Gen125);
    if rows_are_slices { Some(topology.max_subslices) } else { platform?.cores_a_slice() }
}

/// A variable's first name, in lower case.
fn key(name: &str) -> String {
    let names = NAMES.iter().find(|names| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
    names.map_or(name, |names| names[0]).to_ascii_lowercase()
}

fn mask(bits: impl Iterator<Item = u32>) -> u64 {
    bits.fold(0, |mask, bit| mask | 1u64.unbounded_shl(bit))
}

/// Whether a name in lower case is the flag of a slice or a core.
fn names_a_part(name: &str) -> bool {
    let words = name.replace(|character: char| character.is_ascii_digit(), "");
    words != name && matches!(&*words, "gtslice" | "gtslicexecore" | "gtslicedualsubslice" | "gtxecore")
}
