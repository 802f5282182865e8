//! What changed between two versions of some specs, and whom it can break.

mod api;
mod fields;
mod formats;
mod pairs;
mod records;
mod tables;
mod variants;

use std::collections::HashMap;
use std::fmt;

use gpuspec_core::{Generation, Gens, describe};
use pairs::{Pair, Side, pairs};

use crate::model::Spec;

/// Whom a change can break, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Impact {
    /// Some bytes decode to other values, or some values encode to other bytes.
    Wire,
    /// The bytes are as before, but code that names what changed has to change too.
    Api,
    /// Nobody.
    Compatible,
}

/// One difference.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// Whom it can break.
    pub impact: Impact,
    /// The format that it is in.
    pub format: &'static str,
    /// What changed, such as `RELEASE_MEM.address`. Empty for the format itself.
    pub subject: String,
    /// How it changed.
    pub what: String,
    /// The generations that it is limited to, such as "gfx9 to gfx11". Empty if it is not.
    pub generations: String,
}

/// The changes from `old` to `new`, worst first. One format is compared with one, whatever their names.
pub fn diff(old: &[Spec], new: &[Spec]) -> Vec<Change> {
    let are_single = old.len() == 1 && new.len() == 1;
    let key = |spec: &Spec, _| Some(if are_single { String::new() } else { spec.format.name.into() });
    let whole = |spec: &Spec, impact, what: &str| {
        let (subject, generations) = Default::default();
        vec![Change { impact, format: spec.format.name, subject, what: what.into(), generations }]
    };
    let of_format = |pair| match pair {
        Pair::Both(old, new) => Comparison::new(old, new).run(),
        Pair::Removed(old) => whole(old, Impact::Wire, "format removed"),
        Pair::Added(new) => whole(new, Impact::Compatible, "format added"),
    };
    let mut changes: Vec<_> = pairs(old, new, &[&key]).into_iter().flat_map(of_format).collect();
    changes.sort_by_key(|change| change.impact);
    changes
}

/// Two versions of one format.
struct Comparison<'s> {
    old: &'s Spec,
    new: &'s Spec,
    /// The generations that both have, by their old and new indices.
    generations: Vec<(Generation, Generation)>,
    /// The new names of the enums and records that both have, by their old ones.
    successors: HashMap<&'static str, &'static str>,
    /// The new index of the generation that is being compared, if one is.
    generation: Option<Generation>,
    /// The generations of the record that is being compared. A change in all of them names none.
    scope: Gens,
    /// Each change by its impact, subject and text, so that generations share it.
    found: HashMap<(Impact, String, String), Finding>,
}

struct Finding {
    turn: usize,
    gens: Gens,
    scope: Gens,
}

impl<'s> Comparison<'s> {
    fn new(old: &'s Spec, new: &'s Spec) -> Self {
        let (generations, successors, found) = Default::default();
        Self { old, new, generations, successors, generation: None, scope: Gens::ALL, found }
    }

    fn run(mut self) -> Vec<Change> {
        self.axes();
        let (enums, records) = (self.enum_pairs(), self.record_pairs());
        self.successors.extend(enums.iter().filter_map(Pair::both).map(|(old, new)| (old.name, new.name)));
        self.successors.extend(records.iter().filter_map(Pair::both).map(|(old, new)| (old.name, new.name)));
        self.stream();
        enums.into_iter().for_each(|pair| self.labels(pair));
        records.into_iter().for_each(|pair| self.record(pair));
        self.registers();
        self.into_changes()
    }

    fn into_changes(self) -> Vec<Change> {
        let (format, shared) = (self.new.format, Gens::from_iter(self.generations.iter().map(|&(_, new)| new)));
        let mut found = Vec::from_iter(self.found);
        found.sort_by_key(|(_, finding)| finding.turn);
        let change = |((impact, subject, what), Finding { gens, scope, .. })| {
            let is_everywhere = ((scope & shared) - gens).is_empty();
            let generations = if is_everywhere { String::new() } else { describe::generations(format, gens) };
            Change { impact, format: format.name, subject, what, generations }
        };
        found.into_iter().map(change).collect()
    }

    fn spec(&self, side: Side) -> &'s Spec {
        match side {
            Side::Old => self.old,
            Side::New => self.new,
        }
    }

    /// Runs `compare` for each generation that both have, with its old and new index.
    fn by_generation(&mut self, scope: Gens, mut compare: impl FnMut(&mut Self, Generation, Generation)) {
        self.scope = scope;
        for (old, new) in self.generations.clone() {
            self.generation = Some(new);
            compare(self, old, new);
        }
        (self.generation, self.scope) = (None, Gens::ALL);
    }

    fn note(&mut self, impact: Impact, subject: &str, what: impl fmt::Display) {
        let first = Finding { turn: self.found.len(), gens: Gens::NONE, scope: self.scope };
        let finding = self.found.entry((impact, subject.into(), what.to_string())).or_insert(first);
        finding.gens = finding.gens | self.generation.map_or(Gens::ALL, |generation| Gens::from_iter([generation]));
    }

    /// Notes that something changes from `old` to `new`, if it does.
    fn differs<T: PartialEq + fmt::Display>(&mut self, impact: Impact, subject: &str, what: &str, [old, new]: [T; 2]) {
        if old != new {
            self.note(impact, subject, format_args!("{what} changed from {old} to {new}"));
        }
    }

    fn renamed(&mut self, subject: &str, old: &str, new: &str) {
        if old != new {
            self.note(Impact::Api, subject, format_args!("renamed from {old}"));
        }
    }

    fn doc(&mut self, subject: &str, old: &str, new: &str) {
        if old != new {
            self.note(Impact::Compatible, subject, "doc changed");
        }
    }

    /// Whether the enum or record `new` is what `old` became.
    fn succeeds(&self, old: &str, new: &str) -> bool {
        self.successors.get(old) == Some(&new)
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wire => "wire",
            Self::Api => "api",
            Self::Compatible => "compatible",
        })
    }
}

/// All but the impact.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, subject, what, generations, .. } = self;
        write!(f, "{format}{}{subject}: {what}", if subject.is_empty() { "" } else { " " })?;
        if generations.is_empty() { Ok(()) } else { write!(f, " ({generations})") }
    }
}
