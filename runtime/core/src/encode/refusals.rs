//! Why a value has no shape.

use crate::{Cause, Error, Generation, Record, ShapeId, Shapes, Test};

impl Record {
    /// The error for a value that was given for `name`, which the shapes that were left do not have.
    #[cold]
    pub(crate) fn misplaced(&self, name: &'static str, generation: Generation) -> Error {
        let fields = self.fields.iter().filter(|field| field.name == name).map(|field| field.shapes);
        let members = self.members.iter().filter(|member| member.name == name).map(|member| member.shapes);
        match self.shapes_in(generation) {
            Shapes::NONE => self.error("", Cause::NotInGeneration),
            present if fields.chain(members).any(|shapes| shapes.meets(present)) => {
                self.error(name, Cause::NotInLayout)
            }
            _ => self.error(name, Cause::NotInGeneration),
        }
    }

    /// The error for bytes that would not be read back as `shape`. It names the field whose value selects another.
    #[cold]
    pub(crate) fn misread(&self, shape: ShapeId, bytes: &[u8]) -> Error {
        let mut choices = self.choices.iter().filter(|choice| choice.shape == shape);
        let failed = |tests: &'static [Test]| tests.iter().find(|test| !test.holds(bytes));
        match choices.try_fold(None, |_, choice| failed(choice.tests).map(Some)).flatten() {
            Some(test) => self.error(test.name, Cause::Unexpected(test.bits.get(bytes))),
            None => self.error("", Cause::Ambiguous),
        }
    }
}
