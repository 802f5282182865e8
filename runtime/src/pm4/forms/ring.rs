//! Rings: their pointers and their wrap.

use super::contents::{Contents, FileForm, Flaw};
use super::ring_name::{Language, engine_of_ring};
use super::section::{HeldSection, Pointers, SectionContent, WordRun};
use crate::pm4::{Gen, RingPointersView};

/// The largest debugfs file. The kernel's rings have a few kilobytes.
pub(super) const MAX_FILE: usize = 17 << 20;
/// The smallest ring that is told from raw words by its size.
const MIN_RING: usize = 256;

/// Whether a file has the size of a ring with its pointers.
pub(super) fn is_whole_file(file: &[u8]) -> bool {
    split(file).is_some_and(|(_, ring)| ring.len().is_power_of_two() && ring.len() >= MIN_RING)
}

fn split(file: &[u8]) -> Option<(RingPointersView<'_>, &[u8])> {
    // The pointers are the same on every generation.
    let pointers = RingPointersView::parse(file, Gen::Gfx6).ok()?;
    Some((pointers, &file[pointers.as_bytes().len()..]))
}

pub(super) fn from_debugfs(name: &str, language: Language, file: &[u8]) -> Contents {
    let mut contents = Contents::new(FileForm::Ring, Vec::new());
    let flaw = |offset: usize, cause| Some(Flaw { line: None, offset: offset as u64, cause });
    let Some((pointers, ring)) = split(file) else {
        contents.flaw = flaw(0, "the file is too short for a ring's pointers".to_owned());
        return contents;
    };
    let (words, read, write) = (WordRun::new(ring.to_vec()), pointers.rptr().into(), pointers.wptr().into());
    let (pointers, words) = if ring.len().is_power_of_two() && ring.len() >= 4 {
        words.into_ring(read, write)
    } else {
        contents.flaw = flaw(ring.len(), format!("the ring has {} bytes, which is not a power of two", ring.len()));
        words.into_cut_ring(read, write)
    };
    contents.sections.push(HeldSection::ring(name, language, Some(pointers), words));
    contents
}

impl HeldSection {
    pub(super) fn ring(name: &str, language: Language, pointers: Option<Pointers>, words: WordRun) -> Self {
        Self { pointers, engine: engine_of_ring(name), ..Self::new(name, language, SectionContent::Words(words)) }
    }
}

impl WordRun {
    /// Takes the words for a whole ring, of at least one. The pointers count words, and may be unmasked.
    pub(super) fn into_ring(mut self, read: u64, write: u64) -> (Pointers, Self) {
        let size = self.bytes.len() as u64;
        let pointers = Pointers { read: read % (size / 4) * 4, write: write % (size / 4) * 4 };
        // The oldest word is the one that the driver would overwrite next.
        self.rotate(pointers.write as usize);
        let pending = (pointers.write + size - pointers.read) % size;
        (pointers, Self { consumed: (size - pending) as usize, base: pointers.write, wrap: Some(size), ..self })
    }

    /// Takes the words for the start of a ring, and keeps them up to the end of the pending work.
    pub(super) fn into_cut_ring(mut self, read: u64, write: u64) -> (Pointers, Self) {
        let pointers = Pointers { read: read.saturating_mul(4), write: write.saturating_mul(4) };
        let [consumed, written] = [pointers.read, pointers.write].map(|at| at.min(self.bytes.len() as u64) as usize);
        if read <= write {
            self.bytes.truncate(written);
        }
        (pointers, Self { consumed, ..self })
    }
}
