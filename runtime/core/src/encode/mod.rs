//! Encoding: pick a shape, fill in the fixed part, then append the sequence.

mod candidates;
mod fixed;
mod leftovers;
mod sink;
mod writer;

use alloc::vec::Vec;

pub use candidates::Candidates;
pub use fixed::{Fixed, Put};
pub use leftovers::Leftovers;
pub use sink::Sink;
pub use writer::Writer;

use crate::{Error, Generation};

/// A generated, owned record.
pub trait Encode {
    /// Whether no value can make the record longer than its layout: it has no list, bytes, text or surplus.
    const IS_RIGID: bool = false;

    /// Appends the record to `out`. After an error, `out` may hold part of it.
    fn write(&self, generation: Generation, out: &mut impl Sink) -> Result<(), Error>;

    /// Appends the record to `out`, or nothing if there is an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append(&self, generation: Generation, out: &mut Vec<u8>) -> Result<(), Error> {
        let start = out.len();
        self.write(generation, out).inspect_err(|_| out.truncate(start))
    }
}
