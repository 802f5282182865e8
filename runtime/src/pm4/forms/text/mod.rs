//! Reads the text forms a line at a time.

mod coredump;
mod mesa;
mod umr;
mod umr_old;

use std::collections::HashMap;
use std::mem;

use super::{Contents, Flaw, Form, Section, ring};
use crate::capture::Error;
use crate::input::tokens::{excerpt, full_word, hex, without_0x};
use crate::input::{Input, Line, LineFlaw, Outcome, PassedOver, Paste, PasteReader, WordForm, any_line};

/// One kind of listing.
trait Parser {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw>;

    /// Ends the text at `last`.
    fn finish(self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>);

    /// How many bytes of the current section have been read.
    fn offset(&self) -> u64;
}

/// Reads text as pasted words, unless a line shows it to be a listing. What precedes that line is then a preface.
///
/// With the name of a `ring`, the words are those of its debugfs file.
pub(super) fn read(input: Input, ring: Option<&str>) -> Result<Contents, Error> {
    let is_header = |word| word != 0 && ring::is_driver_header(word as u32);
    let stream = WordForm { could_start: Some(&is_header), ..WordForm::LE32 };
    let mut words = PasteReader::new(if ring.is_some() { WordForm::LE32 } else { stream });
    let (mut listing, mut preface) = (None, PassedOver::default());
    let failure = input.for_each_line(|line| {
        if listing.is_none()
            && let Some(parser) = listing_of(line.text)
        {
            listing = Some(Listing { parser, passed_over: mem::take(&mut preface), last_line: 0, flaw: None });
        }
        if let Some(listing) = &mut listing {
            listing.line(line);
        } else {
            preface.add(line);
            words.line(line);
        }
    })?;
    Ok(match listing {
        Some(listing) => listing.finish(failure),
        None => pasted(words.finish(), failure, ring),
    })
}

fn pasted(paste: Paste, failure: Option<LineFlaw>, ring: Option<&str>) -> Contents {
    let flaw = failure.or(paste.flaw).map(|flaw| placed(flaw, paste.bytes.len() as u64));
    let contents = match ring {
        Some(name) => ring::from_debugfs(name, &paste.bytes),
        None => Contents::new(Form::Hex, vec![Section::words("stream", paste.bytes)]),
    };
    Contents { notes: paste.notes, flaw: flaw.or(contents.flaw), ..contents }
}

fn placed(flaw: LineFlaw, offset: u64) -> Flaw {
    Flaw { line: Some(flaw.line), offset, cause: flaw.cause }
}

struct Listing {
    parser: Box<dyn Parser>,
    passed_over: PassedOver,
    last_line: u64,
    flaw: Option<Flaw>,
}

impl Listing {
    fn line(&mut self, line: Line<'_>) {
        self.last_line = line.number;
        let offset = self.parser.offset();
        match self.parser.line(line) {
            Ok(Outcome::Read) => {}
            Ok(Outcome::PassedOver) => self.passed_over.add(line),
            Err(flaw) => self.flaw = self.flaw.take().or(Some(placed(flaw, offset))),
        }
    }

    fn finish(self, failure: Option<LineFlaw>) -> Contents {
        let offset = self.parser.offset();
        let (mut contents, ending) = self.parser.finish(Line { number: self.last_line, text: "" });
        contents.notes.extend(self.passed_over.note());
        let mut counts = HashMap::new();
        for section in &mut contents.sections {
            let count = *counts.entry(section.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            section.name.extend((count > 1).then(|| format!(" #{count}")));
        }
        let ending = failure.or(ending.err());
        Contents { flaw: self.flaw.or(ending.map(|flaw| placed(flaw, offset))), ..contents }
    }
}

/// Whether any line in the start of a file belongs to a listing.
pub(super) fn is_listing(head: &[u8]) -> bool {
    any_line(head, |line| listing_of(line).is_some())
}

fn listing_of(line: &str) -> Option<Box<dyn Parser>> {
    // Most lines of a paste are only words, and are told at a glance.
    if line.bytes().all(|byte| byte.is_ascii_hexdigit() || matches!(byte, b' ' | b'\t' | b'x' | b',' | b':')) {
        None
    } else if coredump::recognises(line) {
        Some(Box::new(coredump::Coredump::default()))
    } else if umr::recognises(line) {
        Some(Box::new(umr::Umr::default()))
    } else if umr_old::recognises(line) {
        Some(Box::new(umr_old::UmrOld::default()))
    } else if mesa::recognises(line) {
        Some(Box::new(mesa::Mesa::default()))
    } else {
        None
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
