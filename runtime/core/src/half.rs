//! 16-bit floats. Unlike the usual conversions, these never round and keep every bit of a NaN.

/// The value of the lowest bit of a number whose exponent is 0.
const SUBNORMAL_UNIT: f32 = 1.0 / (1 << 24) as f32;
/// How much the biases of the two exponents differ.
const REBIAS: u32 = 127 - 15;

#[inline]
pub(crate) fn widened(half: u16) -> f32 {
    let (sign, exponent, fraction) = (u32::from(half >> 15), u32::from(half >> 10 & 0x1f), u32::from(half & 0x3ff));
    let magnitude = match exponent {
        0 => (fraction as f32 * SUBNORMAL_UNIT).to_bits(),
        0x1f => 0xff << 23 | fraction << 13,
        _ => (exponent + REBIAS) << 23 | fraction << 13,
    };
    f32::from_bits(sign << 31 | magnitude)
}

/// The bits of `number`, if 16 hold it exactly.
#[inline]
pub(crate) fn narrowed(number: f32) -> Option<u16> {
    let bits = number.to_bits();
    let (sign, exponent, fraction) = (bits >> 31, bits >> 23 & 0xff, bits >> 13 & 0x3ff);
    let magnitude = match exponent {
        0xff => 0x1f << 10 | fraction,
        ..=REBIAS => (number.abs() / SUBNORMAL_UNIT) as u32,
        _ => (exponent - REBIAS) << 10 | fraction,
    };
    let half = (sign << 15 | magnitude) as u16;
    (widened(half).to_bits() == bits).then_some(half)
}

#[cfg(test)]
mod tests {
    use super::{narrowed, widened};

    #[test]
    fn the_standard_values_convert() {
        assert_eq!(
            [0x3c00, 0xc000, 0x7bff, 0x0001, 0x7c00].map(widened),
            [1.0, -2.0, 65504.0, 5.960_464_5e-8, f32::INFINITY]
        );
        assert_eq!([0.1, 65536.0, 1e30, 1e-10].map(narrowed), [None; 4]);
    }

    #[test]
    fn every_pattern_survives() {
        assert!((0..=u16::MAX).all(|half| narrowed(widened(half)) == Some(half)));
    }
}
