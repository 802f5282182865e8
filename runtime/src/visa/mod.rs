//! vISA debug info.

#[cfg(feature = "capture")]
pub(crate) mod capture;

gpuspec_core::include_format!("visa");
