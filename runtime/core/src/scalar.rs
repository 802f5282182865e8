//! Between a field's bits and the Rust types that stand for them.

use crate::{Bits, Cause, Field, Kind, Stored, half};

/// A Rust type for the value of a numeric field.
pub trait Scalar: Copy {
    /// The value that `field` has when its bits are `raw`.
    fn from_raw(raw: u64, field: &Field) -> Self;

    /// The bits that give `field` this value, if any do. Nothing is truncated or rounded.
    fn fitted(self, field: &Field) -> Option<u64>;

    /// Why the value cannot be [`Self::fitted`]. Kept apart, it leaves one test and one branch on the usual path.
    fn misfit(self, field: &Field) -> Cause;

    /// [`Self::fitted`], or why not.
    #[inline(always)]
    fn to_raw(self, field: &Field) -> Result<u64, Cause> {
        self.fitted(field).ok_or_else(|| self.misfit(field))
    }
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

/// `raw`, if the field has room for the value and allows it.
#[inline(always)]
fn allowed(raw: u64, has_room: bool, field: &Field) -> Option<u64> {
    if has_room & field.allows(raw) {
        return Some(raw);
    }
    core::hint::cold_path();
    None
}

#[inline(always)]
fn is_aligned(value: u64, field: &Field) -> bool {
    value & Bits::max_of(field.shift) == 0
}

/// Why a field does not take an integer, for which it `has_room` or not.
#[inline(always)]
fn misfit(value: u64, has_room: bool, field: &Field) -> Cause {
    match field.stored {
        _ if !is_aligned(value, field) => Cause::Misaligned(1 << field.shift),
        _ if has_room && !field.valid.is_empty() => Cause::Invalid,
        Stored::Plain => Cause::TooWide { bits: field.value_bits() },
        Stored::Log2 if !value.is_power_of_two() => Cause::NotPowerOfTwo,
        Stored::MinusOne | Stored::Log2 => {
            let most = u64::from_raw(Bits::max_of(field.width()), field);
            Cause::OutOfRange { least: u64::from_raw(0, field), most }
        }
    }
}

/// The bits for an unsigned value, and whether they hold it.
#[inline(always)]
fn unsigned_bits(value: u64, field: &Field) -> (u64, bool) {
    let (unshifted, max) = (value >> field.shift, Bits::max_of(field.width()));
    match field.stored {
        Stored::Plain => (unshifted, value & !(max << field.shift) == 0),
        Stored::MinusOne => (unshifted.wrapping_sub(1), is_aligned(value, field) & (unshifted.wrapping_sub(1) <= max)),
        Stored::Log2 => {
            let raw = unshifted.trailing_zeros().into();
            (raw, value.is_power_of_two() & is_aligned(value, field) & (raw <= max))
        }
    }
}

#[inline(always)]
fn signed_bits(value: i64, field: &Field) -> (u64, bool) {
    let raw = (value >> field.shift) as u64 & Bits::max_of(field.width());
    (raw, i64::from_raw(raw, field) == value)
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
    fn fitted(self, field: &Field) -> Option<u64> {
        let (raw, has_room) = unsigned_bits(self, field);
        allowed(raw, has_room, field)
    }

    #[inline(always)]
    fn misfit(self, field: &Field) -> Cause {
        misfit(self, unsigned_bits(self, field).1, field)
    }
}

impl Scalar for i64 {
    #[inline(always)]
    fn from_raw(raw: u64, field: &Field) -> Self {
        sign_extended(raw, field.width()) << field.shift
    }

    #[inline(always)]
    fn fitted(self, field: &Field) -> Option<u64> {
        let (raw, has_room) = signed_bits(self, field);
        allowed(raw, has_room, field)
    }

    #[inline(always)]
    fn misfit(self, field: &Field) -> Cause {
        misfit(self as u64, signed_bits(self, field).1, field)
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
            fn fitted(self, field: &Field) -> Option<u64> {
                <$wide>::from(self).fitted(field)
            }

            #[inline(always)]
            fn misfit(self, field: &Field) -> Cause {
                <$wide>::from(self).misfit(field)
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
    fn fitted(self, field: &Field) -> Option<u64> {
        allowed(self.into(), true, field)
    }

    #[inline(always)]
    fn misfit(self, _: &Field) -> Cause {
        Cause::Invalid
    }
}

/// A float of 16 or 32 bits.
impl Scalar for f32 {
    #[inline(always)]
    fn from_raw(raw: u64, field: &Field) -> Self {
        if field.width() == 16 { half::widened(raw as u16) } else { Self::from_bits(raw as u32) }
    }

    #[inline(always)]
    fn fitted(self, field: &Field) -> Option<u64> {
        if field.width() == 16 { half::narrowed(self).map(u64::from) } else { Some(self.to_bits().into()) }
    }

    #[inline(always)]
    fn misfit(self, _: &Field) -> Cause {
        Cause::Inexact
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
    fn fitted(self, field: &Field) -> Option<u64> {
        let Kind::Fixed { signed, fraction } = field.kind else { return Some(self.to_bits()) };
        let units = exact_units(self, fraction, field.value_bits())?;
        if signed { units.fitted(field) } else { (units as u64).fitted(field) }
    }

    #[inline(always)]
    fn misfit(self, field: &Field) -> Cause {
        let Kind::Fixed { signed, fraction } = field.kind else { return Cause::Inexact };
        match exact_units(self, fraction, field.value_bits()) {
            None => Cause::Inexact,
            Some(units) if signed => units.misfit(field),
            Some(units) => (units as u64).misfit(field),
        }
    }
}

/// `value << fraction`, if that is whole. One that needs more than `bits` may come out as another such number.
#[inline(always)]
fn exact_units(value: f64, fraction: u8, bits: u8) -> Option<i64> {
    let scale = (1u64 << fraction) as f64;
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
    fn each_misfit_has_its_own_cause() {
        let with_a_gap = Field { valid: &[(1, 1), (6, 7)], ..field(3, Kind::Unsigned, 2) };
        let causes = [4u32, 24, 5, 8, 32].map(|value| value.to_raw(&with_a_gap));
        let too_wide = Cause::TooWide { bits: 5 };
        assert_eq!(causes, [Ok(1), Ok(6), Err(Cause::Misaligned(4)), Err(Cause::Invalid), Err(too_wide)]);

        let count = Field { stored: Stored::MinusOne, ..field(3, Kind::Unsigned, 0) };
        let beyond = Err(Cause::OutOfRange { least: 1, most: 8 });
        assert_eq!([0u32, 1, 8, 9].map(|value| value.to_raw(&count)), [beyond, Ok(0), Ok(7), beyond]);

        let size = Field { stored: Stored::Log2, ..field(2, Kind::Unsigned, 0) };
        let uneven = Err(Cause::NotPowerOfTwo);
        assert_eq!([0u32, 1, 6, 8, 16].map(|value| value.to_raw(&size)), [uneven, Ok(0), uneven, Ok(3), beyond]);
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
