//! The registers and settings as the packets so far have left them.

mod effects;
mod labels;
mod registers;
mod shaders;

pub(super) use effects::State;
pub(super) use labels::Labels;
pub(super) use registers::RegisterState;
pub use shaders::Shader;
