//! Writes captures from within a driver.

mod chunks;
mod elf;
mod error;
mod kept;

use std::collections::BTreeMap;

pub use chunks::{Machine, Trace};
pub use error::WriteError;
pub use kept::Pipeline;

use self::error::MAX_SPAN;
use self::kept::{Kept, KeptShader};
use super::shader::cut_address;
use crate::rgp::{ApiShader, HardwareStage, Resources};

/// Keeps a copy of each shader from its upload on, and writes captures with them.
///
/// ```
/// use gpuspec::rgp::{CaptureWriter, GfxipLevel, HardwareStage, Machine, Pipeline, ShaderIndex, Trace, Upload};
///
/// let mut writer = CaptureWriter::default();
/// let pipeline = writer.add_pipeline(Pipeline { hash: 0xabc.into(), ..Pipeline::default() })?;
/// let code = 0xbf81_0000_u32.to_le_bytes().to_vec();
/// writer.add_shader(pipeline, Upload::new(&code, 0x8000_0000_4000, HardwareStage::Cs))?;
/// drop(code);
///
/// let mut machine = Machine::default();
/// machine.asic.gfxip_level = Some(GfxipLevel::GFXIP_10_3);
/// let file = writer.encode(&machine, &[Trace { shader_engine: 0, compute_unit: 0, data: &[0; 32] }])?;
///
/// let (index, _faults) = ShaderIndex::read(&file);
/// assert_eq!(index.find(0x8000_0000_4002, None).map(|hit| hit.offset), Some(2));
/// # Ok::<(), gpuspec::rgp::WriteError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CaptureWriter {
    pipelines: BTreeMap<PipelineId, Kept>,
    next_id: u64,
}

/// Names a pipeline to the writer that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PipelineId(u64);

/// A shader, as the driver puts it in GPU memory.
#[derive(Clone, Copy, Debug)]
pub struct Upload<'a> {
    /// Its machine code, after any relocation.
    pub code: &'a [u8],
    /// The GPU address of its first byte.
    pub address: u64,
    /// The stage that it runs as.
    pub stage: HardwareStage,
    /// The application's shaders that it was compiled from.
    pub sources: &'a [ApiShader],
    /// Its registers and memory.
    pub resources: Resources,
}

impl<'a> Upload<'a> {
    /// A shader of which no more is known.
    pub fn new(code: &'a [u8], address: u64, stage: HardwareStage) -> Self {
        Self { code, address, stage, sources: &[], resources: Resources::default() }
    }
}

impl CaptureWriter {
    /// How far one pipeline's shaders may spread, as its code object holds the gaps between them too.
    pub const MAX_SPAN: u64 = MAX_SPAN;

    /// Starts a pipeline. Captures leave it out while it has no shaders.
    pub fn add_pipeline(&mut self, pipeline: Pipeline) -> Result<PipelineId, WriteError> {
        // A name that does not fit is refused now, so that it cannot spoil a capture later.
        pipeline.correlation().encode(&mut Vec::new())?;
        let id = PipelineId(self.next_id);
        self.next_id += 1;
        self.pipelines.insert(id, Kept { pipeline, unloaded_at: None, shaders: Vec::new() });
        Ok(id)
    }

    /// Copies a shader, so that the caller may unmap or free its buffer.
    pub fn add_shader(&mut self, pipeline: PipelineId, upload: Upload<'_>) -> Result<(), WriteError> {
        let Upload { code, address, stage, sources, resources } = upload;
        let addresses = cut_address(address)..cut_address(address) + code.len() as u64;
        let kept = self.kept(pipeline)?;
        kept.check_room(stage, &addresses)?;
        let position = kept.shaders.partition_point(|other| other.addresses.start < addresses.start);
        kept.shaders
            .insert(position, KeptShader { code: code.into(), addresses, stage, sources: sources.into(), resources });
        Ok(())
    }

    /// Records that a pipeline left GPU memory. Its code stays, as a trace may still refer to it.
    pub fn unload(&mut self, pipeline: PipelineId, time: u64) -> Result<(), WriteError> {
        let kept = self.kept(pipeline)?;
        if time < kept.pipeline.loaded_at {
            return Err(WriteError::UnloadBeforeLoad(kept.pipeline.loaded_at));
        }
        kept.unloaded_at = Some(time);
        Ok(())
    }

    /// Drops the copy of one shader.
    pub fn remove_shader(&mut self, pipeline: PipelineId, stage: HardwareStage) -> Result<(), WriteError> {
        let shaders = &mut self.kept(pipeline)?.shaders;
        let index = shaders.iter().position(|shader| shader.stage == stage).ok_or(WriteError::NoSuchShader(stage))?;
        shaders.remove(index);
        Ok(())
    }

    /// Drops a pipeline with its shaders and events.
    pub fn remove_pipeline(&mut self, pipeline: PipelineId) -> Result<(), WriteError> {
        self.pipelines.remove(&pipeline).map(drop).ok_or(WriteError::UnknownPipeline)
    }

    /// A capture with these traces, and every shader that the writer has.
    pub fn encode(&self, machine: &Machine, traces: &[Trace<'_>]) -> Result<Vec<u8>, WriteError> {
        let mut pipelines: Vec<_> = self.pipelines.values().filter(|kept| !kept.shaders.is_empty()).collect();
        pipelines.sort_by_key(|kept| kept.pipeline.loaded_at);
        chunks::capture(machine, &pipelines, traces)
    }

    fn kept(&mut self, pipeline: PipelineId) -> Result<&mut Kept, WriteError> {
        self.pipelines.get_mut(&pipeline).ok_or(WriteError::UnknownPipeline)
    }
}
