//! Pasted text as the bytes that it shows.
//!
//! There is one rule: work out the form from the rows, check that addresses run on, and account for every line.

mod array;
mod comments;
mod dump;
mod fit;
mod reader;
mod words;

pub use reader::{Paste, PasteReader};
pub use words::{ByteOrder, WordForm};
