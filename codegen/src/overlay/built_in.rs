//! The formats that users' specs are laid over.

use gpuspec_core::Format;

use crate::Source;

/// The end of each message about what cannot be loaded at run time.
pub(super) const BUILD_IT_IN: &str = "build it in: put the spec under specs/ and rebuild gpuspec";

/// A format that is built into the program.
#[derive(Clone, Debug)]
pub struct BuiltIn {
    /// Its descriptors.
    pub format: &'static Format,
    /// The specs that they were generated from.
    pub sources: Vec<Source>,
    /// Which of its records the program's own code reads.
    pub reliance: Reliance,
}

/// The records that code reads through their generated types. Additions do not reach that code, so they can give
/// these records more fields, and change nothing else of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reliance {
    /// Those with the tag [`Reliance::TAG`], and the records that they hold. Code finds those with other tags
    /// through their descriptors, so their fields can move, but keep their names.
    Tagged,
    /// All of them.
    Whole,
}

impl Reliance {
    /// The tag of a record that code reads through its generated type.
    pub const TAG: &str = "compiled";
}
