//! The listing of Mesa's parser, in which every word opens a line.

use std::mem;

use super::{Line, LineFlaw, Outcome, Parser, excerpt, full_word, hex, scan, starts};
use crate::pm4::forms::section::Content;
use crate::pm4::forms::{Contents, Form, Section, Skipped, ring};

pub(super) fn recognises(line: &str) -> bool {
    matches!(Rule::parse(line), Some(Rule::Begin { .. })) || starts(line, "Trace ID") || is_header_row(line)
}

#[derive(Default)]
pub(super) struct Mesa {
    sections: Vec<Section>,
    /// The sections that have begun and not ended, outermost first.
    open: Vec<usize>,
    trace_id: Option<u32>,
    /// Whether the last line broke off before a value.
    awaits_value: bool,
}

/// A line between dashes.
enum Rule {
    Begin { name: String, is_pm4: bool },
    End,
}

impl Rule {
    /// `--- NAME begin ---`, `--- NAME begin - ENGINE ---` or `--- NAME end ---`.
    fn parse(line: &str) -> Option<Self> {
        let words = Vec::from_iter(line.strip_prefix("---")?.trim_matches('-').split_whitespace());
        let at = words.iter().rposition(|word| ["begin", "end"].iter().any(|verb| word.eq_ignore_ascii_case(verb)))?;
        if words[at].eq_ignore_ascii_case("end") {
            return Some(Self::End);
        }
        let is_pm4 = words.get(at + 2).is_none_or(|engine| ring::holds_pm4(engine));
        Some(Self::Begin { name: words[..at].join(" "), is_pm4 })
    }
}

/// `c0001000 NOP:`, with any flags in brackets before the colon.
fn is_header_row(line: &str) -> bool {
    let mut cells = line.split_whitespace();
    line.ends_with(':')
        && cells.next().and_then(column_word).is_some_and(ring::is_driver_header)
        && cells.next().is_some()
}

/// Mesa writes `0x` only before the values that it decodes.
fn column_word(token: &str) -> Option<u32> {
    full_word(token).filter(|_| token.len() == 8)
}

/// Whether a header's row follows other text, as when a paste has joined lines.
fn has_row_within(line: &str) -> bool {
    let cells = || line.split_whitespace();
    let is_header = |word| column_word(word).is_some_and(ring::is_driver_header);
    line.contains(':') && cells().zip(cells().skip(1)).any(|(word, name)| is_header(word) && name.ends_with(':'))
}

impl Parser for Mesa {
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
                Rule::Begin { name, is_pm4 } => self.begin(&name, is_pm4),
                Rule::End => drop(self.open.pop()),
            }
        } else if let Some([id]) = scan(text, "Trace ID *") {
            self.trace_id = hex(id);
        } else if starts(text, "This is the last trace point") {
            // The remark comes before the row of the word that it is about.
            let offset = self.offset();
            if let Some(section) = self.current() {
                section.last_trace_point = Some(offset);
            }
        } else if self.open.is_empty() {
            return Ok(Outcome::PassedOver);
        } else if is_mangled_word(first) {
            self.open.clear();
            return Err(line.flaw(format!("`{}` is not a word of eight hex digits", excerpt(first))));
        }
        Ok(Outcome::Read)
    }

    fn finish(self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>) {
        let is_empty = |section: &Section| matches!(&section.content, Content::Words(words) if words.bytes.is_empty());
        let cause = "Mesa's listing has no column of words; paste its lines from their start";
        let ending = if self.sections.iter().all(is_empty) { Err(last.flaw(cause)) } else { Ok(()) };
        (Contents { trace_id: self.trace_id, ..Contents::new(Form::Mesa, self.sections) }, ending)
    }

    fn offset(&self) -> u64 {
        match self.open.last().map(|&index| &self.sections[index].content) {
            Some(Content::Words(words)) => words.bytes.len() as u64,
            _ => 0,
        }
    }
}

impl Mesa {
    fn current(&mut self) -> Option<&mut Section> {
        self.open.last().map(|&index| &mut self.sections[index])
    }

    fn begin(&mut self, name: &str, is_pm4: bool) {
        let is_nested = name.eq_ignore_ascii_case("nested");
        if !is_nested {
            self.open.clear();
        }
        let caller = self.open.last().map(|&index| (index, self.offset()));
        let mut section = if is_pm4 {
            Section::words(name, Vec::new())
        } else {
            Section::new(name, Content::Skipped(Skipped::NotPm4))
        };
        section.caller = caller;
        self.open.push(self.sections.len());
        self.sections.push(section);
    }

    fn word(&mut self, word: u32, line: &str) -> Outcome {
        if self.open.is_empty() && is_header_row(line) {
            self.begin("excerpt", true);
        }
        let Some(section) = self.current() else { return Outcome::PassedOver };
        if let Content::Words(words) = &mut section.content {
            words.bytes.extend(word.to_le_bytes());
        }
        Outcome::Read
    }
}

/// Whether a line starts with what is left of a word. Names have capitals or underscores.
fn is_mangled_word(first: &str) -> bool {
    let digits = first.chars().filter(|c| matches!(c, '0'..='9' | 'a'..='f')).count();
    digits >= 6 && digits + 1 >= first.len() && !first.starts_with("0x")
}
