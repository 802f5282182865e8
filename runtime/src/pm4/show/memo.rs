//! Remembers how recent register writes were shown. Drivers write the same few values over and over.

use crate::pm4::SeenWrite;

/// Text by register write, for one writer. A newer write replaces the one in its slot.
#[derive(Clone, Debug)]
pub(super) struct Memo(Vec<(Option<SeenWrite>, Vec<u8>)>);

impl Memo {
    const SLOT_BITS: u32 = 12;

    pub fn new() -> Self {
        Self(vec![(None, Vec::new()); 1 << Self::SLOT_BITS])
    }

    #[inline]
    pub fn get(&self, write: SeenWrite) -> Option<&[u8]> {
        let (key, text) = &self.0[Self::slot(write)];
        (*key == Some(write)).then_some(text)
    }

    pub fn insert(&mut self, write: SeenWrite, text: &[u8]) {
        let slot = &mut self.0[Self::slot(write)];
        slot.0 = Some(write);
        text.clone_into(&mut slot.1);
    }

    #[inline]
    fn slot(SeenWrite { address, value }: SeenWrite) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let key = u64::from(address.unwrap_or(0)) << 32 | u64::from(value.unwrap_or(0));
        (key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - Self::SLOT_BITS)) as usize
    }
}
