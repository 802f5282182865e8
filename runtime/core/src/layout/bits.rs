//! A run of bits at a fixed position.

use core::ops::Range;

/// Bits within an integer of `size` bytes that lies at `byte`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    /// The integer's offset in the record.
    pub byte: u32,
    /// The integer's size: up to 16, or any size for bytes, text and nested records.
    pub size: u32,
    /// The lowest bit.
    pub low: u8,
    /// How many bits: up to 64, or 0 for bytes, text and nested records.
    pub width: u8,
    /// The integer's byte order.
    pub big_endian: bool,
    /// In an array, the bytes from one element to the next.
    pub stride: u32,
}

impl Bits {
    /// Bits of a little-endian integer.
    pub const fn new(byte: u32, size: u32, low: u8, width: u8) -> Self {
        Self { byte, size, low, width, big_endian: false, stride: size }
    }

    /// The same bits of a big-endian integer.
    #[must_use]
    pub const fn big_endian(self) -> Self {
        Self { big_endian: true, ..self }
    }

    /// The same bits, repeating every `stride` bytes.
    #[must_use]
    pub const fn every(self, stride: u32) -> Self {
        Self { stride, ..self }
    }

    /// Where element `index` of an array lies.
    #[inline(always)]
    #[must_use]
    pub const fn nth(self, index: u32) -> Self {
        Self { byte: self.byte + index * self.stride, ..self }
    }

    /// The integer's bytes.
    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        self.byte as usize..self.byte as usize + self.size as usize
    }

    /// The largest number that `width` bits hold.
    #[inline(always)]
    pub const fn max_of(width: u8) -> u64 {
        if width >= 64 { u64::MAX } else { (1 << width) - 1 }
    }

    /// The largest number that these bits hold.
    #[inline(always)]
    pub const fn max(self) -> u64 {
        Self::max_of(self.width)
    }

    /// Reads the bits. Panics if `bytes` does not hold them.
    #[inline(always)]
    pub fn get(self, bytes: &[u8]) -> u64 {
        let held = &bytes[self.range()];
        let shifted = match self.size {
            4 => self.load::<4>(held) >> self.low,
            8 => self.load::<8>(held) >> self.low,
            2 => self.load::<2>(held) >> self.low,
            1 => self.load::<1>(held) >> self.low,
            _ => (self.load_any(held) >> self.low) as u64,
        };
        shifted & self.max()
    }

    /// Whether the bits are from `low` to `high`. Panics if `bytes` does not hold them.
    #[inline(always)]
    pub fn is_within(self, bytes: &[u8], low: u64, high: u64) -> bool {
        self.get(bytes).wrapping_sub(low) <= high - low
    }

    /// Replaces the bits with the low bits of `raw`. Panics if `bytes` does not hold them.
    #[inline(always)]
    pub fn set(self, bytes: &mut [u8], raw: u64) {
        let held = &mut bytes[self.range()];
        match self.size {
            4 => self.merge::<4>(held, raw),
            8 => self.merge::<8>(held, raw),
            2 => self.merge::<2>(held, raw),
            1 => self.merge::<1>(held, raw),
            _ => self.merge_any(held, raw),
        }
    }

    #[inline(always)]
    fn load<const N: usize>(self, held: &[u8]) -> u64 {
        let mut wide = [0; 8];
        wide[..N].copy_from_slice(held);
        let little = u64::from_le_bytes(wide);
        if self.big_endian { little.swap_bytes() >> (64 - 8 * N) } else { little }
    }

    #[inline(always)]
    fn merge<const N: usize>(self, held: &mut [u8], raw: u64) {
        let merged = self.load::<N>(held) & !(self.max() << self.low) | (raw & self.max()) << self.low;
        let little = if self.big_endian { (merged << (64 - 8 * N)).swap_bytes() } else { merged };
        held.copy_from_slice(&little.to_le_bytes()[..N]);
    }

    #[inline]
    fn load_any(self, held: &[u8]) -> u128 {
        let push = |number: u128, byte: &u8| number << 8 | u128::from(*byte);
        if self.big_endian { held.iter().fold(0, push) } else { held.iter().rfold(0, push) }
    }

    #[inline]
    fn merge_any(self, held: &mut [u8], raw: u64) {
        let kept = self.load_any(held) & !(u128::from(self.max()) << self.low);
        let merged = kept | u128::from(raw & self.max()) << self.low;
        held.copy_from_slice(&merged.to_le_bytes()[..held.len()]);
        if self.big_endian {
            held.reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Bits;

    const BYTES: [u8; 12] = [0x01, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd, 0xef, 0x10, 0x32, 0x54, 0x76];

    #[test]
    fn reads_either_byte_order() {
        assert_eq!(Bits::new(0, 4, 4, 12).get(&BYTES), 0x230);
        assert_eq!(Bits::new(0, 4, 4, 12).big_endian().get(&BYTES), 0x456);
        assert_eq!(Bits::new(1, 3, 0, 24).big_endian().get(&BYTES), 0x23_4567);
        assert_eq!(Bits::new(0, 12, 20, 64).get(&BYTES), 0x4321_0efc_dab8_9674);
    }

    #[test]
    fn writes_only_its_own_bits() {
        let mut bytes = [0xff; 4];
        Bits::new(0, 2, 4, 8).big_endian().set(&mut bytes, 0x12);
        assert_eq!(bytes, [0xf1, 0x2f, 0xff, 0xff]);
        Bits::new(1, 3, 12, 8).set(&mut bytes, 0x34);
        assert_eq!(bytes, [0xf1, 0x2f, 0x4f, 0xf3]);
    }
}
