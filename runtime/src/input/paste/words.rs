//! The words that a format's pastes are made of.

/// The order of a number's bytes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// The lowest byte first.
    Little,
    /// The highest byte first.
    Big,
}

/// What a format tells the reader of pasted text.
#[derive(Clone, Copy)]
pub struct WordForm<'a> {
    /// The bytes in a word, from 1 to 8.
    pub size: usize,
    /// Their order.
    pub order: ByteOrder,
    /// Whether a stream could start with a word. It settles what the text leaves open.
    pub could_start: Option<&'a dyn Fn(u64) -> bool>,
}

impl WordForm<'_> {
    /// Little-endian words of 32 bits, of which any can come first.
    pub const LE32: Self = Self { size: 4, order: ByteOrder::Little, could_start: None };

    /// Whether the format vouches for a word as the first. One with no test vouches for none.
    pub(super) fn starts_with(&self, word: u64) -> bool {
        fits(word, self.size) && self.could_start.is_some_and(|test| test(word))
    }

    /// The whole words in `bytes`, less those that are zero and so read alike in any form.
    pub(super) fn telling_words(&self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks_exact(self.size).map(|word| self.order.number(word)).filter(|&word| word != 0)
    }

    pub(super) fn starts_with_bytes(&self, bytes: &[u8]) -> bool {
        self.telling_words(bytes).next().is_some_and(|word| self.starts_with(word))
    }
}

impl ByteOrder {
    pub(super) fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        match self {
            Self::Little => bytes.iter().rev().fold(0, append),
            Self::Big => bytes.iter().fold(0, append),
        }
    }

    pub(super) fn push(self, number: u64, size: usize, bytes: &mut Vec<u8>) {
        match self {
            Self::Little => bytes.extend_from_slice(&number.to_le_bytes()[..size]),
            Self::Big => bytes.extend_from_slice(&number.to_be_bytes()[8 - size..]),
        }
    }
}

pub(super) fn fits(number: u64, size: usize) -> bool {
    size >= 8 || number >> (8 * size) == 0
}
