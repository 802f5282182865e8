//! What a record holds besides its fields.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::cursor::{odd, split_at_nul};
use crate::{Field, Member, Parsed, Record, Shape, Span};

/// The reserved bits, unusual padding and surplus bytes of a decoded record, kept so that it
/// encodes to the same bytes. Almost always empty, and then it allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leftovers(Option<Box<Parts>>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    reserved: Vec<(u32, u32)>,
    padding: Vec<(String, Vec<u8>)>,
    surplus: Vec<u8>,
}

impl Leftovers {
    /// No leftovers.
    pub const NONE: Self = Self(None);

    /// No leftovers, borrowed.
    #[inline(always)]
    pub const fn none() -> &'static Self {
        const { &Self::NONE }
    }

    /// The reserved bits and surplus of a checked `record`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(record: &Record, parsed: &Parsed<'_>) -> Self {
        let (shape, bytes) = (record.shape(parsed.shape), parsed.view.bytes());
        let mut any = parsed.end < bytes.len();
        for &(byte, mask) in shape.reserved {
            any |= word_at(bytes, byte) & mask != 0;
        }
        if any { Self::collect(shape, bytes, parsed.end) } else { Self::NONE }
    }

    #[cold]
    fn collect(shape: &Shape, bytes: &[u8], end: usize) -> Self {
        let reserved = shape.reserved.iter().map(|&(byte, mask)| (byte, word_at(bytes, byte) & mask));
        let reserved = reserved.filter(|&(_, bits)| bits != 0).collect();
        Self(Some(Box::new(Parts { reserved, padding: Vec::new(), surplus: bytes[end..].into() })))
    }

    /// Adds what follows the NUL of a fixed text field.
    #[must_use]
    pub fn and_text(mut self, field: &Field, parsed: &Parsed<'_>) -> Self {
        let padding = if parsed.is(field.shapes) { split_at_nul(parsed.held(field, 0)).1 } else { &[] };
        if let Some(padding) = odd(padding, padding.len()) {
            self.add_padding(field.name, padding);
        }
        self
    }

    /// Adds the padding of a sequence member.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn and_member(mut self, member: &Member, span: Span<'_>) -> Self {
        if let Some(padding) = span.odd_padding {
            self.add_padding(member.name, padding);
        }
        self
    }

    /// Whether there is nothing.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Byte offsets, with the reserved bits that are set in the little-endian words there.
    #[inline(always)]
    pub fn reserved(&self) -> &[(u32, u32)] {
        self.0.as_ref().map_or(&[], |parts| &parts.reserved)
    }

    /// The padding after the field or member called `name`, where it is not the usual zeros.
    #[inline]
    pub fn padding(&self, name: &str) -> Option<&[u8]> {
        self.0.as_ref()?.padding.iter().find(|(after, _)| after == name).map(|(_, padding)| padding.as_slice())
    }

    /// What the record has beyond its layout.
    #[inline(always)]
    pub fn surplus(&self) -> &[u8] {
        self.0.as_ref().map_or(&[], |parts| &parts.surplus)
    }

    /// Sets reserved bits in the little-endian word at `byte`, a multiple of 4.
    #[cold]
    pub fn add_reserved(&mut self, byte: u32, bits: u32) {
        self.parts().reserved.push((byte, bits));
    }

    /// Sets the padding after a field or member. It gives way to zeros if an edit leaves it the wrong size.
    #[cold]
    pub fn add_padding(&mut self, name: &str, padding: &[u8]) {
        self.parts().padding.push((name.into(), padding.into()));
    }

    /// Sets what the record has beyond its layout.
    #[cold]
    pub fn set_surplus(&mut self, surplus: &[u8]) {
        self.parts().surplus = surplus.into();
    }

    fn parts(&mut self) -> &mut Parts {
        self.0.get_or_insert_default()
    }
}

/// The little-endian word at `byte`, with zeros for what lies beyond the record.
#[inline(always)]
fn word_at(bytes: &[u8], byte: u32) -> u32 {
    match &bytes[byte as usize..] {
        &[a, b, c, d, ..] => u32::from_le_bytes([a, b, c, d]),
        short => short.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)),
    }
}
