//! All that generated code names. It changes with the generator, so programs must not use it.

#[cfg(feature = "alloc")]
pub use alloc::vec::Vec;

pub use bstr::BStr;
#[cfg(feature = "alloc")]
pub use bstr::BString;
#[cfg(feature = "serde")]
pub use {serde, serde_big_array::BigArray};

pub use crate::cursor::{Cursor, Span};
pub use crate::encode::*;
pub use crate::error::{Cause, Error};
pub use crate::layout::*;
pub use crate::scalar::Scalar;
pub use crate::stream::{Dispatch, Packets};
#[cfg(feature = "testing")]
pub use crate::testing;
pub use crate::typed::*;
pub use crate::view::View;
pub use crate::{counters, flag_set, open_enum};
