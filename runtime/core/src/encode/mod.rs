//! Encoding: pick a shape, fill in the fixed part, then append the sequence.

mod candidates;
mod fixed;
mod leftovers;
mod sink;
mod writer;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use candidates::Candidates;
pub use fixed::{Fixed, Put};
pub use leftovers::Leftovers;
pub use sink::Sink;
pub use writer::Writer;

use crate::{Cause, Error, Generation, Record};

/// An error within an encoder. Being one word, it keeps the code for success short.
pub type Failure = Box<Error>;

/// The size up to which a record of constant size is put together before it is appended.
pub const MOST_RIGID: usize = 32;

impl Record {
    #[cold]
    #[inline(never)]
    fn failure(&self, field: &'static str, cause: Cause) -> Failure {
        Box::new(self.error(field, cause))
    }
}

/// A generated, owned record.
pub trait Encode {
    /// The record's size, if no value or generation can change it and it is at most [`MOST_RIGID`].
    const RIGID_SIZE: Option<usize> = None;

    /// Appends the record to `out`. After an error, `out` may hold part of it.
    fn write(&self, generation: Generation, out: &mut impl Sink) -> Result<(), Failure>;

    /// Appends the record to `out`, or nothing if there is an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append(&self, generation: Generation, out: &mut Vec<u8>) -> Result<(), Error> {
        let start = out.len();
        self.write(generation, out).map_err(|failure| {
            out.truncate(start);
            *failure
        })
    }
}
