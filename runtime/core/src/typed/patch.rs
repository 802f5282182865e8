//! The setters of generated mutable views.

use core::ops::Range;

use super::{Decode, Parsed, reread};
use crate::encode::{Number, Unit};
use crate::{Cause, Cursor, Error, Field, Generation, Item, Kind, Member, Record, ShapeId, Shapes, View};

/// A checked record, as a generated mutable view holds it. No change can alter its size or its shape.
#[derive(Debug)]
pub struct Patch<'a> {
    bytes: &'a mut [u8],
    bounds: PatchBounds,
}

/// What checking a record found, apart from its bytes.
#[derive(Clone, Copy, Debug)]
pub struct PatchBounds {
    record: &'static Record,
    generation: Generation,
    shape: ShapeId,
    size: usize,
}

impl Parsed<'_> {
    /// What a [`Patch`] of the same bytes needs.
    #[inline(always)]
    pub fn bounds(&self) -> PatchBounds {
        let Self { view, shape, .. } = *self;
        PatchBounds { record: view.record(), generation: view.generation(), shape, size: view.bytes().len() }
    }
}

impl<'a> Patch<'a> {
    /// A buffer as bytes.
    #[inline(always)]
    pub fn bytes_of<U: Unit>(buffer: &mut [U]) -> &mut [u8] {
        const { assert!(size_of::<U>() == 1 || cfg!(target_endian = "little"), "this machine can patch only bytes") };
        bytemuck::must_cast_slice_mut(buffer)
    }

    /// The record that was found at the start of `bytes`.
    #[inline(always)]
    pub fn new(bounds: PatchBounds, bytes: &'a mut [u8]) -> Self {
        Self { bytes: &mut bytes[..bounds.size], bounds }
    }

    /// Whether the record has one of `shapes`.
    #[inline(always)]
    pub fn is(&self, shapes: Shapes) -> bool {
        shapes.has(self.bounds.shape)
    }

    /// The record as it is now.
    #[inline(always)]
    pub fn view<'b, T: Decode<'b>>(&'b self) -> T {
        reread(self.bytes, 0, self.bounds.generation)
    }

    /// Sets element `index` of a numeric field, which is 0 outside arrays.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, field: &Field, index: usize, value: impl Number) -> Result<(), Error> {
        let index = self.index_in(field, index)?;
        match value.try_bits(field, self.bounds.generation) {
            Ok(raw) => field.set_raw(self.bytes, index, raw),
            Err(cause) => return Err(self.error(field.name, cause)),
        }
        Ok(())
    }

    /// [`Self::set`] for a field that decoding tests or a checksum may cover. A value that would select another
    /// layout is refused.
    pub fn set_tested(&mut self, field: &Field, index: usize, value: impl Number) -> Result<(), Error> {
        let (PatchBounds { record, generation, shape, .. }, element) = (self.bounds, self.index_in(field, index)?);
        let old = field.raw(self.bytes, element);
        self.set(field, index, value)?;
        if record.choose(self.bytes, generation) != Some(shape) || record.is_claimed(self.bytes) {
            field.set_raw(self.bytes, element, old);
            return Err(self.error(field.name, Cause::Ambiguous));
        }
        for (_, other, computed) in record.computed_fields().filter(|(_, other, _)| other.shapes.has(shape)) {
            if let Some(checksum) = computed.checksum.filter(|_| other.name != field.name) {
                other.bits.set(self.bytes, checksum.value(other.bits, self.bytes));
            }
        }
        Ok(())
    }

    /// Element `index` of a record that is placed in the fixed part.
    pub fn placed(&mut self, field: &Field, index: usize) -> Result<Patch<'_>, Error> {
        let start = field.bits.nth(self.index_in(field, index)?).byte as usize;
        let Kind::Record(record) = field.kind else { return Err(self.error(field.name, Cause::NotInLayout)) };
        self.nested(record, start..start + field.bits.size as usize)
    }

    /// Item `index` of the member called `name`, which holds records.
    pub fn element(&mut self, name: &'static str, index: usize) -> Result<Patch<'_>, Error> {
        let (member, mut place) = self.member(name, index)?;
        let Item::Record(record) = member.item else { return Err(self.error(name, Cause::NotInLayout)) };
        match member.stride {
            Some(stride) => place.start += index * stride as usize,
            None => {
                for _ in 0..index {
                    place.start += self.nested(record, place.clone())?.bounds.size;
                }
            }
        }
        self.nested(record, place)
    }

    /// Sets item `index` of the member called `name`, which holds numbers.
    pub fn set_item(&mut self, name: &'static str, index: usize, value: impl Number) -> Result<(), Error> {
        let (member, place) = self.member(name, index)?;
        let Item::Number(field) = member.item else { return Err(self.error(name, Cause::NotInLayout)) };
        let raw = value.try_bits(field, self.bounds.generation).map_err(|cause| self.error(name, cause))?;
        field.set_raw(&mut self.bytes[place.start + index * field.bits.size as usize..], 0, raw);
        Ok(())
    }

    #[inline(always)]
    fn index_in(&self, field: &Field, index: usize) -> Result<u32, Error> {
        if !self.is(field.shapes) {
            return Err(self.bounds.record.misplaced(field.name, self.bounds.generation));
        }
        if index >= field.count.unwrap_or(1) as usize {
            return Err(self.error(field.name, Cause::NoElement(index as u64)));
        }
        Ok(index as u32)
    }

    /// A member that has an item `index`, and where its items lie.
    fn member(&self, name: &'static str, index: usize) -> Result<(&'static Member, Range<usize>), Error> {
        let PatchBounds { record, generation, shape, .. } = self.bounds;
        let mut cursor = Cursor::open(record, self.bytes, 0, generation, |_, _| Some(shape))?;
        for member in record.members_of(shape) {
            let span = View::pass(&mut cursor, member)?;
            if member.name == name {
                if index >= span.count {
                    return Err(self.error(name, Cause::NoElement(index as u64)));
                }
                let start = span.content.as_ptr().addr() - self.bytes.as_ptr().addr();
                return Ok((member, start..start + span.content.len()));
            }
        }
        Err(record.misplaced(name, generation))
    }

    fn nested(&mut self, record: &'static Record, place: Range<usize>) -> Result<Patch<'_>, Error> {
        let (generation, bytes) = (self.bounds.generation, &mut self.bytes[place]);
        let view = View::parse(record, bytes, generation)?;
        let bounds =
            PatchBounds { record, generation, shape: view.shape().unwrap_or_default(), size: view.bytes().len() };
        Ok(Patch::new(bounds, bytes))
    }

    #[inline(always)]
    fn error(&self, name: &'static str, cause: Cause) -> Error {
        core::hint::cold_path();
        self.bounds.record.error(name, cause)
    }
}
