//! One stream of records within a file.

use super::Error;
use crate::{Frame, ReadError, Reader};

/// A stream of records, such as one ring of a crash dump.
#[derive(Debug)]
pub struct Section {
    /// Its name, in a file that holds several.
    pub name: Option<String>,
    /// What the user should know of it.
    pub notes: Vec<String>,
    reader: Reader<'static>,
}

impl Section {
    /// A section with no name.
    pub fn new(reader: Reader<'static>) -> Self {
        Self { name: None, notes: Vec::new(), reader }
    }

    /// The next record, or `None` at the end and after an error.
    #[inline(always)]
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>, Error> {
        self.reader.next_frame().map_err(|cause| named(self.name.as_deref(), cause))
    }

    /// After damage, what can be read of the damaged record.
    pub fn damaged_frame(&self) -> Option<Frame<'_>> {
        self.reader.damaged_frame()
    }
}

#[cold]
fn named(section: Option<&str>, cause: ReadError) -> Error {
    match section {
        Some(section) => Error::Section { section: section.into(), cause },
        None => cause.into(),
    }
}
