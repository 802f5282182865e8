//! The one Rust type that serves all definitions of a field or member.

use gpuspec_core::{Enum, Field, Item, Kind, Member, Record};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RustType {
    pub(crate) element: Element,
    pub(crate) repeat: Repeat,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Element {
    Bool,
    /// An integer or float with this many bits.
    Unsigned(u8),
    Signed(u8),
    Float(u8),
    Enum(&'static Enum),
    Bytes,
    Text,
    Record(&'static Record),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeat {
    Once,
    Array(u32),
    List,
    /// A list of records with a capacity.
    Slots,
}

/// The type of a value's `leftovers` field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftoversType {
    /// For a record that can leave over only bits of its first two words.
    ReservedBits,
    /// For any other.
    Leftovers,
}

impl LeftoversType {
    /// The type for `record`, unless its fields cover all that it can hold.
    pub(crate) fn of(record: &Record) -> Option<Self> {
        let Record { lengths, shapes, fields, members, .. } = record;
        let has_padding = fields.iter().any(|field| field.kind == Kind::Text) || members.iter().any(Member::is_padded);
        if has_padding || !lengths.is_empty() {
            return Some(Self::Leftovers);
        }
        let last_reserved = shapes.iter().flat_map(|shape| shape.reserved).map(|&(byte, _)| byte).max()?;
        Some(if last_reserved < 8 { Self::ReservedBits } else { Self::Leftovers })
    }

    /// Its name in the runtime.
    pub fn name(self) -> &'static str {
        match self {
            Self::ReservedBits => "ReservedBits",
            Self::Leftovers => "Leftovers",
        }
    }
}

impl RustType {
    /// The type for a field's placements, unless they are too unlike.
    pub(crate) fn of_fields(placements: &[Field]) -> Option<Self> {
        let own = |field: &Field| Self {
            element: Element::of(field),
            repeat: field.count.map_or(Repeat::Once, Repeat::Array),
        };
        let (first, rest) = placements.split_first()?;
        rest.iter().map(own).try_fold(own(first), |all, next| {
            (all.repeat == next.repeat).then_some(Self { element: all.element.widened(next.element)?, ..all })
        })
    }

    /// The type of a member's definitions, unless they differ.
    pub(crate) fn of_members(definitions: &[Member]) -> Option<Self> {
        let own = |member: &Member| {
            let element = match member.item {
                Item::Bytes => Element::Bytes,
                Item::Text | Item::NulText => Element::Text,
                Item::Number(field) | Item::Leb128(field) => Element::of(field),
                Item::Record(record) => Element::Record(record),
            };
            let repeat = match member.item {
                _ if !member.is_list() => Repeat::Once,
                Item::Record(_) if member.capacity.is_some() => Repeat::Slots,
                _ => Repeat::List,
            };
            Self { element, repeat }
        };
        let first = own(definitions.first()?);
        definitions.iter().all(|member| own(member) == first).then_some(first)
    }
}

impl Element {
    fn of(field: &Field) -> Self {
        let bits = field.value_bits().next_power_of_two().max(8);
        match field.kind {
            Kind::Unsigned => Self::Unsigned(bits),
            Kind::Signed => Self::Signed(bits),
            Kind::Bool => Self::Bool,
            Kind::Float => Self::Float(bits.max(32)),
            Kind::Fixed { .. } => Self::Float(64),
            Kind::Enum(labels) => Self::Enum(labels),
            Kind::Bytes => Self::Bytes,
            Kind::Text => Self::Text,
            Kind::Record(record) => Self::Record(record),
        }
    }

    /// Flags and enums that change become plain integers.
    fn widened(self, other: Self) -> Option<Self> {
        let unsigned = |element| match element {
            Self::Bool => Some(8),
            Self::Unsigned(bits) => Some(bits),
            Self::Enum(_) => Some(32),
            _ => None,
        };
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Signed(a), Self::Signed(b)) => Some(Self::Signed(a.max(b))),
            _ => Some(Self::Unsigned(unsigned(self)?.max(unsigned(other)?))),
        }
    }
}
