//! Finds where packets start in a ring, whose oldest words are half overwritten and whose rows may be torn.

use super::section::WordRun;
use crate::pm4::{FORMAT, Gen, layout};
use crate::{Framer, Record, View};

/// The kinds of PM4 header are the same on every generation.
const ANY: Gen = Gen::Gfx6;

/// Whether a word is a PM4 header of the kinds that drivers emit.
pub(super) fn is_driver_header(word: u32) -> bool {
    let record = FORMAT.stream.and_then(|stream| stream.identify(&word.to_le_bytes(), ANY.into(), None).ok());
    record.is_some_and(|record| !is_stray(record))
}

/// Whether it is what any small number reads as.
fn is_stray(record: &Record) -> bool {
    *record == layout::TYPE0 || record.is_damage()
}

impl WordRun {
    /// Where the first pending packet starts. The GPU can leave its read pointer within a packet.
    pub(super) fn pending_start(&self, framer: &Framer) -> usize {
        if self.consumed == 0 || self.consumed == self.bytes.len() {
            return self.consumed;
        }
        let leads = leads_to_end(&self.bytes, framer);
        if leads[self.consumed / 4] {
            return self.consumed;
        }
        let spans =
            |&at: &usize| plausible_size(&self.bytes[at..], framer).is_some_and(|size| at + size > self.consumed);
        (0..self.consumed).step_by(4).rev().filter(|at| leads[at / 4]).find(spans).unwrap_or(self.consumed)
    }

    /// Moves a whole ring's end to that of a packet which its write pointer lies within, and gives whether there is one.
    /// Only a packet of a fixed size counts, as any other may have a damaged length.
    pub(super) fn complete_last_packet(&mut self, framer: &Framer) -> bool {
        const LONGEST: usize = 256;
        let mut at = self.pending_start(framer);
        let spare = at.min(LONGEST);
        while let Ok(view) = framer.frame(&self.bytes[at..]) {
            at += view.bytes().len();
        }
        let held = self.bytes.len() - at;
        if !(1..LONGEST).contains(&held) || self.wrap != Some(self.bytes.len() as u64) {
            return false;
        }
        let joined = [&self.bytes[at..], &self.bytes[..spare]].concat();
        let is_fixed =
            |view: &View<'_>| view.shape().is_some() && view.record().members.is_empty() && view.surplus().is_empty();
        let Some(view) = framer.frame(&joined).ok().filter(is_fixed) else { return false };
        let more = view.bytes().len().saturating_sub(held);
        self.rotate(more);
        (self.base, self.consumed) = (self.base + more as u64, self.consumed - more);
        more > 0
    }

    /// Where the longest run of whole packets up to `end` starts. What precedes it is partly overwritten.
    pub(super) fn history_start(&self, end: usize, framer: &Framer) -> usize {
        leads_to_end(&self.bytes[..end], framer).iter().position(|&leads| leads).map_or(end, |word| 4 * word)
    }

    /// The starts of the packets that together cover the most words, passing over any that fit none.
    pub(super) fn likely_starts(&self, framer: &Framer) -> Vec<usize> {
        let count = self.bytes.len() / 4;
        let (mut covered, mut sizes) = (vec![0; count + 1], vec![None; count]);
        for word in (0..count).rev() {
            let size = plausible_size(&self.bytes[4 * word..], framer).map(|size| size / 4);
            sizes[word] = size.filter(|size| size + covered[word + size] >= covered[word + 1]);
            covered[word] = sizes[word].map_or(covered[word + 1], |size| size + covered[word + size]);
        }
        let (mut starts, mut word) = (Vec::new(), 0);
        while word < count {
            starts.extend(sizes[word].map(|_| 4 * word));
            word += sizes[word].unwrap_or(1);
        }
        starts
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
    // Framing a run of zeros at each of its words would take quadratic time, so the header is judged first.
    framer.identify(bytes).ok().filter(|record| record.evidence.is_some() && !is_stray(record))?;
    framer.frame(bytes).ok().filter(|view: &View<'_>| view.shape().is_some()).map(|view| view.bytes().len())
}
