//! Lays users' specs over a built-in format's, for decoding with no rebuild.
//!
//! The files are merged as written, and the result goes through the same checks as any format.

mod axes;
mod behaviour;
mod built_in;
mod compiled;
mod examples;
mod extend;
mod free_bits;
mod generations;
mod layer;
mod merge;
mod narrow;
mod packets;
mod parallel;
mod placing;
mod registers;
mod rename;
mod tables;

pub use built_in::{BuiltIn, Reliance};
use compiled::Edits;
#[cfg(feature = "import")]
pub(crate) use generations::version_order;
use layer::Layer;
use merge::Rules;

use crate::model::Spec;
use crate::syntax::File;
use crate::{Diagnostics, Source};

/// Folders of specs that add to built-in formats, or are new ones. Later folders win over earlier ones.
#[derive(Clone, Debug)]
pub struct Additions {
    built_in: Vec<BuiltIn>,
    files: Vec<placing::Placed>,
}

/// A format's files, parsed.
struct Parsed {
    /// Those that were given with the additions.
    given: Vec<File>,
    /// The additions, lowest first.
    layers: Vec<Layer>,
    errors: Diagnostics,
}

impl Additions {
    /// Finds the format that each file belongs to. The rest of a file is read only when its format is needed.
    pub fn new(built_in: Vec<BuiltIn>, folders: Vec<Vec<Source>>) -> Result<Self, Diagnostics> {
        let mut errors = Diagnostics::new(&folders.concat());
        let files = placing::place(folders, &built_in, &mut errors);
        if errors.is_empty() { Ok(Self { built_in, files }) } else { Err(errors) }
    }

    /// The names of the built-in formats that some file adds to.
    pub fn formats(&self) -> impl Iterator<Item = &'static str> {
        let names = self.built_in.iter().map(|built_in| built_in.format.name);
        names.filter(|&name| self.files.iter().any(|file| file.format == name))
    }

    /// The names of the formats that only the additions have.
    pub fn new_formats(&self) -> impl Iterator<Item = &'static str> + use<> {
        let names = self.files.iter().map(|file| file.format).filter(|name| self.built_in(name).is_none());
        std::collections::BTreeSet::from_iter(names).into_iter()
    }

    /// The format `name` with the additions, or `None` if there are none for it. Built-in generations and
    /// engines keep their indices, and new ones follow them.
    pub fn compile(&self, name: &str) -> Result<Option<Spec>, Diagnostics> {
        let Some(first) = self.files.iter().find(|file| file.format == name) else { return Ok(None) };
        let built_in = self.built_in(name);
        let Parsed { given, mut layers, mut errors } =
            self.parse(name, built_in.map(|built_in| &built_in.sources[..]).unwrap_or_default())?;
        let spec = match built_in {
            Some(built_in) => {
                let (base, edits) = (Layer::of(given, Layer::BUILT_IN, &mut errors), Edits::of(&layers));
                let merged = merge::all(first.format, base, layers, Rules::Extending(built_in.format), &mut errors);
                merged.inspect(|spec| edits.refuse_changes(built_in, spec.format, &mut errors))
            }
            None => merge::all(first.format, layers.remove(0), layers, Rules::NewFormat, &mut errors),
        };
        if errors.is_empty() { Ok(spec) } else { Err(errors) }
    }

    /// The built-in format `name` as version 1's dumps show it: that release's `sources`, with the additions
    /// laid over them as it laid them. The generations, engines, tags and register writes are today's.
    pub fn compile_version_1(&self, name: &'static str, sources: Vec<Source>) -> Result<Spec, Diagnostics> {
        let today = self.built_in(name).map(|built_in| &built_in.sources[..]).unwrap_or_default();
        let Parsed { mut given, layers, mut errors } = self.parse(name, &[today, &sources].concat())?;
        let mut base = Layer::of(given.split_off(today.len()), Layer::BUILT_IN, &mut errors);
        if !given.is_empty() {
            behaviour::bring_up_to_date(&mut base, Layer::of(given, Layer::BUILT_IN, &mut errors));
        }
        merge::all(name, base, layers, Rules::Version1, &mut errors).filter(|_| errors.is_empty()).ok_or(errors)
    }

    fn built_in(&self, name: &str) -> Option<&BuiltIn> {
        self.built_in.iter().find(|built_in| built_in.format.name == name)
    }

    fn parse(&self, name: &str, given: &[Source]) -> Result<Parsed, Diagnostics> {
        let additions: Vec<_> = self.files.iter().filter(|file| file.format == name).collect();
        let sources: Vec<_> = given.iter().chain(additions.iter().map(|file| &file.source)).cloned().collect();
        let mut errors = Diagnostics::new(&sources);
        let Some(mut files) = parallel::load_all(&sources, &mut errors) else { return Err(errors) };
        let added = additions.iter().map(|file| file.folder).zip(files.split_off(given.len()));
        let layers = layer::stack(added, &mut errors);
        Ok(Parsed { given: files, layers, errors })
    }
}
