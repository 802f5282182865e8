//! Rings: their pointers, their wrap, and where their packets start.

use super::section::{Content, Words};
use super::{Contents, Flaw, Form, Pointers, Section};
use crate::pm4::{FORMAT, Gen, RingPointersView, layout};
use crate::{Framer, Record, View};

/// The largest debugfs file. The kernel's rings have a few kilobytes.
pub(super) const MAX_FILE: usize = 17 << 20;
/// The smallest ring that is told from raw words by its size.
const MIN_RING: usize = 256;
/// The pointers and the kinds of header are the same on every generation.
const ANY: Gen = Gen::Gfx6;

/// Whether a file could open with a read pointer. That reads as a type-0 header, which drivers do not emit.
pub(super) fn could_start(head: &[u8]) -> bool {
    identify(head).is_some_and(is_type0)
}

/// Whether a word is a header of the kinds that drivers emit.
pub(super) fn is_driver_header(word: u32) -> bool {
    identify(&word.to_le_bytes()).is_some_and(|record| !is_type0(record))
}

fn identify(bytes: &[u8]) -> Option<&'static Record> {
    FORMAT.stream?.identify(bytes, ANY.into(), None).ok()
}

fn is_type0(record: &Record) -> bool {
    *record == layout::TYPE0 || record.is_damage()
}

/// Whether a file has the size of a ring with its pointers.
pub(super) fn is_whole_file(file: &[u8]) -> bool {
    split(file).is_some_and(|(_, ring)| ring.len().is_power_of_two() && ring.len() >= MIN_RING)
}

fn split(file: &[u8]) -> Option<(RingPointersView<'_>, &[u8])> {
    let pointers = RingPointersView::parse(file, ANY).ok()?;
    Some((pointers, &file[pointers.as_bytes().len()..]))
}

pub(super) fn from_debugfs(name: &str, file: &[u8]) -> Contents {
    let mut contents = Contents::new(Form::Ring, Vec::new());
    let flaw = |offset: usize, cause| Some(Flaw { line: None, offset: offset as u64, cause });
    let Some((pointers, ring)) = split(file) else {
        contents.flaw = flaw(0, "the file is too short for a ring's pointers".to_owned());
        return contents;
    };
    let (read, write) = (pointers.rptr().into(), pointers.wptr().into());
    if ring.len().is_power_of_two() && ring.len() >= 4 {
        contents.sections.push(Section::ring(name, ring.to_vec(), read, write));
    } else {
        contents.sections.push(Section::cut_ring(name, ring, read, write));
        contents.flaw = flaw(ring.len(), format!("the ring has {} bytes, which is not a power of two", ring.len()));
    }
    contents
}

impl Section {
    /// A whole ring of at least one word. The pointers count words, and may be unmasked.
    pub(super) fn ring(name: &str, mut bytes: Vec<u8>, read: u64, write: u64) -> Self {
        let size = bytes.len() as u64;
        let pointers = Pointers { read: read % (size / 4) * 4, write: write % (size / 4) * 4 };
        // The oldest word is the one that the driver would overwrite next.
        bytes.rotate_left(pointers.write as usize);
        let pending = (pointers.write + size - pointers.read) % size;
        let words = Words { consumed: (size - pending) as usize, bytes, base: pointers.write, wrap: Some(size) };
        Self::of_ring(name, Some(pointers), words)
    }

    /// The start of a ring, up to the end of the pending work or of `start`.
    pub(super) fn cut_ring(name: &str, start: &[u8], read: u64, write: u64) -> Self {
        let pointers = Pointers { read: read.saturating_mul(4), write: write.saturating_mul(4) };
        let held = |pointer: u64| pointer.min(start.len() as u64) as usize;
        let end = if read <= write { held(pointers.write) } else { start.len() };
        Self::of_ring(
            name,
            Some(pointers),
            Words { consumed: held(pointers.read), ..Words::new(start[..end].to_vec()) },
        )
    }

    pub(super) fn of_ring(name: &str, pointers: Option<Pointers>, words: Words) -> Self {
        let content = if holds_pm4(name) { Content::Words(words) } else { Content::Foreign(words.bytes) };
        Self { pointers, ..Self::new(name, content) }
    }
}

/// Whether the ring that the kernel calls `name` belongs to the command processor.
pub(super) fn holds_pm4(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name == "ring" || ["gfx", "comp", "kiq"].iter().any(|prefix| name.starts_with(prefix))
}

impl Words {
    /// Where the first pending packet starts. The GPU can leave its read pointer within a packet.
    pub(super) fn pending_start(&self, framer: &Framer) -> usize {
        if self.consumed == 0 {
            return 0;
        }
        let leads = leads_to_end(&self.bytes, framer);
        if leads[self.consumed / 4] {
            return self.consumed;
        }
        let spans =
            |&at: &usize| plausible_size(&self.bytes[at..], framer).is_some_and(|size| at + size > self.consumed);
        (0..self.consumed).step_by(4).rev().filter(|at| leads[at / 4]).find(spans).unwrap_or(self.consumed)
    }

    /// Where the longest run of whole packets up to `end` starts. What precedes it is partly overwritten.
    pub(super) fn history_start(&self, end: usize, framer: &Framer) -> usize {
        leads_to_end(&self.bytes[..end], framer).iter().position(|&leads| leads).map_or(end, |word| 4 * word)
    }
}

/// For each word and the end, whether plausible packets lead from there exactly to the end.
fn leads_to_end(bytes: &[u8], framer: &Framer) -> Vec<bool> {
    let mut leads = vec![true; bytes.len() / 4 + 1];
    for word in (0..bytes.len() / 4).rev() {
        leads[word] = plausible_size(&bytes[4 * word..], framer).is_some_and(|size| leads[word + size / 4]);
    }
    leads
}

fn plausible_size(bytes: &[u8], framer: &Framer) -> Option<usize> {
    // Framing a run of zeros at each of its words would take quadratic time.
    bytes.first_chunk().filter(|&&word| word != [0; 4])?;
    let known = |view: &View<'_>| view.shape().is_some() && view.record().evidence.is_some();
    framer.frame(bytes).ok().filter(|view| known(view) && !is_type0(view.record())).map(|view| view.bytes().len())
}
