//! The listing of current umr, which has rows only for the words that it decodes.

use super::parser::ListingParser;
use super::scan::{scan, starts, words_as_bytes};
use crate::input::tokens::{excerpt, full_word, hex, without_0x};
use crate::input::{Line, LineFlaw, Outcome};
use crate::pm4::forms::contents::{Contents, FileForm};
use crate::pm4::forms::resync::is_driver_header;
use crate::pm4::forms::ring_name::Language;
use crate::pm4::forms::section::{GpuLocation, HeldSection, ListedPacket, SectionContent};

const HEADING: &str = "Decoding IB at * * from * * of * words type *";
/// umr's number for PM4 among the formats that it decodes.
const PM4: &str = "4";
/// How much of a wrapped row is kept. All that is read of it stands near its start.
const MAX_ROW: usize = 256;

pub(super) fn recognises(line: &str) -> bool {
    starts(line, "Decoding IB at") || row_start(line).is_some_and(|at| UmrRow::parse(&line[at..]).is_some())
}

#[derive(Default)]
pub(super) struct Umr {
    sections: Vec<HeldSection>,
    /// Whether the last section takes more rows.
    open: bool,
    /// Whether its heading says that it is PM4.
    is_stated: bool,
    offset: u64,
    /// The last row or heading. Mail and terminals wrap long ones, so the next line may have more of it.
    pending: Option<WrappedLine>,
    /// The line of the first row that follows no packet's header.
    first_orphan: Option<u64>,
}

struct WrappedLine {
    line: u64,
    text: String,
}

/// `[VMID@ADDRESS + OFFSET] [WORD] TEXT`
struct UmrRow<'a> {
    location: GpuLocation,
    offset: u64,
    /// One word, or two for a 64-bit field.
    words: (u32, Option<u32>),
    text: &'a str,
}

impl<'a> UmrRow<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (place, rest) = line.strip_prefix('[')?.split_once(']')?;
        let (value, text) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        let [vmid, address, offset] = scan(place, "* * *").filter(|_| place.contains('@'))?;
        let digits = without_0x(value.trim())?;
        let words = match digits.split_at_checked(8)? {
            (word, "") => (full_word(word)?, None),
            (high, low) => (full_word(low)?, Some(full_word(high)?)),
        };
        let offset = hex::<u32>(offset).filter(|offset| offset % 4 == 0)?.into();
        Some(Self { location: location(vmid, address)?, offset, words, text: text.trim_start() })
    }

    /// The language of a header's row. Only SDMA's has two opcodes. If the paste has lost the name, its word decides.
    fn language(&self) -> Language {
        let (opcodes, name) = self.text.split_once('[').unwrap_or((self.text, ""));
        let name = name.to_ascii_uppercase();
        let names_pm4 = ["PKT", "UNK", "(NULL)", "]"].iter().any(|start| name.starts_with(start));
        if opcodes.contains('/') {
            Language::Sdma
        } else if names_pm4 || (!name.contains(']') && is_driver_header(self.words.0)) {
            Language::Pm4
        } else {
            Language::Other
        }
    }

    /// The name in `|---> gfx1033.mmNAME=0x..`.
    fn register(&self) -> Option<Box<str>> {
        let (_, name) = self.text.split_once('=')?.0.rsplit_once('.')?;
        let name = name.trim().to_ascii_uppercase();
        let name = name.strip_prefix("MM").or(name.strip_prefix("REG"))?;
        Some(name.trim_end_matches("_UMD").into())
    }
}

impl ListingParser for Umr {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        let (before, mut rows) = line.text.split_at(row_start(line.text).unwrap_or(line.text.len()));
        let mut outcome = self.other_text(Line { text: before.trim_end(), ..line });
        while !rows.is_empty() {
            let (text, rest) = rows.split_at(row_start(&rows[1..]).map_or(rows.len(), |at| at + 1));
            outcome = self.flush().and(outcome);
            (self.pending, rows) = (Some(WrappedLine::of(Line { text, ..line })), rest);
        }
        outcome
    }

    fn finish(mut self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>) {
        let mut ending = self.flush();
        let is_empty = |section: &HeldSection| {
            section.skipped().is_none()
                && matches!(&section.content, SectionContent::Listed(packets, _) if packets.is_empty())
        };
        if self.sections.iter().all(is_empty) {
            ending = ending.and(Err(last.flaw("umr's listing has no row with a packet's header")));
        }
        let note = |line| format!("passed over rows that follow no packet's header, from line {line}");
        let notes = Vec::from_iter(self.first_orphan.map(note));
        (Contents { notes, ..Contents::new(FileForm::Umr, self.sections) }, ending)
    }

    fn offset(&self) -> u64 {
        self.offset
    }
}

impl WrappedLine {
    fn of(line: Line<'_>) -> Self {
        Self { line: line.number, text: line.text.to_owned() }
    }

    fn is_heading(&self) -> bool {
        !self.text.starts_with('[')
    }
}

/// Where the first `[VMID@` is. The rows of shaders have a name before theirs.
fn row_start(text: &str) -> Option<usize> {
    text.match_indices('@').find_map(|(at, _)| {
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_alphanumeric()).strip_suffix('[')?;
        (!before.ends_with(char::is_alphabetic)).then_some(before.len())
    })
}

impl Umr {
    /// Takes text that opens no row.
    fn other_text(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        if !["Decoding IB at", "Done decoding", "Shader from"].iter().any(|pattern| starts(line.text, pattern)) {
            return self.go_on(line);
        }
        let flushed = self.flush();
        self.open &= starts(line.text, "Shader from");
        self.pending = starts(line.text, "Decoding").then(|| WrappedLine::of(line));
        flushed.map(|()| Outcome::Read)
    }

    /// Takes what may be the rest of a wrapped line.
    fn go_on(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        let awaits_word =
            self.pending.as_ref().is_some_and(|row| !row.is_heading() && row.text.matches(']').count() < 2);
        let has_word = |(_, rest): (_, &str)| {
            rest.trim_start().strip_prefix('[').is_some_and(|word| without_0x(word.trim_start()).is_some())
        };
        if !awaits_word && line.text.split_once(']').is_some_and(has_word) {
            return Err(not_a_row(line));
        }
        if line.text.is_empty() {
            return Ok(Outcome::Read);
        }
        let Some(pending) = &mut self.pending else { return Ok(Outcome::PassedOver) };
        if pending.text.len() < MAX_ROW {
            // A row reads alike without its spaces, and may be broken within a word.
            pending.text.extend([if pending.is_heading() { " " } else { "" }, line.text]);
        }
        let is_prose = line.text.contains(' ') && !line.text.contains(['=', ')', ']', ':']) || line.text == "...";
        Ok(if is_prose { Outcome::PassedOver } else { Outcome::Read })
    }

    fn flush(&mut self) -> Result<(), LineFlaw> {
        let Some(pending) = self.pending.take() else { return Ok(()) };
        let line = Line { number: pending.line, text: &pending.text };
        if let Some(row) = UmrRow::parse(line.text) {
            self.row(&row, line.number);
        } else if let Some([vmid, address, _, _, words, kind]) = scan(line.text, HEADING)
            && let Some(location) = location(vmid, address)
        {
            self.begin(location, if kind == PM4 { Language::Pm4 } else { Language::Other }, words_as_bytes(words));
            self.is_stated = kind == PM4;
        } else if !pending.is_heading() {
            // Other engines' rows have other widths.
            if !self.open || self.sections.last().is_none_or(|section| section.skipped().is_none()) {
                return Err(not_a_row(line));
            }
        }
        Ok(())
    }

    fn begin(&mut self, location: GpuLocation, language: Language, size: Option<u64>) {
        self.sections.push(HeldSection::at(location, language, SectionContent::Listed(Vec::new(), size)));
        (self.open, self.is_stated, self.offset) = (true, false, 0);
    }

    fn row(&mut self, row: &UmrRow<'_>, line: u64) {
        let is_header = row.text.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("Opcode"));
        let goes_on = self.open && self.sections.last().is_some_and(|section| section.location == Some(row.location));
        if !goes_on || (is_header && row.offset < self.offset) {
            self.begin(row.location, Language::Pm4, None);
        }
        let Some(section) = self.sections.last_mut() else { return };
        let SectionContent::Listed(packets, _) = &mut section.content else { return };
        if is_header && packets.is_empty() && !self.is_stated {
            section.language = row.language();
        }
        if section.language == Language::Other {
            return;
        }
        if is_header {
            packets.push(ListedPacket { offset: row.offset, header: row.words.0, body: Vec::new(), names: Vec::new() });
            self.offset = row.offset + 4;
        } else if let Some(packet) = packets.last_mut().filter(|packet| row.offset > packet.offset) {
            let index = ((row.offset - packet.offset) / 4) as usize;
            packet.body.push((index, row.words.0));
            packet.body.extend(row.words.1.map(|high| (index + 1, high)));
            packet.names.extend(row.register().map(|name| (index, name)));
        } else if packets.last().is_none_or(|packet| row.offset < packet.offset) {
            self.first_orphan.get_or_insert(line);
        }
    }
}

fn not_a_row(line: Line<'_>) -> LineFlaw {
    line.flaw(format!("`{}` is not a whole row of umr's listing", excerpt(line.text)))
}

/// Older versions print the VMID in decimal.
pub(super) fn location(vmid: &str, address: &str) -> Option<GpuLocation> {
    let vmid: u32 = if without_0x(vmid).is_some() { hex(vmid)? } else { vmid.parse().ok()? };
    // The bits above the first eight name a memory hub.
    Some(GpuLocation { vmid: Some(vmid as u8), address: hex(address)? })
}
