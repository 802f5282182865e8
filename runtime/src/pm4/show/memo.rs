//! Remembers how recent packets and register writes were shown. Drivers send the same few over and over.

/// Text by the bytes that it shows, for one writer. A newer entry replaces the one in its slot.
#[derive(Clone, Debug)]
pub(super) struct Memo(Vec<Entry>);

/// The bytes, and then their text.
#[derive(Clone, Debug, Default)]
struct Entry {
    key_size: usize,
    both: Vec<u8>,
}

impl Memo {
    const SLOT_BITS: u32 = 12;
    /// Longer packets seldom come again.
    const MAX_KEY: usize = 64;
    /// This bounds the memory in use.
    const MAX_TEXT: usize = 2048;

    pub fn new() -> Self {
        Self(vec![Entry::default(); 1 << Self::SLOT_BITS])
    }

    #[inline]
    pub fn get(&self, key: &[u8]) -> Option<&[u8]> {
        let entry = &self.0[Self::slot(key)?];
        let (held, text) = entry.both.split_at(entry.key_size);
        (held == key).then_some(text)
    }

    pub fn insert(&mut self, key: &[u8], text: &[u8]) {
        let Some(slot) = Self::slot(key).filter(|_| text.len() <= Self::MAX_TEXT) else { return };
        let entry = &mut self.0[slot];
        entry.key_size = key.len();
        entry.both.clear();
        entry.both.extend_from_slice(key);
        entry.both.extend_from_slice(text);
    }

    #[inline]
    fn slot(key: &[u8]) -> Option<usize> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &[u8; 4]| {
            (hash.rotate_left(32) ^ u64::from(u32::from_le_bytes(*word))).wrapping_mul(GOLDEN_RATIO)
        };
        let hash = (1..=Self::MAX_KEY).contains(&key.len()).then(|| key.as_chunks().0.iter().fold(0, mix))?;
        Some((hash >> (u64::BITS - Self::SLOT_BITS)) as usize)
    }
}
