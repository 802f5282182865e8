//! `rgp shaders --extract`.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gpuspec::rgp::Loaded;

use crate::input::name_of;

/// Writes each shader's code once, however often it was loaded.
pub(super) struct Extractor<'p> {
    folder: &'p Path,
    written: HashSet<(usize, usize)>,
}

impl<'p> Extractor<'p> {
    pub(super) fn new(folder: &'p Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", name_of(folder)))?;
        Ok(Self { folder, written: HashSet::new() })
    }

    /// Renames a complete file into place, and so replaces a link of that name rather than following it.
    pub(super) fn write(&mut self, loaded: &Loaded) -> anyhow::Result<PathBuf> {
        let path = self.folder.join(loaded.file_name());
        if self.written.insert((loaded.code_object, loaded.number)) {
            let file =
                tempfile::Builder::new().prefix(".gpuspec-").make_in(self.folder, |path| fs::File::create_new(path));
            let filled = file.and_then(|mut file| file.write_all(loaded.shader.code).map(|()| file));
            filled
                .and_then(|file| Ok(file.persist(&path)?))
                .with_context(|| format!("cannot write {}", name_of(&path)))?;
        }
        Ok(path)
    }
}
