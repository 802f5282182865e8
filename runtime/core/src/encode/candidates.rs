//! Finds the shape that a value is to be encoded in.

use alloc::vec::Vec;
use core::hint::cold_path;

use super::{Failure, Sink};
use crate::{Cause, Generation, Record, ShapeId, Shapes, Test};

/// The shapes of a record that have every field given so far.
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    record: &'static Record,
    generation: Generation,
    shapes: Shapes,
}

impl Candidates {
    /// Every shape that `generation` has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(record: &'static Record, generation: Generation) -> Self {
        Self { record, generation, shapes: record.shapes_in(generation) }
    }

    /// If a value is `given` for the field `name`, keeps only the `shapes` that have that field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn narrow(&mut self, given: bool, name: &'static str, shapes: Shapes) -> Result<(), Failure> {
        if given {
            if (self.shapes & shapes).is_empty() {
                return Err(Self::misplaced(self.record, self.generation, name, shapes));
            }
            self.shapes = self.shapes & shapes;
        }
        Ok(())
    }

    /// Has `write` append the first shape that `choose`, as in decoding, then finds in the result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode<S: Sink, E: From<Failure>>(
        self,
        out: &mut S,
        choose: impl Fn(&[u8], Generation) -> Option<ShapeId>,
        mut write: impl FnMut(ShapeId, &mut S) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bad_value = None;
        for shape in self.shapes.iter() {
            if let Some(outcome) = self.attempt(shape, out, &choose, &mut write, &mut bad_value) {
                return outcome;
            }
        }
        Err(self.record.failure("", Cause::NotInGeneration).into())
    }

    /// Gives the outcome, or `None` if another shape is to be tried. `bad_value` keeps the first
    /// value that did not fit, which says more than a later shape's failure to read back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt<S: Sink, E: From<Failure>>(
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
        if bad_value.is_none() {
            *bad_value = written.err();
        }
        if shapes.0 >> shape.0 == 1 {
            // Given a copy, the error path leaves the bytes free to stay in registers.
            return Some(Err(match bad_value.take() {
                Some(error) => error,
                None => Self::misread(record, shape, &Vec::from(out.since(start))).into(),
            }));
        }
        out.rewind(start);
        None
    }

    #[cold]
    fn misplaced(record: &Record, generation: Generation, name: &'static str, shapes: Shapes) -> Failure {
        match record.shapes_in(generation) {
            Shapes::NONE => record.failure("", Cause::NotInGeneration),
            present if present.meets(shapes) => record.failure(name, Cause::NotInLayout),
            _ => record.failure(name, Cause::NotInGeneration),
        }
    }

    /// Names the field that selects the layout, where its value selects another.
    #[cold]
    fn misread(record: &Record, shape: ShapeId, bytes: &[u8]) -> Failure {
        let mut choices = record.choices.iter().filter(|choice| choice.shape == shape);
        let failed = |tests: &'static [Test]| tests.iter().find(|test| !test.holds(bytes));
        match choices.try_fold(None, |_, choice| failed(choice.tests).map(Some)).flatten() {
            Some(test) => record.failure(test.name, Cause::Unexpected(test.bits.get(bytes))),
            None => record.failure("", Cause::Ambiguous),
        }
    }
}
