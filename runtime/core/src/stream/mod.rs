//! Cuts a stream into records.

mod dispatch;
#[cfg(feature = "alloc")]
mod framer;
#[cfg(feature = "alloc")]
mod index_packer;
#[cfg(feature = "std")]
mod index_reader;
mod packets;
#[cfg(feature = "std")]
mod reader;

#[cfg(feature = "alloc")]
pub use framer::Framer;
#[cfg(feature = "std")]
pub use index_reader::{Arrangement, IndexReader};
pub use packets::{Dispatch, Packets};
#[cfg(feature = "std")]
pub use reader::{Damage, ReadError, Reader};
