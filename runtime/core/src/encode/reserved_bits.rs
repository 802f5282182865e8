//! The leftovers of a small record, which need no heap.

use super::Packer;
use super::leftovers::{RESERVED, word_at};
use crate::{Bits, Cause, Parsed, Record};

/// The reserved bits of a record's first two little-endian words, where it can have no other leftovers.
///
/// A value with these has nothing to drop, so an array of such values costs only what its fields do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ReservedBits(pub u64);

impl ReservedBits {
    /// No bits.
    pub const NONE: Self = Self(0);

    /// Those of a checked `record`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(record: &Record, parsed: &Parsed<'_>) -> Self {
        let mut bits = 0;
        for &(byte, mask) in record.shape(parsed.shape).reserved {
            bits |= u64::from(word_at(parsed.view.bytes(), byte) & mask) << (8 * byte);
        }
        Self(bits)
    }

    /// Whether no bit is set.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

impl Packer<'_> {
    /// Sets reserved bits, which must lie within the `mask` of the little-endian integer in the first `size` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reserved(&mut self, ReservedBits(bits): ReservedBits, size: u32, mask: u64) -> bool {
        if bits & !mask != 0 {
            return self.fail(RESERVED, Cause::NotReserved((bits & !mask).trailing_zeros() / 32 * 4));
        }
        let start = Bits::new(0, size, 0, 8 * size as u8);
        start.set(self.bytes, start.get(self.bytes) | bits);
        true
    }
}
