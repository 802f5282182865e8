//! The registers and settings as the packets so far have left them.

mod effects;
mod labels;
mod registers;
mod shaders;

pub(super) use effects::PipelineState;
pub(super) use labels::MarkerLabels;
pub(super) use registers::RegisterState;
pub use shaders::ShaderAddress;
