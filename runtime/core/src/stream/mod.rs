//! Cuts a stream into records.

mod dispatch;
#[cfg(feature = "alloc")]
mod framer;
mod packets;
#[cfg(feature = "std")]
mod reader;

#[cfg(feature = "alloc")]
pub use framer::Framer;
pub use packets::{Dispatch, Packets};
#[cfg(feature = "std")]
pub use reader::{Damage, ReadError, Reader};
