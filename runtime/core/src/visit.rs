//! What a walk through a record reports.

use core::fmt;

use crate::{Field, Generation, Kind, Record, Scalar, ShapeId, View};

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

/// A decoded value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// A number to show in decimal.
    Unsigned(u64),
    /// A number that can pass 2^53, to show in decimal where that is safe.
    Wide(u64),
    /// A number to show in hex, and its least number of digits.
    Hex(u64, u8),
    /// A signed number.
    Signed(i64),
    /// A signed number that can pass 2^53.
    WideSigned(i64),
    /// A flag.
    Bool(bool),
    /// A 32-bit float.
    Single(f32),
    /// A 64-bit float or a fixed-point number.
    Double(f64),
    /// A value and its name from a spec, which needs no escaping.
    Label(u64, &'a str),
    /// Plain bytes.
    Bytes(&'a [u8]),
    /// Text, which need not be UTF-8.
    Text(&'a [u8]),
    /// The input does not hold this value.
    Unknown,
}

impl<'a> Value<'a> {
    /// A name that needs no escaping, and stands for no number.
    #[inline(always)]
    pub const fn name(name: &'a str) -> Self {
        Self::Label(0, name)
    }

    /// The value that a numeric field has when its bits are `raw`.
    #[inline]
    pub fn of(field: &Field, raw: u64, generation: Generation) -> Self {
        let (number, bits) = (u64::from_raw(raw, field), field.value_bits());
        let wide = u32::from(bits) > f64::MANTISSA_DIGITS;
        match field.kind {
            Kind::Bool => Self::Bool(raw != 0),
            Kind::Signed if wide => Self::WideSigned(i64::from_raw(raw, field)),
            Kind::Signed => Self::Signed(i64::from_raw(raw, field)),
            // Only its bits can stand for such a number in JSON.
            Kind::Float if bits == 16 && !f32::from_raw(raw, field).is_finite() => Self::Hex(raw, 4),
            Kind::Float if bits <= 32 => Self::Single(f32::from_raw(raw, field)),
            Kind::Float | Kind::Fixed { .. } => Self::Double(f64::from_raw(raw, field)),
            Kind::Enum(labels) if let Some(label) = labels.label(number, generation) => Self::Label(number, label),
            _ if field.hex => Self::Hex(number, bits.div_ceil(4).min(8)),
            _ if wide => Self::Wide(number),
            _ => Self::Unsigned(number),
        }
    }

    /// Whether it is a number, a flag or an enum's value that is zero.
    pub fn is_zero(self) -> bool {
        match self {
            Self::Signed(number) | Self::WideSigned(number) => number == 0,
            Self::Single(number) => number.to_bits() == 0,
            Self::Double(number) => number.to_bits() == 0,
            other => other.number() == Some(0),
        }
    }

    /// The value as an unsigned integer, if it is one, a flag or an enum's.
    pub fn number(self) -> Option<u64> {
        match self {
            Self::Unsigned(number) | Self::Wide(number) | Self::Hex(number, _) | Self::Label(number, _) => Some(number),
            Self::Bool(flag) => Some(flag.into()),
            _ => None,
        }
    }
}
