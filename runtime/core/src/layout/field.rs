//! A value at a fixed position in a record.

use super::{Bits, Checksum, Covered, Enum, Record, Shapes};
use crate::{Cause, Scalar};

/// One placement of a field. A field that moves between generations or variants has several, which
/// share a name and stand together in [`Record::fields`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// The name in the spec.
    pub name: &'static str,
    /// What the field means.
    pub doc: &'static str,
    /// Where the field, or the lowest part of a split one, lies.
    pub bits: Bits,
    /// The other parts of a split field, low first.
    pub high: &'static [Bits],
    /// How to read the bits.
    pub kind: Kind,
    /// The value is the bits shifted left by this much.
    pub shift: u8,
    /// What the bits hold of the value, before `shift`.
    pub stored: Stored,
    /// The inclusive ranges that the bits should be in. With none, all are valid.
    pub valid: &'static [(u64, u64)],
    /// Whether the spec calls it an address.
    pub is_address: bool,
    /// Whether dumps show the value in hex.
    pub hex: bool,
    /// Whether the labels of an enum are masks, which dumps join as `A|B`.
    pub flags: bool,
    /// The length of an array.
    pub count: Option<u32>,
    /// Where the value comes from in encoding.
    pub role: Role,
    /// The bits that encoding writes when it is given no value.
    pub preset: u64,
    /// The shapes that have this placement.
    pub shapes: Shapes,
    /// Whether another field shares some of the bits.
    pub overlaps: bool,
    /// Whether the field comes from a packet's header.
    pub in_header: bool,
    /// Set for a value that counts up and wraps.
    pub counter: Option<Counter>,
}

/// How to read a field's bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// An unsigned integer.
    Unsigned,
    /// A two's complement integer.
    Signed,
    /// A flag.
    Bool,
    /// An IEEE float of 16, 32 or 64 bits.
    Float,
    /// A fixed-point number.
    Fixed {
        /// Whether it is in two's complement.
        signed: bool,
        /// The bits after the point.
        fraction: u8,
    },
    /// An integer whose values have names.
    Enum(&'static Enum),
    /// Plain bytes.
    Bytes,
    /// Text up to the first NUL.
    Text,
    /// A record that any bytes of its size satisfy.
    Record(&'static Record),
}

/// What the bits of an unsigned field hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    /// The value.
    Plain,
    /// One less than the value.
    MinusOne,
    /// The power of two that the value is.
    Log2,
}

/// Where a field's value comes from in encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The caller gives it.
    Plain,
    /// It is always [`Field::preset`].
    Constant,
    /// It follows from the record's length.
    RecordLength,
    /// It follows from the length of a sequence member.
    MemberLength,
    /// It counts the records after this one in the file.
    Tally,
    /// It says where an [`Index`](super::Index) or its data lies in the file, or how large that index is.
    Placement,
    /// It is worked out unless the caller gives it.
    Computed(&'static Computed),
}

/// A sum over what encoding knows of a record, or a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computed {
    /// The constant term.
    pub constant: i64,
    /// The factor of the record's size.
    pub size: u32,
    /// The factor of the record's offset in the file.
    pub offset: u32,
    /// A sequence member's name, and the factor of its length.
    pub member: Option<(&'static str, u32)>,
    /// Set instead of all the terms.
    pub checksum: Option<Checksum>,
}

/// A counter's place among a record's counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// The bank's name.
    pub bank: &'static str,
    /// The index in the bank of this field, or of its first element.
    pub first: u32,
}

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
        // Unlike the loop, this folds away as soon as a constant field is inlined, and so saves compile time.
        if self.valid.is_empty() {
            return true;
        }
        let mut allowed = false;
        for &(low, high) in self.valid {
            allowed |= low <= raw && raw <= high;
        }
        allowed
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
