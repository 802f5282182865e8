//! AMD PM4 command streams.
//!
//! [`packets`] decodes raw words, and [`for_each_write`] gives a packet's register writes. `StreamBuilder` writes
//! streams. `forms` reads rings, coredumps and listings, and finds where they hung.

#[cfg(feature = "capture")]
mod activity;
mod builder;
#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "capture")]
mod execution;
#[cfg(feature = "capture")]
pub mod forms;
#[cfg(feature = "capture")]
mod hang;
mod registers;
#[cfg(feature = "capture")]
mod show;
#[cfg(feature = "capture")]
mod state;

pub use builder::{BuildError, StreamBuffer, StreamBuilder};
pub use registers::{RegisterWrite, for_each_write};
#[cfg(feature = "capture")]
pub use {
    activity::{Activity, Call, Condition, Polled},
    capture::{RING, STREAM},
    execution::{Execution, Step, Target},
    hang::{Hang, HangOptions, Progress},
    show::Printer,
    state::{RegisterState, State},
};

gpuspec_core::include_format!("pm4");

/// Parses a dynamic view as the typed one, or leaves the function with `None`.
macro_rules! typed {
    ($name:ident, $view:expr) => {
        $crate::pm4::$name::parse($view.bytes(), $crate::pm4::Gen::from_index($view.generation())?).ok()?
    };
}
use typed;
