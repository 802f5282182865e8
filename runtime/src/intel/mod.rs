//! Intel GPU commands.

#[cfg(feature = "capture")]
pub(crate) mod capture;
pub mod devices;
#[cfg(feature = "std")]
pub mod memory;
#[cfg(feature = "std")]
pub mod walk;

gpuspec_core::include_format!("intel");
