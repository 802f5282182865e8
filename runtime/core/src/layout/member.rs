//! A part of a record whose position depends on what precedes it.

use super::{Bits, Field, Record, Shapes, Sum};

/// One definition of a sequence member. As with fields, several may share a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// The name in the spec.
    pub name: &'static str,
    /// What the member means.
    pub doc: &'static str,
    /// What it holds.
    pub item: Item,
    /// How many items it holds.
    pub length: Length,
    /// The size of every item, where they all have one size.
    pub stride: Option<u32>,
    /// Padding follows, up to a multiple of this from the record's start.
    pub align: u32,
    /// Set for a list with room for more elements than it uses.
    pub capacity: Option<Capacity>,
    /// The shapes that have this definition.
    pub shapes: Shapes,
}

/// What a sequence member holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// Plain bytes.
    Bytes,
    /// Text that fills its length.
    Text,
    /// Text up to the first NUL. The rest of its length is padding.
    NulText,
    /// Numbers, each read as this field at byte 0.
    Number(&'static Field),
    /// One number in LEB128, whose value is that of this 64-bit field.
    Leb128(&'static Field),
    /// Records.
    Record(&'static Record),
}

/// How many items a member holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// One, which is not a list.
    Single,
    /// A count stands just before the items.
    Prefix(Bits),
    /// It follows from the fixed part, or is constant.
    Sum(Sum),
    /// A count in LEB128 stands just before the items.
    Leb128,
    /// These bytes stand where the next item would.
    Sentinel(&'static [u8]),
    /// The bytes up to this offset in the record, at which the next member starts.
    UpTo(Sum),
    /// As many as the record has room for.
    Rest,
}

/// Room for the fixed parts of a list's elements. Their sequences follow the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// How many elements there is room for.
    pub count: u32,
    /// The size of an element's fixed part.
    pub size: u32,
}

impl Length {
    /// The size of the longest sentinel.
    pub const LONGEST_SENTINEL: usize = 64;
}

impl Member {
    /// The rest of a record as bytes, for struct update syntax.
    pub const PLAIN: Self = Self {
        name: "",
        doc: "",
        item: Item::Bytes,
        length: Length::Rest,
        stride: Some(1),
        align: 1,
        capacity: None,
        shapes: Shapes::ALL,
    };

    /// Whether the member is a list of numbers or records.
    #[inline(always)]
    pub fn is_list(&self) -> bool {
        matches!(self.item, Item::Number(_) | Item::Record(_)) && self.length != Length::Single
    }

    /// Whether any whole number of items is valid, so that passing the member takes only arithmetic.
    #[inline]
    pub fn needs_no_check(&self) -> bool {
        match self.item {
            Item::Record(record) => self.stride.is_some() && record.accepts_anything(),
            Item::NulText => true,
            _ => self.length != Length::Rest || self.align == 1,
        }
    }

    /// Whether the member holds big-endian numbers.
    #[inline(always)]
    pub fn is_big_endian(&self) -> bool {
        matches!(self.item, Item::Number(field) if field.bits.big_endian)
    }

    /// Whether padding can follow the member.
    #[inline(always)]
    pub fn is_padded(&self) -> bool {
        self.align > 1 || self.capacity.is_some() || matches!(self.item, Item::NulText)
    }

    /// How many zeros encoding puts after `count` items that end `end` bytes into the record.
    #[inline(always)]
    pub fn usual_padding(&self, count: usize, end: usize) -> usize {
        match (self.capacity, self.item, self.length) {
            (Some(capacity), ..) => (capacity.count as usize).saturating_sub(count) * capacity.size as usize,
            (_, Item::NulText, Length::Sum(Sum { constant, terms: [] })) => (constant as usize).saturating_sub(count),
            (_, Item::NulText, Length::Rest) => (end + 1).next_multiple_of(self.align as usize) - end,
            _ => end.next_multiple_of(self.align as usize) - end,
        }
    }
}
