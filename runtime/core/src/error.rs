//! What goes wrong in decoding and encoding, and where.

use core::fmt;

/// A failure to decode or encode, with its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// Where decoding failed, in bytes from the start of the input. 0 for encoding.
    pub offset: u64,
    /// The innermost record. Empty if the data matches none.
    pub record: &'static str,
    /// The field or sequence member. Empty if the whole record is at fault.
    pub field: &'static str,
    /// What is wrong.
    pub cause: Cause,
}

/// Why decoding or encoding failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum Cause {
    /// The only cause that more input can cure.
    #[error("is cut short: it needs {need} bytes and the input has {have} left")]
    Cut { need: u64, have: u64 },
    #[error("needs {need} bytes and the record has {have} left")]
    Overrun { need: u64, have: u64 },
    #[error("is {size} bytes long, which is too short for its layout of {need}")]
    TooShort { need: u64, size: u64 },
    #[error("is {size} bytes long, which is over the limit of {limit}")]
    TooLong { size: u64, limit: u64 },
    #[error("cannot be {0} ({0:#x})")]
    Unexpected(u64),
    #[error("no record starts with {0:#010x}")]
    NoHeader(u32),
    #[error("the file should end here, after the last record that it counts")]
    Trailing,
    #[error("the file ends with {0} of the records that it counts missing")]
    Missing(u64),
    #[error("does not exist in this generation")]
    NotInGeneration,
    #[error("is in no layout that has all the other fields given")]
    NotInLayout,
    #[error("does not fit: the field holds {bits} bits")]
    TooWide { bits: u8 },
    #[error("does not fit: it must be a multiple of {0}")]
    Misaligned(u64),
    #[error("does not fit: the field cannot hold this number exactly")]
    Inexact,
    #[error("does not fit: it must be from {least} to {most}")]
    OutOfRange { least: u64, most: u64 },
    #[error("does not fit: it must be a power of two")]
    NotPowerOfTwo,
    #[error("is not one of the field's valid values")]
    Invalid,
    #[error("should be {0:#x}, going by what it covers")]
    Checksum(u64),
    #[error("cannot hold the value that would end it")]
    Sentinel,
    #[error("is not the shortest LEB128 form of a number of up to 64 bits")]
    Leb128,
    #[error("takes the records past {0} times the size of their file, which is the limit on shared data")]
    Shared(u64),
    #[error("cannot have a length of {0}")]
    Length(u64),
    #[error("cannot hold a NUL, which would end the text")]
    Nul,
    #[error("disagrees with a field that shares its bits")]
    Overlap,
    #[error("sets bits that are not reserved in the word at byte {0}")]
    NotReserved(u32),
    #[error("would be read back as another layout")]
    Ambiguous,
    #[error("needs {need} bytes and the buffer has {have} left")]
    Full { need: u64, have: u64 },
    #[error("is {0} bytes long, which is no whole number of words")]
    NotWords(u64),
    #[error("follows from the record's place in the file: encode onto the file so far, or use `encode_at`")]
    NoOffset,
    #[error("cannot have this label, which does not exist in this generation")]
    LabelNotInGeneration,
    #[error("has no element {0}")]
    NoElement(u64),
    #[error("has an address for each engine: use `address_on`")]
    NoEngine,
}

impl Cause {
    pub(crate) const fn cut(need: u64, have: usize) -> Self {
        Self::Cut { need, have: have as u64 }
    }
}

impl Error {
    /// An error at the start of a record.
    pub const fn new(record: &'static str, field: &'static str, cause: Cause) -> Self {
        Self { offset: 0, record, field, cause }
    }

    /// The same error, in input that has `bytes` more before it.
    #[must_use]
    pub const fn after(mut self, bytes: u64) -> Self {
        self.offset += bytes;
        self
    }

    /// The record, field and cause, without the offset.
    pub fn what(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match *self {
            Self { record: "", cause, .. } => write!(f, "{cause}"),
            Self { record, field: "", cause, .. } => write!(f, "{record} {cause}"),
            Self { record, field, cause, .. } => write!(f, "{record}.{field} {cause}"),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => self.what().fmt(f),
            offset => write!(f, "at offset {offset}, {}", self.what()),
        }
    }
}

impl core::error::Error for Error {}
