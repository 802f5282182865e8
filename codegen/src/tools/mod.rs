//! The spec author's tools. All but the schema work from the checked model.

mod diff;
mod docs;
mod expand;
mod folder;

pub use diff::{Change, Impact, diff};
pub use docs::{Page, docs};
pub use expand::{UnknownName, expand};
pub use folder::{Checked, check};
use gpuspec_core::Bits;

pub use crate::syntax::schema;

/// The place of each of some bits, lowest first, as eight times its byte plus its bit.
fn bit_places(bits: Bits) -> impl Iterator<Item = u32> {
    let (low, width) = if bits.width == 0 { (0, 8 * bits.size) } else { (bits.low.into(), bits.width.into()) };
    (low..low + width).map(move |bit| {
        let byte = if bits.big_endian { bits.size - 1 - bit / 8 } else { bit / 8 };
        8 * (bits.byte + byte) + bit % 8
    })
}
