//! From a vendor's names to names that a spec can have.

use std::collections::HashSet;

use gpuspec_core::text;

use crate::names;

/// Leaves room under the language's limit for prefixes and suffixes.
const LONGEST: usize = 90;

/// Letters and digits as they are, with one `_` for each run of anything else.
pub(super) fn plain(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("_");
    name.truncate(LONGEST);
    if name.is_empty() { "unnamed".into() } else { name }
}

/// Lower snake case. Unlike Rust's rule, it keeps `DWord` and `QPitch` whole.
pub(super) fn snake(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && spaced.ends_with(|last: char| last.is_ascii_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    plain(&spaced).to_ascii_lowercase()
}

/// Labels that differ in Rust, and that do not read as numbers.
pub(super) fn labels(given: impl IntoIterator<Item = (String, u32)>) -> Vec<(String, u32)> {
    let mut taken = Distinct::new(names::shouty);
    let mut seen = HashSet::new();
    let spelt = given.into_iter().filter(|label| seen.insert(label.clone())).map(|(name, value)| {
        let name = if text::integer(&name).is_some() { format!("N{name}") } else { name };
        (taken.claim(name), value)
    });
    spelt.collect()
}

/// Hands out names that differ in one of Rust's spellings.
pub(super) struct Distinct {
    in_rust: fn(&str) -> String,
    taken: HashSet<String>,
}

impl Distinct {
    pub(super) fn new(in_rust: fn(&str) -> String) -> Self {
        Self { in_rust, taken: HashSet::new() }
    }

    /// Takes `name` if it is free.
    pub(super) fn take(&mut self, name: &str) -> bool {
        self.taken.insert((self.in_rust)(name))
    }

    /// `name`, with a number after it if it is taken.
    pub(super) fn claim(&mut self, name: String) -> String {
        if self.take(&name) {
            return name;
        }
        let numbers = (2..10).chain(self.taken.len()..);
        numbers.map(|number| format!("{name}_{number}")).find(|name| self.take(name)).unwrap_or(name)
    }
}
