//! What the writer refuses.

use crate::rgp::{GfxipLevel, HardwareStage};

pub(super) const MAX_SPAN: u64 = 256 << 20;

/// Why a shader or a capture cannot be written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum WriteError {
    #[error("the writer does not have this pipeline")]
    UnknownPipeline,
    #[error("the pipeline has a {0} shader already")]
    StageTaken(HardwareStage),
    #[error("the pipeline has no {0} shader")]
    NoSuchShader(HardwareStage),
    #[error("the shader has no code")]
    NoCode,
    #[error("the shader overlaps the pipeline's {0} shader")]
    Overlap(HardwareStage),
    #[error("the pipeline's shaders would span {0} bytes, which is over the limit of {MAX_SPAN}")]
    TooFarApart(u64),
    #[error("the pipeline cannot be unloaded before {0}, when it was loaded")]
    UnloadBeforeLoad(u64),
    #[error("ASIC_INFO.gfxip_level must be one from GFXIP_6 to GFXIP_12, and is {0:?}")]
    UnknownLevel(GfxipLevel),
    #[error("the capture would be over the format's limit of 2 GiB")]
    TooLarge,
    #[error("a capture can hold at most 128 traces")]
    TooManyTraces,
    #[error(transparent)]
    Encoding(#[from] gpuspec_core::Error),
    #[error("cannot write a code object: {0}")]
    Elf(#[from] object::write::Error),
    #[error("cannot write a code object's metadata: {0}")]
    Metadata(#[from] rmp_serde::encode::Error),
}
