//! How a format adds the meaning of its records to the generic commands.

use crate::dump::{JsonWriter, TextWriter};
use crate::{Frame, Visitor};

/// Adds to the records of a dump. Nothing that it adds is needed to encode them.
pub trait Annotate {
    /// A new section starts.
    fn section(&mut self) {}

    /// Sees every whole record, before it is written and even if it is not.
    fn observe(&mut self, _frame: &Frame<'_>) {}

    /// Writes a record as text.
    fn text(&mut self, frame: &Frame<'_>, text: &mut TextWriter<'_>) {
        text.record(frame);
    }

    /// Adds keys to a record's line, after `fields`.
    fn json(&mut self, _frame: &Frame<'_>, _json: &mut JsonWriter<'_>) {}
}

/// Adds facts to `stats`.
pub trait Summarise {
    /// Sees every whole record.
    fn observe(&mut self, frame: &Frame<'_>);

    /// Shows the facts, each under a name.
    fn report(&self, visitor: &mut dyn Visitor);
}
