//! The writer's copies of pipelines and their shaders.

use std::ops::Range;

use gpuspec_core::BString;

use super::error::{MAX_SPAN, WriteError};
use crate::rgp::{ApiShader, HardwareStage, PipelineHash, PsoCorrelationRecord, Resources};

/// A set of shaders that are bound together, and become one code object.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    /// The driver's hash of its code.
    pub hash: PipelineHash,
    /// The hash by which `BIND_PIPELINE` markers name it.
    pub api_hash: u64,
    /// The application's name for it, of up to 64 bytes.
    pub name: BString,
    /// When it entered GPU memory, on the CPU's clock.
    pub loaded_at: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub pipeline: Pipeline,
    pub unloaded_at: Option<u64>,
    /// By rising address.
    pub shaders: Vec<KeptShader>,
}

#[derive(Clone, Debug)]
pub(super) struct KeptShader {
    pub code: Box<[u8]>,
    pub addresses: Range<u64>,
    pub stage: HardwareStage,
    pub sources: Box<[ApiShader]>,
    pub resources: Resources,
}

impl Pipeline {
    pub(super) fn correlation(&self) -> PsoCorrelationRecord {
        PsoCorrelationRecord {
            api_pso_hash: self.api_hash,
            pipeline_hash_low: self.hash.low,
            pipeline_hash_high: self.hash.high,
            api_object_name: self.name.clone(),
            ..PsoCorrelationRecord::default()
        }
    }
}

impl Kept {
    /// The addresses from its first shader to the end of its last.
    pub(super) fn span(&self) -> Option<Range<u64>> {
        Some(self.shaders.first()?.addresses.start..self.shaders.last()?.addresses.end)
    }

    pub(super) fn check_room(&self, stage: HardwareStage, new: &Range<u64>) -> Result<(), WriteError> {
        if new.is_empty() {
            return Err(WriteError::NoCode);
        }
        if self.shaders.iter().any(|old| old.stage == stage) {
            return Err(WriteError::StageTaken(stage));
        }
        if let Some(old) =
            self.shaders.iter().find(|old| old.addresses.start < new.end && new.start < old.addresses.end)
        {
            return Err(WriteError::Overlap(old.stage));
        }
        let old = self.span().unwrap_or(new.clone());
        let span = old.end.max(new.end) - old.start.min(new.start);
        if span > MAX_SPAN { Err(WriteError::TooFarApart(span)) } else { Ok(()) }
    }
}
