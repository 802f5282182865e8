//! Rows of values in hex: the output of dump tools and debuggers, log lines, and bare words.

mod addresses;
mod cell;
mod characters;
mod evidence;
mod reader;
mod row;
mod survey;
mod values;

pub(super) use reader::DumpReader;
pub(super) use row::{has_characters, refuse_stray_values};
pub(super) use survey::Survey;
