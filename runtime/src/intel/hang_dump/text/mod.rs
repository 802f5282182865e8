//! From text to a dump.

mod buffers;
mod parts;
mod reader;
mod statement;
mod wrapping;

use reader::DumpReader;
use statement::Statement;

use super::contents::HangDump;
use super::register::HangRegister;
use crate::capture::Error;
use crate::input::{Input, any_line};

/// A buffer is one line, so a line can be nearly all of the text.
const MAX_LINE: u64 = 1 << 30;

impl HangDump {
    /// Reads a dump, or any lines of one. It decodes no buffer.
    pub fn read(input: Input) -> Result<Self, Error> {
        let mut reader = DumpReader::default();
        let flaw = input.for_each_raw_line(MAX_LINE, |line| reader.take(line))?;
        reader.finish(flaw)
    }
}

/// Whether a file starts with a line that only these dumps have.
pub(in crate::intel) fn recognises(head: &[u8]) -> bool {
    any_line(head, |text| {
        let text = wrapping::without_capture_prefix(text);
        statement::run_together(text).unwrap_or_else(|| vec![text]).into_iter().any(is_telling)
    })
}

fn is_telling(text: &str) -> bool {
    match Statement::parse(text) {
        Some(Statement::Ecode(_) | Statement::XeStart | Statement::NothingCollected) => true,
        Some(Statement::Engine { .. } | Statement::Buffer { .. }) => true,
        Some(Statement::Pair { key, .. }) => matches!(
            HangRegister::named(key),
            Some((HangRegister::ActiveHead | HangRegister::LastHeader | HangRegister::PageTableError, _))
        ),
        _ => false,
    }
}
