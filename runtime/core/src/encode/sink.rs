//! Where encoded bytes go.

use alloc::vec::Vec;

/// Bytes that grow at the end.
pub trait Sink {
    /// How many bytes there are.
    fn size(&self) -> usize;

    /// Appends bytes.
    fn push_all(&mut self, bytes: &[u8]);

    /// Appends the first `count` of `bytes`, whose length is a constant.
    fn push_leading(&mut self, bytes: &[u8], count: usize);

    /// Appends each of the bytes.
    fn push_each(&mut self, bytes: impl Iterator<Item = u8>);

    /// Appends zeros, and lends them.
    fn push_zeros(&mut self, count: usize) -> &mut [u8];

    /// The bytes from `start` on.
    fn since(&mut self, start: usize) -> &mut [u8];

    /// Forgets the bytes from `start` on.
    fn rewind(&mut self, start: usize);
}

/// The place of a list element whose size is certain. Writing to it needs no check for room.
pub(super) struct Place<'a> {
    pub(super) bytes: &'a mut [u8],
    pub(super) size: usize,
}

impl Sink for Vec<u8> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn push_all(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    /// A copy of constant size is a few stores, where one of varying size is a call.
    #[inline(always)]
    fn push_leading(&mut self, bytes: &[u8], count: usize) {
        self.extend_from_slice(bytes);
        if count < bytes.len() {
            self.truncate(self.len() - (bytes.len() - count));
        }
    }

    #[inline(always)]
    fn push_each(&mut self, bytes: impl Iterator<Item = u8>) {
        self.extend(bytes);
    }

    #[inline(always)]
    fn push_zeros(&mut self, count: usize) -> &mut [u8] {
        let start = self.len();
        self.resize(start + count, 0);
        &mut self[start..]
    }

    #[inline(always)]
    fn since(&mut self, start: usize) -> &mut [u8] {
        &mut self[start..]
    }

    #[inline(always)]
    fn rewind(&mut self, start: usize) {
        self.truncate(start);
    }
}

impl Place<'_> {
    #[inline(always)]
    fn take(&mut self, count: usize) -> &mut [u8] {
        self.size += count;
        &mut self.bytes[self.size - count..self.size]
    }
}

impl Sink for Place<'_> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn push_all(&mut self, bytes: &[u8]) {
        self.take(bytes.len()).copy_from_slice(bytes);
    }

    #[inline(always)]
    fn push_leading(&mut self, bytes: &[u8], count: usize) {
        self.push_all(&bytes[..count]);
    }

    #[inline(always)]
    fn push_each(&mut self, bytes: impl Iterator<Item = u8>) {
        bytes.for_each(|byte| self.push_all(&[byte]));
    }

    #[inline(always)]
    fn push_zeros(&mut self, count: usize) -> &mut [u8] {
        let zeros = self.take(count);
        zeros.fill(0);
        zeros
    }

    #[inline(always)]
    fn since(&mut self, start: usize) -> &mut [u8] {
        &mut self.bytes[start..self.size]
    }

    #[inline(always)]
    fn rewind(&mut self, start: usize) {
        self.size = start;
    }
}
