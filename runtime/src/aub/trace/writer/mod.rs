//! Writes traces.

mod execlists;
mod legacy;

use std::io::{self, Write};
use std::ops::Range;

use super::memory::PAGE_SIZE;
use crate::Error;
use crate::aub::Comment;
use crate::intel::devices::generation_of_pci_id;
use crate::intel::{BatchSpace, Engine, Gen, MiBatchBufferStart, MiNoop};

/// The name that a trace gives for the program that wrote it.
const APPLICATION: &str = "gpuspec";

/// Writes a trace that maps buffers and submits batches: in the legacy form up to gen7.5, and with
/// four-level page tables and a context for each engine from gen8 on.
///
/// ```
/// use gpuspec::aub::Writer;
/// use gpuspec::intel::{Engine, MiBatchBufferEnd, MiStoreDataImm};
///
/// let mut trace = Writer::new(Vec::new(), 0x9a49)?;
/// let mut batch = Vec::new();
/// MiStoreDataImm { address: 0x20000, immediate_data: 7, ..Default::default() }.encode(trace.generation(), &mut batch)?;
/// MiBatchBufferEnd::default().encode(trace.generation(), &mut batch)?;
///
/// trace.map(0x20000, 4)?;
/// trace.write(0x10000, &batch)?;
/// trace.submit(Engine::Render, 0x10000)?;
/// let bytes = trace.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: Records<W>,
    generation: Gen,
    form: Form,
}

/// Why a trace cannot be written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WriteError {
    #[error("PCI id {0:#06x} is not that of a GPU from gen7 to gen20")]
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

#[derive(Debug)]
enum Form {
    Legacy(legacy::Gtt),
    Execlists(execlists::Tables),
}

impl<W: Write> Writer<W> {
    /// Starts a trace for the GPU with a PCI id. Each record is one write, so buffer a file.
    pub fn new(out: W, pci_id: u16) -> Result<Self, WriteError> {
        let generation = generation_of_pci_id(pci_id).ok_or(WriteError::UnknownDevice(pci_id))?;
        let mut out = Records { out, buffer: Vec::new() };
        let form = match generation {
            Gen::Gen7 | Gen::Gen75 => Form::Legacy(legacy::Gtt::start(&mut out, pci_id)?),
            _ => Form::Execlists(execlists::Tables::start(&mut out, pci_id, generation)?),
        };
        Ok(Self { out, generation, form })
    }

    /// The generation for which to encode batches.
    pub fn generation(&self) -> Gen {
        self.generation
    }

    /// Gives memory to the pages that hold `size` bytes at `address`. Those that have some keep it.
    pub fn map(&mut self, address: u64, size: u64) -> Result<(), WriteError> {
        match &mut self.form {
            Form::Legacy(gtt) => gtt.map(&mut self.out, pages(address, size, legacy::ADDRESS_LIMIT)?),
            Form::Execlists(tables) => tables.map(&mut self.out, pages(address, size, execlists::ADDRESS_LIMIT)?),
        }
    }

    /// Maps a buffer at `address` and fills it.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), WriteError> {
        self.map(address, bytes.len() as u64)?;
        match &mut self.form {
            Form::Legacy(_) => legacy::write(&mut self.out, address, bytes),
            Form::Execlists(tables) => tables.write(&mut self.out, address, bytes),
        }
    }

    /// Adds text for whoever reads the trace.
    pub fn comment(&mut self, text: &str) -> Result<(), WriteError> {
        self.out.put(|buffer| Comment { text: text.into(), ..Default::default() }.encode(buffer))
    }

    /// Runs the batch at `address`, and waits for it.
    pub fn submit(&mut self, engine: Engine, address: u64) -> Result<(), WriteError> {
        let (mapped, space) = match &self.form {
            Form::Legacy(gtt) => (gtt.is_mapped(address), BatchSpace::GGTT),
            Form::Execlists(tables) => (tables.is_mapped(address), BatchSpace::PPGTT),
        };
        if !mapped {
            return Err(WriteError::Unmapped(address));
        }
        let ring = ring_commands(self.generation, space, address)?;
        match &mut self.form {
            Form::Legacy(gtt) => gtt.submit(&mut self.out, self.generation, engine, ring),
            Form::Execlists(tables) => tables.submit(&mut self.out, self.generation, engine, &ring),
        }
    }

    /// Flushes the output and gives it back.
    pub fn finish(mut self) -> Result<W, WriteError> {
        self.out.out.flush()?;
        Ok(self.out.out)
    }
}

/// An output that gets whole records only.
#[derive(Debug)]
struct Records<W> {
    out: W,
    buffer: Vec<u8>,
}

impl<W: Write> Records<W> {
    fn put(&mut self, encode: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Result<(), WriteError> {
        self.buffer.clear();
        encode(&mut self.buffer)?;
        Ok(self.out.write_all(&self.buffer)?)
    }
}

fn encoded(encode: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    encode(&mut bytes).map(|()| bytes)
}

/// The numbers of the pages that a buffer touches.
fn pages(address: u64, size: u64, limit: u64) -> Result<Range<u64>, WriteError> {
    let end = address.checked_add(size).filter(|&end| end <= limit).ok_or(WriteError::OutOfRange { address, size })?;
    Ok(if size == 0 { 0..0 } else { address / PAGE_SIZE..end.div_ceil(PAGE_SIZE) })
}

/// A call of a batch, padded to the eight bytes by which a ring's tail moves.
fn ring_commands(generation: Gen, space: BatchSpace, address: u64) -> Result<Vec<u8>, Error> {
    let start = MiBatchBufferStart {
        address_space_indicator: space,
        batch_buffer_start_address: address,
        ..Default::default()
    };
    let mut ring = encoded(|ring| start.encode(generation, ring))?;
    if !ring.len().is_multiple_of(8) {
        MiNoop::default().encode(generation, &mut ring)?;
    }
    Ok(ring)
}
