//! Changes to the layouts that a record has in one generation.

use std::collections::BTreeSet;

use gpuspec_core::{Field, Generation, Record, Role, ShapeId, Test, describe};

use super::pairs::{Pair, pairs};
use super::{Comparison, Impact};
use crate::tools::bit_places;

/// One layout of a record.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub(super) record: &'static Record,
    pub(super) shape: ShapeId,
    pub(super) generation: Generation,
    /// When decoding tries it.
    turn: usize,
}

impl Comparison<'_> {
    pub(super) fn variants(&mut self, subject: &str, records: [&'static Record; 2], generations: [Generation; 2]) {
        let [old, new] = [0, 1].map(|side| Variant::all(records[side], generations[side]));
        let by_all = |own: Variant, _| Some(format!("{:?} {}", own.condition(), own.size()));
        let by_names = |own: Variant, _| Some(format!("{:?}", own.names()));
        let by_condition = |own: Variant, _| Some(format!("{:?}", own.condition()));
        let paired = pairs(old, new, &[&by_all, &by_names, &by_condition, &|_, _| Some(String::new())]);
        let kept: Vec<_> = paired.iter().filter_map(Pair::both).collect();
        for pair in paired {
            match pair {
                Pair::Both(old, new) => self.variant(subject, old, new),
                Pair::Removed(old) => self.note(Impact::Wire, subject, format_args!("variant removed: {}", old.text())),
                Pair::Added(new) => {
                    let impact =
                        if kept.iter().any(|&(_, own)| new.displaces(own)) { Impact::Wire } else { Impact::Compatible };
                    self.note(impact, subject, format_args!("variant added: {}", new.text()));
                }
            }
        }
        let overtakes =
            |(index, &(_, own)): (usize, &(_, Variant))| kept[..index].iter().any(|&(_, other)| own.displaces(other));
        if kept.iter().enumerate().any(overtakes) {
            self.note(Impact::Wire, subject, "variants reordered");
        }
    }

    fn variant(&mut self, subject: &str, old: Variant, new: Variant) {
        if old.condition() != new.condition() {
            self.differs(Impact::Wire, subject, "`when`", [old, new].map(|own| format!("({})", own.when())));
        }
        // A packet that is known by name only has just its header to compare.
        let have_layouts = old.record.has_layout && new.record.has_layout;
        if have_layouts {
            self.differs(Impact::Wire, subject, "fixed size", [old, new].map(|own| format!("{} bytes", own.size())));
        }
        self.fields(subject, old, new, have_layouts);
        if have_layouts {
            self.members(subject, old, new);
        }
    }
}

impl Variant {
    fn all(record: &'static Record, generation: Generation) -> Vec<Self> {
        let shapes = record.choices.iter().map(|choice| choice.shape);
        let mut shapes: Vec<_> = shapes.filter(|&shape| record.shape(shape).gens.has(generation)).collect();
        shapes.dedup();
        shapes.into_iter().enumerate().map(|(turn, shape)| Self { record, shape, generation, turn }).collect()
    }

    fn size(self) -> u32 {
        self.record.shape(self.shape).size
    }

    pub(super) fn fields(self) -> impl Iterator<Item = &'static Field> {
        self.record.fields_of(self.shape)
    }

    fn names(self) -> BTreeSet<&'static str> {
        self.fields().map(|field| field.name).chain(self.record.members_of(self.shape).map(|own| own.name)).collect()
    }

    /// Any one of these sets selects it.
    fn tests(self) -> impl Iterator<Item = &'static [Test]> {
        self.record.choices.iter().filter(move |choice| choice.shape == self.shape).map(|choice| choice.tests)
    }

    /// Its `when`, without names.
    fn condition(self) -> BTreeSet<BTreeSet<(Vec<u32>, u64, u64)>> {
        let is_when = |test: &&Test| self.fields().any(|field| field.name == test.name && field.role != Role::Constant);
        let on_wire = |test: &Test| (bit_places(test.bits).collect(), test.low, test.high);
        self.tests().map(|tests| tests.iter().filter(is_when).map(on_wire).collect()).collect()
    }

    fn when(self) -> String {
        Some(describe::condition(self.record, self.shape)).filter(|text| !text.is_empty()).unwrap_or("always".into())
    }

    fn text(self) -> String {
        format!("{} bytes, {}", self.size(), self.when())
    }

    /// Whether it takes bytes that would be `other`'s, and does more than name what was reserved or surplus.
    fn displaces(self, other: Self) -> bool {
        let members = |own: Self| Vec::from_iter(own.record.members_of(own.shape));
        let ends_alike = (self.size() == other.size() && members(self) == members(other))
            || (!self.record.lengths.is_empty() && members(other).is_empty());
        let extends = ends_alike && other.fields().all(|field| field.shapes.has(self.shape));
        self.turn < other.turn && !extends && describe::can_coincide(self.record, self.shape, other.shape)
    }
}
