//! Generations and engines.

use std::collections::HashMap;

use gpuspec_core::text::did_you_mean;
use gpuspec_core::{Engine, Engines, Generation, Gens};

use super::{Checker, all, leak, naming};
use crate::syntax::{Span, Text};
use crate::{Diagnostics, names};

/// The format's list of generations or engines.
pub(super) fn list(given: &[Text], what: &str, errors: &mut Diagnostics) -> &'static [&'static str] {
    // One short of a full set, which stands for "all".
    const MOST: usize = Gens::CAPACITY - 1;
    if let Some(&extra) = given.get(MOST) {
        errors.report(extra, format_args!("a format can have at most {MOST} {what}"));
    }
    let valid: Vec<_> = given.iter().take(MOST).copied().filter(|&name| naming::is_name(name, errors)).collect();
    naming::unique(valid.iter().map(|&name| (name, names::camel(&name))), errors);
    leak(valid.iter().map(|name| name.as_str()))
}

/// The other names of the generations or engines `known`. Each stands for one of them.
pub(super) fn aliases<T>(
    given: &[&(Text, Vec<Text>)],
    known: &[&str],
    what: &str,
    typed: fn(u8) -> T,
    errors: &mut Diagnostics,
) -> &'static [(&'static str, T)] {
    let (mut aliases, mut seen) = (Vec::new(), HashMap::new());
    for (name, others) in given {
        let Some(meant) = index(*name, known, what, errors) else { continue };
        for &alias in others {
            if !naming::is_loose_name(alias, errors) {
                continue;
            }
            if known.iter().any(|known| known.eq_ignore_ascii_case(&alias)) {
                errors.report(alias, format_args!("`{alias}` is the own name of one of the `{what}s`"));
                continue;
            }
            match seen.insert(alias.to_ascii_lowercase(), (alias, meant)) {
                None => aliases.push((alias.as_str(), typed(meant))),
                Some((_, earlier)) if earlier == meant => {}
                Some((first, _)) => {
                    errors.clash(alias, format_args!("`{alias}` stands for two {what}s"), first, "the other is here");
                }
            }
        }
    }
    aliases.leak()
}

impl Checker<'_> {
    pub(super) fn generation(&mut self, name: Text) -> Option<Generation> {
        index(name, self.generations, "generation", self.errors).map(Generation)
    }

    /// The generations that `since`, `until` and `gens` leave of `outer`. There must be one.
    pub(super) fn gens(&mut self, span: Span<'_>, outer: Gens, at: Text) -> Option<Gens> {
        let since = span.since.map_or(Some(Generation(0)), |name| self.generation(name));
        let until = span.until.map_or(Some(Generation(Gens::CAPACITY as u8)), |name| self.generation(name));
        let listed = span
            .gens
            .map_or(Some(Gens::ALL), |names| all(names.iter().map(|&name| self.generation(name))).map(Gens::from_iter));
        let own = (listed? & Gens::first(usize::from(until?.0) + 1)) - Gens::first(since?.0.into());
        let at = span.since.or(span.until).or(span.gens.and_then(|names| names.first().copied())).unwrap_or(at);
        match own & outer {
            Gens::NONE if own.is_empty() => self.errors.error(at, "this range of generations is empty"),
            Gens::NONE => {
                let outer = self.gens_text(outer);
                self.errors.error(at, format_args!("no generation is left: what holds this exists only in {outer}"))
            }
            gens => Some(gens),
        }
    }

    /// Checks that the alternatives of one name are for different generations.
    pub(super) fn exclusive(&mut self, name: Text, alternatives: impl IntoIterator<Item = (Text, Gens)>) -> Option<()> {
        let mut earlier: Vec<(Text, Gens)> = Vec::new();
        for (at, gens) in alternatives {
            if let Some(&(first, other)) = earlier.iter().find(|(_, other)| other.meets(gens)) {
                let message = format!("`{name}` is defined twice{}", self.for_gens(gens & other));
                self.errors.clash(at, message, first, "first defined here");
                return None;
            }
            earlier.push((at, gens));
        }
        Some(())
    }

    pub(super) fn engine_set(&mut self, names: Option<&[Text]>, at: Text) -> Option<Engines> {
        match names {
            None => Some(Engines::ALL),
            Some([]) => self.errors.error(at, "`engines` is empty"),
            Some(names) => all(names.iter().map(|&name| index(name, self.engines, "engine", self.errors).map(Engine)))
                .map(Engines::from_iter),
        }
    }

    /// A set for a descriptor, in which "every generation" has one spelling.
    pub(super) fn tidy(&self, gens: Gens) -> Gens {
        if gens == self.all_gens { Gens::ALL } else { gens }
    }

    pub(super) fn gens_text(&self, gens: Gens) -> String {
        gens.iter()
            .filter_map(|generation| self.generations.get(usize::from(generation.0)).copied())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// " for gfx9, gfx10", or nothing if that is all of them.
    pub(super) fn for_gens(&self, gens: Gens) -> String {
        if (self.all_gens - gens).is_empty() { String::new() } else { format!(" for {}", self.gens_text(gens)) }
    }
}

fn index(name: Text, known: &[&str], what: &str, errors: &mut Diagnostics) -> Option<u8> {
    known.iter().position(|known| known.eq_ignore_ascii_case(&name)).map(|index| index as u8).or_else(|| {
        let hint = match did_you_mean(&name, known.iter().copied()) {
            _ if known.is_empty() => format!("; the format lists no `{what}s`"),
            hint if hint.is_empty() => format!("; the format has {}", known.join(", ")),
            hint => hint,
        };
        errors.error(name, format_args!("unknown {what} `{name}`{hint}"))
    })
}
