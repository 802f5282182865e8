//! What changed between two versions of some specs, and whom it can break.

mod api;
mod change;
mod comparison;
mod fields;
mod findings;
mod formats;
mod members;
mod origins;
mod pairs;
mod records;
mod rules;
mod tables;
mod tried_shape;
mod variants;

pub use change::{Change, Impact};
use comparison::Comparison;
use pairs::{Pair, pairs};

use crate::model::Spec;

/// The changes from `old` to `new`, worst first. One format is compared with one, whatever their names.
pub fn diff(old: &[Spec], new: &[Spec]) -> Vec<Change> {
    let are_single = old.len() == 1 && new.len() == 1;
    let key = |spec: &Spec, _| Some(if are_single { String::new() } else { spec.format.name.into() });
    let whole = |spec: &Spec, impact, what: &str| {
        let (subject, generations, affects) = Default::default();
        vec![Change { impact, format: spec.format.name, subject, what: what.into(), generations, affects }]
    };
    let of_format = |pair| match pair {
        Pair::Both(old, new) => compare(Comparison::new(old, new)),
        Pair::Removed(old) => whole(old, Impact::Wire, "format removed"),
        Pair::Added(new) => whole(new, Impact::Compatible, "format added"),
    };
    let mut changes: Vec<_> = pairs(old, new, &[&key]).into_iter().flat_map(of_format).collect();
    changes.sort_by_key(|change| change.impact);
    changes
}

fn compare(mut both: Comparison<'_>) -> Vec<Change> {
    both.axes();
    let (enums, records) = (both.enum_pairs(), both.record_pairs());
    for (old, new) in enums.iter().filter_map(Pair::both) {
        both.add_successor(old.name, new.name);
    }
    for (old, new) in records.iter().filter_map(Pair::both) {
        both.add_successor(old.name, new.name);
    }
    both.file_kind();
    both.stream();
    for pair in enums {
        both.labels(pair);
    }
    for &pair in &records {
        both.record(pair);
    }
    // An index and rules name fields, labels and other records, so they wait until every rename is known.
    both.index();
    for (old, new) in records.iter().filter_map(Pair::both) {
        both.rules(old, new);
    }
    both.registers();
    let shared = both.generations.iter().map(|&(_, new)| new).collect();
    both.findings.into_changes(both.new.format, shared)
}
