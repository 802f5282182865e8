//! vISA debug info, from Intel's graphics compiler.
//!
//! [`detect`] finds a file's revision, `Index` answers a debugger's questions about it,
//! `write_text` prints it as the compiler's own decoder does, and `Builder` writes one.

#[cfg(feature = "std")]
mod answer;
#[cfg(feature = "alloc")]
mod builder;
#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "std")]
mod index;
#[cfg(feature = "std")]
mod object_index;
#[cfg(feature = "std")]
mod objects;
mod place;
#[cfg(feature = "std")]
mod position;
mod revision;
#[cfg(feature = "std")]
mod saves;
#[cfg(feature = "std")]
mod text;

#[cfg(feature = "std")]
pub use self::{
    answer::{Answer, SubroutineAnswer, VariableAnswer},
    index::Index,
    objects::objects,
    position::{Doubt, Live, Position, Whereabouts},
    saves::Saved,
    text::write_text,
};
#[cfg(feature = "alloc")]
pub use builder::{BuildError, BuildProblem, Builder, ObjectBuilder};
#[cfg(feature = "capture")]
pub use capture::{DEBUG_INFO, DebugFile};
pub use place::Place;
pub use revision::{Detected, detect};

gpuspec_core::include_format!("visa");
