//! Captures for AMD's Radeon GPU Profiler.
//!
//! With the `rgp-shaders` feature, `ShaderIndex` finds the shaders in a capture, and `CaptureWriter` writes one.

#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "rgp-shaders")]
mod code;

#[cfg(feature = "capture")]
pub use capture::{CAPTURE, odd_chunks};
#[cfg(feature = "rgp-shaders")]
pub use code::*;

gpuspec_core::include_format!("rgp");
