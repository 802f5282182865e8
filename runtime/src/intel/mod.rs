//! Intel GPU commands.

#[cfg(feature = "capture")]
mod capture;
pub mod devices;
#[cfg(feature = "std")]
pub mod memory;
#[cfg(feature = "std")]
pub mod walk;

#[cfg(feature = "capture")]
pub use capture::BATCH;

gpuspec_core::include_format!("intel");
