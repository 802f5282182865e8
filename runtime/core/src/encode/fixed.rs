//! Fills in a record's fixed part.

use alloc::vec::Vec;

use bstr::BString;

use super::{Encode, Failure, Leftovers, Sink, Writer};
use crate::{Cause, Field, Generation, Key, Record, Scalar, ShapeId};

/// A fixed part being filled in. A value that does not fit is reported by [`Fixed::append`].
#[derive(Debug)]
pub struct Fixed<'a> {
    record: &'static Record,
    shape: ShapeId,
    generation: Generation,
    leftovers: &'a Leftovers,
    bytes: &'a mut [u8],
    error: Option<Failure>,
}

/// A type that can be written to a fixed field.
pub trait Put {
    /// Writes element `index` of `field`, which is 0 outside arrays.
    fn put(&self, fixed: &mut Fixed<'_>, field: &Field, index: u32);
}

impl<'a> Fixed<'a> {
    /// Starts on `zeros`, which may be longer than the shape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(
        record: &'static Record,
        shape: ShapeId,
        generation: Generation,
        leftovers: &'a Leftovers,
        zeros: &'a mut [u8],
    ) -> Self {
        Self { record, shape, generation, leftovers, bytes: zeros, error: None }
    }

    /// Writes a field's constant or default, if the shape has the field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn preset(&mut self, field: &Field) {
        if field.shapes.has(self.shape) {
            for index in 0..field.count.unwrap_or(1) {
                field.set_raw(self.bytes, index, field.preset);
            }
        }
    }

    /// Writes a field, if the shape has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, field: &Field, value: &impl Put) {
        if field.shapes.has(self.shape) {
            value.put(self, field, 0);
        }
    }

    /// Once all are written, checks that a field which shares bits still has its value.
    pub fn confirm(&mut self, field: &Field, value: &impl Put) {
        self.confirm_with(field, |fixed| fixed.put(field, value));
    }

    /// Checks that `write` changes nothing.
    pub fn confirm_with(&mut self, field: &Field, write: impl FnOnce(&mut Self)) {
        let before = self.bytes.to_vec();
        write(self);
        if *self.bytes != *before {
            self.fail(field.name, Cause::Overlap);
        }
    }

    /// Writes a number's bits, or notes why it has none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn raw(&mut self, field: &Field, index: u32, raw: Result<u64, Cause>) {
        match raw {
            Ok(raw) => field.set_raw(self.bytes, index, raw),
            Err(cause) => self.fail(field.name, cause),
        }
    }

    /// Writes bytes that fill a field. No bytes stand for zeros.
    pub fn bytes(&mut self, field: &Field, index: u32, bytes: &[u8]) {
        if bytes.len() == field.bits.size as usize {
            self.bytes[field.bits.nth(index).range()].copy_from_slice(bytes);
        } else if !bytes.is_empty() {
            self.fail(field.name, Cause::Length(bytes.len() as u64));
        }
    }

    /// Writes text and pads it.
    pub fn text(&mut self, field: &Field, text: &[u8]) {
        let Some((room, rest)) = self.bytes[field.bits.range()].split_at_mut_checked(text.len()) else {
            return self.fail(field.name, Cause::Length(text.len() as u64));
        };
        room.copy_from_slice(text);
        match self.leftovers.padding(field.name) {
            _ if text.contains(&0) => self.fail(field.name, Cause::Nul),
            Some(padding @ [0, ..]) if padding.len() == rest.len() => rest.copy_from_slice(padding),
            _ => {}
        }
    }

    /// Writes a record that is placed in the fixed part.
    pub fn placed(&mut self, field: &Field, index: u32, value: &impl Encode) {
        let mut bytes = Vec::new();
        match value.write(self.generation, &mut bytes) {
            Ok(()) => self.bytes(field, index, &bytes),
            Err(error) => self.error = Some(error),
        }
    }

    #[inline(always)]
    fn fail(&mut self, name: &'static str, cause: Cause) {
        core::hint::cold_path();
        self.error = Some(self.record.failure(name, cause));
    }

    /// Appends the fixed part to `out`, in one piece. `rest` is the size of the sequence, if that is known.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn append<S: Sink>(self, out: &'a mut S, rest: Option<usize>) -> Result<Writer<'a, S>, Failure> {
        let Self { record, shape, generation, leftovers, bytes, error } = self;
        if let Some(error) = error {
            return Err(error);
        }
        let (start, size) = (out.size(), record.shape(shape).size as usize);
        // A length that is known already costs least when it goes out with the rest.
        let rest = rest.filter(|_| leftovers.is_empty());
        if let (Some(rest), Some(rule)) = (rest, record.length_rule(generation)) {
            rule.sum.solve(bytes, (size + rest) as u64).map_err(|cause| record.failure("", cause))?;
        }
        out.push_leading(bytes, size);
        if !leftovers.is_empty() {
            set_reserved(record, shape, leftovers, out.since(start))?;
        }
        Ok(Writer { record, shape, generation, leftovers, out, start, has_length: rest.is_some() })
    }
}

#[cold]
fn set_reserved(record: &Record, shape: ShapeId, leftovers: &Leftovers, bytes: &mut [u8]) -> Result<(), Failure> {
    let shape = record.shape(shape);
    for &(byte, bits) in leftovers.reserved() {
        if !shape.reserved.iter().any(|&(at, mask)| at == byte && bits & !mask == 0) {
            return Err(record.failure(Key::RESERVED.trim_end_matches('_'), Cause::NotReserved(byte)));
        }
        let word = shape.word(byte);
        word.set(bytes, word.get(bytes) | u64::from(bits));
    }
    Ok(())
}

impl<T: Scalar> Put for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, fixed: &mut Fixed<'_>, field: &Field, index: u32) {
        fixed.raw(field, index, self.to_raw(field));
    }
}

impl<T: Put> Put for Option<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, fixed: &mut Fixed<'_>, field: &Field, index: u32) {
        if let Some(value) = self {
            value.put(fixed, field, index);
        }
    }
}

impl<T: Put, const N: usize> Put for [T; N] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, fixed: &mut Fixed<'_>, field: &Field, _: u32) {
        for (index, value) in (0..).zip(self) {
            value.put(fixed, field, index);
        }
    }
}

impl Put for Vec<u8> {
    fn put(&self, fixed: &mut Fixed<'_>, field: &Field, index: u32) {
        fixed.bytes(field, index, self);
    }
}

impl Put for BString {
    fn put(&self, fixed: &mut Fixed<'_>, field: &Field, _: u32) {
        fixed.text(field, self);
    }
}
