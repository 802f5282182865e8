//! The listing of Mesa's parser, in which every word opens a line.

use super::{Break, Parser, excerpt, full_word, hex, scan, starts, tokens};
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
    let mut cells = tokens(line);
    line.ends_with(':')
        && cells.next().and_then(full_word).is_some_and(ring::is_driver_header)
        && cells.next().is_some()
}

impl Parser for Mesa {
    fn line(&mut self, line: &str) -> Result<(), Break> {
        let first = line.split_whitespace().next().unwrap_or("");
        if let Some(word) = full_word(first) {
            self.word(word, line);
        } else if let Some(rule) = Rule::parse(line) {
            match rule {
                Rule::Begin { name, is_pm4 } => self.begin(&name, is_pm4),
                Rule::End => drop(self.open.pop()),
            }
        } else if let Some([id]) = scan(line, "Trace ID *") {
            self.trace_id = hex(id);
        } else if starts(line, "This is the last trace point") {
            // The remark comes before the row of the word that it is about.
            let offset = self.offset();
            self.current().into_iter().for_each(|section| section.last_trace_point = Some(offset));
        } else if !self.open.is_empty() && is_mangled_word(first) {
            self.open.clear();
            return Err(Break::here(format!("`{}` is not a word of eight hex digits", excerpt(first))));
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> (Contents, Result<(), Break>) {
        let is_empty = |section: &Section| matches!(&section.content, Content::Words(words) if words.bytes.is_empty());
        let cause = "Mesa's listing has no column of words; paste its lines from their start";
        let ending = if self.sections.iter().all(is_empty) { Err(Break::here(cause)) } else { Ok(()) };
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

    fn word(&mut self, word: u32, line: &str) {
        if self.open.is_empty() && is_header_row(line) {
            self.begin("excerpt", true);
        }
        if let Some(Section { content: Content::Words(words), .. }) = self.current() {
            words.bytes.extend(word.to_le_bytes());
        }
    }
}

/// Whether a line starts with what is left of a word. Names have capitals or underscores.
fn is_mangled_word(first: &str) -> bool {
    let digits = first.chars().filter(|c| matches!(c, '0'..='9' | 'a'..='f')).count();
    digits >= 6 && digits + 1 >= first.len()
}
