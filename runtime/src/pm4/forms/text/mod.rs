//! Reads the text forms a line at a time.

mod coredump;
mod hex;
mod mesa;
mod umr;
mod umr_old;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};

use super::input::too_large;
use super::{Contents, Flaw};
use crate::capture::Error;

/// The longest line. Hex text may have all its words on one.
const MAX_LINE: usize = 64 << 20;
/// The longest text, whose words are held in memory.
const MAX_TEXT: usize = 1 << 30;

/// One text form.
trait Parser {
    /// Takes a line that has no colour codes and no space around it.
    fn line(&mut self, line: &str) -> Result<(), Break>;

    /// Ends the text.
    fn finish(self: Box<Self>) -> (Contents, Result<(), Break>);

    /// How many bytes of the current section have been read.
    fn offset(&self) -> u64;
}

/// What is wrong with the text.
struct Break {
    cause: String,
    /// How many lines before the current one it is.
    lines_ago: u64,
}

impl Break {
    fn here(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), lines_ago: 0 }
    }

    fn at(self, line: u64, offset: u64) -> Flaw {
        Flaw { line: Some(line - self.lines_ago), offset, cause: self.cause }
    }
}

/// Reads text as hex words, unless a line shows it to be a listing. What precedes that line is then a preface.
pub(super) fn read(source: impl Read) -> Result<Contents, Error> {
    let mut lines = BufReader::new(source);
    let mut text = Text { parser: Box::new(hex::Hex::default()), is_listing: false, line: 0, flaw: None };
    let (mut bytes, mut total) = (Vec::new(), 0);
    loop {
        bytes.clear();
        match lines.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
            Ok(0) => break,
            Ok(size) if size > MAX_LINE => return Err(too_large("a line", MAX_LINE)),
            Ok(size) if total + size > MAX_TEXT => return Err(too_large("a text", MAX_TEXT)),
            Ok(size) => total += size,
            Err(error) => {
                text.note(Break::here(format!("cannot read on: {error}")), text.parser.offset());
                break;
            }
        }
        String::from_utf8_lossy(&bytes).trim_end_matches(['\n', '\r']).split('\r').for_each(|line| text.line(line));
    }
    Ok(text.finish())
}

struct Text {
    parser: Box<dyn Parser>,
    is_listing: bool,
    line: u64,
    flaw: Option<Flaw>,
}

impl Text {
    fn line(&mut self, line: &str) {
        self.line += 1;
        let line = uncoloured(line);
        let line = trimmed(&line);
        if !self.is_listing
            && let Some(parser) = listing_of(line)
        {
            (self.parser, self.is_listing, self.flaw) = (parser, true, None);
        }
        let offset = self.parser.offset();
        if let Err(problem) = self.parser.line(line) {
            self.note(problem, offset);
        }
    }

    fn note(&mut self, problem: Break, offset: u64) {
        self.flaw.get_or_insert_with(|| problem.at(self.line, offset));
    }

    fn finish(self) -> Contents {
        let offset = self.parser.offset();
        let (mut contents, ending) = self.parser.finish();
        let mut counts = HashMap::new();
        for section in &mut contents.sections {
            let count = *counts.entry(section.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            section.name.extend((count > 1).then(|| format!(" #{count}")));
        }
        Contents { flaw: self.flaw.or(ending.err().map(|problem| problem.at(self.line, offset))), ..contents }
    }
}

/// Whether any line of `text` belongs to a listing.
pub(super) fn is_listing(text: &str) -> bool {
    text.split(['\n', '\r']).any(|line| listing_of(trimmed(&uncoloured(line))).is_some())
}

fn uncoloured(line: &str) -> Cow<'_, str> {
    if line.contains('\x1b') { anstream::adapter::strip_str(line).to_string().into() } else { line.into() }
}

/// The line without the space around it, or the `>` of a quoted message.
fn trimmed(line: &str) -> &str {
    let is_margin = |character: char| character.is_whitespace() || matches!(character, '>' | '\u{feff}' | '\u{200b}');
    line.trim_start_matches(is_margin).trim_end()
}

fn listing_of(line: &str) -> Option<Box<dyn Parser>> {
    match line {
        _ if coredump::recognises(line) => Some(Box::new(coredump::Coredump::default())),
        _ if umr::recognises(line) => Some(Box::new(umr::Umr::default())),
        _ if umr_old::recognises(line) => Some(Box::new(umr_old::UmrOld::default())),
        _ if mesa::recognises(line) => Some(Box::new(mesa::Mesa::default())),
        _ => None,
    }
}

/// The words and numbers of a line, without the spaces and punctuation between them.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        .filter(|token| !token.is_empty())
}

/// Matches the first tokens of a line against `pattern` in any case, and gives those that stand at its `*`s.
fn scan<'a, const N: usize>(line: &'a str, pattern: &str) -> Option<[&'a str; N]> {
    let (mut found, mut count) = ([""; N], 0);
    let mut tokens = tokens(line);
    for wanted in pattern.split(' ') {
        let token = tokens.next()?;
        if wanted == "*" {
            found[count] = token;
            count += 1;
        } else if !token.eq_ignore_ascii_case(wanted) {
            return None;
        }
    }
    Some(found)
}

fn starts(line: &str, pattern: &str) -> bool {
    scan::<0>(line, pattern).is_some()
}

fn without_0x(token: &str) -> Option<&str> {
    token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"))
}

/// A number in hex, with or without `0x`.
fn hex<T: TryFrom<u64>>(token: &str) -> Option<T> {
    let digits = without_0x(token).unwrap_or(token);
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?.try_into().ok()
}

/// A word written with all its eight digits.
fn full_word(token: &str) -> Option<u32> {
    hex(token).filter(|_| without_0x(token).unwrap_or(token).len() == 8)
}

/// The start of some text, to quote in a message.
fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}
