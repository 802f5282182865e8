//! Turns the model into source code. `plan` settles what is the same in any language, and `rust` prints it.

mod plan;
mod rust;

pub use rust::{
    EnumInterface, Interface, Options, Ownership, PartInterface, RecordInterface, codecs, formatted, tests,
};
pub(crate) use rust::{Part, modules, parts};
