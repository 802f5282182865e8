//! A part of a record whose position depends on what precedes it.

use super::{Item, Length, Member, Shapes, Sum};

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
