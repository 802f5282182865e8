//! A layout as decoding tries it, and what it is known by without its names.

use std::collections::BTreeSet;

use gpuspec_core::{Field, Generation, Gens, Record, Role, ShapeId, Sum, Test, describe};

use crate::tools::bit_places;

/// One layout of a record in one generation.
#[derive(Clone, Copy)]
pub(super) struct TriedShape {
    pub(super) record: &'static Record,
    pub(super) shape: ShapeId,
    pub(super) generation: Generation,
    /// When decoding tries it.
    turn: usize,
}

impl TriedShape {
    pub(super) fn all(record: &'static Record, generation: Generation) -> Vec<Self> {
        let shapes = describe::shapes(record, Gens::only(generation));
        shapes.into_iter().enumerate().map(|(turn, shape)| Self { record, shape, generation, turn }).collect()
    }

    pub(super) fn size(self) -> u32 {
        self.record.shape(self.shape).size
    }

    pub(super) fn fields(self) -> impl Iterator<Item = &'static Field> {
        self.record.fields_of(self.shape)
    }

    pub(super) fn names(self) -> BTreeSet<&'static str> {
        self.fields().map(|field| field.name).chain(self.record.members_of(self.shape).map(|own| own.name)).collect()
    }

    /// Any one of these sets selects it.
    fn tests(self) -> impl Iterator<Item = &'static [Test]> {
        self.record.choices.iter().filter(move |choice| choice.shape == self.shape).map(|choice| choice.tests)
    }

    /// Its `when`, without names.
    pub(super) fn condition(self) -> BTreeSet<BTreeSet<(Vec<u32>, u64, u64)>> {
        self.tests().map(|tests| tests.iter().filter(|test| self.is_when(test)).map(test_on_wire).collect()).collect()
    }

    /// Whether a test comes from a `when`, rather than a constant.
    pub(super) fn is_when(self, test: &Test) -> bool {
        self.fields().any(|field| field.name == test.name && field.role != Role::Constant)
    }

    pub(super) fn when(self) -> String {
        let condition = describe::condition(self.record, self.shape);
        if condition.is_empty() { "always".into() } else { condition }
    }

    pub(super) fn text(self) -> String {
        format!("{} bytes, {}", self.size(), self.when())
    }

    /// Whether it takes bytes that would be `other`'s, and does more than name what was reserved or surplus.
    pub(super) fn displaces(self, other: Self) -> bool {
        let members = |own: Self| Vec::from_iter(own.record.members_of(own.shape));
        let ends_alike = (self.size() == other.size() && members(self) == members(other))
            || (!self.record.lengths.is_empty() && members(other).is_empty());
        let extends = ends_alike && other.fields().all(|field| field.shapes.has(self.shape));
        self.turn < other.turn && !extends && describe::can_coincide(self.record, self.shape, other.shape)
    }
}

/// A test without its name.
pub(super) fn test_on_wire(test: &Test) -> (Vec<u32>, u64, u64) {
    (bit_places(test.bits).collect(), test.low, test.high)
}

/// A sum without its names.
pub(super) fn sum_on_wire(sum: Sum) -> (i64, Vec<(Vec<u32>, u32)>) {
    (sum.constant, sum.terms.iter().map(|term| (bit_places(term.bits).collect(), term.factor)).collect())
}
