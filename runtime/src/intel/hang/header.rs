//! Names the stopped command from IPEHR or, failing that, from an `ecode`.

use super::busy::{self, BusyUnits};
use crate::capture::Dialect;
use crate::intel;
use crate::intel::hang_dump::padded;
use crate::report::Hex;
use crate::{Certainty, Record, View};

/// An `ecode` that allows more commands than this names none.
const MOST_CANDIDATES: usize = 8;
/// The half of a header that has its opcode.
const TOP_HALF: u32 = 0xffff_0000;
/// The byte of a header that a family of commands shares.
const TOP_BYTE: u32 = 0xff00_0000;
/// The byte of a header that has its length.
const LOW_BYTE: u32 = 0xff;

/// The header of the command that an engine parsed last.
#[derive(Clone, Debug, serde::Serialize)]
pub struct LastHeader {
    /// IPEHR. An `ecode` does not give all its bits.
    pub word: Option<Hex>,
    /// The command, `unknown` if no table has it, or `None` if there are no specs for the GPU.
    pub name: Option<&'static str>,
    /// How sure the name is.
    pub certainty: Certainty,
    /// The command's size in bytes, as the header gives it.
    #[serde(skip)]
    pub size: Option<u64>,
    /// The command's entry in the table.
    #[serde(skip)]
    pub record: Option<&'static Record>,
}

impl LastHeader {
    /// Whether the command waits for earlier work.
    pub fn is_flush(&self) -> bool {
        self.record.is_some_and(|record| record.has_tag("flush"))
    }

    /// Names a header, even one of a command that only other engines have.
    pub(super) fn of(word: u32, dialect: Option<Dialect>, evidence: &mut Vec<String>) -> Self {
        let unnamed =
            Self { word: Some(Hex(word.into())), name: None, certainty: Certainty::Known, size: None, record: None };
        let Some(dialect) = dialect else { return unnamed };
        let bytes = padded(word);
        let own = known(dialect, &bytes);
        let Some(view) = own.or_else(|| known(Dialect { engine: None, ..dialect }, &bytes)) else {
            evidence.push(format!("IPEHR {word:#010x} starts no known command; the engine may have run into data"));
            return Self { name: dialect.spec.stream.and_then(|stream| stream.unknown()), ..unnamed };
        };
        let record = view.record();
        if let (None, Some(engine)) = (own, dialect.engine) {
            let class = dialect.spec.engines[usize::from(engine.0)];
            evidence.push(format!(
                "a {class} engine cannot run {}, so it was given another engine's batch, or data",
                record.label
            ));
        }
        Self {
            name: Some(record.label),
            size: own.map(|view| view.bytes().len() as u64),
            record: Some(record),
            ..unnamed
        }
    }

    /// An `ecode` is IPEHR xor INSTDONE, and most bits of INSTDONE are set. So its complement is the header
    /// with the bit of each busy unit flipped, and the likeliest command is that with the fewest flips.
    pub(super) fn of_ecode(
        code: u32,
        dialect: Dialect,
        evidence: &mut Vec<String>,
    ) -> Option<(Self, Option<BusyUnits>)> {
        if code == 0 {
            evidence.push(
                "an ecode of 0 means that the kernel found no hung engine, or could not read its registers".into(),
            );
            return None;
        }
        let dialect = Dialect { engine: dialect.engine.or(Some(intel::Engine::Render.into())), ..dialect };
        let unit_bits = busy::own_units(dialect).iter().fold(0, |bits, (bit, _)| bits | bit);
        let candidates = candidates(!code & TOP_HALF, unit_bits & TOP_HALF, dialect);
        let Some(&(record, flips)) = candidates.first().filter(|_| candidates.len() <= MOST_CANDIDATES) else {
            let count = if candidates.is_empty() {
                "no known command".into()
            } else {
                format!("{} commands", candidates.len())
            };
            evidence.push(format!(
                "the ecode is IPEHR xor INSTDONE, and this one fits {count}; the error state would tell more"
            ));
            return None;
        };
        let others = Vec::from_iter(candidates[1..].iter().map(|(record, _)| record.label)).join(", ");
        let others = if others.is_empty() { others } else { format!("; with more units busy it could be {others}") };
        evidence.push(format!("the ecode is IPEHR xor INSTDONE, so it does not prove either{others}"));

        // Where opcodes lie close together, several flips are as well explained by a neighbour.
        let has_neighbour = candidates[1..].iter().any(|&(_, other)| (other ^ flips) & TOP_BYTE == 0);
        let certainty = if has_neighbour && flips.count_ones() > 1 { Certainty::Possible } else { Certainty::Likely };
        let low_flips = fixed_length(record, dialect).map_or(0, |length| (!code ^ length) & LOW_BYTE);
        let header = Self { word: None, name: Some(record.label), certainty, size: None, record: Some(record) };
        Some((header, busy::own_busy(dialect, flips | low_flips, certainty)))
    }
}

fn known(dialect: Dialect, bytes: &[u8]) -> Option<View<'_>> {
    let stream = dialect.spec.stream?;
    let view = stream.frame(bytes, dialect.generation, dialect.engine).ok()?;
    (Some(view.record().label) != stream.unknown()).then_some(view)
}

/// Each command that `header` becomes when some of `unit_bits` flip, with the fewest flips that give it.
fn candidates(header: u32, unit_bits: u32, dialect: Dialect) -> Vec<(&'static Record, u32)> {
    let mut flips =
        Vec::from_iter((0..=u32::from(u16::MAX)).map(|top| top << 16).filter(|flips| flips & !unit_bits == 0));
    flips.sort_by_key(|flips| flips.count_ones());
    let (mut bytes, mut found) = (padded(0), Vec::<(&Record, u32)>::new());
    for flips in flips {
        bytes[..4].copy_from_slice(&(header ^ flips).to_le_bytes());
        let Some(record) = known(dialect, &bytes).map(|view| view.record()) else { continue };
        if found.iter().all(|(other, _)| other.label != record.label) {
            found.push((record, flips));
        }
    }
    found
}

/// The count in a command's header, if its size never varies.
fn fixed_length(record: &Record, dialect: Dialect) -> Option<u32> {
    let mut shapes = record.shapes.iter().filter(|shape| shape.gens.has(dialect.generation));
    let (size, rule) = (shapes.next()?.size, record.length_rule(dialect.generation)?);
    if shapes.next().is_some() || !record.members.is_empty() {
        return None;
    }
    let mut bytes = vec![0; size as usize];
    rule.sum.solve(&mut bytes, size.into()).ok()?;
    bytes.first().map(|&count| count.into())
}
