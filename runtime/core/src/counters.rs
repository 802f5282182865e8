//! Sums the steps of wrapping counters, with the widest vectors that the CPU has.
//!
//! For each record with `counter` fields, the generator writes a [`Kernel`] that passes the fields'
//! descriptors as constants to [`Sums`]. The compiler turns those plain loops into vector code, once
//! for each instruction set, and the first call picks one.

#[cfg(feature = "std")]
use multiversion::multiversion;

use crate::{Bits, Field, Record, Shapes, View};

/// The counters of a record, in the shapes that place them alike.
///
/// Totals go into the caller's `slots`: counter `n` of bank `b` is added to `slots[offsets[b] + n]`,
/// modulo 2^64. Other slots are left as they are.
#[derive(Clone, Copy, Debug)]
pub struct Counters {
    /// The record.
    pub record: &'static Record,
    /// The shapes that have these counters.
    pub shapes: Shapes,
    /// The banks, in the order of their first fields.
    pub banks: &'static [Bank],
    add_pair: AddPair,
    add_run: AddRun,
}

type AddPair = fn(&mut [u64], &[usize], &[u8], &[u8]);
type AddRun = fn(&mut [u64], &[usize], &[u8], &[u8], usize);

/// Counters that share a name and are told apart by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank {
    /// The name in the spec.
    pub name: &'static str,
    /// One more than the highest number. The record may lack some of the lower ones.
    pub slots: usize,
}

impl Counters {
    /// Describes the counters that `K` sums.
    pub const fn new<K: Kernel>(record: &'static Record, shapes: Shapes) -> Self {
        Self { record, shapes, banks: K::BANKS, add_pair: add_pair::<K>, add_run: add_run::<K> }
    }

    /// The entry of a format's `COUNTERS` that suits a record.
    pub fn of(all: &'static [Self], view: &View<'_>) -> Option<&'static Self> {
        let shape = view.shape()?;
        all.iter().find(|counters| counters.record.id == view.record().id && counters.shapes.has(shape))
    }

    /// The numbers that the record has in a bank.
    pub fn numbers(&self, bank: &Bank) -> impl Iterator<Item = usize> + use<> {
        let (shapes, name) = (self.shapes, bank.name);
        self.record.fields.iter().filter(move |field| field.shapes.meets(shapes)).flat_map(move |field| {
            let counter = field.counter.filter(|counter| counter.bank == name);
            counter.map_or(0..0, |counter| counter.first as usize..(counter.first + field.count.unwrap_or(1)) as usize)
        })
    }

    /// Adds the step from `old` to `new`. Panics if a record or `slots` is too short.
    #[inline]
    pub fn add_pair(&self, slots: &mut [u64], offsets: &[usize], old: &[u8], new: &[u8]) {
        (self.add_pair)(slots, offsets, old, new);
    }

    /// Adds every step from `first` through the records that start every `stride` bytes of `rest`.
    /// Panics if a record or `slots` is too short.
    #[inline]
    pub fn add_run(&self, slots: &mut [u64], offsets: &[usize], first: &[u8], rest: &[u8], stride: usize) {
        (self.add_run)(slots, offsets, first, rest, stride);
    }
}

/// One arrangement of counters. The generator implements it.
pub trait Kernel {
    /// The banks.
    const BANKS: &'static [Bank];

    /// Adds every step from `first` through `rest`.
    fn add<'a>(slots: &mut [u64], offsets: &[usize], first: &'a [u8], rest: impl Iterator<Item = &'a [u8]>);
}

// NEON is part of every 64-bit Arm target, so it needs no entry. Detection needs `std`; without it,
// the build's target features decide.
#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2")))]
fn add_pair<K: Kernel>(slots: &mut [u64], offsets: &[usize], old: &[u8], new: &[u8]) {
    K::add(slots, offsets, old, core::iter::once(new));
}

#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2")))]
fn add_run<K: Kernel>(slots: &mut [u64], offsets: &[usize], first: &[u8], rest: &[u8], stride: usize) {
    K::add(slots, offsets, first, rest.chunks(stride));
}

/// The running totals of one field's `N` counters, apart from the caller's slots so that they can
/// stay in registers.
#[derive(Clone, Copy, Debug)]
pub struct Sums<const N: usize>([u64; N]);

// Inlining is what gives these loops their constants and their instruction set. Unoptimised, it
// would only make builds longer.
impl<const N: usize> Sums<N> {
    /// Nothing summed yet.
    pub const ZERO: Self = Self([0; N]);

    /// Adds the step from `old` to `new`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&mut self, field: &Field, old: &[u8], new: &[u8]) {
        if !Self::wraps_with_slots(field) {
            self.step(field, old, new);
        }
    }

    /// Adds the totals of a run from `first` to `last` to the start of `slots`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(mut self, field: &Field, first: &[u8], last: &[u8], slots: &mut [u64]) {
        if Self::wraps_with_slots(field) {
            self.step(field, first, last);
        }
        for (slot, sum) in slots[..N].iter_mut().zip(&self.0) {
            *slot = slot.wrapping_add(*sum);
        }
    }

    /// Such a counter's steps add up to the one step from its first value to its last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wraps_with_slots(field: &Field) -> bool {
        field.width() == 64
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, field: &Field, old: &[u8], new: &[u8]) {
        let mask = Bits::max_of(field.width());
        for index in 0..N {
            let step = field.raw(new, index as u32).wrapping_sub(field.raw(old, index as u32)) & mask;
            self.0[index] = self.0[index].wrapping_add(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Sums;
    use crate::{Bits, Field};

    fn totals<const N: usize>(field: Field, records: [&[u8]; 3]) -> [u64; N] {
        let (mut sums, mut slots) = (Sums::<N>::ZERO, [0; N]);
        records.windows(2).for_each(|pair| sums.add(&field, pair[0], pair[1]));
        sums.finish(&field, records[0], records[2], &mut slots);
        slots
    }

    #[test]
    fn counters_of_any_width_and_byte_order_wrap() {
        let twelve_bits = Field { bits: Bits::new(0, 2, 4, 12).big_endian().every(3), ..Field::PLAIN };
        let records: [&[u8]; 3] =
            [&[0xff, 0xe9, 0, 0x00, 0x10], &[0x00, 0x13, 7, 0x00, 0x0f], &[0x00, 0x50, 9, 0x00, 0x10]];
        assert_eq!(totals(twelve_bits, records), [3 + 4, 4095 + 1]);
    }

    #[test]
    fn wide_counters_wrap_with_their_totals() {
        let wide = Field { bits: Bits::new(0, 8, 0, 64), ..Field::PLAIN };
        assert_eq!(totals(wide, [&[0xff; 8], &5u64.to_le_bytes(), &9u64.to_le_bytes()]), [10]);
    }
}
