//! Captures that were saved or pasted as text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use super::Error;

/// How much of a file decides whether it is text.
pub(crate) const HEAD: usize = 256;
/// The longest line. Hex text may have all its words on one.
const MAX_LINE: usize = 64 << 20;
/// The longest text, whose words are held in memory.
const MAX_TEXT: usize = 1 << 30;

/// What is wrong with the text.
pub(crate) struct Break {
    pub(crate) cause: String,
    /// How many lines before the current one it is.
    pub(crate) lines_ago: u64,
}

impl Break {
    pub(crate) fn here(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), lines_ago: 0 }
    }
}

/// Packet headers and most bodies hold bytes below the printable range, which text does not.
pub(crate) fn is_text(head: &[u8]) -> bool {
    // A paste can carry a stray control character, where words are full of them.
    let strays = head.iter().filter(|byte| !is_textual(byte)).count();
    encoding_rs::Encoding::for_bom(head).is_some()
        || (head.first().is_some_and(is_textual) && strays <= head.len() / 64)
}

fn is_textual(byte: &u8) -> bool {
    const ESCAPE: u8 = 0x1b;
    *byte >= b' ' || byte.is_ascii_whitespace() || *byte == ESCAPE
}

/// Such text would otherwise pass as raw words.
pub(crate) fn refuse_unmarked_utf16(head: &[u8]) -> Result<(), Error> {
    let (units, _) = head.as_chunks::<2>();
    let ascii_at =
        |at: usize| units.iter().all(|unit| unit[at].is_ascii() && is_textual(&unit[at]) && unit[1 - at] == 0);
    if units.len() >= 8 && (ascii_at(0) || ascii_at(1)) {
        return Err(Error::Invalid(
            "at offset 0: this is UTF-16 text with no byte-order mark; save it as UTF-8".into(),
        ));
    }
    Ok(())
}

/// Shows `take` each line, with no colour codes and no space around it. Gives what ended the reading early.
pub(crate) fn for_each_line(source: impl Read, mut take: impl FnMut(&str)) -> Result<Option<io::Error>, Error> {
    let (mut lines, mut bytes, mut total) = (BufReader::new(source), Vec::new(), 0);
    loop {
        bytes.clear();
        match lines.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
            Ok(0) => return Ok(None),
            Ok(size) if size > MAX_LINE => return Err(too_large("a line", MAX_LINE)),
            Ok(size) if total + size > MAX_TEXT => return Err(too_large("a text", MAX_TEXT)),
            Ok(size) => total += size,
            Err(error) => return Ok(Some(error)),
        }
        let text = String::from_utf8_lossy(&bytes);
        text.trim_end_matches(['\n', '\r']).split('\r').for_each(|line| take(trimmed(&uncoloured(line))));
    }
}

pub(crate) fn too_large(what: &str, limit: usize) -> Error {
    Error::Invalid(format!("at offset {limit}: {what} can have at most {} MiB", limit >> 20))
}

pub(crate) fn uncoloured(line: &str) -> Cow<'_, str> {
    if line.contains('\x1b') { anstream::adapter::strip_str(line).to_string().into() } else { line.into() }
}

/// The line without the space around it, or the `>` of a quoted message.
pub(crate) fn trimmed(line: &str) -> &str {
    let is_margin = |character: char| character.is_whitespace() || matches!(character, '>' | '\u{feff}' | '\u{200b}');
    line.trim_start_matches(is_margin).trim_end()
}

pub(crate) fn without_0x(token: &str) -> Option<&str> {
    token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"))
}

/// A number in hex, with or without `0x`.
pub(crate) fn hex<T: TryFrom<u64>>(token: &str) -> Option<T> {
    let digits = without_0x(token).unwrap_or(token);
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?.try_into().ok()
}

/// A word written with all its eight digits.
pub(crate) fn full_word(token: &str) -> Option<u32> {
    hex(token).filter(|_| without_0x(token).unwrap_or(token).len() == 8)
}

/// The start of some text, to quote in a message.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}
