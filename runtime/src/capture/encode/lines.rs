//! The lines of a JSON dump.

use std::io::Read;

use bstr::ByteSlice;

use crate::capture::Error;
use crate::json::{Json, JsonError};

/// Room for the hex of a thread trace of 500 MB, the longest kind of record.
const MAX_LINE: usize = 1 << 30;

/// Reads many whole lines at a time.
pub(super) struct Chunks<R> {
    /// `None` once it has ended.
    text: Option<R>,
    buffer: Vec<u8>,
    /// How much of the buffer the last chunk was.
    given: usize,
}

impl<R: Read> Chunks<R> {
    pub fn new(text: R) -> Self {
        Self { text: Some(text), buffer: Vec::new(), given: 0 }
    }

    /// About `size` bytes, or more if one line has more. They start with line number `line`.
    pub fn next(&mut self, size: usize, line: u64) -> Result<Option<&[u8]>, Error> {
        self.buffer.drain(..std::mem::take(&mut self.given));
        while let (Some(text), 0) = (&mut self.text, self.given) {
            let start = self.buffer.len();
            if start >= MAX_LINE {
                let cause = JsonError::new(format_args!("a line can have at most {MAX_LINE} bytes"));
                return Err(Error::Json { line, cause });
            }
            self.buffer.reserve(size);
            if text.take(size as u64).read_to_end(&mut self.buffer)? < size {
                (self.text, self.given) = (None, self.buffer.len());
            } else if let Some(last) = self.buffer[start..].rfind_byte(b'\n') {
                self.given = start + last + 1;
            }
        }
        Ok(Some(&self.buffer[..self.given]).filter(|lines| !lines.is_empty()))
    }
}

/// Cuts off the whole lines that hold the first `size` bytes, and at least one.
pub(super) fn take_lines<'a>(text: &mut &'a [u8], size: usize) -> Option<&'a [u8]> {
    let from = size.min(text.len().checked_sub(1)?);
    text.split_off(..text[from..].find_byte(b'\n').map_or(text.len(), |end| from + end + 1))
}

/// The line's object, unless it is blank.
pub(super) fn parse(line: &[u8]) -> Result<Option<Json<'_>>, JsonError> {
    const RULE: &str = "each line of a dump is one JSON object";
    if line.trim_ascii().is_empty() {
        return Ok(None);
    }
    let text = str::from_utf8(line).map_err(|error| JsonError::new(format_args!("this is not text: {error}")))?;
    match serde_json::from_str(text) {
        Ok(json @ Json::Object(_)) => Ok(Some(json)),
        Ok(_) => Err(JsonError::new(RULE)),
        Err(error) => {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let hint = if error.is_eof() { ", as `jq -c` prints it" } else { "" };
            Err(JsonError::new(format_args!("column {}: {cause}; {RULE}{hint}", error.column())))
        }
    }
}
