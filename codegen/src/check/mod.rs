//! Turns a format's files into checked descriptors.
//!
//! `read/` reads single values, `lower/` makes descriptors of definitions, and `rules/` has a file for each thing
//! that must hold of the result. `parts/` is the data that they share. The files beside this one run them in turn.
//!
//! A step reports its error and gives `None`. What depends on a failed definition fails silently,
//! so each mistake is reported once and the rest is still checked.

mod lower;
mod parts;
mod read;
mod records;
mod registers;
mod rules;
mod stream;
mod typed;

use gpuspec_core::{Engine, Format, Generation};
use lower::context::Lowering;
use lower::definitions::Definitions;
use parts::collect::leak;
use read::{file_kind, lists, scalars};

use crate::Diagnostics;
use crate::model::Spec;
use crate::syntax::File;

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
    let mut cx = Lowering::new(&definitions, errors);
    let enums = lower::enums::all_of(&mut cx);
    records::build_all(&mut cx);
    lower::groups::alone(&mut cx);
    let stream = stream::build(&mut cx);
    let engine_bases = lower::registers::engine_bases(&mut cx);
    let registers = registers::build_all(&mut cx, engine_bases);
    let (pointers, bases) = lower::pointers::all_of(&mut cx);
    let Lowering { errors, lineup, catalog, .. } = cx;
    rules::names_unique::types(definitions.enums.places(), definitions.records.places(), &catalog, errors);
    let (generations, engines) = (lineup.generations, lineup.engines);
    let format = Box::leak(Box::new(Format {
        name: definitions.name.as_str(),
        doc: scalars::doc(definitions.doc),
        generations,
        engines,
        generation_aliases: lists::aliases(
            &definitions.generation_aliases,
            generations,
            "generation",
            Generation,
            errors,
        ),
        engine_aliases: lists::aliases(&definitions.engine_aliases, engines, "engine", Engine, errors),
        extensions: file_kind::extensions(definitions.file_kind, errors),
        magics: file_kind::magics(definitions.file_kind, errors),
        enums,
        records: leak(catalog.iter().map(|built| built.record)),
        registers,
        engine_bases,
        pointers,
        bases,
        stream,
    }));
    (errors.count() == errors_before).then(|| typed::spec(format, &definitions, catalog))
}
