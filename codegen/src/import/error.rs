//! Why there is no import.

use std::fmt;

use gpuspec_core::text::printable;

/// Why there is no import.
#[derive(Debug)]
pub enum Error {
    /// The tables or generations that were asked for are not there.
    Missing(String),
    /// A table cannot be read. The message gives the place.
    Invalid(String),
}

impl Error {
    /// A problem in a table. It may quote the table, whose control characters are escaped.
    pub(super) fn invalid(place: impl fmt::Display, problem: impl fmt::Display) -> Self {
        Self::Invalid(printable(&format!("{place}: {problem}")).to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Missing(message) | Self::Invalid(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}
