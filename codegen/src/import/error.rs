//! Why there is no import.

use std::fmt;
use std::path::Path;

use gpuspec_core::text::printable;

/// Why there is no import.
#[derive(Debug)]
pub enum Error {
    /// The tables or generations that were asked for are not there.
    Missing(String),
    /// A table cannot be read. The message gives the place.
    Invalid(String),
}

/// A path in messages.
pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).to_string()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Missing(message) | Self::Invalid(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}
