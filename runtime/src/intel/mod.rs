//! Intel GPU commands.

#[cfg(feature = "capture")]
pub(crate) mod capture;

gpuspec_core::include_format!("intel");
