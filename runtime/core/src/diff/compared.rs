//! What a comparison reads from.

use super::tape::Tape;
use crate::Frame;

/// One side of a comparison.
pub trait Compared {
    /// Why reading can fail.
    type Error;

    /// Lends `take` the next record. Gives whether there was one.
    fn next_record(&mut self, take: impl FnOnce(Placed<'_>)) -> Result<bool, Self::Error>;

    /// Shows `tape` the values by which a record is compared.
    fn describe(&self, frame: &Frame<'_>, tape: &mut Tape<'_>) {
        frame.walk(tape);
    }
}

/// A record, and the part of its input that holds it.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The record.
    pub frame: Frame<'a>,
    /// The name of its section, if the input has several.
    pub section: Option<&'a str>,
}
