//! What a record holds besides its fields.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, string::String, vec::Vec};

use crate::{Cause, Error, Key, Record, Shape, ShapeId};

/// What errors call reserved bits: their keys in a dump, less the `_` before the offset.
pub(super) const RESERVED: &str = Key::RESERVED.split_at(Key::RESERVED.len() - 1).0;

/// The reserved bits, unusual padding and surplus bytes of a decoded record, kept so that it
/// encodes to the same bytes. Almost always empty, and then it allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Leftovers {
    #[cfg(feature = "alloc")]
    more: Option<Box<More>>,
}

#[cfg(feature = "alloc")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
struct More {
    reserved: Vec<(u32, u32)>,
    padding: Vec<(String, Vec<u8>)>,
    surplus: Vec<u8>,
}

impl Leftovers {
    /// No leftovers.
    pub const NONE: Self = Self {
        #[cfg(feature = "alloc")]
        more: None,
    };

    /// No leftovers, borrowed.
    #[inline(always)]
    pub const fn none() -> &'static Self {
        const { &Self::NONE }
    }

    /// Whether there is nothing.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        #[cfg(feature = "alloc")]
        return self.more.is_none();
        #[cfg(not(feature = "alloc"))]
        return true;
    }

    /// Sets the reserved bits in a fixed part, and checks that the record can have its surplus.
    #[inline(always)]
    pub(super) fn restore(&self, record: &Record, shape: ShapeId, fixed: &mut [u8]) -> Result<(), Error> {
        if record.lengths.is_empty() && !self.surplus().is_empty() {
            return Err(record.error(Key::SURPLUS, Cause::Length(self.surplus().len() as u64)));
        }
        // No pointer to `self` goes out of line, so that a value made on the spot can stay in registers.
        set_reserved(record.shape(shape), self.reserved(), fixed)
            .map_err(|byte| record.error(RESERVED, Cause::NotReserved(byte)))
    }
}

#[cfg(not(feature = "alloc"))]
impl Leftovers {
    /// Without a heap, no padding is kept.
    #[inline(always)]
    pub fn padding(&self, _name: &str) -> Option<&[u8]> {
        None
    }

    /// Without a heap, no surplus is kept.
    #[inline(always)]
    pub fn surplus(&self) -> &[u8] {
        &[]
    }

    /// Without a heap, no reserved bits are kept.
    #[inline(always)]
    pub fn reserved(&self) -> &[(u32, u32)] {
        &[]
    }
}

#[cfg(feature = "alloc")]
impl Leftovers {
    /// The reserved bits and surplus of a checked `record`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(record: &Record, parsed: &crate::Parsed<'_>) -> Self {
        let (shape, bytes) = (record.shape(parsed.shape), parsed.view.bytes());
        let mut any = 0;
        for &(byte, mask) in shape.reserved {
            any |= word_at(bytes, byte) & mask;
        }
        if any != 0 || parsed.end < bytes.len() { Self::collect(shape, bytes, parsed.end) } else { Self::NONE }
    }

    #[cold]
    fn collect(shape: &Shape, bytes: &[u8], end: usize) -> Self {
        let mut leftovers = Self::NONE;
        for &(byte, mask) in shape.reserved {
            leftovers.add_reserved(byte, word_at(bytes, byte) & mask);
        }
        if end < bytes.len() {
            leftovers.set_surplus(&bytes[end..]);
        }
        leftovers
    }

    /// Adds what follows the NUL of a fixed text field.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn and_text(mut self, field: &crate::Field, parsed: &crate::Parsed<'_>) -> Self {
        use crate::cursor::{odd, split_at_nul};
        let padding = if parsed.is(field.shapes) { split_at_nul(parsed.held(field, 0)).1 } else { &[] };
        if let Some(padding) = odd(padding, padding.len()) {
            self.add_padding(field.name, padding);
        }
        self
    }

    /// Adds the padding of a sequence member.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn and_member(mut self, member: &crate::Member, span: crate::Span<'_>) -> Self {
        if let Some(padding) = span.odd_padding {
            self.add_padding(member.name, padding);
        }
        self
    }

    /// The padding after the field or member called `name`, where it is not the usual zeros.
    #[inline(always)]
    pub fn padding(&self, name: &str) -> Option<&[u8]> {
        self.more.as_ref()?.padding_after(name)
    }

    /// Byte offsets, with the reserved bits that are set in the little-endian words there.
    #[inline(always)]
    pub fn reserved(&self) -> &[(u32, u32)] {
        self.more.as_ref().map_or(&[], |more| &more.reserved)
    }

    /// What the record has beyond its layout.
    #[inline(always)]
    pub fn surplus(&self) -> &[u8] {
        self.more.as_ref().map_or(&[], |more| &more.surplus)
    }

    /// Sets reserved bits in the little-endian word at `byte`, a multiple of 4.
    #[cold]
    pub fn add_reserved(&mut self, byte: u32, bits: u32) {
        if bits != 0 {
            self.more.get_or_insert_default().reserved.push((byte, bits));
        }
    }

    /// Sets the padding after a field or member. It gives way to zeros if an edit leaves it the wrong size.
    #[cold]
    pub fn add_padding(&mut self, name: &str, padding: &[u8]) {
        self.more.get_or_insert_default().padding.push((name.into(), padding.into()));
    }

    /// Sets what the record has beyond its layout.
    #[cold]
    pub fn set_surplus(&mut self, surplus: &[u8]) {
        self.more.get_or_insert_default().surplus = surplus.into();
    }
}

#[cfg(feature = "alloc")]
impl More {
    #[cold]
    fn padding_after(&self, name: &str) -> Option<&[u8]> {
        self.padding.iter().find(|(after, _)| after == name).map(|(_, padding)| padding.as_slice())
    }
}

/// Fails with the offset of a word in which the shape does not reserve the bits.
#[cold]
fn set_reserved(shape: &Shape, reserved: &[(u32, u32)], fixed: &mut [u8]) -> Result<(), u32> {
    for &(byte, bits) in reserved {
        if !shape.reserved.iter().any(|&(at, mask)| at == byte && bits & !mask == 0) {
            return Err(byte);
        }
        let word = shape.word(byte);
        word.set(fixed, word.get(fixed) | u64::from(bits));
    }
    Ok(())
}

/// The little-endian word at `byte`, with zeros for what lies beyond the record.
#[inline(always)]
pub(super) fn word_at(bytes: &[u8], byte: u32) -> u32 {
    match &bytes[byte as usize..] {
        &[a, b, c, d, ..] => u32::from_le_bytes([a, b, c, d]),
        short => short.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)),
    }
}
