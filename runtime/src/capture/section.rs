//! One stream of records within a file.

use std::fmt::Debug;

use super::Error;
use crate::{Frame, ReadError, Reader};

/// A stream of records, such as one ring of a crash dump.
#[derive(Debug)]
pub struct Section {
    /// Its name, in a file that holds several.
    pub name: Option<String>,
    /// What the user should know of it.
    pub notes: Vec<String>,
    records: Records,
}

/// Records that are not simply a run of bytes, such as those of a ring that wraps or a listing with gaps.
pub trait Source: Debug {
    /// The next record, or `None` at the end and after an error.
    fn next_frame(&mut self) -> Result<Option<Frame<'_>>, Error>;
}

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "the reader is the hot path, and a file has few sections")]
enum Records {
    Read(Reader<'static>),
    Other(Box<dyn Source>),
}

impl Section {
    /// A section with no name.
    pub fn new(reader: Reader<'static>) -> Self {
        Self { name: None, notes: Vec::new(), records: Records::Read(reader) }
    }

    /// A section with no name, whose records come from `source`.
    pub fn of(source: impl Source + 'static) -> Self {
        Self { name: None, notes: Vec::new(), records: Records::Other(Box::new(source)) }
    }

    /// The next record, or `None` at the end and after an error.
    #[inline(always)]
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>, Error> {
        match &mut self.records {
            Records::Read(reader) => reader.next_frame().map_err(|cause| named(self.name.as_deref(), cause)),
            Records::Other(source) => source.next_frame().map_err(|error| match error {
                Error::Read(cause) => named(self.name.as_deref(), cause),
                other => other,
            }),
        }
    }

    /// Shows `visit` all the remaining records.
    #[inline(always)]
    pub fn for_each(&mut self, mut visit: impl FnMut(&Frame<'_>)) -> Result<(), Error> {
        if let Records::Read(reader) = &mut self.records {
            return reader.for_each(visit).map_err(|cause| named(self.name.as_deref(), cause));
        }
        while let Some(frame) = self.next_frame()? {
            visit(&frame);
        }
        Ok(())
    }

    /// After damage, what can be read of the damaged record.
    pub fn damaged_frame(&self) -> Option<Frame<'_>> {
        match &self.records {
            Records::Read(reader) => reader.damaged_frame(),
            Records::Other(_) => None,
        }
    }
}

#[cold]
fn named(section: Option<&str>, cause: ReadError) -> Error {
    match section {
        Some(section) => Error::Section { section: section.into(), cause },
        None => cause.into(),
    }
}
