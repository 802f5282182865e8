//! Decoders and encoders for GPU driver formats, generated from YAML specs.
//!
//! Each format is a module behind a feature of its name. A record such as `RELEASE_MEM` has a
//! borrowed view, `ReleaseMemView`, and an owned value, `ReleaseMem`.
//!
//! ```
//! use gpuspec::pm4::{self, EventType, Gen, Packet};
//!
//! let bytes = [0xc000_4600_u32, 0x0000_0407].map(u32::to_le_bytes).concat();
//! let Some(Ok((_offset, Packet::EventWrite(view)))) = pm4::packets(&bytes, Gen::Gfx9).next() else { panic!() };
//! assert_eq!(view.event_type(), EventType::CS_PARTIAL_FLUSH);
//!
//! let mut edited = Vec::new();
//! pm4::EventWrite { event_type: EventType::PS_PARTIAL_FLUSH, ..view.to_value() }.encode(Gen::Gfx9, &mut edited)?;
//! assert_eq!(edited[4], 0x10);
//! # Ok::<(), gpuspec::Error>(())
//! ```
//!
//! Views, and encoding into a slice, need neither `std` nor `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "aub")]
pub mod aub;
#[cfg(feature = "capture")]
pub mod capture;
#[cfg(feature = "std")]
mod certainty;
#[cfg(feature = "capture")]
pub mod explain;
#[cfg(feature = "capture")]
pub mod formats;
#[cfg(feature = "capture")]
pub mod input;
#[cfg(feature = "intel")]
pub mod intel;
#[cfg(any(all(feature = "visa", feature = "std"), feature = "rgp-shaders"))]
mod interval_tree;
#[cfg(feature = "oa")]
pub mod oa;
#[cfg(feature = "perf")]
pub mod perf;
#[cfg(feature = "pm4")]
pub mod pm4;
#[cfg(feature = "std")]
pub mod report;
#[cfg(feature = "rgp")]
pub mod rgp;
#[cfg(feature = "specs")]
pub mod specs;
#[cfg(feature = "sqtt")]
pub mod sqtt;
#[cfg(feature = "visa")]
pub mod visa;

include!(concat!(env!("OUT_DIR"), "/all-formats.rs"));

#[cfg(feature = "std")]
pub use certainty::Certainty;
#[cfg(feature = "capture")]
pub use gpuspec_core::diff;
#[allow(unused_imports, reason = "our own code has all of the core at the root, and some formats have none")]
use gpuspec_core::*;
pub use gpuspec_core::{
    BStr, Cause, Encode, Error, Format, Frame, Generation, Key, List, Nest, Numbers, PacketOf, Record, TypedRegister,
    Unit, Value, View, Visitor, descriptors,
};
#[cfg(feature = "alloc")]
pub use gpuspec_core::{BString, Framer, NumberVec};
#[cfg(feature = "std")]
pub use gpuspec_core::{Damage, ReadError, Reader, describe, dump, text};
