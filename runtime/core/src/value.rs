//! A decoded value.

use crate::{Field, Generation, Kind, Scalar};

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
    /// A name that stands for no number, and needs no escaping.
    Name(&'a str),
    /// Plain bytes.
    Bytes(&'a [u8]),
    /// Text, which need not be UTF-8.
    Text(&'a [u8]),
    /// The input does not hold this value.
    Unknown,
}

impl Value<'_> {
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
