//! A value at a fixed position in a record.

use super::{Bits, Checksum, Computed, Covered, Field, Kind, Member, Role, Shapes, Stored};
use crate::{Cause, Scalar};

impl Field {
    /// An unsigned field of every shape, for struct update syntax.
    pub const PLAIN: Self = Self {
        name: "",
        doc: "",
        bits: Bits::new(0, 0, 0, 0),
        high: &[],
        kind: Kind::Unsigned,
        shift: 0,
        stored: Stored::Plain,
        valid: &[],
        is_address: false,
        hex: false,
        flags: false,
        count: None,
        role: Role::Plain,
        preset: 0,
        shapes: Shapes::ALL,
        overlaps: false,
        in_header: false,
        counter: None,
    };

    /// A little-endian word of content that has no layout.
    pub const WORD: Self = Self { bits: Bits::new(0, 4, 0, 32), hex: true, ..Self::PLAIN };

    /// Every part, low first.
    #[inline(always)]
    pub fn parts(&self) -> impl Iterator<Item = Bits> + Clone + use<> {
        core::iter::once(self.bits).chain(self.high.iter().copied())
    }

    /// The number of bits in all parts.
    #[inline(always)]
    pub fn width(&self) -> u8 {
        let mut width = self.bits.width;
        if !self.high.is_empty() {
            for part in self.high {
                width += part.width;
            }
        }
        width
    }

    /// The number of bits in the largest value.
    #[inline(always)]
    pub fn value_bits(&self) -> u8 {
        let unshifted = match self.stored {
            Stored::Plain => self.width(),
            Stored::MinusOne => self.width() + 1,
            Stored::Log2 => 1 << self.width(),
        };
        unshifted + self.shift
    }

    /// Whether the field may have these bits.
    #[inline(always)]
    pub fn allows(&self, raw: u64) -> bool {
        let is_within = |&(low, high): &(u64, u64)| raw.wrapping_sub(low) <= high - low;
        // Unlike a loop, the first two fold as soon as a constant field is inlined, and so join its other checks.
        match self.valid {
            [] => true,
            [only] => is_within(only),
            several => several.iter().any(is_within),
        }
    }

    /// Whether the field is valid in `bytes`, which are one whole record.
    pub fn is_valid(&self, bytes: &[u8]) -> bool {
        if self.checksum().is_some() {
            return self.is_as_computed(bytes, 0, 0);
        }
        self.valid.is_empty() || (0..self.count.unwrap_or(1)).all(|index| self.allows(self.raw(bytes, index)))
    }

    /// The offset just past the last byte of the last element.
    pub fn end(&self) -> usize {
        let last = self.count.unwrap_or(1).saturating_sub(1);
        self.parts().map(|part| part.nth(last).range().end).max().unwrap_or(0)
    }

    /// Whether the value is a number, rather than bytes, text or a record.
    pub fn is_number(&self) -> bool {
        !matches!(self.kind, Kind::Bytes | Kind::Text | Kind::Record(_))
    }

    /// The joined bits of element `index`, which is 0 outside arrays.
    #[inline(always)]
    pub fn raw(&self, bytes: &[u8], index: u32) -> u64 {
        let (mut raw, mut width) = (self.bits.nth(index).get(bytes), self.bits.width);
        for part in self.high {
            raw |= part.nth(index).get(bytes) << width;
            width += part.width;
        }
        raw
    }

    /// The value of element `index` of an unsigned field.
    #[inline]
    pub fn unsigned(&self, bytes: &[u8], index: u32) -> u64 {
        u64::from_raw(self.raw(bytes, index), self)
    }

    /// Whether a computed field holds what encoding would work out for the record `bytes` at
    /// `offset`, whose named member has `count` elements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_as_computed(&self, bytes: &[u8], count: usize, offset: u64) -> bool {
        let Role::Computed(computed) = self.role else { return false };
        match computed.checksum {
            Some(checksum) => checksum.value(self.bits, bytes) == self.bits.get(bytes),
            None => computed.bits(self, bytes.len(), offset, count) == Ok(self.raw(bytes, 0)),
        }
    }

    /// The checksum or parity that the field holds.
    #[inline(always)]
    pub fn checksum(&self) -> Option<&'static Checksum> {
        if let Role::Computed(computed) = self.role { computed.checksum.as_ref() } else { None }
    }

    /// Spreads `raw` over the parts of element `index`.
    #[inline(always)]
    pub fn set_raw(&self, bytes: &mut [u8], index: u32, raw: u64) {
        self.bits.nth(index).set(bytes, raw);
        let mut width = self.bits.width;
        for part in self.high {
            part.nth(index).set(bytes, raw >> width);
            width += part.width;
        }
    }
}

impl Computed {
    /// How many values [`Self::stage`] has.
    pub const STAGES: u8 = 4;

    /// Whether the length of `member` is one of the terms.
    pub fn counts(&self, member: &Member) -> bool {
        self.member.is_some_and(|(name, _)| name == member.name)
    }

    /// Encoding works out the fields of a lower stage first, so that a checksum can cover them.
    pub fn stage(&self) -> u8 {
        match self.checksum.map(|checksum| checksum.of) {
            None => 0,
            Some(Covered::Number { .. }) => 1,
            Some(Covered::Bytes { end: Some(_), .. }) => 2,
            Some(Covered::Bytes { end: None, .. }) => 3,
        }
    }

    /// The bits of `field` in a record of `size` bytes at `offset`, whose named member has `count` elements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bits(&self, field: &Field, size: usize, offset: u64, count: usize) -> Result<u64, Cause> {
        let count_factor = self.member.map_or(0, |(_, factor)| factor);
        let value = (self.constant as u64)
            .wrapping_add((size as u64).wrapping_mul(self.size.into()))
            .wrapping_add(offset.wrapping_mul(self.offset.into()))
            .wrapping_add((count as u64).wrapping_mul(count_factor.into()));
        if matches!(field.kind, Kind::Signed) { (value as i64).to_raw(field) } else { value.to_raw(field) }
    }
}
