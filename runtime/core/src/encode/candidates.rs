//! Finds the shape that a value is to be encoded in.

use core::hint::cold_path;

use super::Sink;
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
    pub fn encode<S: Sink, E: From<Error>>(
        self,
        out: &mut S,
        choose: impl Fn(&[u8], Generation) -> Option<ShapeId>,
        mut write: impl FnMut(ShapeId, &mut S) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bad_value = None;
        // A small union is worth a copy of the code for each shape, in which its tests fold away.
        if self.record.has_variants && self.record.shapes.len() == 2 {
            if self.shapes.has(ShapeId(0))
                && let Some(outcome) = self.attempt(ShapeId(0), out, &choose, &mut write, &mut bad_value)
            {
                return outcome;
            }
            if self.shapes.has(ShapeId(1))
                && let Some(outcome) = self.attempt(ShapeId(1), out, &choose, &mut write, &mut bad_value)
            {
                return outcome;
            }
        } else {
            for shape in self.shapes.iter() {
                if let Some(outcome) = self.attempt(shape, out, &choose, &mut write, &mut bad_value) {
                    return outcome;
                }
            }
        }
        Err(Self::none_left(self.record, self.generation, self.misplaced).into())
    }

    /// Gives the outcome, or `None` if another shape is to be tried. `bad_value` keeps the first
    /// value that did not fit, which says more than a later shape's failure to read back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt<S: Sink, E: From<Error>>(
        self,
        shape: ShapeId,
        out: &mut S,
        choose: &impl Fn(&[u8], Generation) -> Option<ShapeId>,
        write: &mut impl FnMut(ShapeId, &mut S) -> Result<(), E>,
        bad_value: &mut Option<E>,
    ) -> Option<Result<(), E>> {
        let (Self { record, generation, shapes, .. }, start) = (self, out.size());
        let written = write(shape, out);
        if !record.has_variants && record.rivals.is_empty() {
            return Some(written);
        }
        if written.is_ok() {
            let bytes = out.since(start);
            if (!record.has_variants || choose(bytes, generation) == Some(shape)) && !record.is_claimed(bytes) {
                return Some(written);
            }
        }
        cold_path();
        *bad_value = bad_value.take().or(written.err());
        if shapes.0 >> shape.0 == 1 {
            return Some(Err(bad_value
                .take()
                .unwrap_or_else(|| Self::misread(record, shape, out.since(start)).into())));
        }
        out.rewind(start);
        None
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
