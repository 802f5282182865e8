//! The layouts that a record can have, and the tests that pick one.

use super::{Bits, Gens, ShapeId, Sum};

/// One concrete layout of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The generations that have it.
    pub gens: Gens,
    /// The size of the fixed part.
    pub size: u32,
    /// The bits that no field covers: byte offsets, with masks of the little-endian words there.
    pub reserved: &'static [(u32, u32)],
}

/// The conditions on which bytes have a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The shape.
    pub shape: ShapeId,
    /// The bytes that must be there.
    pub needs: u32,
    /// All must hold.
    pub tests: &'static [Test],
}

/// A range that a field must be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    /// The field's name.
    pub name: &'static str,
    /// Where it lies.
    pub bits: Bits,
    /// The least that its bits may be.
    pub low: u64,
    /// The most that its bits may be.
    pub high: u64,
}

/// A record's size in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthRule {
    /// The generations in which the rule applies.
    pub gens: Gens,
    /// The size.
    pub sum: Sum,
    /// The bytes that hold the header and the sum's fields. No record is shorter.
    pub least: u32,
}

impl Shape {
    /// The little-endian word at `byte`, or as much of it as the fixed part has.
    #[inline(always)]
    pub fn word(&self, byte: u32) -> Bits {
        Bits::new(byte, (self.size - byte).min(4), 0, 32)
    }
}

impl Test {
    /// Whether the field is in range. Panics if `bytes` does not hold it.
    #[inline(always)]
    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.bits.is_within(bytes, self.low, self.high)
    }

    /// Whether `bytes` holds the field, and it is out of range.
    pub fn fails(&self, bytes: &[u8]) -> bool {
        self.bits.range().end <= bytes.len() && !self.holds(bytes)
    }

    /// Whether every test holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn all_hold(tests: &[Self], bytes: &[u8]) -> bool {
        let mut hold = true;
        for test in tests {
            hold &= test.holds(bytes);
        }
        hold
    }
}
