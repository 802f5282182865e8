//! Why a file could not be read or written.

use std::io;

use crate::json::JsonError;
use crate::{Damage, ReadError, input};

/// A failure. The message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The call is wrong, or leaves out what the file does not say.
    #[error("{0}")]
    Usage(String),
    /// A record is damaged or cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The same, in one of several sections.
    #[error("in {}: {cause}", crate::text::printable(section))]
    Section {
        /// The section's name.
        section: String,
        /// What went wrong in it.
        cause: ReadError,
    },
    /// The file is not what its format allows. The message gives the place.
    #[error("{0}")]
    Invalid(String),
    /// A line of a JSON dump cannot be encoded.
    #[error("line {line}: {cause}")]
    Json {
        /// The line, from 1.
        line: u64,
        /// What is wrong with it.
        cause: JsonError,
    },
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<input::Error> for Error {
    fn from(error: input::Error) -> Self {
        match error {
            input::Error::Read(error) => Self::Read(error),
            input::Error::Io(error) => Self::Io(error),
            _ if error.is_usage() => Self::Usage(error.to_string()),
            _ => Self::Invalid(error.to_string()),
        }
    }
}

impl Error {
    /// A failure to read the section with this name.
    #[cold]
    pub fn in_section(section: Option<&str>, cause: ReadError) -> Self {
        match section {
            Some(section) => Self::Section { section: section.into(), cause },
            None => cause.into(),
        }
    }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Self {
        Self::Read(damage.into())
    }
}
