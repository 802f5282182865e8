//! What the readers of listings have in common.

use crate::input::{Line, LineFlaw, Outcome};
use crate::pm4::forms::contents::Contents;

/// One kind of listing.
pub(super) trait ListingParser {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw>;

    /// Ends the text at `last`.
    fn finish(self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>);

    /// How many bytes of the current section have been read.
    fn offset(&self) -> u64;
}
