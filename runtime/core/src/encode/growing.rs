//! The sinks that grow.

use alloc::vec::Vec;

use super::Sink;

impl Sink for Vec<u8> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline(always)]
    fn push_leading<const N: usize>(&mut self, bytes: &[u8; N], count: usize) {
        if count > self.capacity() - self.len() {
            push_growing(self, *bytes, count)
        } else {
            self.extend_from_slice(&bytes[..count])
        }
    }

    #[inline]
    fn push_zeros(&mut self, count: usize) {
        self.resize(self.len() + count, 0);
    }

    #[inline(always)]
    fn rewind(&mut self, start: usize) {
        self.truncate(start);
    }
}

/// Appends to a `Vec` of little-endian words.
pub(super) struct WordVec<'a> {
    words: &'a mut Vec<u32>,
    size: usize,
}

impl<'a> WordVec<'a> {
    #[inline(always)]
    pub(super) fn new(words: &'a mut Vec<u32>) -> Self {
        Self { words, size: 0 }
    }
}

impl Sink for WordVec<'_> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        if let ((words, []), 0) = (bytes.as_chunks(), self.size % 4) {
            self.words.extend(words.iter().copied().map(u32::from_le_bytes));
        } else {
            for (at, &byte) in (self.size..).zip(bytes) {
                match (self.words.last_mut(), at % 4) {
                    (Some(word), place @ 1..) => *word |= u32::from(byte) << (8 * place),
                    _ => self.words.push(byte.into()),
                }
            }
        }
        self.size += bytes.len();
    }

    #[inline(always)]
    fn rewind(&mut self, start: usize) {
        self.words.truncate(self.words.len() + start.div_ceil(4) - self.size.div_ceil(4));
        if let (Some(word), kept @ 1..) = (self.words.last_mut(), start % 4) {
            *word &= !(u32::MAX << (8 * kept));
        }
        self.size = start;
    }
}

/// Pushes a copy of bytes that need more room. So no value lives across a call, and the usual path saves no registers.
#[cold]
#[inline(never)]
fn push_growing<const N: usize>(out: &mut impl Sink, bytes: [u8; N], count: usize) {
    out.push(&bytes[..count]);
}
