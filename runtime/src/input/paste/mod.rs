//! Pasted text as the bytes that it shows.

mod hex_words;

use std::io;

use super::{Error, Input, Line, LineFlaw, Whole};
use hex_words::HexWords;

/// The order of a number's bytes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// The lowest byte first.
    Little,
    /// The highest byte first.
    Big,
}

/// What a format tells the reader of pasted text.
#[derive(Clone, Copy)]
pub struct WordForm<'a> {
    /// The bytes in a word, from 1 to 8.
    pub size: usize,
    /// Their order.
    pub order: ByteOrder,
    /// Whether a stream could start with a word. It settles what the text leaves open.
    pub could_start: Option<&'a dyn Fn(u64) -> bool>,
}

impl WordForm<'_> {
    /// Little-endian words of 32 bits, of which any can come first.
    pub const LE32: Self = Self { size: 4, order: ByteOrder::Little, could_start: None };
}

/// What a pasted text holds.
#[derive(Debug, Default)]
pub struct Paste {
    /// All that could be read.
    pub bytes: Vec<u8>,
    /// The address of the first byte, if the rows have addresses.
    pub address: Option<u64>,
    /// What the user should know, such as the lines that were passed over.
    pub notes: Vec<String>,
    /// What ended the reading early. A text with no values has one.
    pub flaw: Option<LineFlaw>,
}

impl From<Paste> for Whole {
    fn from(paste: Paste) -> Self {
        Self { bytes: paste.bytes, failure: paste.flaw.map(io::Error::other) }
    }
}

impl Input {
    /// Reads text as a hex dump, an array or bare words.
    pub fn read_paste(self, words: WordForm<'_>) -> Result<Paste, Error> {
        let mut reader = PasteReader::new(words);
        let failure = self.for_each_line(|line| reader.line(line))?;
        let paste = reader.finish();
        Ok(Paste { flaw: failure.or(paste.flaw), ..paste })
    }
}

/// [`Input::read_paste`] a line at a time, for a caller that also looks for a listing in the lines.
pub struct PasteReader<'a> {
    words: HexWords<'a>,
    last_line: u64,
    flaw: Option<LineFlaw>,
}

impl<'a> PasteReader<'a> {
    /// A reader that has seen no line.
    pub fn new(words: WordForm<'a>) -> Self {
        Self { words: HexWords::new(words.could_start.unwrap_or(&|_| true)), last_line: 1, flaw: None }
    }

    /// Takes the next line.
    pub fn line(&mut self, line: Line<'_>) {
        self.last_line = line.number;
        if let Err(problem) = self.words.line(line.text) {
            self.flaw = Some(LineFlaw { line: line.number - problem.lines_ago, cause: problem.cause });
        }
    }

    /// Ends the text.
    pub fn finish(self) -> Paste {
        let empty = LineFlaw { line: self.last_line, cause: "the text has no words of eight hex digits".into() };
        let flaw = self.flaw.or(self.words.bytes.is_empty().then_some(empty));
        Paste { bytes: self.words.bytes, flaw, ..Paste::default() }
    }
}
