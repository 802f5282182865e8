//! The lines of a JSON dump.

use std::io::{BufRead, BufReader, Read};

use crate::capture::error::Error;
use crate::json::{Json, JsonError};

/// Room for the hex of a thread trace of 500 MB, the longest kind of record.
const MOST_BYTES: u64 = 1 << 30;
/// A parsed value takes up to 56 bytes, where its text may take two.
const MOST_VALUES: usize = 8 << 20;

pub(super) struct Lines<R> {
    text: BufReader<R>,
    line: Vec<u8>,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(text: R) -> Self {
        Self { text: BufReader::with_capacity(256 << 10, text), line: Vec::new(), number: 0 }
    }

    /// The number and object of the next line that is not blank.
    pub fn next(&mut self) -> Result<Option<(u64, Json<'_>)>, Error> {
        self.line.clear();
        while self.line.trim_ascii().is_empty() {
            self.line.clear();
            self.number += 1;
            if self.text.by_ref().take(MOST_BYTES + 1).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
        }
        let object = parse(&self.line).map_err(|cause| Error::Json { line: self.number, cause })?;
        Ok(Some((self.number, object)))
    }
}

fn parse(line: &[u8]) -> Result<Json<'_>, JsonError> {
    const RULE: &str = "each line of a dump is one JSON object";
    let separators = || line.iter().filter(|byte| matches!(byte, b',' | b'[')).count();
    if line.len() as u64 > MOST_BYTES || (line.len() > MOST_VALUES && separators() > MOST_VALUES) {
        return Err(JsonError::new(format_args!("a line can have at most 1 GiB, and {MOST_VALUES} values")));
    }
    let text = str::from_utf8(line).map_err(|error| JsonError::new(format_args!("this is not text: {error}")))?;
    match serde_json::from_str(text) {
        Ok(json @ Json::Object(_)) => Ok(json),
        Ok(_) => Err(JsonError::new(RULE)),
        Err(error) => {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let hint = if error.is_eof() { ", as `jq -c` prints it" } else { "" };
            Err(JsonError::new(format_args!("column {}: {cause}; {RULE}{hint}", error.column())))
        }
    }
}
