//! Specs that are loaded at run time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use gpuspec_codegen::overlay::{Additions, BuiltIn, Reliance};
use gpuspec_codegen::{Diagnostics, Source};

use crate::capture::{Error, LoadSpecs, Specs};
use crate::{BUILT_IN, Format};

/// Each built-in spec's folder, file name and text.
const SHIPPED: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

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
        let added = Vec::new();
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
        self.load(built_in)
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
        let files = SHIPPED.iter().filter(|(folder, ..)| *folder == format.name);
        let sources =
            files.map(|&(folder, file, text)| Source::new(Path::new("(built in)").join(folder).join(file), text));
        BuiltIn {
            format,
            sources: sources.collect(),
            takes_additions: format.name != "sqtt",
            reliance: |_| Reliance::None,
        }
    };
    BUILT_IN.iter().map(entry).collect()
}
