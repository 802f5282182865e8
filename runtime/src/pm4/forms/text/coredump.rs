//! The rings and buffers in the report that amdgpu writes when it resets a GPU.

use super::coredump_head::is_title;
use super::parser::ListingParser;
use super::scan::{scan, starts, words_as_bytes};
use crate::input::tokens::{excerpt, full_word, hex, without_0x};
use crate::input::{Line, LineFlaw, Outcome};
use crate::pm4::forms::contents::{Contents, FileForm};
use crate::pm4::forms::ring_name::{Language, engine_of_ring};
use crate::pm4::forms::section::{GpuLocation, HeldSection, SectionContent, WordRun};

/// The most rows that a tear is taken to have swallowed. The kernel hands the text over a page at a time.
const MAX_TORN_ROWS: usize = 16;

pub(super) fn recognises(line: &str) -> bool {
    is_title(line) || starts(line, "HWIP") || starts(line, "ring name") || buffer_heading(line).is_some()
}

#[derive(Default)]
pub(super) struct Coredump {
    sections: Vec<HeldSection>,
    open: Option<OpenBlock>,
}

/// A ring or buffer whose rows are being read.
struct OpenBlock {
    name: String,
    kind: BlockKind,
    /// The size that the file states, in bytes.
    size: Option<u64>,
    bytes: Vec<u8>,
    /// The indices of the words whose rows are torn.
    torn: Vec<usize>,
    /// Whether the last row was wrong. A buffer stays so, as its rows have no offsets to place them by.
    is_broken: bool,
}

enum BlockKind {
    Ring { pointers: Option<[u64; 2]>, is_available: bool },
    Buffer { address: u64 },
}

impl ListingParser for Coredump {
    fn line(&mut self, line: Line<'_>) -> Result<Outcome, LineFlaw> {
        self.take(line.text).map_err(|cause| line.flaw(cause))
    }

    fn finish(mut self: Box<Self>, last: Line<'_>) -> (Contents, Result<(), LineFlaw>) {
        let ending = self.close().map_err(|cause| last.flaw(cause));
        (Contents::new(FileForm::Devcoredump, self.sections), ending)
    }

    fn offset(&self) -> u64 {
        self.open.as_ref().map_or(0, |block| block.bytes.len() as u64)
    }
}

impl Coredump {
    fn take(&mut self, line: &str) -> Result<Outcome, String> {
        if without_0x(line).is_some() {
            match &mut self.open {
                Some(block) => block.row(line)?,
                // Old kernels list registers as `0xOFFSET: 0xVALUE`.
                None if line.contains(':') => return Ok(Outcome::PassedOver),
                None => return Err(format!("`{}` is a row of no ring or buffer", excerpt(line))),
            }
        } else if starts(line, "ring name") {
            let name = line.rsplit(':').next().unwrap_or(line).trim();
            self.begin(name, BlockKind::Ring { pointers: None, is_available: true }, None)?;
        } else if let Some((address, size)) = buffer_heading(line) {
            self.begin(&format!("{address:#x}"), BlockKind::Buffer { address }, Some(size))?;
        } else if starts(line, "AMDGPU register dumps") {
            self.close()?;
        } else if !self.open.as_mut().is_some_and(|block| block.takes_detail(line)) {
            // The offsets or the count of a block's rows show that none is lost.
            return Ok(Outcome::PassedOver);
        }
        Ok(Outcome::Read)
    }

    fn begin(&mut self, name: &str, kind: BlockKind, size: Option<u64>) -> Result<(), String> {
        let closed = self.close();
        let (bytes, torn) = Default::default();
        self.open = Some(OpenBlock { name: name.to_owned(), kind, size, bytes, torn, is_broken: false });
        closed
    }

    fn close(&mut self) -> Result<(), String> {
        let Some(block) = self.open.take() else { return Ok(()) };
        let (name, held) = (excerpt(&block.name).to_owned(), block.bytes.len() / 4);
        let (stated, is_whole) = (block.size, block.is_whole());
        self.sections.push(block.into_section());
        match stated {
            _ if is_whole => Ok(()),
            Some(size) if size / 4 != held as u64 => Err(format!("{name} has {held} of its {} words", size / 4)),
            _ => Err(format!("ring {name} lacks its pointers or its size")),
        }
    }
}

/// The address and the size in `IB #0 0xffff800100001000 3 dw`.
fn buffer_heading(line: &str) -> Option<(u64, u64)> {
    let [_, address, words] = scan(line, "IB * * * dw")?;
    hex(address).zip(words_as_bytes(words))
}

impl OpenBlock {
    fn takes_detail(&mut self, line: &str) -> bool {
        let BlockKind::Ring { pointers, is_available } = &mut self.kind else { return line.is_empty() };
        if let Some([read, write]) = scan(line, "Rptr * Wptr *") {
            *pointers = hex(read).zip(hex(write)).map(Into::into);
        } else if let Some([words]) = scan(line, "Ring size in dwords *") {
            self.size = words_as_bytes(words);
        } else if starts(line, "Ring contents") {
            *is_available = !starts(line, "Ring contents unavailable");
        } else {
            return line.is_empty() || starts(line, "Offset Value");
        }
        true
    }

    fn row(&mut self, line: &str) -> Result<(), String> {
        let is_next = match self.kind {
            BlockKind::Ring { .. } => self.ring_row(line),
            BlockKind::Buffer { .. } if self.is_broken => return Ok(()),
            BlockKind::Buffer { .. } => {
                let word = full_word(line);
                self.bytes.extend(word.iter().flat_map(|word| word.to_le_bytes()));
                word.is_some()
            }
        };
        self.is_broken = !is_next;
        if is_next {
            Ok(())
        } else {
            Err(format!("`{}` is not the next row of {}", excerpt(line), excerpt(&self.name)))
        }
    }

    /// Places a row by its offset, and gives whether that was the next. Older kernels print the ring anew for each
    /// read of the file, so where the ring changes between two reads, the text repeats or skips a little.
    fn ring_row(&mut self, line: &str) -> bool {
        let mut cells = line.split_ascii_whitespace();
        let (Some(offset), Some(word)) = (cells.next().and_then(hex::<usize>), cells.next().and_then(hex::<u32>))
        else {
            return false;
        };
        let (index, next) = (offset / 4, self.bytes.len() / 4);
        // A row that is spliced from two reads can look whole, and shows only by the next.
        if index != next && !self.is_broken {
            self.torn.extend(next.checked_sub(1));
        }
        if cells.next().is_some() || offset % 4 != 0 || !(next..=next + MAX_TORN_ROWS).contains(&index) {
            return false;
        }
        self.torn.extend(next..index);
        self.bytes.resize(offset, 0);
        self.bytes.extend(word.to_le_bytes());
        index == next
    }

    fn is_whole(&self) -> bool {
        let has_all = self.size == Some(self.bytes.len() as u64);
        match self.kind {
            BlockKind::Ring { pointers, is_available } => !is_available || (has_all && pointers.is_some()),
            BlockKind::Buffer { .. } => has_all || self.bytes.is_empty(),
        }
    }

    fn into_section(self) -> HeldSection {
        let is_whole = self.is_whole();
        let mut words = WordRun::new(self.bytes);
        if !self.torn.is_empty() {
            words.missing.resize(words.bytes.len() / 4, false);
            self.torn.iter().for_each(|&index| words.missing[index] = true);
        }
        let language = Language::of_ring(&self.name);
        match (self.kind, self.size) {
            (BlockKind::Ring { pointers: Some([read, write]), .. }, Some(size @ 1..)) if !words.bytes.is_empty() => {
                let (read, write) = (read % (size / 4), write % (size / 4));
                let is_whole = is_whole && words.bytes.len() as u64 == size;
                let (pointers, words) =
                    if is_whole { words.into_ring(read, write) } else { words.into_cut_ring(read, write) };
                HeldSection::ring(&self.name, language, Some(pointers), words)
            }
            (BlockKind::Ring { .. }, _) => HeldSection::new(&self.name, language, SectionContent::Unavailable),
            (BlockKind::Buffer { address }, size) => {
                let content =
                    if words.bytes.is_empty() { SectionContent::Unavailable } else { SectionContent::Words(words) };
                let (location, job_words) = (Some(GpuLocation { vmid: None, address }), size.map(|size| size / 4));
                HeldSection { location, job_words, ..HeldSection::new(&self.name, Language::Pm4, content) }
            }
        }
    }
}

/// The buffers are those of the job that timed out: in its ring's language, in its address space, and in order.
pub(super) fn place_job(contents: &mut Contents) {
    let language = contents.incident.timed_out.as_deref().map_or(Language::Pm4, Language::of_ring);
    let engine = contents.incident.timed_out.as_deref().and_then(engine_of_ring);
    let mut previous = None;
    for (index, section) in contents.sections.iter_mut().enumerate().filter(|(_, held)| held.job_words.is_some()) {
        section.location = section.location.map(|location| GpuLocation { vmid: contents.incident.vmid, ..location });
        (section.language, section.engine, section.follows) = (language, engine, previous.replace(index));
    }
}
