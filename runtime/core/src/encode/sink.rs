//! Where encoded bytes go.

use core::ops::Range;

use super::refusals::refusal_path;
use crate::layout::Summer;
use crate::{Cause, Primitive};

/// An element of a buffer to encode into: `u8`, or `u32` for little-endian words.
pub trait Unit: bytemuck::Pod {
    /// The element with its bytes in the other order.
    #[doc(hidden)]
    fn swapped(self) -> Self;
}

impl Unit for u8 {
    fn swapped(self) -> Self {
        self
    }
}

impl Unit for u32 {
    fn swapped(self) -> Self {
        self.swap_bytes()
    }
}

/// What is known of the place that a record is written to.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Its offset in the file.
    pub(super) offset: Option<u64>,
    /// How many bytes are free, where all must be checked before anything is written.
    pub(super) room: Option<usize>,
    /// The size of the buffer's elements, which is a power of two.
    unit: usize,
    /// Whether each element of a list must be checked, even by a sink that only measures.
    pub(super) checks_all: bool,
}

impl Site {
    /// In a sink that the caller can rewind.
    #[inline(always)]
    pub(super) const fn at(offset: Option<u64>) -> Self {
        Self { offset, room: None, unit: 1, checks_all: false }
    }

    #[inline(always)]
    pub(super) const fn with_room<U: Unit>(room: usize, offset: Option<u64>) -> Self {
        Self { room: Some(room), unit: size_of::<U>(), ..Self::at(offset) }
    }

    /// Within another record, which has seen to the room.
    #[inline(always)]
    pub(super) const fn nested(checks_all: bool) -> Self {
        Self { checks_all, ..Self::at(None) }
    }

    /// Checks that a record of `size` bytes can go here.
    #[inline(always)]
    pub(super) fn admit(self, size: usize) -> Result<(), Cause> {
        if size & (self.unit - 1) != 0 {
            refusal_path();
            return Err(Cause::NotWords(size as u64));
        }
        match self.room {
            Some(room) if size > room => {
                refusal_path();
                Err(Cause::Full { need: size as u64, have: room as u64 })
            }
            _ => Ok(()),
        }
    }
}

/// Bytes that grow at the end.
pub trait Sink {
    /// How many bytes there are.
    fn size(&self) -> usize;

    /// Appends bytes.
    fn push(&mut self, bytes: &[u8]);

    /// Appends the first `count` of some bytes that the caller may hold in registers.
    #[inline(always)]
    fn push_leading<const N: usize>(&mut self, bytes: &[u8; N], count: usize) {
        self.push(&bytes[..count]);
    }

    /// Appends zeros.
    #[inline]
    fn push_zeros(&mut self, count: usize) {
        if !self.skip(count) {
            (0..count).for_each(|_| self.push(&[0]));
        }
    }

    /// Appends numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_numbers<T: Primitive>(&mut self, numbers: &[T], big_endian: bool) {
        match numbers {
            _ if self.skip(size_of_val(numbers)) => {}
            // The commonest list is not worth a call to copy it.
            [only] => self.push(only.bytes(big_endian).as_ref()),
            _ if big_endian == cfg!(target_endian = "big") => self.push(bytemuck::must_cast_slice(numbers)),
            _ => {
                for number in numbers {
                    self.push(number.bytes(big_endian).as_ref());
                }
            }
        }
    }

    /// Counts `size` bytes unseen, if the sink only measures.
    #[inline(always)]
    fn skip(&mut self, _size: usize) -> bool {
        false
    }

    /// Forgets the bytes from `start` on. Only a sink that is written to before all is checked needs to.
    #[inline(always)]
    fn rewind(&mut self, _start: usize) {}
}

/// A slice that is known to be long enough.
pub(super) struct Room<'a> {
    bytes: &'a mut [u8],
    size: usize,
}

impl<'a> Room<'a> {
    #[inline(always)]
    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, size: 0 }
    }

    #[inline(always)]
    fn take(&mut self, count: usize) -> &mut [u8] {
        let taken = &mut self.bytes[self.size..][..count];
        self.size += count;
        taken
    }
}

impl Sink for Room<'_> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        self.take(bytes.len()).copy_from_slice(bytes);
    }

    #[inline]
    fn push_zeros(&mut self, count: usize) {
        self.take(count).fill(0);
    }

    #[inline(always)]
    fn rewind(&mut self, start: usize) {
        self.size = start;
    }
}

/// Measures what follows a fixed part, and keeps the first of it where that can decide the record's shape.
pub(super) struct Probe<'a> {
    kept: &'a mut [u8],
    size: usize,
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub(super) fn new(kept: &'a mut [u8]) -> Self {
        Self { kept, size: 0 }
    }
}

impl Sink for Probe<'_> {
    #[inline(always)]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        if self.size < self.kept.len() {
            let count = bytes.len().min(self.kept.len() - self.size);
            self.kept[self.size..][..count].copy_from_slice(&bytes[..count]);
        }
        self.size += bytes.len();
    }

    #[inline(always)]
    fn skip(&mut self, size: usize) -> bool {
        let has_enough = self.size >= self.kept.len();
        self.size += if has_enough { size } else { 0 };
        has_enough
    }

    #[inline(always)]
    fn rewind(&mut self, start: usize) {
        self.size = start;
    }
}

/// Passes on only the bytes of a record that lie in `wanted`.
pub(super) struct Window<'a, S> {
    pub(super) out: &'a mut S,
    pub(super) wanted: Range<usize>,
    pub(super) size: usize,
}

impl<S> Window<'_, S> {
    fn clamped(&self, at: usize) -> usize {
        at.clamp(self.wanted.start, self.wanted.end)
    }
}

impl<S: Sink> Sink for Window<'_, S> {
    fn size(&self) -> usize {
        self.size
    }

    fn push(&mut self, bytes: &[u8]) {
        let (first, end) = (self.clamped(self.size), self.clamped(self.size + bytes.len()));
        if first < end {
            self.out.push(&bytes[first - self.size..end - self.size]);
        }
        self.size += bytes.len();
    }

    fn rewind(&mut self, start: usize) {
        self.out.rewind(self.out.size() - (self.clamped(self.size) - self.clamped(start)));
        self.size = start;
    }
}

/// All that it is given has been checked already, so nothing is taken back.
impl Sink for Summer {
    fn size(&self) -> usize {
        self.position()
    }

    fn push(&mut self, bytes: &[u8]) {
        self.add(bytes);
    }
}
