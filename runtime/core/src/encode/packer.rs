//! Puts values into a record's fixed part.

use super::refusals::refusal_path;
use super::sink::{Sink, Site};
use super::{Encode, Given, Leftovers, Number};
use crate::{Bits, Cause, Checksum, Error, Field, Generation, Record, Role, Shapes};

/// A fixed part being filled in. It starts as the shape's constants, so a field that shares no bits is or-ed in.
///
/// Each method says whether it succeeded, so that generated code can chain them with `&&`.
#[derive(Debug)]
pub struct Packer<'a> {
    pub(super) record: &'static Record,
    pub(super) generation: Generation,
    pub(super) leftovers: &'a Leftovers,
    pub(super) bytes: &'a mut [u8],
    /// The bits that overlapping fields have been given so far. Empty if the last of them is to win.
    given: &'a mut [u8],
    /// Why the last method that failed did so.
    pub(super) error: Error,
    /// Shapes that would refuse the same value.
    pub(super) ruled_out: Shapes,
    /// A checksum that is still to be written, as it covers more than the fixed part.
    pub(super) owed: Option<(Checksum, Bits)>,
}

impl<'a> Packer<'a> {
    #[inline(always)]
    pub(super) fn new(
        record: &'static Record,
        generation: Generation,
        leftovers: &'a Leftovers,
        bytes: &'a mut [u8],
        given: &'a mut [u8],
    ) -> Self {
        Self {
            record,
            generation,
            leftovers,
            bytes,
            given,
            ruled_out: Shapes::NONE,
            owed: None,
            error: record.error("", Cause::NotInGeneration),
        }
    }

    /// Writes a number whose bits are the `mask` of the little-endian integer of `size` bytes, 4 or 8, at `byte`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(&mut self, field: &Field, value: impl Given, byte: usize, size: usize, mask: u64) -> bool {
        let raw = match value.given() {
            Some(number) => self.fitted(field, number),
            None => self.default_bits(field),
        };
        let Some(raw) = raw else { return false };
        set_words(self.bytes, byte, size, words(self.bytes, byte, size) | raw << mask.trailing_zeros());
        true
    }

    /// As [`Self::number`], for one that overlaps others. It replaces their defaults, and must agree with their values.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shared<T: Number>(&mut self, field: &Field, value: Option<T>, byte: usize, size: usize, mask: u64) -> bool {
        let Some(number) = value else { return true };
        let Some(raw) = self.fitted(field, number) else { return false };
        let bits = raw << mask.trailing_zeros();
        let (old, given) = (words(self.bytes, byte, size), words(self.given, byte, size));
        if (old ^ bits) & given & mask != 0 {
            return self.fail(field.name, Cause::Overlap);
        }
        set_words(self.bytes, byte, size, old & !mask | bits);
        set_words(self.given, byte, size, given | mask);
        true
    }

    /// Checks that no value `is_given` for a field or member that the shape lacks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lacks(&mut self, name: &'static str, is_given: bool) -> bool {
        !is_given || self.fail(name, Cause::NotInLayout)
    }

    /// Works out a computed field of a record of `size` bytes at `offset`, whose named member has `count` elements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn compute(&mut self, field: &Field, size: usize, offset: Option<u64>, count: usize) -> bool {
        let Role::Computed(computed) = field.role else { return true };
        if let Some(checksum) = computed.checksum {
            if checksum.range().end.min(size) > self.bytes.len() {
                self.owed = Some((checksum, field.bits));
            } else {
                field.bits.set(self.bytes, checksum.value(field.bits, self.bytes));
            }
            return true;
        }
        if computed.offset > 0 && offset.is_none() {
            return self.fail(field.name, Cause::NoOffset);
        }
        match computed.bits(field, size, offset.unwrap_or(0), count) {
            Ok(raw) => field.set_raw(self.bytes, 0, raw),
            Err(cause) => return self.fail(field.name, cause),
        }
        true
    }

    /// Writes a record that is placed in the fixed part.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn placed(&mut self, field: &Field, index: u32, value: &impl Encode) -> bool {
        let generation = self.generation;
        let mut region = self.region(field, index);
        let (written, agrees) = (value.write(generation, Site::nested(false), &mut region), region.agrees);
        if let Err(error) = written {
            self.error = error;
            return false;
        }
        agrees || self.fail(field.name, Cause::Overlap)
    }

    /// Writes bytes that fill a field. No bytes stand for zeros.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn bytes(&mut self, field: &Field, index: u32, bytes: &[u8]) -> bool {
        if bytes.len() != field.bits.size as usize {
            return bytes.is_empty() || self.fail(field.name, Cause::Length(bytes.len() as u64));
        }
        let mut region = self.region(field, index);
        region.push(bytes);
        region.agrees || self.fail(field.name, Cause::Overlap)
    }

    /// Writes text and pads it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn text(&mut self, field: &Field, text: &[u8]) -> bool {
        let Some(left) = (field.bits.size as usize).checked_sub(text.len()) else {
            return self.fail(field.name, Cause::Length(text.len() as u64));
        };
        if text.contains(&0) {
            return self.fail(field.name, Cause::Nul);
        }
        let padding = self.leftovers.padding(field.name).filter(|padding| padding.len() == left);
        let mut region = self.region(field, 0);
        region.push(text);
        if let Some(padding @ [0, ..]) = padding {
            region.push(padding);
        }
        region.agrees || self.fail(field.name, Cause::Overlap)
    }

    /// Writes the bits of a number, which must fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn raw(&mut self, field: &Field, index: u32, raw: u64) -> bool {
        if field.high.is_empty() {
            return self.part(field, field.bits.nth(index), raw);
        }
        let (mut fits, mut from) = (self.part(field, field.bits.nth(index), raw & field.bits.max()), field.bits.width);
        for part in field.high {
            fits = fits && self.part(field, part.nth(index), raw >> from & part.max());
            from += part.width;
        }
        fits
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(&mut self, field: &Field, bits: Bits, raw: u64) -> bool {
        if field.overlaps {
            if (bits.get(self.bytes) ^ raw) & bits.get(self.given) != 0 {
                return self.fail(field.name, Cause::Overlap);
            }
            bits.set(self.given, u64::MAX);
        }
        bits.set(self.bytes, raw);
        true
    }

    #[inline(always)]
    fn region(&mut self, field: &Field, index: u32) -> Region<'_> {
        let range = field.bits.nth(index).range();
        let given = if field.overlaps { self.given.get_mut(range.clone()) } else { None };
        Region { bytes: &mut self.bytes[range], given, size: 0, agrees: true }
    }

    /// The bits for a number, unless it is refused.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fitted(&mut self, field: &Field, number: impl Number) -> Option<u64> {
        match number.bits(field, self.generation) {
            None => self.refuse(field, number.refusal(field, self.generation)),
            raw => raw,
        }
    }

    /// The bits of a field that is given no value, unless it needs one.
    #[inline(always)]
    pub(super) fn default_bits(&mut self, field: &Field) -> Option<u64> {
        let is_allowed = !matches!(field.role, Role::Plain) || field.allows(field.preset);
        if is_allowed { Some(field.preset) } else { self.refuse(field, Cause::Invalid) }
    }

    /// Fails for a value that does not fit its field, whatever else the shape has.
    #[inline(always)]
    fn refuse(&mut self, field: &Field, cause: Cause) -> Option<u64> {
        self.ruled_out = field.shapes;
        self.fail(field.name, cause);
        None
    }

    #[inline(always)]
    pub(super) fn fail(&mut self, name: &'static str, cause: Cause) -> bool {
        refusal_path();
        self.error = self.record.error(name, cause);
        false
    }
}

/// The one or two little-endian words at `byte`.
#[inline(always)]
fn words(bytes: &[u8], byte: usize, size: usize) -> u64 {
    if size == 8 { u64::from_le_bytes(load(bytes, byte)) } else { u32::from_le_bytes(load(bytes, byte)) as u64 }
}

#[inline(always)]
fn set_words(bytes: &mut [u8], byte: usize, size: usize, words: u64) {
    if size == 8 {
        store(bytes, byte, words.to_le_bytes());
    } else {
        store(bytes, byte, (words as u32).to_le_bytes());
    }
}

#[inline(always)]
fn load<const N: usize>(bytes: &[u8], byte: usize) -> [u8; N] {
    *bytes[byte..].first_chunk().expect("the plan keeps within the fixed part")
}

#[inline(always)]
fn store<const N: usize>(bytes: &mut [u8], byte: usize, new: [u8; N]) {
    *bytes[byte..].first_chunk_mut().expect("the plan keeps within the fixed part") = new;
}

/// The bytes of a field that is no number.
struct Region<'a> {
    bytes: &'a mut [u8],
    given: Option<&'a mut [u8]>,
    size: usize,
    /// Whether all that was pushed agrees with the fields that overlap it.
    agrees: bool,
}

impl Sink for Region<'_> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        let place = &mut self.bytes[self.size..][..bytes.len()];
        if let Some(given) = &mut self.given {
            for ((old, new), given) in place.iter().zip(bytes).zip(&mut given[self.size..]) {
                self.agrees &= (old ^ new) & *given == 0;
                *given = u8::MAX;
            }
        }
        place.copy_from_slice(bytes);
        self.size += bytes.len();
    }
}
