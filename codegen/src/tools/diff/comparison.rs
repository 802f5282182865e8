//! Two versions of one format, and what has been learnt of them so far.

use std::collections::{HashMap, HashSet};
use std::fmt;

use gpuspec_core::{Generation, Gens};

use super::change::Impact;
use super::findings::{CommonCause, Findings, Remark, Sighting};
use super::origins::Origins;
use super::pairs::Side;
use crate::emit::Interface;
use crate::model::Spec;
use crate::names;

pub(super) struct Comparison<'s> {
    pub(super) old: &'s Spec,
    pub(super) new: &'s Spec,
    /// Of the old and the new.
    pub(super) origins: [Origins; 2],
    /// Of the old and the new.
    pub(super) interfaces: [Interface<'s>; 2],
    /// The generations that both have, by their old and new indices.
    pub(super) generations: Vec<(Generation, Generation)>,
    /// The new names of the enums and records that both have, by their old ones.
    successors: HashMap<&'static str, &'static str>,
    /// The old and new name of all that has been renamed, in specs and in Rust.
    pub(super) renames: HashSet<(String, String)>,
    /// The generations that are being compared, by their new indices.
    pub(super) sighting: Sighting,
    pub(super) findings: Findings,
}

impl<'s> Comparison<'s> {
    const EVERYWHERE: Sighting = Sighting { gens: Gens::ALL, scope: Gens::ALL };

    pub(super) fn new(old: &'s Spec, new: &'s Spec) -> Self {
        let (generations, successors, renames, findings) = Default::default();
        let (origins, interfaces) = ([old, new].map(Origins::of), [old, new].map(Interface::of));
        Self { old, new, origins, interfaces, generations, successors, renames, sighting: Self::EVERYWHERE, findings }
    }

    pub(super) fn spec(&self, side: Side) -> &'s Spec {
        match side {
            Side::Old => self.old,
            Side::New => self.new,
        }
    }

    /// Runs `compare` for each generation that both have, with its old and new index.
    pub(super) fn by_generation(&mut self, scope: Gens, mut compare: impl FnMut(&mut Self, Generation, Generation)) {
        for (old, new) in self.generations.clone() {
            self.sighting = Sighting { gens: Gens::only(new), scope };
            compare(self, old, new);
        }
        self.sighting = Self::EVERYWHERE;
    }

    pub(super) fn note(&mut self, impact: Impact, subject: &str, what: impl fmt::Display) {
        self.note_with(impact, subject, what, [None, None]);
    }

    pub(super) fn note_with(
        &mut self,
        impact: Impact,
        subject: &str,
        what: impl fmt::Display,
        causes: [Option<CommonCause>; 2],
    ) {
        self.findings.add(Remark { impact, subject: subject.into(), what: what.to_string() }, self.sighting, causes);
    }

    /// Notes that something changes from `old` to `new`, if it does.
    pub(super) fn differs<T: PartialEq + fmt::Display>(
        &mut self,
        impact: Impact,
        subject: &str,
        what: &str,
        both: [T; 2],
    ) {
        if let Some(text) = changed(what, both) {
            self.note(impact, subject, text);
        }
    }

    pub(super) fn renamed(&mut self, subject: &str, old: &str, new: &str) {
        if old != new {
            self.renames.insert((old.into(), new.into()));
            self.note(Impact::Api, subject, format_args!("renamed from {old}"));
        }
    }

    pub(super) fn doc(&mut self, subject: &str, old: &str, new: &str) {
        if old != new {
            self.note(Impact::Compatible, subject, "doc changed");
        }
    }

    /// Compares names that code or people may rely on, such as tags.
    pub(super) fn names(&mut self, subject: &str, what: &str, [old, new]: [Vec<String>; 2]) {
        for name in old.iter().filter(|name| !new.contains(name)) {
            self.note(Impact::Api, subject, format_args!("{what} {name} removed"));
        }
        for name in new.iter().filter(|name| !old.contains(name)) {
            self.note(Impact::Compatible, subject, format_args!("{what} {name} added"));
        }
    }

    /// Records that the enum or record `old` became `new`.
    pub(super) fn add_successor(&mut self, old: &'static str, new: &'static str) {
        self.successors.insert(old, new);
        if old != new {
            self.renames.extend([names::camel, names::view].map(|in_rust| (in_rust(old), in_rust(new))));
        }
    }

    /// Whether the enum or record `new` is what `old` became.
    pub(super) fn succeeds(&self, old: &str, new: &str) -> bool {
        self.successors.get(old) == Some(&new)
    }

    /// Whether two descriptions differ in nothing but renames that have been noted.
    pub(super) fn say_the_same(&self, old: &str, new: &str) -> bool {
        let is_name = |character: char| character.is_alphanumeric() || character == '_';
        let [old_words, new_words] = [old, new].map(|text| Vec::from_iter(text.split(|own| !is_name(own))));
        old.matches(|own| !is_name(own)).eq(new.matches(|own| !is_name(own)))
            && old_words
                .into_iter()
                .zip(new_words)
                .all(|(old, new)| old == new || self.renames.contains(&(old.into(), new.into())))
    }
}

/// How something changed from `old` to `new`, if it did.
pub(super) fn changed<T: PartialEq + fmt::Display>(what: &str, [old, new]: [T; 2]) -> Option<String> {
    (old != new).then(|| format!("{what} changed from {old} to {new}"))
}
