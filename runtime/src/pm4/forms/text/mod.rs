//! Reads the text forms a line at a time.

mod coredump;
mod mesa;
mod umr;
mod umr_old;

use std::collections::HashMap;
use std::io::Read;

use super::{Contents, Flaw, Form, Section, ring};
use crate::capture::Error;
use crate::capture::hex_words::HexWords;
use crate::capture::text::{Break, excerpt, for_each_line, full_word, hex, trimmed, uncoloured, without_0x};

/// One text form.
trait Parser {
    /// Takes a line that has no colour codes and no space around it.
    fn line(&mut self, line: &str) -> Result<(), Break>;

    /// Ends the text.
    fn finish(self: Box<Self>) -> (Contents, Result<(), Break>);

    /// How many bytes of the current section have been read.
    fn offset(&self) -> u64;
}

impl Parser for HexWords {
    fn line(&mut self, line: &str) -> Result<(), Break> {
        HexWords::line(self, line)
    }

    fn finish(self: Box<Self>) -> (Contents, Result<(), Break>) {
        let cause = "the text has no words of eight hex digits, and is no listing of umr, Mesa or the kernel";
        let ending = if self.bytes.is_empty() { Err(Break::here(cause)) } else { Ok(()) };
        (Contents::new(Form::Hex, vec![Section::words("stream", self.bytes)]), ending)
    }

    fn offset(&self) -> u64 {
        self.bytes.len() as u64
    }
}

impl Break {
    fn at(self, line: u64, offset: u64) -> Flaw {
        Flaw { line: Some(line - self.lines_ago), offset, cause: self.cause }
    }
}

/// Reads text as hex words, unless a line shows it to be a listing. What precedes that line is then a preface.
pub(super) fn read(source: impl Read) -> Result<Contents, Error> {
    let mut text =
        Text { parser: Box::new(HexWords::new(ring::is_driver_header)), is_listing: false, line: 0, flaw: None };
    if let Some(error) = for_each_line(source, |line| text.line(line))? {
        text.note(Break::here(format!("cannot read on: {error}")), text.parser.offset());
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

/// A count of words in decimal, as bytes.
fn words_as_bytes(count: &str) -> Option<u64> {
    count.trim().parse::<u32>().ok().map(|words| 4 * u64::from(words))
}

fn starts(line: &str, pattern: &str) -> bool {
    scan::<0>(line, pattern).is_some()
}
