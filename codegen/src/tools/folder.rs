//! Tells a folder of whole formats from one that adds to built-in formats, and checks it as such.

use crate::model::Spec;
use crate::overlay::{Additions, BuiltIn};
use crate::syntax::{self, File, is_true};
use crate::{Diagnostics, Source, compile};

/// A folder whose specs have passed the checks.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Its formats.
    pub specs: Vec<Spec>,
    /// Whether they are built-in formats with the folder laid over them.
    pub are_additions: bool,
}

/// Checks a folder by itself or, if it adds to any of `built_in`, on top of those.
pub fn check(sources: Vec<Source>, built_in: Vec<BuiltIn>) -> Result<Checked, Diagnostics> {
    let alone = || compile(&sources).map(|specs| Checked { specs, are_additions: false });
    let mut errors = Diagnostics::new(&sources);
    let files: Vec<_> = sources.iter().filter_map(|source| syntax::load(source, &mut errors)).collect();
    if files.len() < sources.len() {
        return Err(errors);
    }
    let is_built_in = |file: &File| built_in.iter().any(|own| own.format.name.eq_ignore_ascii_case(&file.format));
    if files.iter().any(|file| opens_a_format(file, is_built_in(file)) || is_foreign_import(file, &built_in)) {
        return alone();
    }
    let lacks_headers = files.iter().all(|file| file.spec.headers.is_empty());
    if files.iter().any(|file| is_built_in(file) || (lacks_headers && !file.spec.packets.is_empty())) {
        return laid_over(Additions::new(built_in, vec![sources])?);
    }
    alone().or_else(|errors| match Additions::new(built_in, vec![sources.clone()]) {
        Ok(additions) if additions.new_formats().next().is_none() => laid_over(additions),
        _ => Err(errors),
    })
}

/// Whether a file says what only the first spec of a format would.
fn opens_a_format(File { spec, .. }: &File, is_built_in: bool) -> bool {
    let has_own_generations = spec.generations.is_some() && (spec.doc.is_some() || !is_built_in);
    if is_true(spec.imported) {
        spec.stream.is_some() && !is_built_in
    } else {
        spec.stream.is_some() || has_own_generations
    }
}

/// An import for generations that are not built in is whole by itself.
fn is_foreign_import(file: &File, built_in: &[BuiltIn]) -> bool {
    let own = built_in.iter().find(|own| own.format.name == &*file.format);
    let mut generations = file.spec.generations.iter().flatten();
    is_true(file.spec.imported) && generations.any(|name| own.is_none_or(|own| own.format.generation(name).is_none()))
}

fn laid_over(additions: Additions) -> Result<Checked, Diagnostics> {
    let specs = additions.formats().filter_map(|name| additions.compile(name).transpose());
    Ok(Checked { specs: specs.collect::<Result<_, _>>()?, are_additions: true })
}
