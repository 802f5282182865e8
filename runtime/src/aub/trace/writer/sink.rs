//! What the writers of each form of trace share.

use std::io::{self, Write};
use std::ops::Range;

use crate::Error;
use crate::aub::trace::memory::PAGE_SIZE;
use crate::aub::{AddressSpace, Hint, MemWrite};
use crate::intel::{Engine, Gen};

/// The name that a trace gives for the program that wrote it.
pub(super) const APPLICATION: &str = "gpuspec";

/// Why a trace cannot be written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WriteError {
    #[error("PCI id {0:#06x} is not that of a GPU from gen7 to gen35")]
    UnknownDevice(u16),
    #[error("{0:?} has no {1:?} engine")]
    NoEngine(Gen, Engine),
    #[error("{size} bytes at {address:#x} do not fit in the GPU's address space")]
    OutOfRange { address: u64, size: u64 },
    #[error("a legacy trace holds whole words only, and {size} bytes at {address:#x} are not")]
    Unaligned { address: u64, size: u64 },
    #[error("no buffer is mapped at {0:#x}")]
    Unmapped(u64),
    #[error(transparent)]
    Encode(#[from] Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// An output that gets whole records only.
#[derive(Debug)]
pub(super) struct RecordSink<W> {
    out: W,
    buffer: Vec<u8>,
}

impl<W: Write> RecordSink<W> {
    pub fn new(out: W) -> Self {
        Self { out, buffer: Vec::new() }
    }

    pub fn write_memory(
        &mut self,
        address_space: AddressSpace,
        hint: Hint,
        address: u64,
        data: &[u8],
    ) -> Result<(), WriteError> {
        self.put(|buffer| {
            MemWrite { address, address_space, hint, data: data.into(), ..Default::default() }.encode(buffer)
        })
    }

    pub fn put(&mut self, encode: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Result<(), WriteError> {
        self.buffer.clear();
        encode(&mut self.buffer)?;
        Ok(self.out.write_all(&self.buffer)?)
    }

    /// Writes records of another trace as they are.
    pub fn copy(&mut self, records: &[u8]) -> Result<(), WriteError> {
        Ok(self.out.write_all(records)?)
    }

    pub fn finish(mut self) -> Result<W, WriteError> {
        self.out.flush()?;
        Ok(self.out)
    }
}

pub(super) fn encoded(encode: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    encode(&mut bytes).map(|()| bytes)
}

/// The numbers of the pages that a buffer touches.
pub(super) fn pages(address: u64, size: u64, limit: u64) -> Result<Range<u64>, WriteError> {
    let end = address.checked_add(size).filter(|&end| end <= limit).ok_or(WriteError::OutOfRange { address, size })?;
    Ok(if size == 0 { 0..0 } else { address / PAGE_SIZE..end.div_ceil(PAGE_SIZE) })
}
