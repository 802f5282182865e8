//! A report layout, chosen at run time.

use core::fmt;
use core::ops::Range;

use super::layout::a24u40_a14u32_b8_c8 as header;
use super::{COUNTERS, Gen, Reports};
use crate::counters::{Bank, Counters};
use crate::{Bits, Field, Record, ShapeId};

/// What the hardware and the kernel write where a report has no context.
const NO_CONTEXT: u32 = u32::MAX;
pub(super) const MAX_BANKS: usize = 8;

/// The layout of one generation's reports: any record of the spec that counts a `timestamp`.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    record: &'static Record,
    shape: ShapeId,
    banks: &'static [Bank],
    /// The generated code that sums it. A layout that was loaded at run time has none.
    kernel: Option<&'static Counters>,
    generation: Gen,
    size: usize,
    timestamp: Bits,
    context_id: Option<Bits>,
    context_valid: Option<Bits>,
    /// The flag of the reports that hold a marker in place of a context id.
    marker: Option<Bits>,
}

/// What a bank of counters holds, which decides its place in a [`Query`](super::Query).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BankRole {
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
pub struct CounterSlot {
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
        COUNTERS.iter().filter_map(move |kernel| Self::of(kernel.record, kernel.banks, Some(kernel), generation))
    }

    /// The layout called `name`, in any case.
    pub fn named(name: &str, generation: Gen) -> Option<Self> {
        Self::all(generation).find(|layout| layout.name().eq_ignore_ascii_case(name))
    }

    /// The layout called `name` in the built-in spec, or in one that was loaded in its place.
    #[cfg(feature = "alloc")]
    pub fn in_spec(spec: &crate::Format, name: &str, generation: Gen) -> Option<Self> {
        if core::ptr::eq(spec, &super::FORMAT) {
            return Self::named(name, generation);
        }
        let record = spec.record(name).filter(|record| record.accepts_anything())?;
        let mut banks = alloc::vec::Vec::<Bank>::new();
        for (_, name, numbers) in counter_fields(record, record.shapes_in(generation.into()).lowest()?) {
            match banks.iter_mut().find(|bank| bank.name == name) {
                Some(bank) => bank.slots = bank.slots.max(numbers.end),
                None => banks.push(Bank { name, slots: numbers.end }),
            }
        }
        // Loaded descriptors last as long as the program, and these are part of them.
        Self::of(record, Some(banks.leak()).filter(|banks| banks.len() <= MAX_BANKS)?, None, generation)
    }

    fn of(
        record: &'static Record,
        banks: &'static [Bank],
        kernel: Option<&'static Counters>,
        generation: Gen,
    ) -> Option<Self> {
        let mut shapes = record.shapes_in(generation.into()).iter();
        let shape = shapes.find(|&shape| kernel.is_none_or(|kernel| kernel.shapes.has(shape)))?;
        let bits = |like: &Field| record.fields_of(shape).find(|field| field.name == like.name).map(|field| field.bits);
        Some(Self {
            record,
            shape,
            banks,
            kernel,
            generation,
            size: record.shape(shape).size as usize,
            timestamp: bits(&header::TIMESTAMP)?,
            context_id: bits(&header::CONTEXT_ID),
            context_valid: bits(&header::CONTEXT_VALID),
            // Gen12 has the trigger, but markers came with DG2.
            marker: bits(&header::REASON_MMIO_TRIGGER).filter(|_| generation != Gen::Gen12),
        })
    }

    /// The same layout as a generation has it, unless this one is of a known generation already.
    #[must_use]
    pub fn made_by(self, generation: Gen) -> Self {
        let same = Self::of(self.record, self.banks, self.kernel, generation);
        same.filter(|_| self.generation == Gen::Any).unwrap_or(self)
    }

    /// The layout's record in the spec.
    pub fn record(&self) -> &'static Record {
        self.record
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

    /// Whether idle reports can be told from others. That takes the generation, where it decides the bit.
    pub fn shows_idle(&self) -> bool {
        self.context_valid.is_some()
    }

    /// The context that a report names. Panics if the report is too short.
    #[inline(always)]
    pub fn context(&self, report: &[u8]) -> Option<u32> {
        let id = self.context_id?.get(report) as u32;
        let is_valid = self.context_valid.is_none_or(|valid| valid.get(report) != 0);
        (id != NO_CONTEXT && is_valid && !self.is_marker(report)).then_some(id)
    }

    /// Whether a report holds a program's marker where others name their context, which then has not changed.
    #[inline(always)]
    pub fn is_marker(&self, report: &[u8]) -> bool {
        self.marker.is_some_and(|marker| marker.get(report) != 0)
    }

    /// Each bank, and where it starts in totals that hold the banks one after another.
    pub fn banks(&self) -> impl Iterator<Item = (&'static Bank, usize)> + use<> {
        self.banks.iter().scan(0, |next, bank| Some((bank, core::mem::replace(next, *next + bank.slots))))
    }

    /// The length of totals that hold the banks one after another.
    pub fn slot_count(&self) -> usize {
        self.banks.iter().map(|bank| bank.slots).sum()
    }

    /// The index of one counter in such totals.
    pub fn slot(&self, role: BankRole, number: usize) -> Option<usize> {
        self.slots().find(|slot| BankRole::of(slot.bank) == role && slot.number == number).map(|slot| slot.index)
    }

    /// Every counter whose place in the report is known.
    pub fn slots(&self) -> impl Iterator<Item = CounterSlot> + use<> {
        let Self { record, shape, .. } = *self;
        self.banks().flat_map(move |(bank, start)| {
            let fields = counter_fields(record, shape).filter(|&(_, name, _)| name == bank.name);
            let numbers = fields.flat_map(|(_, _, numbers)| numbers);
            numbers.map(move |number| CounterSlot { bank, number, index: start + number })
        })
    }

    /// Adds the step from `old` to `new` to `slots`, in which the banks start at `offsets`.
    #[inline]
    pub(super) fn add_pair(&self, slots: &mut [u64], offsets: &[usize], old: &[u8], new: &[u8]) {
        match self.kernel {
            Some(kernel) => kernel.add_pair(slots, offsets, old, new),
            None => self.add_by_descriptors(slots, offsets, old, new),
        }
    }

    /// Adds every step from `first` through `rest`.
    #[inline]
    pub(super) fn add_run(&self, slots: &mut [u64], offsets: &[usize], first: &[u8], rest: Reports<'_>) {
        if let Some(kernel) = self.kernel {
            return kernel.add_run(slots, offsets, first, rest.bytes(), rest.stride());
        }
        for (old, new) in core::iter::once(first).chain(rest.iter()).zip(rest.iter()) {
            self.add_by_descriptors(slots, offsets, old, new);
        }
    }

    #[cold]
    fn add_by_descriptors(&self, slots: &mut [u64], offsets: &[usize], old: &[u8], new: &[u8]) {
        for (field, name, numbers) in counter_fields(self.record, self.shape) {
            let Some(bank) = self.banks.iter().position(|bank| bank.name == name) else { continue };
            for (total, index) in slots[offsets[bank]..][numbers].iter_mut().zip(0..) {
                let step = field.raw(new, index).wrapping_sub(field.raw(old, index)) & Bits::max_of(field.width());
                *total = total.wrapping_add(step);
            }
        }
    }
}

/// Each field that counts, with the name of its bank and its numbers there.
fn counter_fields(
    record: &Record,
    shape: ShapeId,
) -> impl Iterator<Item = (&'static Field, &'static str, Range<usize>)> + use<> {
    record.fields_of(shape).filter_map(|field| {
        let counter = field.counter?;
        Some((field, counter.bank, counter.first as usize..(counter.first + field.count.unwrap_or(1)) as usize))
    })
}

impl BankRole {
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

impl fmt::Display for CounterSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match BankRole::of(self.bank) {
            BankRole::GpuTime | BankRole::GpuClock => f.write_str(self.bank.name),
            _ => write!(f, "{}{}", self.bank.name, self.number),
        }
    }
}
