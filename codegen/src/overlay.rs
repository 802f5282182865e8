//! Lays users' specs over a built-in format's, for decoding with no rebuild.
//!
//! The files are merged as written, and the result goes through the same checks as any format.

mod axes;
mod compiled;
mod layer;
mod merge;
mod narrow;
mod packets;
mod placing;
mod rename;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use axes::Axes;
use gpuspec_core::{Format, Record};
use layer::Layer;

use crate::model::Spec;
use crate::syntax::{self, File};
use crate::{Diagnostics, Source, check};

/// The end of each message about what cannot be loaded at run time.
const BUILD_IT_IN: &str = "build it in: put the spec under specs/ and rebuild gpuspec";

/// A format that is built into the program.
#[derive(Clone, Debug)]
pub struct BuiltIn {
    /// Its descriptors.
    pub format: &'static Format,
    /// The specs that they were generated from.
    pub sources: Vec<Source>,
    /// Whether the program decodes it by descriptors, so that additions can have an effect.
    pub takes_additions: bool,
    /// How far the program's own code relies on a record as it was compiled.
    pub reliance: fn(&Record) -> Reliance,
}

/// What additions cannot change of a record, because they do not reach the code that reads its generated type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reliance {
    /// Nothing: it is only shown and encoded.
    None,
    /// A field that keeps its name keeps its place.
    Places,
    /// It may gain fields, but nothing else.
    Layout,
}

/// Folders of specs that add to built-in formats. Later folders win over earlier ones.
#[derive(Clone, Debug)]
pub struct Additions {
    built_in: Vec<BuiltIn>,
    files: Vec<Addition>,
}

#[derive(Clone, Debug)]
struct Addition {
    folder: usize,
    format: &'static str,
    source: Source,
}

impl Additions {
    /// Finds the format that each file adds to. The rest of a file is read only when its format is needed.
    pub fn new(built_in: Vec<BuiltIn>, folders: Vec<Vec<Source>>) -> Result<Self, Diagnostics> {
        let mut errors = Diagnostics::new(&folders.concat());
        let open = built_in.iter().filter(|built_in| built_in.takes_additions);
        let formats: Vec<_> = open.map(|built_in| built_in.format).collect();
        let mut files = Vec::new();
        for (folder, sources) in folders.into_iter().enumerate() {
            let placed = placing::formats_of(&sources, &formats, &mut errors).into_iter().zip(sources);
            files.extend(placed.filter_map(|(format, source)| Some(Addition { folder, format: format?, source })));
        }
        if errors.is_empty() { Ok(Self { built_in, files }) } else { Err(errors) }
    }

    /// The names of the formats that some file adds to.
    pub fn formats(&self) -> impl Iterator<Item = &'static str> {
        let names = self.built_in.iter().map(|built_in| built_in.format.name);
        names.filter(|&name| self.files.iter().any(|file| file.format == name))
    }

    /// The built-in format `name` with the additions laid over it, or `None` if there are none for it.
    pub fn compile(&self, name: &str) -> Result<Option<Spec>, Diagnostics> {
        let additions: Vec<_> = self.files.iter().filter(|file| file.format == name).collect();
        let built_in = self.built_in.iter().find(|built_in| built_in.format.name == name);
        let Some(built_in) = built_in.filter(|_| !additions.is_empty()) else { return Ok(None) };
        let theirs = additions.iter().map(|file| &file.source);
        let sources: Vec<_> = built_in.sources.iter().chain(theirs).cloned().collect();
        let mut errors = Diagnostics::new(&sources);
        let spec = load_all(&sources, &mut errors).and_then(|mut ours| {
            let theirs = ours.split_off(built_in.sources.len());
            let folders = additions.iter().map(|file| file.folder);
            lay_over(built_in, ours, layer::stack(folders.zip(theirs)), &mut errors)
        });
        if errors.is_empty() { Ok(spec) } else { Err(errors) }
    }
}

fn lay_over(built_in: &BuiltIn, ours: Vec<File>, theirs: Vec<Vec<File>>, errors: &mut Diagnostics) -> Option<Spec> {
    let name = ours.first()?.format;
    let mut merged = Layer::of(ours, 0, errors);
    let axes = Axes::of(&merged.head);
    let layers: Vec<_> = (1..).zip(theirs).map(|(rank, files)| Layer::of(files, rank, errors)).collect();
    layers.iter().for_each(|layer| axes.admit(layer, &merged.head, errors));
    errors.is_empty().then_some(())?;
    let edits = compiled::Edits::of(&layers);
    let mut merger = merge::Merger::new(&axes, errors);
    for layer in layers {
        merger.lay(layer, &mut merged);
    }
    let renamed = merger.finish(&mut merged);
    errors.is_empty().then_some(())?;
    let spec = check::formats(&[merged.into_file(name)], errors).pop()?;
    let format = renamed.restore_packets(spec.format);
    edits.keep_compiled_fields(built_in, format, &renamed, errors);
    Some(Spec { format, ..spec })
}

/// Parsing takes most of the start-up time, so the files are shared out among threads.
fn load_all(sources: &[Source], errors: &mut Diagnostics) -> Option<Vec<File>> {
    let mut order: Vec<_> = sources.iter().enumerate().collect();
    order.sort_by_key(|(_, source)| std::cmp::Reverse(source.text.len()));
    let next = AtomicUsize::new(0);
    let work = || {
        let mut errors = Diagnostics::new(sources);
        let jobs = std::iter::from_fn(|| order.get(next.fetch_add(1, Ordering::Relaxed)));
        let files: Vec<_> = jobs.map(|&(index, source)| (index, syntax::load(source, &mut errors))).collect();
        errors.is_empty().then_some(files)
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(8);
    let loaded: Option<Vec<_>> = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let own = work();
        others.into_iter().map(|other| other.join().ok().flatten()).chain([own]).collect()
    });
    let Some(loaded) = loaded else {
        sources.iter().for_each(|source| _ = syntax::load(source, errors));
        return None;
    };
    let mut files: Vec<_> = loaded.into_iter().flatten().collect();
    files.sort_by_key(|&(index, _)| index);
    files.into_iter().map(|(_, file)| file).collect()
}
