//! AMD PM4 command streams.

#[cfg(feature = "capture")]
pub(crate) mod capture;

gpuspec_core::include_format!("pm4");
