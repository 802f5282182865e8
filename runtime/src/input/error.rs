//! Why an input gives no bytes.

use std::io;

use crate::ReadError;

/// A failure. The message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be opened.
    #[error("cannot open it: {0}")]
    Open(io::Error),
    /// The path is that of a folder.
    #[error("it is a folder")]
    Folder,
    /// The file is compressed or archived in a way that is not read.
    #[error("this is {0}; unpack it first, as only zstd and gzip are read")]
    Packed(&'static str),
    /// Such text would otherwise pass as binary.
    #[error("at offset 0: this is UTF-16 text with no byte-order mark; save it as UTF-8")]
    UnmarkedUtf16,
    /// Something is past its limit.
    #[error("at offset {limit}: {what} can have at most {}", in_units(*limit))]
    TooLarge {
        /// What is too large, such as "a line".
        what: &'static str,
        /// The most bytes that it can have.
        limit: u64,
    },
    /// Reading failed part of the way through.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Whether the caller named something that is no capture, as opposed to a damaged one.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Folder | Self::Packed(_))
    }
}

fn in_units(bytes: u64) -> String {
    if bytes >= 1 << 30 { format!("{} GiB", bytes >> 30) } else { format!("{} MiB", bytes >> 20) }
}
