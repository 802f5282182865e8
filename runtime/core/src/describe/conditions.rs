//! What must hold of a record's fields, such as "pws_ena" or "kind is MEMORY | FLAG".

use std::string::String;
use std::vec::Vec;

use super::values::ranges_of;
use crate::{Field, Generation, Kind, Record, Role, ShapeId, Test};

/// What must hold of one field.
#[derive(Clone, PartialEq)]
pub(super) struct Clause {
    pub(super) text: String,
    /// Whether it comes from a `const`, rather than a `when`.
    pub(super) is_constant: bool,
}

/// The values that select a shape, besides its constants. Empty if none do.
pub fn condition(record: &Record, shape: ShapeId) -> String {
    let generation = record.shape(shape).gens.lowest().unwrap_or_default();
    all_of(selecting(record, shape, generation).iter().filter(|clause| !clause.is_constant))
}

pub(super) fn all_of<'a>(clauses: impl IntoIterator<Item = &'a Clause>) -> String {
    clauses.into_iter().map(|clause| clause.text.as_str()).collect::<Vec<_>>().join(" and ")
}

/// All that selects a shape.
pub(super) fn selecting(record: &Record, shape: ShapeId, generation: Generation) -> Vec<Clause> {
    let choices = record.choices.iter().filter(|choice| choice.shape == shape);
    let tests: Vec<_> = choices.flat_map(|choice| choice.tests).copied().collect();
    clauses(record, shape, generation, &tests)
}

/// A clause for each field that `tests` name. A `when` gives a set of tests for each combination of its ranges,
/// so the tests of all the sets together say the same, with those of one field as alternatives.
pub(super) fn clauses(record: &Record, shape: ShapeId, generation: Generation, tests: &[Test]) -> Vec<Clause> {
    let clause = |field: &Field| {
        let own = tests.iter().filter(|test| test.name == field.name);
        let mut ranges: Vec<_> = own.map(|test| (test.low, test.high)).collect();
        ranges.sort_unstable();
        ranges.dedup();
        let text = match (field.kind, &ranges[..]) {
            (_, []) => return None,
            (Kind::Bool, [(1, 1)]) => field.name.into(),
            (Kind::Bool, [(0, 0)]) => format!("not {}", field.name),
            _ => format!("{} is {}", field.name, ranges_of(field, &ranges, generation)),
        };
        Some(Clause { text, is_constant: field.role == Role::Constant })
    };
    record.fields_of(shape).filter_map(clause).collect()
}
