//! Memory as an engine sees it, whether a trace or a hang dump holds it.

use std::fmt;

use super::BatchSpace;

/// The bits of a 48-bit address. Commands fill the rest with its sign.
pub const ADDRESS_MASK: u64 = (1 << 48) - 1;

/// The two address spaces of one context.
pub trait GpuMemory {
    /// Why a byte cannot be read.
    type Fault: Copy + fmt::Debug + fmt::Display;

    /// At least one byte from `address` on, and none beyond its page.
    fn span(&self, space: BatchSpace, address: u64) -> Result<&[u8], Self::Fault>;

    /// Appends the `size` bytes at `address`, or those before the fault.
    fn copy(&self, space: BatchSpace, address: u64, size: u64, out: &mut Vec<u8>) -> Result<(), Self::Fault> {
        let mut copied = 0;
        while copied < size {
            let span = self.span(space, address.wrapping_add(copied))?;
            let taken = (span.len() as u64).min(size - copied);
            out.extend_from_slice(&span[..taken as usize]);
            copied += taken;
        }
        Ok(())
    }

    /// An address without the high bits that a space ignores.
    fn significant(&self, _space: BatchSpace, address: u64) -> u64 {
        address & ADDRESS_MASK
    }

    /// Whether a word cannot be read only because a listing leaves it out. A command may have such words.
    fn is_left_out(&self, _space: BatchSpace, _address: u64) -> bool {
        false
    }
}
