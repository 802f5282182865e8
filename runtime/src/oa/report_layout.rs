//! A report layout, chosen at run time.

use core::fmt;

use crate::counters::{Bank, Counters};
use crate::{Bits, Generation, Record, ShapeId};

use super::{COUNTERS, Gen};

/// What the hardware and the kernel write where a report has no context.
const NO_CONTEXT: u32 = u32::MAX;

/// The layout of one generation's reports: any record of the spec that counts a `timestamp`.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(super) counters: &'static Counters,
    generation: Gen,
    size: usize,
    timestamp: Bits,
    context_id: Option<Bits>,
    context_valid: Option<Bits>,
}

/// What a bank of counters holds, which decides its place in a [`Query`](super::Query).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The timestamp.
    GpuTime,
    /// The GPU's clock.
    GpuClock,
    /// The A counters, or the MPEC or PEC counters that take their place.
    A,
    /// The B counters.
    B,
    /// The C counters.
    C,
}

/// One counter of a layout. It displays as `timestamp`, `gpu_ticks`, `A0` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its bank.
    pub bank: &'static Bank,
    /// Its number in the bank.
    pub number: usize,
    /// Its index in totals that hold the banks one after another.
    pub index: usize,
}

impl Layout {
    /// Every layout that a generation has.
    pub fn all(generation: Gen) -> impl Iterator<Item = Self> {
        COUNTERS.iter().filter_map(move |counters| Self::of(counters, generation))
    }

    /// The layout called `name`, in any case.
    pub fn named(name: &str, generation: Gen) -> Option<Self> {
        Self::all(generation).find(|layout| layout.name().eq_ignore_ascii_case(name))
    }

    fn of(counters: &'static Counters, generation: Gen) -> Option<Self> {
        let record = counters.record;
        let shape: ShapeId = (record.shapes_in(Generation::from(generation)) & counters.shapes).lowest()?;
        let bits = |name| record.fields_of(shape).find(|field| field.name == name).map(|field| field.bits);
        Some(Self {
            counters,
            generation,
            size: record.shape(shape).size as usize,
            timestamp: bits("timestamp")?,
            context_id: bits("context_id"),
            // From Gen12 on, neither i915 nor IGT's reader trusts the bit.
            context_valid: bits("context_valid").filter(|_| (Gen::Gen8..=Gen::Gen11).contains(&generation)),
        })
    }

    /// The same layout as a generation has it, unless this one is of a known generation already.
    #[must_use]
    pub fn made_by(self, generation: Gen) -> Self {
        Self::named(self.name(), generation).filter(|_| self.generation == Gen::Any).unwrap_or(self)
    }

    /// The layout's record in the spec.
    pub fn record(&self) -> &'static Record {
        self.counters.record
    }

    /// The layout's name.
    pub fn name(&self) -> &'static str {
        self.record().name
    }

    /// The generation whose reports these are.
    pub fn generation(&self) -> Gen {
        self.generation
    }

    /// The size of a report in bytes.
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many bits the timestamp has.
    pub fn timestamp_width(&self) -> u8 {
        self.timestamp.width
    }

    /// A report's timestamp in raw ticks. Panics if the report is too short.
    #[inline]
    pub fn timestamp(&self, report: &[u8]) -> u64 {
        self.timestamp.get(report)
    }

    /// Whether reports name a context. Haswell's do not.
    #[inline]
    pub fn has_contexts(&self) -> bool {
        self.context_id.is_some()
    }

    /// The context that was running when a report was made. Panics if the report is too short.
    #[inline(always)]
    pub fn context(&self, report: &[u8]) -> Option<u32> {
        let id = self.context_id?.get(report) as u32;
        (id != NO_CONTEXT && self.context_valid.is_none_or(|valid| valid.get(report) != 0)).then_some(id)
    }

    /// Each bank, and where it starts in totals that hold the banks one after another.
    pub fn banks(&self) -> impl Iterator<Item = (&'static Bank, usize)> + use<> {
        self.counters.banks.iter().scan(0, |next, bank| Some((bank, core::mem::replace(next, *next + bank.slots))))
    }

    /// The length of totals that hold the banks one after another.
    pub fn slot_count(&self) -> usize {
        self.counters.banks.iter().map(|bank| bank.slots).sum()
    }

    /// The index of one counter in such totals.
    pub fn slot(&self, role: Role, number: usize) -> Option<usize> {
        self.slots().find(|slot| Role::of(slot.bank) == role && slot.number == number).map(|slot| slot.index)
    }

    /// Every counter whose place in the report is known.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let counters = self.counters;
        self.banks().flat_map(move |(bank, start)| {
            counters.numbers(bank).map(move |number| Slot { bank, number, index: start + number })
        })
    }
}

impl Role {
    /// The role of a bank.
    pub fn of(bank: &Bank) -> Self {
        match bank.name {
            "timestamp" => Self::GpuTime,
            "gpu_ticks" => Self::GpuClock,
            "B" => Self::B,
            "C" => Self::C,
            _ => Self::A,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Role::of(self.bank) {
            Role::GpuTime | Role::GpuClock => f.write_str(self.bank.name),
            _ => write!(f, "{}{}", self.bank.name, self.number),
        }
    }
}
