//! Intel GPU commands.

#[cfg(feature = "capture")]
mod capture;
pub mod devices;
#[cfg(feature = "capture")]
pub mod hang;
#[cfg(feature = "capture")]
pub mod hang_dump;
#[cfg(feature = "std")]
pub mod memory;
#[cfg(feature = "std")]
pub mod state;
#[cfg(feature = "std")]
pub mod walk;

#[cfg(feature = "capture")]
pub use capture::BATCH;

gpuspec_core::include_format!("intel");
