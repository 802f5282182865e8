//! What is known so far of one format, and how a definition refers to it.

use std::collections::HashMap;

use gpuspec_core::{Engine, Engines, Enum, Generation, Gens, Record};

use super::definitions::Definitions;
use crate::check::parts::catalog::Catalog;
use crate::check::parts::collect::all;
use crate::check::parts::lineup::Lineup;
use crate::check::read::{lists, scalars};
use crate::syntax::{Span, Text, keywords};
use crate::{Diagnostics, limits};

pub struct Lowering<'a> {
    pub errors: &'a mut Diagnostics,
    pub definitions: &'a Definitions<'a>,
    pub lineup: Lineup,
    /// Whether content with no layout is shown as words.
    pub words: bool,
    pub enums: HashMap<&'static str, &'static Enum>,
    pub catalog: Catalog,
    /// The fields and members that have been declared or laid out.
    spent: usize,
}

impl<'a> Lowering<'a> {
    pub fn new(definitions: &'a Definitions<'a>, errors: &'a mut Diagnostics) -> Self {
        let generations = lists::list(definitions.generations, "generations", errors);
        let engines = lists::list(definitions.engines, "engines", errors);
        let lineup = Lineup { generations, engines, all: Gens::first(generations.len().max(1)) };
        let body = definitions.stream.and_then(|stream| stream.body);
        let words = scalars::keyword(body, keywords::BODY, errors).unwrap_or(false);
        Self { errors, definitions, lineup, words, enums: HashMap::new(), catalog: Catalog::default(), spent: 0 }
    }

    /// Counts fields and members against the format's limit, which is reported once.
    pub fn spend(&mut self, fields: usize, at: Text) -> Option<()> {
        let most = limits::FORMAT_FIELDS;
        if self.spent > most {
            return None;
        }
        self.spent += fields;
        if self.spent > most {
            return self
                .errors
                .error(at, format_args!("the layouts of a format can have at most {most} fields in all"));
        }
        Some(())
    }

    /// One of `records`. If it has an error, that is reported already.
    pub fn record(&mut self, name: Text) -> Option<&'static Record> {
        if self.definitions.records.get(&name).is_none() {
            let hint = self.errors.hint(&name, self.definitions.records.names());
            return self.errors.error(name, format_args!("`{name}` is not one of `records`{hint}"));
        }
        self.catalog.named(&name)
    }

    pub fn generation(&mut self, name: Text) -> Option<Generation> {
        lists::index(name, self.lineup.generations, "generation", self.errors).map(Generation)
    }

    /// The generations that `since`, `until` and `gens` leave of `outer`. There must be one.
    pub fn gens(&mut self, span: Span<'_>, outer: Gens, at: Text) -> Option<Gens> {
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
                let outer = self.lineup.text(outer);
                self.errors.error(at, format_args!("no generation is left: what holds this exists only in {outer}"))
            }
            gens => Some(gens),
        }
    }

    /// Checks that the alternatives of one name are for different generations.
    pub fn exclusive(&mut self, name: Text, alternatives: impl IntoIterator<Item = (Text, Gens)>) -> Option<()> {
        let mut earlier: Vec<(Text, Gens)> = Vec::new();
        for (at, gens) in alternatives {
            if let Some(&(first, other)) = earlier.iter().find(|(_, other)| other.meets(gens)) {
                let message = format!("`{name}` is defined twice{}", self.lineup.for_gens(gens & other));
                self.errors.clash(at, message, first, "first defined here");
                return None;
            }
            earlier.push((at, gens));
        }
        Some(())
    }

    pub fn engine_set(&mut self, names: Option<&[Text]>, at: Text) -> Option<Engines> {
        match names {
            None => Some(Engines::ALL),
            Some([]) => self.errors.error(at, "`engines` is empty"),
            Some([only]) if only.as_str() == "unknown" && !self.lineup.engines.contains(&"unknown") => {
                Some(Engines::NONE)
            }
            Some(names) => all(names
                .iter()
                .map(|&name| lists::index(name, self.lineup.engines, "engine", self.errors).map(Engine)))
            .map(Engines::from_iter),
        }
    }
}
