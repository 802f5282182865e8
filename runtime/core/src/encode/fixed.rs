//! Encodes one shape of a record that is known only at run time.

use alloc::vec::Vec;

use super::{Leftovers, Packer, Writer};
use crate::{Cause, Error, Field, Generation, Member, Record, ShapeId};

/// A fixed part being filled in. A value that does not fit is reported by [`Fixed::append`].
#[derive(Debug)]
pub struct Fixed<'a> {
    packer: Packer<'a>,
    shape: ShapeId,
    fits: bool,
}

impl<'a> Fixed<'a> {
    /// Starts on `zeros`, which have the size of the shape.
    #[inline]
    pub fn new(
        record: &'static Record,
        shape: ShapeId,
        generation: Generation,
        leftovers: &'a Leftovers,
        zeros: &'a mut [u8],
    ) -> Self {
        Self { packer: Packer::new(record, generation, leftovers, zeros, &mut []), shape, fits: true }
    }

    /// Writes a field's constant or default.
    #[inline]
    pub fn preset(&mut self, field: &Field) {
        for index in 0..field.count.unwrap_or(1) {
            field.set_raw(self.packer.bytes, index, field.preset);
        }
    }

    /// Once all are written, checks that `write` of a field which shares bits changes nothing.
    pub fn confirm_with(&mut self, field: &Field, write: impl FnOnce(&mut Self)) {
        let before = self.packer.bytes.to_vec();
        write(self);
        if *self.packer.bytes != *before {
            self.fits = self.packer.fail(field.name, Cause::Overlap);
        }
    }

    /// Writes a number's bits, or notes why it has none.
    #[inline]
    pub fn raw(&mut self, field: &Field, index: u32, raw: Result<u64, Cause>) {
        match raw {
            Ok(raw) => field.set_raw(self.packer.bytes, index, raw),
            Err(cause) => self.fits = self.packer.fail(field.name, cause),
        }
    }

    /// Writes bytes that fill a field. No bytes stand for zeros.
    pub fn bytes(&mut self, field: &Field, index: u32, bytes: &[u8]) {
        self.fits &= self.packer.bytes(field, index, bytes);
    }

    /// Writes text and pads it.
    pub fn text(&mut self, field: &Field, text: &[u8]) {
        self.fits &= self.packer.text(field, text);
    }

    /// Appends the fixed part to `out`. It is complete after [`Writer::close`].
    #[inline]
    pub fn append(self, out: &'a mut Vec<u8>) -> Result<Writer<'a, Vec<u8>>, Error> {
        let Packer { record, generation, leftovers, bytes, error, .. } = self.packer;
        if !self.fits {
            return Err(error);
        }
        out.extend_from_slice(bytes);
        Ok(Writer::new(record, self.shape, generation, leftovers, bytes, out))
    }
}

impl Writer<'_, Vec<u8>> {
    /// Appends a member whose items `write` appends one by one.
    #[inline]
    pub fn elements<T, E: From<Error>>(
        &mut self,
        member: &Member,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(T, &mut Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (count, mut sequences) = (items.len(), Vec::new());
        self.begin(member, count)?;
        for item in items {
            let start = self.out.len();
            write(item, self.out)?;
            self.refuse_sentinel(member, &self.out[start..])?;
            if let Some(capacity) = member.capacity {
                sequences.extend(self.out.drain(start + capacity.size as usize..));
            }
        }
        self.end(member, count);
        self.out.extend_from_slice(&sequences);
        Ok(())
    }

    /// Appends any surplus, and completes the fixed part with its lengths and reserved bits.
    #[inline]
    pub fn close(&mut self) -> Result<(), Error> {
        let start = self.fixed_start();
        if !self.leftovers.is_empty() {
            self.leftovers.restore(self.record, self.shape, self.fixed)?;
            self.out.extend_from_slice(self.leftovers.surplus());
        }
        self.record.store_length(self.shape, self.fixed, self.out.len() - start)?;
        self.out[start..][..self.fixed.len()].copy_from_slice(self.fixed);
        Ok(())
    }

    /// After [`Self::close`], writes a computed field that was not `given`. `count` is the length of
    /// the member that it names, and `out` is taken to start `base` bytes into the file.
    #[inline]
    pub fn computed(&mut self, field: &Field, given: bool, count: usize, base: u64) -> Result<(), Error> {
        let start = self.fixed_start();
        let (size, offset) = (self.out.len() - start, base + start as u64);
        let mut packer = Packer::new(self.record, self.generation, self.leftovers, &mut self.out[start..], &mut []);
        if given || packer.compute(field, size, Some(offset), count) { Ok(()) } else { Err(packer.error) }
    }

    fn fixed_start(&self) -> usize {
        self.start - self.fixed.len()
    }
}
