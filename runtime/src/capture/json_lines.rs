//! The lines of a JSON dump.

use std::io::{BufRead, BufReader, Read};

use foldhash::HashMap;

use super::Error;
use crate::json::{Json, JsonError};

/// Room for the hex of a thread trace of 500 MB, the longest kind of record.
const MAX_LINE: u64 = 1 << 30;

pub(super) struct Lines<R> {
    reader: BufReader<R>,
    text: Vec<u8>,
    count: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    text: &'a [u8],
}

/// The bytes that recent lines gave. Drivers send the same few packets over and over, and parsing is most of the work.
#[derive(Default)]
pub(super) struct Repeats {
    bytes: HashMap<Box<[u8]>, Box<[u8]>>,
    size: usize,
}

pub(super) fn at(line: u64, cause: JsonError) -> Error {
    Error::Json { line, cause }
}

impl<R: Read> Lines<R> {
    pub fn new(text: R) -> Self {
        Self { reader: BufReader::with_capacity(256 << 10, text), text: Vec::new(), count: 0 }
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        loop {
            self.text.clear();
            let size = self.reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.text)?;
            if size == 0 {
                return Ok(None);
            }
            self.count += 1;
            if size as u64 == MAX_LINE {
                return Err(at(self.count, JsonError::new(format_args!("a line can have at most {MAX_LINE} bytes"))));
            }
            if !self.text.trim_ascii().is_empty() {
                return Ok(Some(Line { number: self.count, text: &self.text }));
            }
        }
    }

    /// How many lines have been read.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl<'a> Line<'a> {
    pub fn parse(self) -> Result<Json<'a>, Error> {
        let invalid = |problem: String| at(self.number, JsonError::new(problem));
        let text = str::from_utf8(self.text).map_err(|error| invalid(format!("this is not text: {error}")))?;
        match serde_json::from_str(text) {
            Ok(json @ Json::Object(_)) => Ok(json),
            Ok(_) => Err(invalid("each line of a dump is one JSON object".into())),
            Err(error) => {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                let (column, hint) = (error.column(), if error.is_eof() { ", as `jq -c` prints it" } else { "" });
                Err(invalid(format!("column {column}: {cause}; each line of a dump is one JSON object{hint}")))
            }
        }
    }

    /// What follows the leading `offset`, which encoding does not read.
    fn after_offset(self) -> Option<&'a [u8]> {
        let rest = self.text.strip_prefix(br#"{"offset":"#).filter(|rest| matches!(rest, [b'1'..=b'9', ..]))?;
        rest[rest.iter().position(|byte| !byte.is_ascii_digit())?..].strip_prefix(b",")
    }
}

impl Repeats {
    /// This bounds the memory in use.
    const MAX_SIZE: usize = 8 << 20;
    /// Longer lines seldom come again.
    const MAX_LINE: usize = 16 << 10;

    pub fn get(&self, line: Line<'_>) -> Option<&[u8]> {
        self.bytes.get(line.after_offset()?).map(|bytes| &**bytes)
    }

    pub fn insert(&mut self, line: Line<'_>, bytes: &[u8]) {
        let Some(text) = line.after_offset().filter(|text| text.len() <= Self::MAX_LINE) else { return };
        if self.size > Self::MAX_SIZE {
            *self = Self::default();
        }
        self.size += text.len() + bytes.len();
        self.bytes.insert(text.into(), bytes.into());
    }
}
