//! The shader code in captures: reading it, finding it by address, and writing it.

mod chunks;
mod code_object;
mod metadata;
mod processor;
mod rows;
mod shader;
mod shader_index;
mod stage;
mod timeline;
mod writer;

pub use chunks::ShaderFault;
pub use code_object::{CodeObject, CodeObjectError};
pub use rows::{ApiPipeline, ShaderRow};
pub use shader::{ApiShader, PipelineHash, Resources, Shader, ShaderInfo};
pub use shader_index::{Hit, Loaded, ShaderIndex};
pub use stage::{ApiStage, HardwareStage};
pub use timeline::Load;
pub use writer::{CaptureWriter, Machine, Pipeline, PipelineId, Trace, Upload, WriteError};
