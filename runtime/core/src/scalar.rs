//! Between a field's bits and the Rust types that stand for them.

use crate::{Bits, Cause, Field, Kind, Stored, half};

/// A Rust type for the value of a numeric field.
pub trait Scalar: Copy {
    /// The value that `field` has when its bits are `raw`.
    fn from_raw(raw: u64, field: &Field) -> Self;

    /// The bits that give `field` this value. Nothing is truncated or rounded.
    fn to_raw(self, field: &Field) -> Result<u64, Cause>;
}

/// A number that a sequence holds whole.
pub trait Primitive: Scalar + bytemuck::Pod {
    /// Its bytes.
    type Bytes: AsRef<[u8]>;

    /// Reads a number. Panics unless `bytes` has just its size.
    fn read(bytes: &[u8], big_endian: bool) -> Self;

    /// The bytes of a number.
    fn bytes(self, big_endian: bool) -> Self::Bytes;
}

/// Knowing that this is rare, the optimiser makes each check one compare and one branch.
#[inline(always)]
fn refused<T>(cause: Cause) -> Result<T, Cause> {
    core::hint::cold_path();
    Err(cause)
}

#[inline(always)]
fn aligned(value: u64, field: &Field) -> Result<(), Cause> {
    if value & Bits::max_of(field.shift) == 0 { Ok(()) } else { refused(Cause::Misaligned(1 << field.shift)) }
}

#[inline(always)]
fn too_wide(field: &Field) -> Cause {
    match field.stored {
        Stored::Plain => Cause::TooWide { bits: field.value_bits() },
        Stored::MinusOne | Stored::Log2 => {
            let most = u64::from_raw(Bits::max_of(field.width()), field);
            Cause::OutOfRange { least: u64::from_raw(0, field), most }
        }
    }
}

#[inline(always)]
fn allowed(raw: u64, field: &Field) -> Result<u64, Cause> {
    if field.allows(raw) { Ok(raw) } else { refused(Cause::Invalid) }
}

#[inline(always)]
fn sign_extended(raw: u64, width: u8) -> i64 {
    (raw << (64 - width)) as i64 >> (64 - width)
}

impl Scalar for u64 {
    #[inline(always)]
    fn from_raw(raw: u64, field: &Field) -> Self {
        let unshifted = match field.stored {
            Stored::Plain => raw,
            Stored::MinusOne => raw + 1,
            Stored::Log2 => 1 << raw,
        };
        unshifted << field.shift
    }

    #[inline(always)]
    fn to_raw(self, field: &Field) -> Result<u64, Cause> {
        aligned(self, field)?;
        let unshifted = self >> field.shift;
        let raw = match field.stored {
            Stored::Plain => unshifted,
            Stored::MinusOne => unshifted.wrapping_sub(1),
            Stored::Log2 if unshifted.is_power_of_two() => unshifted.trailing_zeros().into(),
            Stored::Log2 => return Err(Cause::NotPowerOfTwo),
        };
        if raw <= Bits::max_of(field.width()) { allowed(raw, field) } else { refused(too_wide(field)) }
    }
}

impl Scalar for i64 {
    #[inline(always)]
    fn from_raw(raw: u64, field: &Field) -> Self {
        sign_extended(raw, field.width()) << field.shift
    }

    #[inline(always)]
    fn to_raw(self, field: &Field) -> Result<u64, Cause> {
        aligned(self as u64, field)?;
        let raw = (self >> field.shift) as u64 & Bits::max_of(field.width());
        if Self::from_raw(raw, field) == self { allowed(raw, field) } else { refused(too_wide(field)) }
    }
}

macro_rules! narrow {
    ($wide:ty: $($narrow:ty),*) => {$(
        impl Scalar for $narrow {
            #[inline(always)]
            fn from_raw(raw: u64, field: &Field) -> Self {
                <$wide>::from_raw(raw, field) as Self
            }

            #[inline(always)]
            fn to_raw(self, field: &Field) -> Result<u64, Cause> {
                <$wide>::from(self).to_raw(field)
            }
        }
    )*};
}

narrow!(u64: u8, u16, u32);
narrow!(i64: i8, i16, i32);

impl Scalar for bool {
    #[inline(always)]
    fn from_raw(raw: u64, _: &Field) -> Self {
        raw != 0
    }

    #[inline(always)]
    fn to_raw(self, field: &Field) -> Result<u64, Cause> {
        allowed(self.into(), field)
    }
}

/// A float of 16 or 32 bits.
impl Scalar for f32 {
    #[inline(always)]
    fn from_raw(raw: u64, field: &Field) -> Self {
        if field.width() == 16 { half::widened(raw as u16) } else { Self::from_bits(raw as u32) }
    }

    #[inline(always)]
    fn to_raw(self, field: &Field) -> Result<u64, Cause> {
        if field.width() == 16 {
            half::narrowed(self).map(u64::from).ok_or(Cause::Inexact)
        } else {
            Ok(self.to_bits().into())
        }
    }
}

/// A 64-bit float, or a fixed-point number.
impl Scalar for f64 {
    #[inline(always)]
    fn from_raw(raw: u64, field: &Field) -> Self {
        let Kind::Fixed { signed, fraction } = field.kind else { return Self::from_bits(raw) };
        let units = if signed { i64::from_raw(raw, field) } else { raw as i64 };
        units as Self / (1u64 << fraction) as Self
    }

    #[inline(always)]
    fn to_raw(self, field: &Field) -> Result<u64, Cause> {
        let Kind::Fixed { signed, fraction } = field.kind else { return Ok(self.to_bits()) };
        match exact_units(self, (1u64 << fraction) as Self, field.value_bits()) {
            None => refused(Cause::Inexact),
            Some(units) if signed => units.to_raw(field),
            Some(units) => (units as u64).to_raw(field),
        }
    }
}

/// `value * scale`, if that is whole. One that needs more than `bits` may come out as another such number.
#[inline(always)]
fn exact_units(value: f64, scale: f64, bits: u8) -> Option<i64> {
    if bits > 50 {
        let units = (value * scale) as i64;
        return (units as f64 == value * scale).then_some(units);
    }
    // Beside this bias, a float's last bit is one unit. That takes half the instructions of a saturating cast.
    let bias = (3u64 << 51) as f64 / scale;
    let biased = value + bias;
    (biased - bias == value).then(|| biased.to_bits().wrapping_sub(bias.to_bits()) as i64)
}

macro_rules! primitive {
    ($($number:ty),*) => {$(
        impl Primitive for $number {
            type Bytes = [u8; size_of::<$number>()];

            #[inline(always)]
            fn read(bytes: &[u8], big_endian: bool) -> Self {
                let mut whole = [0; size_of::<$number>()];
                whole.copy_from_slice(bytes);
                if big_endian { Self::from_be_bytes(whole) } else { Self::from_le_bytes(whole) }
            }

            #[inline(always)]
            fn bytes(self, big_endian: bool) -> Self::Bytes {
                if big_endian { self.to_be_bytes() } else { self.to_le_bytes() }
            }
        }
    )*};
}

primitive!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    fn field(width: u8, kind: Kind, shift: u8) -> Field {
        Field { bits: Bits::new(0, 8, 0, width), kind, shift, ..Field::PLAIN }
    }

    #[test]
    fn signed_fields_keep_their_sign_and_range() {
        let offset = field(31, Kind::Signed, 0);
        assert_eq!(i32::from_raw(0x7fff_f000, &offset), -4096);
        assert_eq!((-1i32 << 30).to_raw(&offset), Ok(0x4000_0000));
        assert_eq!((1i32 << 30).to_raw(&offset), Err(Cause::TooWide { bits: 31 }));
    }

    #[test]
    fn shifted_fields_refuse_low_bits() {
        let address = field(30, Kind::Unsigned, 2);
        assert_eq!(0x1004u32.to_raw(&address), Ok(0x401));
        assert_eq!(0x1006u32.to_raw(&address), Err(Cause::Misaligned(4)));
    }

    #[test]
    fn fixed_point_is_never_rounded() {
        let bias = field(13, Kind::Fixed { signed: true, fraction: 8 }, 0);
        assert_eq!(f64::from_raw(0x1e80, &bias), -1.5);
        assert_eq!((-1.5).to_raw(&bias), Ok(0x1e80));
        assert_eq!(0.1.to_raw(&bias), Err(Cause::Inexact));
        assert_eq!(f64::NAN.to_raw(&bias), Err(Cause::Inexact));
    }

    #[test]
    fn fixed_point_holds_just_its_range() {
        for (width, fraction) in [(8, 0), (13, 8), (32, 63), (50, 4), (51, 4), (53, 20)] {
            let (unit, half) = (1.0 / (1u64 << fraction) as f64, 1i64 << (width - 1));
            for (signed, range) in [(true, -half..half), (false, 0..2 * half)] {
                let field = field(width, Kind::Fixed { signed, fraction }, 0);
                let edges = (0..62).flat_map(|bit| [1i64 << bit, 3 << bit]).flat_map(|at| [at - 1, at, -at, -at - 1]);
                for units in edges.filter(|&units| units as f64 as i64 == units) {
                    let raw = range.contains(&units).then_some(units as u64 & Bits::max_of(width));
                    assert_eq!((units as f64 * unit).to_raw(&field).ok(), raw, "{units} in {width} bits");
                }
                for stray in [unit / 2.0, 1e-300, f64::MAX, f64::MIN, f64::INFINITY, f64::NEG_INFINITY] {
                    assert!(stray.to_raw(&field).is_err(), "{stray} in {width} bits");
                }
            }
        }
    }
}
