//! Finds the shape that a record is to be encoded in, where the record is known only at run time.

use alloc::vec::Vec;

use crate::{Cause, Error, Generation, Record, ShapeId, Shapes};

/// The shapes of a record that have every field given so far.
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    record: &'static Record,
    generation: Generation,
    shapes: Shapes,
}

impl Candidates {
    /// Every shape that `generation` has.
    #[inline]
    pub fn new(record: &'static Record, generation: Generation) -> Self {
        Self { record, generation, shapes: record.shapes_in(generation) }
    }

    /// If a value is `given` for the field `name`, keeps only the `shapes` that have that field.
    #[inline]
    pub fn narrow(&mut self, given: bool, name: &'static str, shapes: Shapes) -> Result<(), Error> {
        if given {
            if (self.shapes & shapes).is_empty() {
                return Err(self.record.misplaced(name, self.generation));
            }
            self.shapes = self.shapes & shapes;
        }
        Ok(())
    }

    /// Has `write` append the first shape that `choose`, as in decoding, then finds in the result.
    #[inline]
    pub fn encode<E: From<Error>>(
        self,
        out: &mut Vec<u8>,
        choose: impl Fn(&[u8], Generation) -> Option<ShapeId>,
        mut write: impl FnMut(ShapeId, &mut Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Self { record, generation, shapes }, start) = (self, out.len());
        // A value that did not fit says more than a shape's failure to read back.
        let (mut bad_value, mut misread) = (None, record.error("", Cause::NotInGeneration));
        for shape in shapes.iter() {
            out.truncate(start);
            if let Err(error) = write(shape, out) {
                bad_value.get_or_insert(error);
                continue;
            }
            let bytes = &out[start..];
            if (!record.has_variants || choose(bytes, generation) == Some(shape)) && !record.is_claimed(bytes) {
                return Ok(());
            }
            misread = record.misread(shape, bytes);
        }
        Err(bad_value.unwrap_or_else(|| misread.into()))
    }
}
