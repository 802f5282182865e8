//! Which bits of a fixed part some fields cover.

use gpuspec_core::{Bits, Field};

/// A fixed part in which the covered bits are set.
pub struct Coverage(Vec<u8>);

impl Coverage {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    pub fn touches(&self, field: &Field) -> bool {
        pieces(field).any(|bits| self.is_set(bits))
    }

    /// Covers the field's bits, and says whether any was covered already.
    pub fn cover(&mut self, field: &Field) -> bool {
        let mut collided = false;
        for bits in pieces(field) {
            collided |= self.is_set(bits);
            if bits.width == 0 {
                self.0[bits.range()].fill(u8::MAX);
            } else {
                bits.set(&mut self.0, u64::MAX);
            }
        }
        collided
    }

    /// The bits that are not covered: byte offsets, with masks of the little-endian words there.
    pub fn gaps(&self) -> impl Iterator<Item = (u32, u32)> {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(!byte));
        (0..).step_by(4).zip(self.0.chunks(4).map(word)).filter(|&(_, mask)| mask != 0)
    }

    fn is_set(&self, bits: Bits) -> bool {
        if bits.width == 0 { self.0[bits.range()].iter().any(|&byte| byte != 0) } else { bits.get(&self.0) != 0 }
    }
}

fn pieces(field: &Field) -> impl Iterator<Item = Bits> {
    (0..field.count.unwrap_or(1)).flat_map(|index| field.parts().map(move |part| part.nth(index)))
}
