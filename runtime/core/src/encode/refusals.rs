//! Why a value has no shape.
//!
//! Each error is put together inline. Of one that came from a call, the optimiser could not tell that it is no `Ok`.

use crate::{Cause, Error, Generation, Record, ShapeId, Shapes, Test};

/// Marks the branch on which a check has failed. The optimiser then leaves each check as a compare and a branch:
/// where a caller ignores the error, it would otherwise gather the outcomes in registers, at twice the cost.
#[inline(always)]
pub(super) fn refusal_path() {
    core::hint::cold_path();
    core::hint::black_box(());
}

impl Record {
    /// The error for a value that was given for `name`, which the shapes that were left do not have.
    #[inline(always)]
    pub(crate) fn misplaced(&self, name: &'static str, generation: Generation) -> Error {
        match self.has_in(name, generation) {
            None => self.error("", Cause::NotInGeneration),
            Some(true) => self.error(name, Cause::NotInLayout),
            Some(false) => self.error(name, Cause::NotInGeneration),
        }
    }

    /// Whether a generation that has the record has its field or member `name`.
    #[cold]
    fn has_in(&self, name: &str, generation: Generation) -> Option<bool> {
        let fields = self.fields.iter().filter(|field| field.name == name).map(|field| field.shapes);
        let members = self.members.iter().filter(|member| member.name == name).map(|member| member.shapes);
        let present = self.shapes_in(generation);
        (present != Shapes::NONE).then(|| fields.chain(members).any(|shapes| shapes.meets(present)))
    }

    /// The error for bytes that would not be read back as `shape`.
    #[inline(always)]
    pub(crate) fn misread(&self, shape: ShapeId, bytes: &[u8]) -> Error {
        match self.selector(shape, bytes) {
            Some((name, raw)) => self.error(name, Cause::Unexpected(raw)),
            None => self.error("", Cause::Ambiguous),
        }
    }

    /// The name and bits of a field whose value rules out `shape`.
    #[cold]
    fn selector(&self, shape: ShapeId, bytes: &[u8]) -> Option<(&'static str, u64)> {
        let mut choices = self.choices.iter().filter(|choice| choice.shape == shape);
        let failed = |tests: &'static [Test]| tests.iter().find(|test| !test.holds(bytes));
        let test = choices.try_fold(None, |_, choice| failed(choice.tests).map(Some))??;
        Some((test.name, test.bits.get(bytes)))
    }
}
