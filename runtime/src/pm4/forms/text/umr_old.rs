//! The listing of `umr -R`, which has a row for every word.

use super::parser::ListingParser;
use super::scan::{scan, starts, words_as_bytes};
use super::umr::location;
use crate::input::tokens::{excerpt, full_word, hex};
use crate::input::{Line, LineFlaw, Outcome};
use crate::pm4::forms::contents::{Contents, FileForm};
use crate::pm4::forms::ring_name::Language;
use crate::pm4::forms::section::{GpuLocation, HeldSection, Pointers, SectionContent, WordRun};

pub(super) fn recognises(line: &str) -> bool {
    pointer(line).is_some() || WordRow::parse(line).is_some()
}

#[derive(Default)]
pub(super) struct UmrOld {
    sections: Vec<HeldSection>,
    /// The current ring's pointers, in bytes.
    read: Option<u64>,
    write: Option<u64>,
    /// That of the current ring, and so of each buffer that it calls.
    language: Option<Language>,
    run: Option<RowRun>,
}

#[derive(Clone, PartialEq)]
enum RowOwner {
    Ring(String),
    Buffer(GpuLocation),
}

struct WordRow {
    owner: RowOwner,
    offset: u64,
    word: u32,
    /// The `r` and `w` in a ring's row.
    at_read: bool,
    at_write: bool,
    is_header: bool,
}

/// Consecutive rows of one ring or buffer.
struct RowRun {
    owner: RowOwner,
    words: WordRun,
    /// Where the first row that umr decodes as a header is.
    first_header: Option<usize>,
}

/// `ASIC.RING.rptr == 512`, as the pointer's name and its value in bytes.
fn pointer(line: &str) -> Option<(String, u64)> {
    let (name, value) = line.split_once("==")?;
    let name = name.trim_end().rsplit_once('.')?.1.to_ascii_lowercase();
    let offset = words_as_bytes(value).filter(|_| name.ends_with("ptr"))?;
    Some((name, offset))
}

impl WordRow {
    fn parse(line: &str) -> Option<Self> {
        let (place, rest) = line.split_once(']')?;
        let (label, index) = place.split_once('[')?;
        let mut cells = rest.trim_start().strip_prefix('=')?.trim_start_matches('=').split_whitespace();
        let (word, marks) = (full_word(cells.next()?)?, cells.next().unwrap_or("").to_ascii_lowercase());
        let (owner, offset) = match label.to_ascii_lowercase().trim_end() {
            "ib" => {
                let [vmid, address, offset] = scan(index, "* * *")?;
                (RowOwner::Buffer(location(vmid, address)?), hex::<u32>(offset)?.into())
            }
            label => {
                let (_asic, name) = label.strip_suffix(".ring")?.split_once('.')?;
                (RowOwner::Ring(name.to_owned()), words_as_bytes(index)?)
            }
        };
        let text = cells.next().unwrap_or("").to_ascii_uppercase();
        let is_header = text.starts_with("PKT") || text.starts_with("OPCODE");
        let (at_read, at_write) = (marks.starts_with('r'), marks.get(1..2) == Some("w"));
        Some(Self { owner, offset, word, at_read, at_write, is_header })
    }
}

impl ListingParser for UmrOld {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        let text = line.text;
        if let Some(row) = WordRow::parse(text) {
            return self.row(row).map(|()| Outcome::Read).map_err(|cause| line.flaw(cause));
        }
        if let Some((name, offset)) = pointer(text) {
            self.close();
            match name.as_str() {
                "rptr" => (self.read, self.write) = (Some(offset), None),
                "wptr" => self.write = Some(offset),
                _ => {}
            }
        } else if starts(text, "End of IB") || starts(text, "Dumping IB") {
            self.close();
        } else if text.contains(".ring[") || text.starts_with("IB[") || text.contains(" IB[") {
            return Err(line.flaw(format!("`{}` is not a whole row of umr's listing", excerpt(text))));
        } else {
            return Ok(Outcome::PassedOver);
        }
        Ok(Outcome::Read)
    }

    fn finish(mut self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>) {
        self.close();
        let ending = if self.sections.is_empty() { Err(last.flaw("umr's listing has no rows")) } else { Ok(()) };
        (Contents::new(FileForm::UmrOld, self.sections), ending)
    }

    fn offset(&self) -> u64 {
        self.run.as_ref().map_or(0, RowRun::next_offset)
    }
}

impl UmrOld {
    fn row(&mut self, row: WordRow) -> Result<(), String> {
        let mut gap = None;
        if !self.run.as_mut().is_some_and(|run| run.goes_on_with(&row)) {
            let next = self.run.as_ref().filter(|run| run.owner == row.owner).map(RowRun::next_offset);
            gap = next.filter(|&next| next < row.offset).map(|next| (row.offset - next) / 4);
            self.close();
        }
        self.read = self.read.or(row.at_read.then_some(row.offset));
        self.write = self.write.or(row.at_write.then_some(row.offset));
        let words = WordRun { base: row.offset, ..WordRun::default() };
        let run = self.run.get_or_insert(RowRun { owner: row.owner, words, first_header: None });
        run.first_header = run.first_header.or(row.is_header.then_some(run.words.bytes.len()));
        run.words.bytes.extend(row.word.to_le_bytes());
        gap.map_or(Ok(()), |rows| Err(format!("the rows do not run on: {rows} are missing above this one")))
    }

    fn close(&mut self) {
        let Some(run) = self.run.take() else { return };
        let section = match run.owner.clone() {
            RowOwner::Ring(name) => {
                self.language = Some(Language::of_ring(&name));
                run.into_ring(&name, self.read, self.write)
            }
            RowOwner::Buffer(location) => {
                let language = self.language.unwrap_or(Language::Pm4);
                HeldSection::at(location, language, SectionContent::Words(run.without_lead_in()))
            }
        };
        self.sections.push(section);
    }
}

impl RowRun {
    fn next_offset(&self) -> u64 {
        let end = self.words.base + self.words.bytes.len() as u64;
        self.words.wrap.map_or(end, |size| end % size)
    }

    /// Whether `row` is the next one. A ring's size shows only where its rows start again from 0.
    fn goes_on_with(&mut self, row: &WordRow) -> bool {
        let next = self.next_offset();
        if row.owner == self.owner
            && row.offset == 0
            && next.is_power_of_two()
            && matches!(row.owner, RowOwner::Ring(_))
        {
            self.words.wrap = self.words.wrap.or(Some(next));
        }
        row.owner == self.owner && row.offset == self.next_offset()
    }

    fn into_ring(mut self, name: &str, read: Option<u64>, write: Option<u64>) -> HeldSection {
        let (size, pointers) =
            (self.words.bytes.len() as u64, read.zip(write).map(|(read, write)| Pointers { read, write }));
        if let Some(Pointers { read, write }) = pointers
            && self.words.base == 0
            && size.is_power_of_two()
            && write < read
            && read < size
        {
            let (pointers, words) = self.words.into_ring(read / 4, write / 4);
            return HeldSection::ring(name, Language::of_ring(name), Some(pointers), words);
        }
        let words = match read.and_then(|read| self.words.position(read)) {
            Some(consumed) => {
                let end = write.and_then(|write| self.words.position(write)).filter(|&end| end >= consumed);
                self.words.bytes.truncate(end.unwrap_or(usize::MAX));
                WordRun { consumed, ..self.words }
            }
            None => self.without_lead_in(),
        };
        HeldSection::ring(name, Language::of_ring(name), pointers, words)
    }

    /// An excerpt can start within a packet.
    fn without_lead_in(mut self) -> WordRun {
        let lead_in = self.first_header.filter(|_| self.words.base != 0).unwrap_or(0);
        self.words.bytes.drain(..lead_in);
        WordRun { base: self.words.base + lead_in as u64, ..self.words }
    }
}
