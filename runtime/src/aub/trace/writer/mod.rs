//! Writes traces.

mod excerpt;
mod execlists;
mod legacy;
mod sink;

use std::io::Write;

pub use excerpt::{ExcerptError, save_submission};
pub use sink::WriteError;
use sink::{RecordSink, encoded, pages};

use crate::Error;
use crate::aub::Comment;
use crate::intel::devices::generation_of_pci_id;
use crate::intel::{BatchSpace, Engine, Gen, MiBatchBufferStart, MiNoop};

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
    out: RecordSink<W>,
    generation: Gen,
    form: TraceForm,
}

#[derive(Debug)]
enum TraceForm {
    Legacy(legacy::Gtt),
    Execlists(execlists::Allocations),
}

impl<W: Write> Writer<W> {
    /// Starts a trace for the GPU with a PCI id. Each record is one write, so buffer a file.
    pub fn new(out: W, pci_id: u16) -> Result<Self, WriteError> {
        let generation = generation_of_pci_id(pci_id).ok_or(WriteError::UnknownDevice(pci_id))?;
        let mut out = RecordSink::new(out);
        let form = match generation {
            Gen::Gen7 | Gen::Gen75 => TraceForm::Legacy(legacy::Gtt::start(&mut out, pci_id)?),
            _ => TraceForm::Execlists(execlists::Allocations::start(&mut out, pci_id, generation)?),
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
            TraceForm::Legacy(gtt) => gtt.map(&mut self.out, pages(address, size, legacy::ADDRESS_LIMIT)?),
            TraceForm::Execlists(tables) => tables.map(&mut self.out, pages(address, size, execlists::ADDRESS_LIMIT)?),
        }
    }

    /// Maps a buffer at `address` and fills it.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), WriteError> {
        self.map(address, bytes.len() as u64)?;
        match &mut self.form {
            TraceForm::Legacy(_) => legacy::write(&mut self.out, address, bytes),
            TraceForm::Execlists(tables) => tables.write(&mut self.out, address, bytes),
        }
    }

    /// Adds text for whoever reads the trace.
    pub fn comment(&mut self, text: &str) -> Result<(), WriteError> {
        self.out.put(|buffer| Comment { text: text.into(), ..Default::default() }.encode(buffer))
    }

    /// Runs the batch at `address`, and waits for it.
    pub fn submit(&mut self, engine: Engine, address: u64) -> Result<(), WriteError> {
        let (mapped, space) = match &self.form {
            TraceForm::Legacy(gtt) => (gtt.is_mapped(address), BatchSpace::GGTT),
            TraceForm::Execlists(tables) => (tables.is_mapped(address), BatchSpace::PPGTT),
        };
        if !mapped {
            return Err(WriteError::Unmapped(address));
        }
        let ring = ring_commands(self.generation, space, address)?;
        match &mut self.form {
            TraceForm::Legacy(gtt) => gtt.submit(&mut self.out, self.generation, engine, ring),
            TraceForm::Execlists(tables) => tables.submit(&mut self.out, self.generation, engine, &ring),
        }
    }

    /// Flushes the output and gives it back.
    pub fn finish(self) -> Result<W, WriteError> {
        self.out.finish()
    }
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
