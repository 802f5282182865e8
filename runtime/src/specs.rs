//! Specs that are loaded at run time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use gpuspec_codegen::overlay::{Additions, BuiltIn, Reliance};
use gpuspec_codegen::{Diagnostics, Source};

use crate::capture::{Error, LoadSpecs, Specs};
use crate::{BUILT_IN, Format};

/// The specs of a built-in format.
struct Shipped {
    name: &'static str,
    /// Whether it has hand-written code.
    has_code: bool,
    /// Each file's name and text.
    files: &'static [(&'static str, &'static str)],
}

const SHIPPED: &[Shipped] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// Lays additions over a format when it is first needed.
struct Loader {
    additions: Additions,
    added: Vec<&'static Format>,
    loaded: RefCell<HashMap<&'static str, &'static Format>>,
}

impl Specs {
    /// The built-in formats with the specs in these folders laid over them, and the formats that those add.
    /// A later folder wins. What is loaded stays in memory.
    pub fn load(folders: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let read =
            |folder: &_| Source::read_dir(AsRef::as_ref(folder)).map_err(|error| Error::Usage(error.to_string()));
        let additions =
            Additions::new(built_in(), folders.iter().map(read).collect::<Result<_, _>>()?).map_err(refused)?;
        let mut added = Vec::new();
        for name in additions.new_formats() {
            added.extend(additions.compile(name).map_err(refused)?.map(|spec| spec.format));
        }
        Ok(Self::new(Loader { additions, added, loaded: RefCell::default() }))
    }
}

impl LoadSpecs for Loader {
    fn load(&self, built_in: &'static Format) -> Result<&'static Format, Error> {
        if self.added.iter().any(|added| added.name == built_in.name) {
            return Ok(built_in);
        }
        if let Some(format) = self.loaded.borrow().get(built_in.name) {
            return Ok(format);
        }
        let format = self.additions.compile(built_in.name).map_err(refused)?.map_or(built_in, |spec| spec.format);
        self.loaded.borrow_mut().insert(built_in.name, format);
        Ok(format)
    }

    fn load_version_1(&self, built_in: &'static Format) -> Result<&'static Format, Error> {
        let files = gpuspec_specs::version_1(built_in.name);
        if files.is_empty() {
            return self.load(built_in);
        }
        let sources = files.into_iter().map(|(path, text)| Source::new(path, text.leak())).collect();
        Ok(self.additions.compile_version_1(built_in.name, sources).map_err(refused)?.format)
    }

    fn added(&self) -> &[&'static Format] {
        &self.added
    }
}

fn refused(errors: Diagnostics) -> Error {
    Error::Usage(format!("the added specs cannot be loaded\n{errors}"))
}

/// The built-in formats, with the text of their specs.
pub fn built_in() -> Vec<BuiltIn> {
    let entry = |&format: &&'static Format| {
        let shipped = SHIPPED.iter().find(|shipped| shipped.name == format.name)?;
        let folder = Path::new("(built in)").join(shipped.name);
        let sources = shipped.files.iter().map(|&(file, text)| Source::new(folder.join(file), text)).collect();
        // Until a format's specs say which records its code reads, that may be any.
        let is_tagged = format.records.iter().any(|record| record.has_tag(Reliance::TAG));
        let reliance = if shipped.has_code && !is_tagged { Reliance::Whole } else { Reliance::Tagged };
        Some(BuiltIn { format, sources, reliance })
    };
    BUILT_IN.iter().filter_map(entry).collect()
}
