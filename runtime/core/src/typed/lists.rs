//! Iterators over the lists of a checked record.

use core::marker::PhantomData;
use core::slice::ChunksExact;

use super::{Decode, reread};
use crate::{Capacity, Field, Generation, Primitive, Scalar, Span};

/// A list of numbers.
#[derive(Clone, Debug)]
pub struct Numbers<'a, T> {
    bytes: &'a [u8],
    big_endian: bool,
    item: PhantomData<T>,
}

impl<'a, T: Primitive> Numbers<'a, T> {
    #[inline(always)]
    pub(super) fn new(bytes: &'a [u8], big_endian: bool) -> Self {
        Self { bytes, big_endian, item: PhantomData }
    }

    /// The number at `index` among those that are left.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<T> {
        self.bytes.chunks_exact(size_of::<T>()).nth(index).map(|bytes| T::read(bytes, self.big_endian))
    }

    /// Copies the numbers, faster than `collect` does.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn to_vec(&self) -> alloc::vec::Vec<T> {
        // With the size and byte order constant in the loop, it becomes a copy.
        let bytes = self.bytes.chunks_exact(size_of::<T>());
        if self.big_endian {
            bytes.map(|bytes| T::read(bytes, true)).collect()
        } else {
            bytes.map(|bytes| T::read(bytes, false)).collect()
        }
    }
}

impl<T: Primitive> Iterator for Numbers<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        Some(T::read(self.bytes.split_off(..size_of::<T>())?, self.big_endian))
    }

    #[inline(always)]
    fn nth(&mut self, index: usize) -> Option<T> {
        self.bytes = &self.bytes[index.min(self.len()) * size_of::<T>()..];
        self.next()
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, T) -> B>(self, first: B, combine: F) -> B {
        self.bytes.chunks_exact(size_of::<T>()).map(|bytes| T::read(bytes, self.big_endian)).fold(first, combine)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.bytes.len() / size_of::<T>();
        (left, Some(left))
    }
}

impl<T: Primitive> ExactSizeIterator for Numbers<'_, T> {}

/// A list of an enum's values.
#[derive(Clone, Debug)]
pub struct Labels<'a, T> {
    items: ChunksExact<'a, u8>,
    field: &'static Field,
    item: PhantomData<T>,
}

impl<'a, T> Labels<'a, T> {
    #[inline]
    pub(super) fn new(span: Span<'a>, field: &'static Field) -> Self {
        let size = field.bits.size as usize;
        Self { items: span.content[..span.count * size].chunks_exact(size), field, item: PhantomData }
    }
}

impl<T: Scalar> Iterator for Labels<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        Some(T::from_raw(self.field.raw(self.items.next()?, 0), self.field))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl<T: Scalar> ExactSizeIterator for Labels<'_, T> {}

/// A list of records. Where they all have one size, `nth` takes constant time.
#[derive(Clone, Debug)]
pub struct List<'a, T> {
    bytes: &'a [u8],
    left: usize,
    stride: Option<u32>,
    generation: Generation,
    item: PhantomData<T>,
}

impl<'a, T> List<'a, T> {
    #[inline(always)]
    pub(super) fn new(span: Span<'a>, stride: Option<u32>, generation: Generation) -> Self {
        Self { bytes: span.content, left: span.count, stride, generation, item: PhantomData }
    }
}

impl<'a, T: Decode<'a>> Iterator for List<'a, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let view = match T::SIZE.or(self.stride) {
            Some(stride) => reread::<T>(self.bytes.split_off(..stride as usize)?, 0, self.generation),
            None if self.bytes.is_empty() => return None,
            None => {
                let view = reread::<T>(self.bytes, 0, self.generation);
                self.bytes = &self.bytes[view.as_dynamic().bytes().len()..];
                view
            }
        };
        self.left -= 1;
        Some(view)
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, T) -> B>(self, mut folded: B, mut combine: F) -> B {
        if let Some(size) = T::SIZE {
            for bytes in self.bytes.chunks_exact(size as usize) {
                folded = combine(folded, reread(bytes, 0, self.generation));
            }
        } else {
            for view in self {
                folded = combine(folded, view);
            }
        }
        folded
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<T> {
        let skipped = index.min(self.left);
        if let Some(stride) = self.stride {
            self.bytes = &self.bytes[skipped * stride as usize..];
            self.left -= skipped;
        } else {
            (0..skipped).for_each(|_| _ = self.next());
        }
        self.next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<'a, T: Decode<'a>> ExactSizeIterator for List<'a, T> {}

/// The used elements of a list with a capacity, whose sequences lie apart from their fixed parts.
#[derive(Clone, Debug)]
pub struct Slots<'a, T> {
    bytes: &'a [u8],
    left: usize,
    size: usize,
    gap: usize,
    generation: Generation,
    item: PhantomData<T>,
}

impl<'a, T> Slots<'a, T> {
    #[inline(always)]
    pub(super) fn new(span: Span<'a>, capacity: Option<Capacity>, generation: Generation) -> Self {
        let (room, size) = capacity.map_or((1, 0), |capacity| (capacity.count as usize, capacity.size as usize));
        Self { bytes: span.content, left: span.count, size, gap: (room - 1) * size, generation, item: PhantomData }
    }
}

impl<'a, T: Decode<'a>> Iterator for Slots<'a, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.left = self.left.checked_sub(1)?;
        let view = reread::<T>(self.bytes, self.gap, self.generation);
        self.gap = view.as_dynamic().bytes().len().saturating_sub(2 * self.size);
        self.bytes = &self.bytes[self.size..];
        Some(view)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<'a, T: Decode<'a>> ExactSizeIterator for Slots<'a, T> {}
