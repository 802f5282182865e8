//! Intel OA counter reports.

#[cfg(feature = "capture")]
pub(crate) mod capture;

gpuspec_core::include_format!("oa");
