//! One stream of records within a file.

use super::dialect::Dialect;
use super::error::Error;
use super::hooks::Annotate;
use super::seen::Seen;
use crate::report::Fields;
use crate::{Frame, ReadError, Reader};

/// A stream of records, such as one ring of a crash dump.
pub struct Section {
    /// Its name, in a file that holds several.
    pub name: Option<String>,
    /// How its records are read.
    pub dialect: Dialect,
    /// What the file says of it, such as a ring's pointers.
    pub facts: Fields,
    /// The bytes that it holds and no record shows, such as the rest of a packet that a ring has overwritten.
    pub unread: Vec<u8>,
    /// Adds what the records mean to a dump.
    pub annotator: Option<Box<dyn Annotate>>,
    records: Records,
}

/// Records that are not simply a run of bytes, such as those of a ring that wraps or a listing with gaps.
pub trait RecordSource {
    /// The next record, or `None` at the end and after an error.
    fn next_seen(&mut self) -> Result<Option<Seen<'_>>, ReadError>;
}

enum Records {
    Read(Box<Reader<'static>>),
    Other(Box<dyn RecordSource>),
    None,
}

impl Section {
    /// The records that `reader` gives.
    pub fn new(dialect: Dialect, reader: Reader<'static>) -> Self {
        Self { records: Records::Read(Box::new(reader)), ..Self::empty(dialect) }
    }

    /// The records that `source` gives.
    pub fn of(dialect: Dialect, source: impl RecordSource + 'static) -> Self {
        Self { records: Records::Other(Box::new(source)), ..Self::empty(dialect) }
    }

    /// A section with no records.
    pub fn empty(dialect: Dialect) -> Self {
        Self {
            name: None,
            dialect,
            facts: Fields::default(),
            unread: Vec::new(),
            annotator: None,
            records: Records::None,
        }
    }

    /// The next record with what the file says of it, or `None` at the end and after an error.
    #[inline(always)]
    pub fn next_seen(&mut self) -> Result<Option<Seen<'_>>, Error> {
        let next = match &mut self.records {
            Records::Read(reader) => reader.next_frame().map(|frame| frame.map(Seen::from)),
            Records::Other(source) => source.next_seen(),
            Records::None => Ok(None),
        };
        next.map_err(|cause| Error::in_section(self.name.as_deref(), cause))
    }

    /// The next record, or `None` at the end and after an error.
    #[inline(always)]
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>, Error> {
        Ok(self.next_seen()?.map(|seen| seen.frame))
    }

    /// Shows `visit` all the remaining records.
    #[inline(always)]
    pub fn for_each(&mut self, mut visit: impl FnMut(&Frame<'_>)) -> Result<(), Error> {
        if let Records::Read(reader) = &mut self.records {
            return reader.for_each(visit).map_err(|cause| Error::in_section(self.name.as_deref(), cause));
        }
        while let Some(frame) = self.next_frame()? {
            visit(&frame);
        }
        Ok(())
    }

    /// The same with what the file says of each. The outer error is that of `visit`, which ends it early.
    #[inline(always)]
    pub(super) fn try_for_each<E>(
        &mut self,
        mut visit: impl FnMut(&Seen<'_>) -> Result<(), E>,
    ) -> Result<Result<(), Error>, E> {
        // Moving a record from one result to another would stall on the narrow stores that built it.
        if let Records::Read(reader) = &mut self.records {
            loop {
                match reader.next_frame() {
                    Ok(Some(frame)) => visit(&frame.into())?,
                    Ok(None) => return Ok(Ok(())),
                    Err(cause) => return Ok(Err(Error::in_section(self.name.as_deref(), cause))),
                }
            }
        }
        loop {
            match self.next_seen() {
                Ok(Some(seen)) => visit(&seen)?,
                end => return Ok(end.map(|_| ())),
            }
        }
    }

    /// After damage, what can be read of the damaged record.
    pub fn damaged_frame(&self) -> Option<Frame<'_>> {
        match &self.records {
            Records::Read(reader) => reader.damaged_frame(),
            Records::Other(_) | Records::None => None,
        }
    }

    /// Lets go of the input.
    pub(super) fn close(&mut self) {
        self.records = Records::None;
    }
}
