//! Reads single values of a spec, and reports those that cannot be read.

pub mod conditions;
pub mod file_kind;
pub mod lists;
pub mod names;
pub mod positions;
pub mod scalars;
