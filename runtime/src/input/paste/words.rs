//! The words that a format's pastes are made of.

use super::fit::Fit;
use crate::Format;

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
    /// Whether a stream could start with a word. It tells values from addresses and log messages.
    pub could_start: Option<&'a dyn Fn(u64) -> bool>,
    /// The format, whose framing settles a byte order or a radix that the rows leave open. With none, that is refused.
    pub format: Option<&'a Format>,
}

impl WordForm<'_> {
    /// Little-endian words of 32 bits, of which any can come first.
    pub const LE32: Self = Self { size: 4, order: ByteOrder::Little, could_start: None, format: None };

    /// Whether the format vouches for a word as the first. One with no test vouches for none.
    pub(super) fn starts_with(&self, word: u64) -> bool {
        fits(word, self.size) && self.could_start.is_some_and(|test| test(word))
    }

    /// Whether `bytes` are mostly records that the format knows.
    pub fn explains(&self, bytes: &[u8]) -> bool {
        self.fit(bytes).refutes(Fit::default())
    }

    pub(super) fn fit(&self, bytes: &[u8]) -> Fit {
        self.format.map_or_else(Fit::default, |format| Fit::of(bytes, format, self.size))
    }

    /// The fit of `numbers`, if each has `size` bytes.
    pub(super) fn fit_of(&self, numbers: &[u64], size: usize) -> Fit {
        let mut bytes = Vec::new();
        for &number in numbers {
            self.order.push(number, size, &mut bytes);
        }
        self.fit(&bytes)
    }

    /// Whether numbers that would each fit a byte frame as bytes, and not as words.
    pub(super) fn are_bytes(&self, numbers: &[u64]) -> bool {
        self.fit_of(numbers, 1).refutes(self.fit_of(numbers, self.size))
    }
}

impl ByteOrder {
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
