//! Reads the text forms a line at a time.

mod coredump;
mod mesa;
mod umr;
mod umr_old;

use std::collections::HashMap;

use super::{Contents, Flaw, Form, Section, ring};
use crate::capture::Error;
use crate::input::tokens::{excerpt, full_word, hex, without_0x};
use crate::input::{Input, Line, LineFlaw, Paste, PasteReader, WordForm, any_line};

/// What is wrong with the current line.
struct Break(String);

impl Break {
    fn here(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

/// One text form.
trait Parser {
    /// Takes a line that has no colour codes and no space around it.
    fn line(&mut self, line: &str) -> Result<(), Break>;

    /// Ends the text.
    fn finish(self: Box<Self>) -> (Contents, Result<(), Break>);

    /// How many bytes of the current section have been read.
    fn offset(&self) -> u64;
}

/// Reads text as pasted words, unless a line shows it to be a listing. What precedes that line is then a preface.
pub(super) fn read(input: Input) -> Result<Contents, Error> {
    let could_start = |word| ring::is_driver_header(word as u32);
    let mut words = PasteReader::new(WordForm { could_start: Some(&could_start), ..WordForm::LE32 });
    let mut listing = None;
    let failure = input.for_each_line(|line| {
        if listing.is_none() {
            listing = listing_of(line.text).map(|parser| Listing { parser, last_line: 0, flaw: None });
        }
        match &mut listing {
            Some(listing) => listing.line(line),
            None => words.line(line),
        }
    })?;
    Ok(match listing {
        Some(listing) => listing.finish(failure),
        None => pasted(words.finish(), failure),
    })
}

fn pasted(paste: Paste, failure: Option<LineFlaw>) -> Contents {
    let flaw = failure.or(paste.flaw).map(|flaw| placed(flaw, paste.bytes.len() as u64));
    Contents { flaw, ..Contents::new(Form::Hex, vec![Section::words("stream", paste.bytes)]) }
}

fn placed(flaw: LineFlaw, offset: u64) -> Flaw {
    Flaw { line: Some(flaw.line), offset, cause: flaw.cause }
}

struct Listing {
    parser: Box<dyn Parser>,
    last_line: u64,
    flaw: Option<Flaw>,
}

impl Listing {
    fn line(&mut self, line: Line<'_>) {
        self.last_line = line.number;
        let offset = self.parser.offset();
        if let Err(Break(cause)) = self.parser.line(line.text) {
            self.flaw.get_or_insert(placed(line.flaw(cause), offset));
        }
    }

    fn finish(self, failure: Option<LineFlaw>) -> Contents {
        let offset = self.parser.offset();
        let (mut contents, ending) = self.parser.finish();
        let mut counts = HashMap::new();
        for section in &mut contents.sections {
            let count = *counts.entry(section.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            section.name.extend((count > 1).then(|| format!(" #{count}")));
        }
        let ending = failure.or(ending.err().map(|Break(cause)| LineFlaw { line: self.last_line, cause }));
        Contents { flaw: self.flaw.or(ending.map(|flaw| placed(flaw, offset))), ..contents }
    }
}

/// Whether any line in the start of a file belongs to a listing.
pub(super) fn is_listing(head: &[u8]) -> bool {
    any_line(head, |line| listing_of(line).is_some())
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
