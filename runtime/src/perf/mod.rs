//! OA kernel streams and recordings.

#[cfg(feature = "capture")]
pub(crate) mod capture;

gpuspec_core::include_format!("perf");
