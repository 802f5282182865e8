//! A format's generations and engines, to which additions can add.

use gpuspec_core::{Engine, Engines, Generation, Gens};

use crate::limits;
use crate::syntax::{FileSpec, RecordSpec, Span, Text};

pub(super) struct Axes {
    /// By index. Compiled code knows the built-in ones by theirs, so new ones come last.
    pub(super) generations: Vec<Text>,
    /// The generations, oldest first.
    pub(super) timeline: Vec<Generation>,
    pub(super) engines: Vec<Text>,
}

impl Axes {
    pub(super) fn of(head: &FileSpec) -> Self {
        let generations = head.generations.clone().unwrap_or_default();
        let timeline = Gens::first(generations.len().clamp(1, limits::LINEUP)).iter().collect();
        Self { generations, timeline, engines: head.engines.clone().unwrap_or_default() }
    }

    pub(super) fn all_gens(&self) -> Gens {
        Gens::first(self.timeline.len())
    }

    pub(super) fn generation(&self, name: &str) -> Option<Generation> {
        position(&self.generations, name).map(Generation)
    }

    pub(super) fn engine(&self, name: &str) -> Option<Engine> {
        position(&self.engines, name).map(Engine)
    }

    /// Where a generation stands in the timeline.
    pub(super) fn age(&self, name: &str) -> Option<usize> {
        let wanted = self.generation(name)?;
        self.timeline.iter().position(|&generation| generation == wanted)
    }

    /// The generations of a span. An unknown name limits nothing here, and is left for the checks to report.
    pub(super) fn gens(&self, span: Span<'_>) -> Gens {
        let first = span.since.and_then(|name| self.age(&name)).unwrap_or(0);
        let last = span.until.and_then(|name| self.age(&name)).unwrap_or(self.timeline.len() - 1);
        let listed = span.gens.and_then(|names| names.iter().map(|name| self.generation(name)).collect());
        let range: Gens = self.timeline.get(first..=last).unwrap_or_default().iter().copied().collect();
        range & listed.unwrap_or(Gens::ALL)
    }

    /// The generations in which a record exists. A packet needs an opcode in each.
    pub(super) fn gens_of(&self, record: &RecordSpec) -> Gens {
        let opcodes = record.opcode.as_deref().unwrap_or_default().iter().map(|value| self.gens(value.span()));
        self.gens(record.span()) & opcodes.reduce(|all, next| all | next).unwrap_or(Gens::ALL)
    }

    /// A packet that stands in for an unknown engine has one that no format can list.
    pub(super) fn engines_of(&self, packet: &RecordSpec) -> Engines {
        if matches!(packet.engines.as_deref(), Some([only]) if only.as_str() == "unknown" && self.engine(only).is_none())
        {
            return Engines::ALL - Engines::first(limits::LINEUP);
        }
        let listed = packet.engines.as_ref().and_then(|names| names.iter().map(|name| self.engine(name)).collect());
        listed.unwrap_or(Engines::first(self.engines.len().clamp(1, limits::LINEUP)))
    }

    /// A set as the value of `gens`.
    pub(super) fn gen_names(&self, gens: Gens) -> Option<Vec<Text>> {
        (gens != self.all_gens()).then(|| gens.iter().map(|index| self.generations[usize::from(index.0)]).collect())
    }

    /// A set as the value of `engines`.
    pub(super) fn engine_names(&self, engines: Engines) -> Vec<Text> {
        engines.iter().map(|index| self.engines[usize::from(index.0)]).collect()
    }
}

pub(super) fn names_in(span: Span<'_>) -> impl Iterator<Item = Text> {
    span.since.into_iter().chain(span.until).chain(span.gens.unwrap_or_default().iter().copied())
}

/// The checks refuse a list that is longer than a set.
fn position(known: &[Text], name: &str) -> Option<u8> {
    known.iter().take(limits::LINEUP).position(|known| known.eq_ignore_ascii_case(name)).map(|index| index as u8)
}
