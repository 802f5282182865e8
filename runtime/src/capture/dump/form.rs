//! What differs between the forms of a dump.

use std::io;

use crate::Frame;
use crate::capture::dialect::Dialect;
use crate::capture::error::Error;
use crate::capture::file::Capture;
use crate::capture::hooks::Annotate;
use crate::capture::record_writer::RecordWriter;
use crate::capture::section::Section;
use crate::capture::seen::Seen;
use crate::capture::wanted::{Pick, Wanted};

pub(super) trait DumpForm {
    fn start(&mut self, capture: &Capture, wanted: &Wanted) -> io::Result<()>;
    /// `usual` is the dialect of the file as a whole.
    fn section(&mut self, section: &Section, usual: Dialect);
    fn record(&mut self, shown: &Shown<'_>) -> io::Result<()>;
    /// What can be read of the record that ends a section.
    fn damaged(&mut self, frame: &Frame<'_>, section: Option<&str>) -> io::Result<()>;
    /// `cut` is the first reason why some of the file was not read.
    fn end(&mut self, cut: Option<&Error>) -> io::Result<()>;
}

/// A record, and those that have observed it.
pub(super) struct Shown<'a> {
    pub seen: &'a Seen<'a>,
    pub pick: Pick,
    pub section: Option<&'a str>,
    pub writer: &'a RecordWriter,
    /// The section's annotator, if it has anything to add.
    pub annotator: Option<&'a dyn Annotate>,
}
