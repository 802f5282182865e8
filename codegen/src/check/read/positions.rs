//! Where a field's bits lie.

use gpuspec_core::Bits;

use super::scalars;
use crate::syntax::{FieldSpec, PartSpec, Text};
use crate::{Diagnostics, limits};

/// The keys that place a field or a part of one.
#[derive(Clone, Copy)]
pub struct PlacementKeys {
    at: Text,
    word: Option<Text>,
    byte: Option<Text>,
    bits: Option<Text>,
    stride: Option<Text>,
}

/// What positions count from.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub byte: u32,
    pub big_endian: bool,
    /// Whether a field with no `word` or `byte` is in word 0. In a packet that is the header, so it is a slip.
    pub implies_word: bool,
}

/// The bytes that `word` or `byte` names.
pub struct Holder {
    pub byte: u32,
    pub size: u32,
    /// Whether a range gave the size, so that a type does not.
    pub ranged: bool,
}

impl Anchor {
    pub fn of_record(big_endian: bool) -> Self {
        Self { byte: 0, big_endian, implies_word: true }
    }

    pub fn of_packet(big_endian: bool) -> Self {
        Self { byte: 0, big_endian, implies_word: false }
    }
}

impl PlacementKeys {
    pub fn of_field(spec: &FieldSpec) -> Self {
        Self { at: spec.at, word: spec.word, byte: spec.byte, bits: spec.bits, stride: spec.stride }
    }

    pub fn of_part(spec: &PartSpec) -> Self {
        Self { at: spec.at, word: spec.word, byte: spec.byte, bits: spec.bits, stride: spec.stride }
    }

    pub fn holder(self, anchor: Anchor, errors: &mut Diagnostics) -> Option<Holder> {
        let (text, unit) = match (self.word, self.byte) {
            (Some(word), None) => (word, 4),
            (None, Some(byte)) => (byte, 1),
            (None, None) if anchor.implies_word => return Some(Holder { byte: anchor.byte, size: 4, ranged: false }),
            (None, None) => return errors.error(self.at, "`word` or `byte` is missing"),
            (Some(_), Some(byte)) => return errors.error(byte, "give `word` or `byte`, not both"),
        };
        let (first, last) = pair(text, '-', limits::FIXED_SIZE / unit - 1, errors)?;
        if last < first {
            return errors
                .error(text, format_args!("write the lower {} first", if unit == 4 { "word" } else { "byte" }));
        }
        Some(Holder { byte: anchor.byte + first * unit, size: (last - first + 1) * unit, ranged: text.contains('-') })
    }

    /// The bits of a number. `type_width` is the width of a sized type.
    pub fn number(self, type_width: Option<u32>, anchor: Anchor, errors: &mut Diagnostics) -> Option<Bits> {
        let Holder { byte, size, ranged } = self.holder(anchor, errors)?;
        let size = if ranged { size } else { size.max(type_width.unwrap_or(0) / 8) };
        let (high, low) = match self.bits {
            Some(text) => pair(text, ':', u32::MAX, errors)?,
            None => (type_width.unwrap_or(8 * size) - 1, 0),
        };
        let (at, most) = (self.bits.unwrap_or(self.at), type_width.unwrap_or(64));
        if high < low {
            return errors.error(at, format_args!("write the high bit first: `{low}:{high}`"));
        }
        if high >= 8 * size {
            let (unit, hint) = if self.byte.is_some() { ("byte", "6-7") } else { ("word", "3-4") };
            let bits = 8 * size;
            return errors.error(
                at,
                format_args!(
                    "bit {high} is outside these {bits} bits; to cross {unit}s, give a range such as `{unit}: {hint}`"
                ),
            );
        }
        if high - low >= most || size > 16 {
            let hint = if type_width.is_some() { "its type" } else { "a number can be; use `type: bytes`" };
            return errors.error(at, format_args!("this field is wider than {hint}"));
        }
        let bits = Bits {
            big_endian: anchor.big_endian && size > 1,
            ..Bits::new(byte, size, low as u8, (high - low + 1) as u8)
        };
        self.strided(bits, errors)
    }

    pub fn strided(self, bits: Bits, errors: &mut Diagnostics) -> Option<Bits> {
        let stride = scalars::optional_number(self.stride, 1..=limits::FIXED_SIZE, errors)?;
        Some(bits.every(stride.unwrap_or(bits.stride)))
    }
}

/// Two numbers with `separator` between them, or one that stands for both.
fn pair(text: Text, separator: char, most: u32, errors: &mut Diagnostics) -> Option<(u32, u32)> {
    let is_other_range = |mark| mark != separator && text.split_once(mark).is_some_and(|(left, _)| !left.is_empty());
    if ['-', ':', '.'].into_iter().any(is_other_range) {
        let form = if separator == ':' {
            "bits as `high:low`, such as `5:0`"
        } else {
            "a range as `first-last`, such as `3-4`"
        };
        return errors.error(text, format_args!("write {form}"));
    }
    let mut number = |piece| scalars::number(text.piece(piece), 0..=most, errors);
    match text.as_str().split_once(separator).filter(|(left, _)| !left.is_empty()) {
        Some((left, right)) => Some((number(left)?, number(right)?)),
        None => number(text.as_str()).map(|only| (only, only)),
    }
}
