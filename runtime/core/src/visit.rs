//! What a walk through a record reports.

use core::fmt;

use crate::{Field, Record, ShapeId, Value, View};

/// Receives the content of a record, in order. Every `begin` gets its `end`, even after damage.
pub trait Visitor {
    /// A value that encoding needs.
    fn value(&mut self, key: Key<'_>, value: Value<'_>);

    /// Opens a list or a record.
    fn begin(&mut self, key: Key<'_>, nest: Nest);

    /// Closes what was opened last.
    fn end(&mut self);

    /// A value of `field` that encoding needs.
    #[inline(always)]
    fn field(&mut self, field: &Field, value: Value<'_>) {
        self.value(Key::Name(field.name), value);
    }

    /// May show all the fields of a record's fixed part at once, if it has a quicker way. Gives whether it did.
    #[inline(always)]
    fn fixed_part(&mut self, _view: &View<'_>) -> bool {
        false
    }

    /// A length, count or offset that encoding would work out by itself.
    #[inline(always)]
    fn derived(&mut self, _field: &Field, _value: Value<'_>) {}

    /// The bytes of a record that has been shown whole.
    #[inline(always)]
    fn passed(&mut self, _record: &'static Record, _shape: ShapeId, _bytes: &[u8]) {}
}

/// What a value is called within its list or record. Names that no spec gives start with `_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key<'a> {
    /// A field or sequence member.
    Name(&'a str),
    /// An element of a list.
    Index(usize),
    /// The bits that no field covers in the word at this byte offset.
    Reserved(u32),
    /// The padding after this field or member, where it is not the usual zeros.
    Padding(&'a str),
}

impl Key<'_> {
    /// What a record has beyond its layout.
    pub const SURPLUS: &'static str = "_surplus";
    /// The whole of a packet that no layout fits.
    pub const UNDECODED: &'static str = "_undecoded";
    /// The spec's name for a record whose name in dumps is another.
    pub const FORM: &'static str = "_form";
    /// The names of the fields whose values are not valid.
    pub const INVALID: &'static str = "_invalid";
    /// What the key of reserved bits starts with.
    pub const RESERVED: &'static str = "_reserved_";
    /// What the key of padding starts with.
    pub const PADDING: &'static str = "_padding_";
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Reserved(byte) => write!(f, "{}{byte}", Self::RESERVED),
            Self::Padding(name) => write!(f, "{}{name}", Self::PADDING),
        }
    }
}

/// What a [`Visitor::begin`] opens.
#[derive(Clone, Copy, Debug)]
pub enum Nest {
    /// A list of plain values.
    Values,
    /// A list of records or maps.
    List,
    /// A record.
    Record(&'static Record),
    /// Named values that no spec describes.
    Map,
}
