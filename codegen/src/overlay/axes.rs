//! The built-in format's generations and engines, which additions have to keep to.

use gpuspec_core::{Engine, Engines, Generation, Gens, text};

use super::BUILD_IT_IN;
use super::layer::Layer;
use crate::Diagnostics;
use crate::syntax::{FileSpec, RecordSpec, Span, StreamSpec, Text};

pub(super) struct Axes {
    generations: Vec<Text>,
    engines: Vec<Text>,
    pub(super) all_gens: Gens,
}

impl Axes {
    pub(super) fn of(head: &FileSpec) -> Self {
        let generations = head.generations.clone().unwrap_or_default();
        let all_gens = Gens::first(generations.len().max(1));
        Self { generations, engines: head.engines.clone().unwrap_or_default(), all_gens }
    }

    /// The generations of a span. An unknown name limits nothing here, and is left for the checks to report.
    pub(super) fn gens(&self, span: Span<'_>) -> Gens {
        let index = |name: &Text| position(&self.generations, name);
        let before = Gens::first(span.since.as_ref().and_then(index).unwrap_or(0).into());
        let through = span.until.as_ref().and_then(index).map_or(Gens::ALL, |last| Gens::first(usize::from(last) + 1));
        let listed = span.gens.and_then(|names| names.iter().map(|name| index(name).map(Generation)).collect());
        (self.all_gens & through & listed.unwrap_or(Gens::ALL)) - before
    }

    /// The generations in which a record exists. A packet needs an opcode in each.
    pub(super) fn gens_of(&self, record: &RecordSpec) -> Gens {
        let opcodes = record.opcode.iter().flat_map(|values| values.iter()).map(|value| self.gens(value.span()));
        self.gens(record.span()) & opcodes.reduce(|all, next| all | next).unwrap_or(Gens::ALL)
    }

    pub(super) fn engines_of(&self, packet: &RecordSpec) -> Engines {
        let index = |name: &Text| position(&self.engines, name).map(Engine);
        let listed = packet.engines.as_ref().and_then(|names| names.iter().map(index).collect());
        listed.unwrap_or(Engines::first(self.engines.len().max(1)))
    }

    /// A set as the value of `gens`.
    pub(super) fn gen_names(&self, gens: Gens) -> Option<Vec<Text>> {
        (gens != self.all_gens).then(|| gens.iter().map(|index| self.generations[usize::from(index.0)]).collect())
    }

    /// A set as the value of `engines`.
    pub(super) fn engine_names(&self, engines: Engines) -> Vec<Text> {
        engines.iter().map(|index| self.engines[usize::from(index.0)]).collect()
    }

    /// Reports what a layer would change of the format as a whole.
    pub(super) fn admit(&self, layer: &Layer, ours: &FileSpec, errors: &mut Diagnostics) {
        let listed = layer.head.generations.as_deref().unwrap_or_default();
        let records = layer.records.iter().chain(&layer.packets).map(|entry| entry.spec.span());
        let registers = layer.registers.iter().flat_map(|entry| entry.spec.iter()).map(|spec| spec.span());
        let used = records.chain(registers).flat_map(names_in);
        if let Some(name) = listed.iter().copied().chain(used).find(|name| position(&self.generations, name).is_none())
        {
            unknown(name, "generation", &self.generations, errors);
        } else if let Some(pair) =
            listed.windows(2).find(|pair| !pair.is_sorted_by_key(|name| position(&self.generations, name)))
        {
            let message =
                format!("the built-in specs have `{}` before `{}`; to change that, {BUILD_IT_IN}", pair[1], pair[0]);
            errors.report(pair[1], message);
        }
        for &name in layer.head.engines.iter().flatten().filter(|name| position(&self.engines, name).is_none()) {
            unknown(name, "engine", &self.engines, errors);
        }
        if let Some(theirs) = layer.head.stream.as_ref().filter(|_| !layer.is_import) {
            same_stream(theirs, ours.stream.as_ref().unwrap_or(&StreamSpec::default()), errors);
        }
    }
}

pub(super) fn names_in(span: Span<'_>) -> impl Iterator<Item = Text> {
    span.since.into_iter().chain(span.until).chain(span.gens.into_iter().flatten().copied())
}

fn position(known: &[Text], name: &str) -> Option<u8> {
    known.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| index as u8)
}

fn unknown(name: Text, what: &str, known: &[Text], errors: &mut Diagnostics) {
    let known = known.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
    let known = if known.is_empty() { "none".into() } else { text::printable(&known).to_string() };
    errors.report(name, format_args!("unknown {what} `{name}`: the format has {known}. To add one, {BUILD_IT_IN}"));
}

fn same_stream(theirs: &StreamSpec, ours: &StreamSpec, errors: &mut Diagnostics) {
    let keys =
        |spec: &StreamSpec| [spec.header, spec.record, spec.first, spec.count, spec.body, spec.misfits, spec.unknown];
    for (given, kept) in keys(theirs).into_iter().zip(keys(ours)) {
        if let Some(given) = given.filter(|given| kept.is_none_or(|kept| !kept.eq_ignore_ascii_case(given))) {
            errors
                .report(given, format_args!("this differs from the built-in `stream`; to change that, {BUILD_IT_IN}"));
        }
    }
}
