//! What generated codecs stand on.
//!
//! A spec becomes constant descriptors ([`Format`], [`Record`], [`Field`]). Generated types pass
//! them to the functions here as constants, which fold into plain loads and shifts. A [`View`]
//! passes the same descriptors to the same functions at run time, and walks a [`Visitor`] through
//! any record; dumps, JSON and diffs are written once over that.
//!
//! Decoding, and encoding into a slice, need neither `std` nor `alloc`.

// What generated code calls for each field is inlined only in optimised builds, where it folds away.
// In a debug build it would not fold, and would take seconds to compile.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
#[macro_use]
extern crate std;

pub mod counters;
mod cursor;
#[cfg(feature = "std")]
pub mod describe;
#[cfg(feature = "diff")]
pub mod diff;
#[cfg(feature = "std")]
pub mod dump;
mod encode;
mod error;
mod flag_text;
mod half;
#[cfg(feature = "std")]
pub mod json;
mod layout;
mod leb128;
mod nested;
mod pointed;
mod register_writes;
#[doc(hidden)]
pub mod rt;
mod scalar;
mod stream;
#[cfg(feature = "testing")]
pub mod testing;
#[cfg(feature = "std")]
pub mod text;
mod typed;
mod value;
mod view;
mod visit;
mod walk;

#[cfg(feature = "alloc")]
pub use alloc::vec::Vec;
pub use bstr::BStr;
#[cfg(feature = "alloc")]
pub use bstr::BString;

/// A checked spec as constant data, all in one module.
pub mod descriptors {
    pub use crate::layout::*;
}

pub use cursor::{Cursor, Span};
pub use encode::*;
pub use error::{Cause, Error};
pub use layout::*;
pub use pointed::{BaseAddress, Pointed, Reach};
pub use register_writes::{RegisterMention, RegisterWrite};
pub use scalar::{Primitive, Scalar};
pub use stream::*;
pub use typed::*;
pub use value::Value;
#[cfg(feature = "alloc")]
pub use view::KeptFrame;
pub use view::{Frame, View, WordLayout};
pub use visit::{Key, Nest, Visitor};
