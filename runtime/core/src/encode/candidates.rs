//! Finds the shape that a value is to be encoded in.

use alloc::vec::Vec;

use crate::{Cause, Error, Generation, Record, ShapeId, Shapes, Test};

/// The shapes of a record that have every field given so far.
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    record: &'static Record,
    generation: Generation,
    shapes: Shapes,
    /// The field that ruled out the last shape, and the shapes that have it.
    misplaced: (&'static str, Shapes),
}

impl Candidates {
    /// Every shape that `generation` has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(record: &'static Record, generation: Generation) -> Self {
        Self { record, generation, shapes: record.shapes_in(generation), misplaced: ("", Shapes::NONE) }
    }

    /// If a value is `given` for the field `name`, keeps only the `shapes` that have that field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn narrow(&mut self, given: bool, name: &'static str, shapes: Shapes) {
        if given {
            if !self.shapes.is_empty() {
                self.misplaced = (name, shapes);
            }
            self.shapes = self.shapes & shapes;
        }
    }

    /// Has `write` append the first shape that `choose`, as in decoding, then finds in the result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode<E: From<Error>>(
        self,
        out: &mut Vec<u8>,
        choose: impl Fn(&[u8], Generation) -> Option<ShapeId>,
        mut write: impl FnMut(ShapeId, &mut Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { record, generation, .. } = self;
        let (start, mut left) = (out.len(), self.shapes);
        let mut bad_value = None;
        loop {
            let Some(shape) = left.lowest() else {
                return Err(Self::none_left(record, generation, self.misplaced).into());
            };
            left.0 &= left.0 - 1;
            let last = left.is_empty() || !record.has_variants;
            match write(shape, out) {
                Ok(()) if self.reads_back(shape, &out[start..], &choose) => return Ok(()),
                Ok(()) if last => {
                    return Err(bad_value.unwrap_or_else(|| Self::misread(record, shape, &out[start..]).into()));
                }
                Err(error) if last => return Err(bad_value.unwrap_or(error)),
                Err(error) => _ = bad_value.get_or_insert(error),
                Ok(()) => {}
            }
            out.truncate(start);
        }
    }

    #[inline(always)]
    fn reads_back(&self, shape: ShapeId, bytes: &[u8], choose: impl Fn(&[u8], Generation) -> Option<ShapeId>) -> bool {
        (!self.record.has_variants || choose(bytes, self.generation) == Some(shape)) && !self.record.is_claimed(bytes)
    }

    #[cold]
    fn none_left(record: &Record, generation: Generation, (name, shapes): (&'static str, Shapes)) -> Error {
        record.error(
            name,
            if shapes.meets(record.shapes_in(generation)) { Cause::NotInLayout } else { Cause::NotInGeneration },
        )
    }

    /// Names the field that selects the layout, where its value selects another.
    #[cold]
    fn misread(record: &Record, shape: ShapeId, bytes: &[u8]) -> Error {
        let mut choices = record.choices.iter().filter(|choice| choice.shape == shape);
        let failed = |tests: &'static [Test]| tests.iter().find(|test| !test.holds(bytes));
        match choices.try_fold(None, |_, choice| failed(choice.tests).map(Some)).flatten() {
            Some(test) => record.error(test.name, Cause::Unexpected(test.bits.get(bytes))),
            None => record.error("", Cause::Ambiguous),
        }
    }
}
