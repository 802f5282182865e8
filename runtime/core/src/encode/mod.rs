//! Encoding: pick a shape, fill in the fixed part, then append the sequence.
//!
//! Generated values go through [`Encoder`], which needs no heap. JSON and samples, which learn their record at run
//! time, go through `Candidates` and `Fixed`. Both fill the fixed part with a [`Packer`] and append with a [`Writer`].

#[cfg(feature = "alloc")]
mod candidates;
mod encoder;
#[cfg(feature = "alloc")]
mod fixed;
#[cfg(feature = "alloc")]
mod growing;
mod items;
mod leftovers;
mod number;
mod packer;
mod put;
mod refusals;
mod reserved_bits;
mod sink;
mod value;
mod writer;

#[cfg(feature = "alloc")]
pub use candidates::Candidates;
pub use encoder::{Encoder, Pack, ShapePlan};
#[cfg(feature = "alloc")]
pub use fixed::Fixed;
pub use items::WithItems;
pub use leftovers::Leftovers;
pub use number::{Given, Number};
pub use packer::Packer;
pub use put::Put;
pub use reserved_bits::ReservedBits;
pub use sink::{Sink, Site, Unit};
pub use value::{Encode, MOST_RIGID, PacketOf, write_bytes, write_outlined};
pub use writer::Writer;
