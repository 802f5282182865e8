//! Spec files and their text.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gpuspec_core::text::printable;
use walkdir::WalkDir;

/// The size of the largest spec file.
const MOST_BYTES: u64 = 16 << 20;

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

    /// Reads one file, which is UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(path: &Path) -> io::Result<Self> {
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", shown(path)));
        Ok(Self::new(path, read_text(path).map_err(named)?.leak()))
    }

    /// Reads every `.yaml` and `.yml` file in and below `dir`, in the order of their paths.
    pub fn read_dir(dir: &Path) -> io::Result<Vec<Self>> {
        // Editors keep their lock and backup files under names that start with a dot.
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut sources = Vec::new();
        for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|error| walk_error(&error, dir))?;
            let is_yaml = |end: &OsStr| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml");
            if entry.file_type().is_file() && entry.path().extension().is_some_and(is_yaml) {
                sources.push(Self::read(entry.path())?);
            }
        }
        if sources.is_empty() {
            return Err(io::Error::new(io::ErrorKind::NotFound, format!("{} holds no .yaml file", shown(dir))));
        }
        Ok(sources)
    }

    /// The name of the file's folder.
    pub(crate) fn folder(&self) -> String {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let invalid = |problem: String| Err(io::Error::new(io::ErrorKind::InvalidData, problem));
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return invalid(format!("a spec file can have at most {} MiB; split it", MOST_BYTES >> 20));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        return invalid(format!("line {line} is not valid {}; save the file as UTF-8", encoding.name()));
    }
    Ok(text.into_owned())
}

fn walk_error(error: &walkdir::Error, dir: &Path) -> io::Error {
    let path = shown(error.path().unwrap_or(dir));
    match error.io_error() {
        Some(cause) => io::Error::new(cause.kind(), format!("{path}: {cause}")),
        None => io::Error::other(format!("{path} is a link to a folder that holds it")),
    }
}

/// A path in messages.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).to_string()
}
