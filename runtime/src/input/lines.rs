//! Text as lines, without what terminals, mail and logs add to them.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use bstr::ByteSlice;

use super::tokens::excerpt;
use super::{Error, Input, log_prefix};
use crate::text::printable;

/// How much of a file decides whether it is text.
const HEAD: usize = 256;
/// The longest line. Hex text may have all its words on one.
const MAX_LINE: u64 = 64 << 20;
/// The longest text, whose words are held in memory.
const MAX_TEXT: u64 = 1 << 30;
/// A return, an escape, and the first byte of a no-break space.
const NOT_PLAIN: [u8; 3] = [b'\r', 0x1b, 0xc2];

/// A line of a text.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// Its text, with no colour codes and no line ending.
    pub text: &'a str,
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", printable(cause))]
pub struct LineFlaw {
    /// Its number, from 1.
    pub line: u64,
    /// What is wrong.
    pub cause: String,
}

impl Line<'_> {
    /// The line with no mail quoting, no log prefix and no space around it.
    pub fn cleaned(self) -> Self {
        Self { text: cleaned(self.text), ..self }
    }

    /// A flaw in this line.
    pub fn flaw(self, cause: impl Into<String>) -> LineFlaw {
        LineFlaw { line: self.number, cause: cause.into() }
    }
}

impl Input {
    /// Whether the input starts as text.
    pub fn is_text(&mut self) -> bool {
        let head = self.peek(HEAD);
        is_text(head) || is_unmarked_utf16(head)
    }

    /// Shows `take` each line, [cleaned](Line::cleaned). Gives the failure to read that ended the text early, if one did.
    pub fn for_each_line(self, mut take: impl FnMut(Line<'_>)) -> Result<Option<LineFlaw>, Error> {
        self.for_each_raw_line(MAX_LINE, |line| take(line.cleaned()))
    }

    /// The same for lines of up to `max_line` bytes, which lose only their colour codes and no-break spaces.
    pub fn for_each_raw_line(
        mut self,
        max_line: u64,
        mut take: impl FnMut(Line<'_>),
    ) -> Result<Option<LineFlaw>, Error> {
        let too_long = Error::TooLarge { what: "a text", limit: MAX_TEXT };
        if is_unmarked_utf16(self.peek(HEAD)) {
            return Err(Error::UnmarkedUtf16);
        }
        if self.least_size() > MAX_TEXT {
            return Err(too_long);
        }
        let mut source = BufReader::with_capacity(max_line.min(64 << 10) as usize, self.text());
        let (mut bytes, mut total, mut number) = (Vec::new(), 0, 0);
        loop {
            bytes.clear();
            if let Err(error) = read_lines(&mut source.by_ref().take(max_line + 1), &mut bytes) {
                return Ok(Some(LineFlaw { line: number + 1, cause: format!("cannot read on: {error}") }));
            }
            match bytes.len() as u64 {
                0 => return Ok(None),
                size if size > max_line => return Err(Error::TooLarge { what: "a line", limit: max_line }),
                size if total + size > MAX_TEXT => return Err(too_long),
                size => total += size,
            }
            split_lines(&bytes, |text| {
                number += 1;
                take(Line { number, text });
            });
        }
    }
}

/// Shows `take` each of some whole lines, [`plain`] and without its ending.
fn split_lines(lines: &[u8], mut take: impl FnMut(&str)) {
    let (text, is_plain) = (lines.to_str_lossy(), lines.find_byteset(NOT_PLAIN).is_none());
    let mut rest = &*text;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(rest.as_bytes().find_byte(b'\n').unwrap_or(rest.len()));
        if is_plain {
            take(line);
        } else {
            line.trim_end_matches('\r').split('\r').for_each(|line| take(&plain(line)));
        }
        rest = after.strip_prefix('\n').unwrap_or(after);
    }
}

/// Reads the whole lines that are buffered, or else one line. Checking text is cheaper for many lines at once.
fn read_lines(source: &mut impl BufRead, lines: &mut Vec<u8>) -> io::Result<()> {
    loop {
        let held = match source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            held => held?,
        };
        let end = if lines.is_empty() { held.rfind_byte(b'\n') } else { held.find_byte(b'\n') };
        let size = end.map_or(held.len(), |at| at + 1);
        lines.extend_from_slice(&held[..size]);
        source.consume(size);
        if end.is_some() || size == 0 {
            return Ok(());
        }
    }
}

/// Whether `head` is the start of a text in which some line passes `test`.
pub fn any_line(head: &[u8], test: impl Fn(&str) -> bool) -> bool {
    is_text(head) && encoding_rs::UTF_8.decode(head).0.split(['\n', '\r']).any(|line| test(cleaned(&plain(line))))
}

/// Packet headers and most bodies hold bytes below the printable range, which text does not.
fn is_text(head: &[u8]) -> bool {
    // A paste can carry a stray control character, where words are full of them.
    let strays = head.iter().filter(|byte| !is_textual(byte)).count();
    encoding_rs::Encoding::for_bom(head).is_some()
        || (head.first().is_some_and(is_textual) && strays <= head.len() / 64)
}

fn is_textual(byte: &u8) -> bool {
    const ESCAPE: u8 = 0x1b;
    *byte >= b' ' || byte.is_ascii_whitespace() || *byte == ESCAPE
}

fn is_unmarked_utf16(head: &[u8]) -> bool {
    let (units, _) = head.as_chunks::<2>();
    let ascii_at =
        |at: usize| units.iter().all(|unit| unit[at].is_ascii() && is_textual(&unit[at]) && unit[1 - at] == 0);
    units.len() >= 8 && (ascii_at(0) || ascii_at(1))
}

/// The line without colour codes, and with plain spaces for the no-break ones of web pages.
fn plain(line: &str) -> Cow<'_, str> {
    if line.as_bytes().find_byteset(NOT_PLAIN).is_none() {
        return line.into();
    }
    anstream::adapter::strip_str(&line.replace('\u{a0}', " ")).to_string().into()
}

fn cleaned(line: &str) -> &str {
    let is_margin = |character: char| character.is_whitespace() || matches!(character, '>' | '\u{feff}' | '\u{200b}');
    log_prefix::strip(line.trim_start_matches(is_margin).trim_end())
}

/// What a reader made of a line that has no flaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is a part of the form.
    Read,
    /// It is other text, in whole or in part.
    PassedOver,
}

/// The lines that a reader passed over. It displays as a note to the user.
#[derive(Debug, Default)]
pub struct PassedOver {
    /// The first runs of lines, each with how it starts.
    runs: Vec<(RangeInclusive<u64>, String)>,
    /// How many lines came after those.
    more: u64,
}

impl PassedOver {
    const MAX_RUNS: usize = 5;

    /// Adds a line, which follows those before it. A blank one does not count.
    pub fn add(&mut self, line: Line<'_>) {
        if line.text.is_empty() {
            return;
        }
        if let Some((run, _)) = self.runs.last_mut().filter(|(run, _)| run.end() + 1 >= line.number) {
            *run = *run.start()..=line.number;
        } else if self.runs.len() < Self::MAX_RUNS {
            self.runs.push((line.number..=line.number, excerpt(line.text).to_owned()));
        } else {
            self.more += 1;
        }
    }

    /// The note, if any line was passed over.
    pub fn note(&self) -> Option<String> {
        (!self.runs.is_empty()).then(|| self.to_string())
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("passed over the text in")?;
        for (index, (run, text)) in self.runs.iter().enumerate() {
            let (separator, text) = (if index == 0 { "" } else { "," }, printable(text));
            if run.start() == run.end() {
                write!(f, "{separator} line {} (`{text}`)", run.start())?;
            } else {
                write!(f, "{separator} lines {}-{} (from `{text}`)", run.start(), run.end())?;
            }
        }
        if self.more > 0 {
            write!(f, " and {} more", self.more)?;
        }
        Ok(())
    }
}
