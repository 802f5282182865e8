//! Bytes in: files, compression, lines of text and pasted values. Nothing here knows a format.

mod error;
mod file;
mod lines;
mod log_prefix;
mod packing;
mod paste;
pub(crate) mod tokens;

pub use error::Error;
pub use file::{Input, Whole};
pub use lines::{Line, LineFlaw, Outcome, PassedOver, any_line};
pub use paste::{ByteOrder, Paste, PasteReader, WordForm};
