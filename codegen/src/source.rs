//! Spec files and their text.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

/// One spec file.
#[derive(Clone, Debug)]
pub struct Source {
    /// Where it is from, for messages. Its folder names the format, unless the file does.
    pub path: PathBuf,
    /// Its text, without a byte-order mark.
    pub text: &'static str,
}

impl Source {
    /// A spec that is in memory.
    pub fn new(path: impl Into<PathBuf>, text: &'static str) -> Self {
        Self { path: path.into(), text: text.strip_prefix('\u{feff}').unwrap_or(text) }
    }

    /// Reads one file.
    pub fn read(path: &Path) -> io::Result<Self> {
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        Ok(Self::new(path, fs::read_to_string(path).map_err(named)?.leak()))
    }

    /// Reads every `.yaml` and `.yml` file in and below `dir`, in the order of their paths.
    pub fn read_dir(dir: &Path) -> io::Result<Vec<Self>> {
        // Editors keep their lock and backup files under names that start with a dot.
        let shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut sources = Vec::new();
        for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml")) {
                sources.push(Self::read(&path)?);
            }
        }
        if sources.is_empty() {
            return Err(io::Error::new(io::ErrorKind::NotFound, format!("{} holds no .yaml file", dir.display())));
        }
        Ok(sources)
    }

    /// The name of the file's folder.
    pub(crate) fn folder(&self) -> String {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
    }
}
