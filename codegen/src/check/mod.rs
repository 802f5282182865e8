//! Checks a format's files and lowers them to descriptors.
//!
//! A check reports its error and gives `None`. What depends on a failed definition fails silently,
//! so each mistake is reported once and the rest is still checked.

mod assemble;
mod conditions;
mod coverage;
mod definitions;
mod dispatch;
mod enums;
mod examples;
mod fields;
mod file_kind;
mod generations;
mod groups;
mod layout;
mod limits;
mod members;
mod naming;
mod positions;
mod records;
mod registers;
mod salvage;
mod scalars;
mod stream;
mod sums;
mod uses;
mod variants;
mod writes;

use std::collections::HashMap;

use definitions::Definitions;
use gpuspec_core::{Engine, Enum, Format, Generation, Gens, Item, Kind, Record};
use records::{Built, State};

use crate::Diagnostics;
use crate::model::{Example, Spec};
use crate::syntax::File;

/// What is known so far of one format.
struct Checker<'a> {
    errors: &'a mut Diagnostics,
    definitions: &'a Definitions<'a>,
    generations: &'static [&'static str],
    engines: &'static [&'static str],
    all_gens: Gens,
    /// Whether content with no layout is shown as words.
    words: bool,
    enums: HashMap<&'static str, &'static Enum>,
    /// The records that fields can name.
    states: HashMap<&'static str, State>,
    /// How many records are open around the one being checked.
    depth: usize,
    records: Vec<Built>,
    examples: Vec<Example>,
}

/// Checks each format that `files` belong to.
pub(crate) fn formats(files: &[File], errors: &mut Diagnostics) -> Vec<Spec> {
    let mut by_format: Vec<Vec<&File>> = Vec::new();
    for file in files {
        match by_format.iter_mut().find(|files| files[0].format == file.format) {
            Some(files) => files.push(file),
            None => by_format.push(vec![file]),
        }
    }
    by_format.iter().filter_map(|files| format(files, errors)).collect()
}

fn format(files: &[&File], errors: &mut Diagnostics) -> Option<Spec> {
    let errors_before = errors.count();
    let definitions = Definitions::gather(files, errors);
    let generations = generations::list(definitions.generations, "generations", errors);
    let engines = generations::list(definitions.engines, "engines", errors);
    let mut checker = Checker {
        errors,
        definitions: &definitions,
        generations,
        engines,
        all_gens: Gens::first(generations.len().max(1)),
        words: false,
        enums: HashMap::new(),
        states: HashMap::new(),
        depth: 0,
        records: Vec::new(),
        examples: Vec::new(),
    };
    checker.words = checker.body_is_words();
    let enums = checker.enums();
    checker.groups();
    checker.plain_records();
    let stream = checker.stream();
    let registers = checker.registers();
    checker.rust_names_are_unique();
    let records = leak(checker.records.iter().map(|built| built.record));
    let (name, doc) = (definitions.name.as_str(), scalars::doc(definitions.doc));
    let errors = &mut *checker.errors;
    let format = Box::leak(Box::new(Format {
        name,
        doc,
        generations,
        engines,
        generation_aliases: generations::aliases(
            &definitions.generation_aliases,
            generations,
            "generation",
            Generation,
            errors,
        ),
        engine_aliases: generations::aliases(&definitions.engine_aliases, engines, "engine", Engine, errors),
        extensions: file_kind::extensions(definitions.file_kind, errors),
        magics: file_kind::magics(definitions.file_kind, errors),
        enums,
        records,
        registers,
        stream,
    }));
    (checker.errors.count() == errors_before).then(|| checker.into_spec(format))
}

impl Checker<'_> {
    /// Whatever a typed record holds gets a type too.
    fn into_spec(self, format: &'static Format) -> Spec {
        let mut typed: Vec<bool> = self.records.iter().map(|built| built.typed).collect();
        let mut enums: Vec<_> = self
            .definitions
            .enums
            .iter()
            .filter(|labels| labels.file.typed)
            .map(|labels| labels.name.as_str())
            .collect();
        for record in format.records.iter().rev() {
            if !typed[record.id as usize] {
                continue;
            }
            for field in record.fields {
                match field.kind {
                    Kind::Record(held) => typed[held.id as usize] = true,
                    Kind::Enum(labels) => enums.push(labels.name),
                    _ => {}
                }
            }
            for member in record.members {
                if let Item::Record(held) = member.item {
                    typed[held.id as usize] = true;
                }
            }
        }
        enums.sort_unstable();
        let typed_records: Vec<&Record> =
            format.records.iter().copied().filter(|record| typed[record.id as usize]).collect();
        let typed_enums =
            format.enums.iter().copied().filter(|labels| enums.binary_search(&labels.name).is_ok()).collect();
        Spec { format, typed_records, typed_enums, examples: self.examples }
    }
}

/// Descriptors are static, as they are in generated code.
fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

/// All the values, or `None` if any is missing. Unlike `collect`, it runs every check.
fn all<T>(checked: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    Vec::from_iter(checked).into_iter().collect()
}
