//! What the tests that are generated from a spec call. Each function panics on failure.

mod dump;
mod round_trip;
mod sample;
mod snapshot;
mod specimens;

pub use round_trip::{Dispatcher, Typed, dispatch_agrees, dispatched, example, round_trip, typed};
pub use sample::sample;
pub use snapshot::{enum_snapshot, format_snapshot, record_snapshot, registers_snapshot};
