//! What an import skips or changes.

use std::collections::BTreeMap;

use gpuspec_core::text::printable;

/// Each note once, with the generations that it holds for.
#[derive(Default)]
pub(super) struct Notes {
    generation: Option<String>,
    notes: BTreeMap<String, Vec<String>>,
}

impl Notes {
    /// The notes from here on are about `generation`.
    pub(super) fn enter(&mut self, generation: &str) {
        self.generation = Some(generation.into());
    }

    pub(super) fn leave(&mut self) {
        self.generation = None;
    }

    pub(super) fn add(&mut self, note: String) {
        let generations = self.notes.entry(note).or_default();
        generations.extend(self.generation.clone().filter(|generation| !generations.contains(generation)));
    }

    pub(super) fn lines(self) -> Vec<String> {
        let line = |(note, generations): (String, Vec<String>)| {
            let note = printable(&note);
            if generations.is_empty() { note.to_string() } else { format!("{note} ({})", generations.join(", ")) }
        };
        self.notes.into_iter().map(line).collect()
    }
}
