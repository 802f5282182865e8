//! The listing of Mesa's parser, in which every word opens a line.

use std::mem;

use super::mesa_names::{LAST_REACHED, NameReader};
use super::parser::ListingParser;
use super::scan::{scan, starts};
use crate::input::tokens::{excerpt, full_word, hex};
use crate::input::{Line, LineFlaw, Outcome};
use crate::pm4::forms::contents::{Contents, FileForm};
use crate::pm4::forms::resync::is_driver_header;
use crate::pm4::forms::ring_name::{Language, engine_of_ring};
use crate::pm4::forms::section::{HeldSection, SectionContent, WordRun};

pub(super) fn recognises(line: &str) -> bool {
    matches!(Rule::parse(line), Some(Rule::Begin(_)))
        || ["Trace ID", "Trace point ID", LAST_REACHED].iter().any(|pattern| starts(line, pattern))
        || is_header_row(line)
}

#[derive(Default)]
pub(super) struct Mesa {
    sections: Vec<HeldSection>,
    /// The sections that have begun and not ended, outermost first.
    open: Vec<usize>,
    trace_id: Option<u32>,
    /// Whether the last line broke off before a value.
    awaits_value: bool,
    /// The last piece that no other has called, and its index.
    last_piece: Option<(PieceHeading, usize)>,
    /// Reads the text by its names, until a word shows that it has words.
    names: NameReader,
    has_words: bool,
}

/// A line between dashes.
enum Rule {
    Begin(PieceHeading),
    End,
}

/// What the rule above a buffer, or a piece of one, says.
#[derive(Default)]
struct PieceHeading {
    name: String,
    engine: Option<String>,
    /// The N of radeonsi's `(dw = N)`.
    first_word: Option<u32>,
    /// The N of RADV's `(chunk N)`.
    chunk: Option<u32>,
}

impl PieceHeading {
    /// Whether the GPU runs it straight after `earlier`. A count that starts again starts another submission.
    fn follows(&self, earlier: &Self) -> bool {
        let count = |piece: &Self| piece.first_word.or(piece.chunk);
        let is_same_engine = self.engine.is_none() || earlier.engine.is_none() || self.engine == earlier.engine;
        is_same_engine && !(count(self) == Some(0) && count(earlier).is_some())
    }
}

impl Rule {
    /// `--- NAME begin ---`, `--- NAME begin - ENGINE ---`, `--- NAME begin (dw = N) ---` or `--- NAME end ---`.
    fn parse(line: &str) -> Option<Self> {
        let words = Vec::from_iter(line.strip_prefix("---")?.trim_matches('-').split_whitespace());
        let at = words.iter().rposition(|word| ["begin", "end"].iter().any(|verb| word.eq_ignore_ascii_case(verb)))?;
        if words[at].eq_ignore_ascii_case("end") {
            return Some(Self::End);
        }
        let number = |word: &str| word.trim_end_matches(')').parse().ok();
        let mut piece = PieceHeading { name: words[..at].join(" "), ..PieceHeading::default() };
        match words[at + 1..] {
            ["-", engine, ..] => piece.engine = Some(engine.to_owned()),
            ["(dw", "=", count] => piece.first_word = number(count),
            _ => {}
        }
        if let [.., "(chunk", count] = words[..at] {
            piece.chunk = number(count);
        }
        Some(Self::Begin(piece))
    }
}

/// `c0001000 NOP:`, with any flags in brackets before the colon.
fn is_header_row(line: &str) -> bool {
    let mut cells = line.split_whitespace();
    line.ends_with(':') && cells.next().and_then(column_word).is_some_and(is_driver_header) && cells.next().is_some()
}

/// Mesa writes `0x` only before the values that it decodes.
fn column_word(token: &str) -> Option<u32> {
    full_word(token).filter(|_| token.len() == 8)
}

/// Whether a header's row follows other text, as when a paste has joined lines.
fn has_row_within(line: &str) -> bool {
    let cells = || line.split_whitespace();
    let is_header = |word| column_word(word).is_some_and(is_driver_header);
    line.contains(':') && cells().zip(cells().skip(1)).any(|(word, name)| is_header(word) && name.ends_with(':'))
}

impl ListingParser for Mesa {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        let text = line.text;
        let first = text.split_whitespace().next().unwrap_or("");
        // A wrapped value can have eight digits too.
        if mem::replace(&mut self.awaits_value, text.ends_with("<-") || text.ends_with(" ="))
            && !text.contains("<-")
            && !text.ends_with(':')
        {
            return Ok(Outcome::Read);
        }
        if has_row_within(&text[first.len()..]) {
            self.open.clear();
            return Err(line.flaw(format!("`{}` has a row that does not open its line", excerpt(text))));
        }
        if let Some(word) = column_word(first) {
            return Ok(self.word(word, text));
        }
        if let Some(rule) = Rule::parse(text) {
            match rule {
                Rule::Begin(piece) => self.begin(piece),
                Rule::End => _ = self.open.pop(),
            }
        } else if let Some([id]) = scan(text, "Trace ID *") {
            (self.trace_id, self.last_piece) = (hex(id), None);
        } else if !self.has_words && self.names.takes(line) {
            return Ok(Outcome::Read);
        } else if starts(text, LAST_REACHED) {
            // The remark comes before the row of the word that it is about.
            let offset = self.offset();
            if let Some(section) = self.current() {
                section.trace_marks.push(offset);
            }
        } else if self.open.is_empty() {
            return Ok(Outcome::PassedOver);
        } else if let Some(name) = text.strip_suffix(':').filter(|name| name.starts_with("Cmd")) {
            let offset = self.offset();
            if let Some(section) = self.current() {
                section.command_names.push((offset, name.to_owned()));
            }
        } else if is_mangled_word(first) {
            self.open.clear();
            return Err(line.flaw(format!("`{}` is not a word of eight hex digits", excerpt(first))));
        }
        Ok(Outcome::Read)
    }

    fn finish(self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>) {
        if !self.has_words {
            let flaw = last.flaw("Mesa's listing has no column of words; paste its lines from their start");
            let named_packets = self.names.finish();
            return (Contents { named_packets, ..Contents::new(FileForm::Mesa, Vec::new()) }, Err(flaw));
        }
        (Contents { trace_id: self.trace_id, ..Contents::new(FileForm::Mesa, self.sections) }, Ok(()))
    }

    fn offset(&self) -> u64 {
        match self.open.last().map(|&index| &self.sections[index].content) {
            Some(SectionContent::Words(words)) => words.base + words.bytes.len() as u64,
            _ => 0,
        }
    }
}

impl Mesa {
    fn current(&mut self) -> Option<&mut HeldSection> {
        self.open.last().map(|&index| &mut self.sections[index])
    }

    fn begin(&mut self, piece: PieceHeading) {
        let words = WordRun { base: 4 * u64::from(piece.first_word.unwrap_or(0)), ..WordRun::default() };
        let language = piece.engine.as_deref().map_or(Language::Pm4, Language::of_ring);
        let mut section = HeldSection::new(&piece.name, language, SectionContent::Words(words));
        if let Some(&caller) = self.open.last().filter(|_| piece.name.eq_ignore_ascii_case("nested")) {
            section.caller = Some((caller, self.offset()));
            (section.language, section.engine) = (self.sections[caller].language, self.sections[caller].engine);
        } else {
            self.open.clear();
            section.engine = piece.engine.as_deref().and_then(engine_of_ring);
            section.follows = self.last_piece.take().filter(|(earlier, _)| piece.follows(earlier)).map(|(_, at)| at);
            self.last_piece = Some((piece, self.sections.len()));
        }
        self.open.push(self.sections.len());
        self.sections.push(section);
    }

    fn word(&mut self, word: u32, line: &str) -> Outcome {
        if self.open.is_empty() && is_header_row(line) {
            self.begin(PieceHeading { name: "excerpt".into(), ..PieceHeading::default() });
        }
        let Some(section) = self.current() else { return Outcome::PassedOver };
        if let SectionContent::Words(words) = &mut section.content {
            words.bytes.extend(word.to_le_bytes());
        }
        self.has_words = true;
        Outcome::Read
    }
}

/// Whether a line starts with what is left of a word. Names have capitals or underscores.
fn is_mangled_word(first: &str) -> bool {
    let digits = first.chars().filter(|c| matches!(c, '0'..='9' | 'a'..='f')).count();
    digits >= 6 && digits + 1 >= first.len() && !first.starts_with("0x")
}
