//! SQTT markers.

gpuspec_core::include_format!("sqtt");
