//! The markers by which AMD drivers label a thread trace (SQTT).
//!
//! `Assembler` finds them in register writes, and `emit` puts them into a PM4 stream.

#[cfg(feature = "alloc")]
mod assembler;
#[cfg(all(feature = "alloc", feature = "pm4"))]
mod emit;
#[cfg(feature = "alloc")]
mod userdata;

#[cfg(feature = "alloc")]
pub use assembler::Assembler;
#[cfg(all(feature = "alloc", feature = "pm4"))]
pub use emit::{Queue, emit};

gpuspec_core::include_format!("sqtt");
