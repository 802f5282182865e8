//! AMD PM4 command streams.
//!
//! [`packets`] decodes raw words, and [`for_each_write`] gives a packet's register writes. `StreamBuilder` writes
//! streams. `forms` reads rings, coredumps, logs and listings, and `hang` finds where they hung.

#[cfg(feature = "capture")]
mod action;
mod builder;
#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "capture")]
mod copy_action;
#[cfg(feature = "capture")]
mod execution;
#[cfg(feature = "capture")]
pub mod forms;
#[cfg(feature = "capture")]
pub mod hang;
#[cfg(feature = "capture")]
mod names;
mod registers;
#[cfg(feature = "capture")]
mod state;

pub use builder::{BuildError, StreamBuffer, StreamBuilder};
pub use registers::{RegisterWrite, for_each_write};
#[cfg(feature = "capture")]
pub use {
    action::Activity,
    capture::{COPY_STREAM, RING, STREAM},
    state::ShaderAddress,
};

gpuspec_core::include_format!("pm4");
