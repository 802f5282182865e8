//! Gives each line of a text to the reader that knows it.

use std::collections::HashMap;

use super::coredump_head::CoredumpHead;
use super::kernel_log::KernelLog;
use super::parser::ListingParser;
use super::register_rows::RegisterRows;
use super::{coredump, mesa, umr, umr_old};
use crate::capture::Error;
use crate::input::{Input, Line, LineFlaw, Outcome, PassedOver, Paste, PasteReader, WordForm, any_line};
use crate::pm4::forms::contents::{Contents, FileForm, Flaw};
use crate::pm4::forms::incident::Incident;
use crate::pm4::forms::resync::is_driver_header;
use crate::pm4::forms::ring;
use crate::pm4::forms::ring_name::Language;
use crate::pm4::forms::section::HeldSection;
use crate::{pm4, sdma};

/// Reads text as pasted words, unless a line shows it to be a listing. What precedes that line is then a preface.
/// The kernel's lines and rows of registers may stand before or after either.
///
/// With the name and language of a `ring`, the words are those of its debugfs file.
pub(in crate::pm4) fn read(
    input: Input,
    ring: Option<(&str, Language)>,
    language: Language,
) -> Result<Contents, Error> {
    let is_header = |word| is_driver_header(word as u32);
    let mut words = PasteReader::new(match (ring, language) {
        (None, Language::Pm4) => WordForm { could_start: Some(&is_header), ..words_of(language) },
        (None, language) | (Some((_, language)), _) => words_of(language),
    });
    let (mut listing, mut news, mut passed_over) = (None, News::default(), PassedOver::default());
    let failure = input.for_each_line(|line| {
        if listing.is_none() && !is_only_words(line.text) {
            listing = listing_of(line.text).map(|parser| OpenListing { parser, last_line: 0, flaw: None });
        }
        if listing.as_mut().is_some_and(|listing| listing.takes(line)) || news.takes(line) {
            return;
        }
        passed_over.add(line);
        if listing.is_none() {
            words.line(line);
        }
    })?;
    let mut contents = match listing {
        Some(listing) => listing.finish(&passed_over),
        None => pasted(words.finish(), ring, language, news.incident.has_news()),
    };
    let offset = contents.sections.last().and_then(HeldSection::bytes).map_or(0, |bytes| bytes.len() as u64);
    let [failure, cut] = [failure, news.head.cut()].map(|flaw| flaw.map(|flaw| placed(flaw, offset)));
    contents.flaw = failure.or(contents.flaw).or(cut.filter(|_| contents.sections.is_empty()));
    contents.incident = news.incident;
    coredump::place_job(&mut contents);
    Ok(contents)
}

fn words_of(language: Language) -> WordForm<'static> {
    WordForm { format: Some(if language == Language::Sdma { &sdma::FORMAT } else { &pm4::FORMAT }), ..WordForm::LE32 }
}

/// Whether any line in the start of a file belongs to a listing or tells of a hang.
pub(in crate::pm4) fn is_listing(head: &[u8]) -> bool {
    any_line(head, |text| {
        let mut news = News::default();
        listing_of(text).is_some() || (news.takes(Line { number: 1, text }) && news.incident.has_news())
    })
}

/// What the lines around the packets have told.
#[derive(Default)]
struct News {
    incident: Incident,
    head: CoredumpHead,
    log: KernelLog,
    registers: RegisterRows,
}

impl News {
    fn takes(&mut self, line: Line<'_>) -> bool {
        let incident = &mut self.incident;
        if is_only_words(line.text) && !incident.is_coredump {
            return false;
        }
        self.head.takes(line, incident)
            || self.log.takes(line, incident)
            || self.registers.takes(line.text, incident)
            || self.head.keeps(line.text, incident)
    }
}

/// Most lines of a paste are only words, up to any column of characters, and are told at a glance.
fn is_only_words(line: &str) -> bool {
    const BEFORE_CHARACTERS: usize = 40;
    line.bytes()
        .take(BEFORE_CHARACTERS)
        .all(|byte| byte.is_ascii_hexdigit() || matches!(byte, b' ' | b'\t' | b'x' | b',' | b':'))
}

fn pasted(paste: Paste, ring: Option<(&str, Language)>, language: Language, has_news: bool) -> Contents {
    // A log is full of numbers that are not packets.
    let opens_stream = match language {
        Language::Sdma => words_of(language).explains(&paste.bytes),
        _ => paste.bytes.first_chunk().is_some_and(|&word| is_driver_header(u32::from_le_bytes(word))),
    };
    if has_news && ring.is_none() && (!opens_stream || paste.flaw.is_some()) {
        let note = paste.flaw.filter(|_| opens_stream).map(|flaw| format!("took no words from it, because of {flaw}"));
        return Contents { notes: Vec::from_iter(note), ..Contents::new(FileForm::Log, Vec::new()) };
    }
    let flaw = paste.flaw.map(|flaw| placed(flaw, paste.bytes.len() as u64));
    let contents = match ring {
        Some((name, language)) => ring::from_debugfs(name, language, &paste.bytes),
        None => Contents::new(FileForm::Hex, vec![HeldSection::words("stream", language, paste.bytes)]),
    };
    Contents { notes: paste.notes, flaw: flaw.or(contents.flaw), ..contents }
}

fn placed(flaw: LineFlaw, offset: u64) -> Flaw {
    Flaw { line: Some(flaw.line), offset, cause: flaw.cause }
}

struct OpenListing {
    parser: Box<dyn ListingParser>,
    last_line: u64,
    flaw: Option<Flaw>,
}

impl OpenListing {
    fn takes(&mut self, line: Line<'_>) -> bool {
        self.last_line = line.number;
        let offset = self.parser.offset();
        match self.parser.line(line) {
            Ok(outcome) => matches!(outcome, Outcome::Read),
            Err(flaw) => {
                self.flaw.get_or_insert(placed(flaw, offset));
                true
            }
        }
    }

    fn finish(self, passed_over: &PassedOver) -> Contents {
        let offset = self.parser.offset();
        let (mut contents, ending) = self.parser.finish(Line { number: self.last_line, text: "" });
        contents.notes.extend(passed_over.note());
        let mut counts = HashMap::new();
        for section in &mut contents.sections {
            let count = *counts.entry(section.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            section.name.extend((count > 1).then(|| format!(" #{count}")));
        }
        Contents { flaw: self.flaw.or(ending.err().map(|flaw| placed(flaw, offset))), ..contents }
    }
}

fn listing_of(line: &str) -> Option<Box<dyn ListingParser>> {
    if coredump::recognises(line) {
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
