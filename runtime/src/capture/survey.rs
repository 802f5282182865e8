//! Finds the records that are framed but not understood, which often mean a wrong generation.

use super::dialect::Dialect;
use super::error::Error;
use crate::text::printable;
use crate::{Cause, Frame, Generation, Length, Record, ShapeId, View};

/// The oddities of a file, for each dialect in it.
#[derive(Debug, Default)]
pub struct Survey {
    /// Whether the generation is the user's word, and so may be wrong.
    pub doubts_generation: bool,
    dialects: Vec<Oddities>,
}

/// The odd records of one dialect.
#[derive(Debug)]
pub struct Oddities {
    dialect: Dialect,
    /// The name in dumps of packets that the spec lacks.
    unknown: Option<&'static str>,
    /// By record id, the sizes at which a decoded record needs no closer look.
    usual: Vec<UsualSizes>,
    section: Option<String>,
    found: [Option<Found>; Oddity::ALL.len()],
    /// Records on which to try other generations: the first of each kind, and the first few odd ones.
    samples: Vec<Vec<u8>>,
    odd_samples: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct UsualSizes {
    /// 0 until a record of the kind has been seen.
    below: usize,
    /// The shape and size of the last one that was looked at, if those alone made it usual.
    last: (Option<ShapeId>, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Oddity {
    /// The spec says that no producer writes it.
    Damage,
    /// A parity or a checksum is wrong, which is damage.
    Checksum,
    /// A field has a value outside its `valid` ones.
    Invalid,
    Unknown,
    Undecoded,
    Surplus,
}

#[derive(Debug)]
struct Found {
    count: u64,
    first: &'static Record,
    offset: u64,
    /// What is wrong with it, if it is damage.
    fault: Option<String>,
    section: Option<String>,
}

impl Survey {
    /// Where to note the records of a section.
    pub fn of(&mut self, dialect: Dialect, section: Option<&str>) -> &mut Oddities {
        let index = self.dialects.iter().position(|known| known.dialect == dialect).unwrap_or_else(|| {
            self.dialects.push(Oddities::new(dialect));
            self.dialects.len() - 1
        });
        let oddities = &mut self.dialects[index];
        if oddities.section.as_deref() != section {
            oddities.section = section.map(String::from);
        }
        oddities
    }

    /// What the user should know of the odd records so far.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for oddities in &self.dialects {
            notes.extend(Oddity::ALL.into_iter().filter_map(|oddity| oddities.note(oddity)));
            notes.extend(self.doubts_generation.then(|| oddities.better_generations()).flatten());
        }
        notes
    }

    /// The first damage that reading went on after.
    pub fn damage(&self) -> Option<Error> {
        let mut found = self.dialects.iter().flat_map(|oddities| &oddities.found).flatten();
        let (Found { count, offset, section, .. }, fault) =
            found.find_map(|found| Some((found, found.fault.as_ref()?)))?;
        let section = section.as_ref().map(|name| format!("in {}: ", printable(name))).unwrap_or_default();
        let others = if *count > 1 { format!("; it is the first of {count}") } else { String::new() };
        Some(Error::Invalid(format!("{section}damaged at offset {offset} ({offset:#x}): {fault}{others}")))
    }
}

impl Oddities {
    const MOST_ODD_SAMPLES: usize = 256;
    const LONGEST_SAMPLE: usize = 64 << 10;

    fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            unknown: dialect.spec.stream.and_then(|stream| stream.unknown()),
            usual: vec![UsualSizes::default(); dialect.spec.records.len()],
            section: None,
            found: Default::default(),
            samples: Vec::new(),
            odd_samples: 0,
        }
    }

    /// Takes in a record.
    #[inline(always)]
    pub fn observe(&mut self, frame: &Frame<'_>) {
        let view = frame.view;
        let (usual, size) = (self.usual[view.record().id as usize], view.bytes().len());
        if view.shape().is_none() || (size >= usual.below && (view.shape(), size) != usual.last) {
            self.examine(frame.offset, view, frame.missing.is_empty());
        }
    }

    #[cold]
    fn examine(&mut self, offset: u64, view: View<'_>, is_whole: bool) {
        let record = view.record();
        let Some(oddity) = self.oddity(&view) else {
            let is_plain = record.members.is_empty() && !record.has_checks;
            let usual = UsualSizes {
                below: usual_size(record).max(1),
                last: (view.shape().filter(|_| is_plain), view.bytes().len()),
            };
            if std::mem::replace(&mut self.usual[record.id as usize], usual).below == 0 {
                self.keep_sample(view, is_whole);
            }
            return;
        };
        // A listing may omit the word that picks the layout.
        if !is_whole && oddity != Oddity::Unknown {
            return;
        }
        let first =
            || Found { count: 0, first: record, offset, fault: oddity.fault(&view), section: self.section.clone() };
        self.found[oddity as usize].get_or_insert_with(first).count += 1;
        if oddity != Oddity::Damage && self.odd_samples < Self::MOST_ODD_SAMPLES && self.keep_sample(view, is_whole) {
            self.odd_samples += 1;
        }
    }

    fn oddity(&self, view: &View<'_>) -> Option<Oddity> {
        if view.shape().is_none() {
            return Some(if view.record().is_damage() { Oddity::Damage } else { Oddity::Undecoded });
        }
        if let Some(error) = view.first_invalid() {
            return Some(if error.cause == Cause::Invalid { Oddity::Invalid } else { Oddity::Checksum });
        }
        if Some(view.record().label) == self.unknown {
            return Some(Oddity::Unknown);
        }
        (!view.surplus().is_empty()).then_some(Oddity::Surplus)
    }

    fn keep_sample(&mut self, view: View<'_>, is_whole: bool) -> bool {
        let keeps = is_whole && view.bytes().len() <= Self::LONGEST_SAMPLE;
        self.samples.extend(keeps.then(|| view.bytes().to_vec()));
        keeps
    }

    fn note(&self, oddity: Oddity) -> Option<String> {
        let what = match oddity {
            Oddity::Damage | Oddity::Checksum => return None,
            Oddity::Invalid => "packets with a value that the spec calls invalid",
            Oddity::Unknown => "unknown packets",
            Oddity::Undecoded => "packets that fit no layout",
            Oddity::Surplus => "packets longer than their layout",
        };
        let Found { count, first, offset, section, .. } = self.found[oddity as usize].as_ref()?;
        let name = if oddity == Oddity::Unknown { String::new() } else { format!(" a {}", first.label) };
        let section = section.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
        Some(format!("{what}: {count}, the first{name} at offset {offset} ({offset:#x}){section}"))
    }

    /// Names the generations that leave at most a quarter as many samples odd.
    fn better_generations(&self) -> Option<String> {
        let (spec, stream) = (self.dialect.spec, self.dialect.spec.stream.filter(|_| self.odd_samples > 0)?);
        let odd_count = |generation: Generation| {
            let fits = |bytes: &[u8]| {
                let view = stream.frame(bytes, generation, self.dialect.engine);
                view.is_ok_and(|view| view.bytes().len() == bytes.len() && self.oddity(&view).is_none())
            };
            self.samples.iter().filter(|bytes| !fits(bytes)).count()
        };
        let counts = Vec::from_iter(spec.gens().iter().map(odd_count));
        let least = counts.iter().copied().min().filter(|least| 4 * least <= self.odd_samples)?;
        let best = spec.generations.iter().zip(counts).filter(|&(_, count)| count == least).map(|(&name, _)| name);
        Some(format!("these packets fit {} better; is --gen right?", Vec::from_iter(best).join(" or ")))
    }
}

impl Oddity {
    const ALL: [Self; 6] = [Self::Damage, Self::Checksum, Self::Invalid, Self::Unknown, Self::Undecoded, Self::Surplus];

    fn fault(self, view: &View<'_>) -> Option<String> {
        match self {
            Self::Damage => {
                Some(format!("{} bytes of {} where a header should be", view.bytes().len(), view.record().label))
            }
            Self::Checksum => Some(view.first_invalid()?.what().to_string()),
            Self::Invalid | Self::Unknown | Self::Undecoded | Self::Surplus => None,
        }
    }
}

/// The size below which a decoded record can have no surplus, and no value to check.
fn usual_size(record: &Record) -> usize {
    if record.has_checks {
        return 0;
    }
    let unit = if record.words { 4 } else { 1 };
    let takes_all = |index: usize| {
        let last = record.members_of(ShapeId(index as u8)).last();
        last.is_some_and(|last| last.length == Length::Rest && last.stride.is_none_or(|stride| stride <= unit))
    };
    let bounded =
        record.shapes.iter().enumerate().filter(|&(index, _)| !record.lengths.is_empty() && !takes_all(index));
    bounded.map(|(_, shape)| shape.size as usize + 1).min().unwrap_or(usize::MAX)
}
