//! Tells apart the constants of an enum that have one value, and so must be equal.

use core::hash::{Hash, Hasher};

/// Which label an enum's value was written as, or 0 if it was given as a number.
///
/// Comparisons must not see it, and a constant can be a pattern only if its type derives `PartialEq`. So each of its
/// `N` bits is the sign of a zero: `0.0 == -0.0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelMark<const N: usize>([f32; N]);

impl<const N: usize> LabelMark<N> {
    /// The mark of label `number` among those of its value.
    #[inline(always)]
    pub const fn new(number: u32) -> Self {
        let (mut signs, mut bit) = ([0.0; N], 0);
        while bit < N {
            signs[bit] = f32::from_bits(number >> bit << 31);
            bit += 1;
        }
        Self(signs)
    }

    /// The number that the mark was made with.
    #[inline(always)]
    pub fn number(self) -> u32 {
        let mut number = 0;
        for (bit, sign) in self.0.iter().enumerate() {
            number |= sign.to_bits() >> 31 << bit;
        }
        number
    }
}

impl<const N: usize> Default for LabelMark<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::new(0)
    }
}

impl<const N: usize> Eq for LabelMark<N> {}

impl<const N: usize> Hash for LabelMark<N> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
