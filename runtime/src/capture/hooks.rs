//! How a format adds the meaning of its records to the generic commands.

use super::registers::RegisterTable;
use super::seen::{Seen, SeenWrite};
use crate::dump::{JsonWriter, TextWriter};
use crate::{Format, Frame, Visitor};

/// Adds to the records of one section's dump. Nothing that it adds is needed to encode them.
pub trait Annotate {
    /// Sees every record, even one that is not shown. Gives whether it has anything to add to it.
    fn observe(&mut self, seen: &Seen<'_>, writes: &[SeenWrite]) -> bool;

    /// The record of another format that `frame` ends with, which text shows in its place.
    fn inner<'a>(&self, _frame: &Frame<'a>) -> Option<(&'static Format, Frame<'a>)> {
        None
    }

    /// Writes lines after the record that was observed last.
    fn text(&self, _registers: &RegisterTable, _text: &mut TextWriter<'_>) {}

    /// Adds keys to that record's line.
    fn json(&self, _registers: &RegisterTable, _json: &mut JsonWriter<'_>) {}
}

/// Adds facts to `stats`.
pub trait Summarise {
    /// Sees every whole record.
    fn observe(&mut self, frame: &Frame<'_>);

    /// Shows the facts, each under a name.
    fn report(&self, visitor: &mut dyn Visitor);
}
