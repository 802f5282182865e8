//! Intel AUB traces: their records, the memory that they write and the commands that they submit.
//!
//! [`Replay`] rebuilds memory record by record. [`Commands`] walks each submission against it, and
//! [`Writer`] makes a trace.

#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "capture")]
mod compare;
#[cfg(feature = "capture")]
mod kernels;
#[cfg(feature = "capture")]
mod listing;
#[cfg(feature = "capture")]
mod listing_form;
#[cfg(feature = "capture")]
mod moment;
#[cfg(feature = "std")]
mod trace;

#[cfg(feature = "capture")]
pub use capture::TRACE;
#[cfg(feature = "capture")]
pub use compare::ComparedTrace;
#[cfg(feature = "capture")]
pub use kernels::KernelFiles;
#[cfg(feature = "capture")]
pub use listing::{Asides, CommandListing};
#[cfg(feature = "capture")]
pub use moment::{MemoryPiece, Moment, SpaceAtMoment, SpaceName};
#[cfg(feature = "std")]
pub use trace::*;

gpuspec_core::include_format!("aub");
