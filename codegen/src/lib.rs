//! Generates Rust codecs and tests from YAML specs of binary formats.
//!
//! The pipeline is [`Source::read_dir`], then [`compile`], which loads and checks the YAML and gives
//! the [`model`], then [`emit`]. A build script needs only [`Build`].
//!
//! The model is made of the descriptors that generated code holds as constants, so a program can use
//! it to decode at run time. Those have static lifetimes, and so specs stay in memory once read.

mod build;
mod check;
mod diagnostics;
pub mod emit;
#[cfg(feature = "import")]
pub mod import;
mod limits;
pub mod model;
pub mod names;
pub mod overlay;
mod rust_type;
mod source;
mod syntax;
#[cfg(feature = "tools")]
pub mod tools;

pub use build::Build;
pub use diagnostics::Diagnostics;
pub use source::Source;

/// Loads and checks specs, and gives a model of each format, or every error.
pub fn compile(sources: &[Source]) -> Result<Vec<model::Spec>, Diagnostics> {
    let mut diagnostics = Diagnostics::new(sources);
    let files: Vec<_> = sources.iter().filter_map(|source| syntax::load(source, &mut diagnostics)).collect();
    // With a file missing, every use of what it defines would be one more error.
    let specs = if files.len() == sources.len() { check::formats(&files, &mut diagnostics) } else { Vec::new() };
    if diagnostics.is_empty() { Ok(specs) } else { Err(diagnostics) }
}
