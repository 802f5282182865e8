//! AMD RGP captures.

#[cfg(feature = "capture")]
pub(crate) mod capture;

gpuspec_core::include_format!("rgp");
