//! Intel GPU commands.

#[cfg(feature = "capture")]
pub(crate) mod capture;
pub mod devices;

gpuspec_core::include_format!("intel");
