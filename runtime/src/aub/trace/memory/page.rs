//! One page, which holds only the bytes that were written.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use super::overflow::{Overflow, PageSlot};
use super::space::PAGE_SIZE;

static ZEROS: [u8; PAGE_SIZE as usize] = [0; _];
/// A page with fewer bytes is not worth a slot in the overflow file.
const LEAST_TO_SAVE: usize = 256;

#[derive(Default)]
pub(super) struct WrittenPage {
    /// In rising order, with a gap between any two.
    written: Vec<Range<u16>>,
    /// The written bytes with the gaps closed up. Unset while they are in `slot` only or, with no slot, are all
    /// zeros, as those of most pages are.
    bytes: OnceLock<Vec<u8>>,
    slot: Option<PageSlot>,
}

impl WrittenPage {
    /// Gives how many more bytes it holds in memory.
    pub fn write(&mut self, start: u16, new: &[u8], overflow: &Overflow) -> usize {
        let end = start + new.len() as u16;
        let held = self.bytes.get().map_or(0, Vec::len);
        if held > 0 || self.slot.is_some() || *new != ZEROS[..new.len()] {
            let mut bytes = self.bytes.take().or_else(|| self.load(overflow)).unwrap_or_else(|| vec![0; self.size()]);
            let old = self.written_before(start)..self.written_before(end);
            let size = bytes.len();
            bytes.resize(size + new.len() - old.len(), 0);
            if old.len() < new.len() {
                bytes.copy_within(old.end..size, old.start + new.len());
            }
            bytes[old.start..][..new.len()].copy_from_slice(new);
            self.bytes = bytes.into();
        }
        let first = self.written.partition_point(|run| run.end < start);
        let after = self.written.partition_point(|run| run.start <= end);
        let touched = self.written[first..after].iter();
        let joined = touched.fold(start..end, |all, run| all.start.min(run.start)..all.end.max(run.end));
        self.written.splice(first..after, [joined]);
        self.bytes.get().map_or(0, Vec::len) - held
    }

    /// The bytes from `start` up to the first that was never written.
    pub fn span(&self, start: u16, overflow: &Overflow) -> Option<&[u8]> {
        let run = self.written.get(self.written.partition_point(|run| run.end <= start))?;
        let size = usize::from(run.end - start);
        let bytes = match self.bytes.get() {
            _ if start < run.start => return None,
            Some(bytes) => bytes,
            None if self.slot.is_none() => return Some(&ZEROS[..size]),
            None => self.load(overflow).map(|bytes| self.bytes.get_or_init(|| bytes))?,
        };
        Some(&bytes[self.written_before(start)..][..size])
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        self.written.iter().map(|run| run.start.into()..run.end.into())
    }

    /// Moves its bytes to the file, if they are worth it.
    pub fn save(&mut self, overflow: &mut Overflow) -> io::Result<()> {
        if let Some(bytes) = self.bytes.get().filter(|bytes| bytes.len() >= LEAST_TO_SAVE) {
            self.slot = Some(overflow.save(self.slot, bytes)?);
            self.bytes.take();
        }
        Ok(())
    }

    fn load(&self, overflow: &Overflow) -> Option<Vec<u8>> {
        overflow.load(self.slot?, self.size())
    }

    fn size(&self) -> usize {
        self.written_before(u16::MAX)
    }

    fn written_before(&self, offset: u16) -> usize {
        let before = self.written.iter().take_while(|run| run.start < offset);
        before.map(|run| usize::from(run.end.min(offset) - run.start)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_agrees_with_a_plain_array_in_memory_and_in_the_file() {
        let mut random = fastrand::Rng::with_seed(18);
        let mut overflow = Overflow::default();
        overflow.create = Some(tempfile::tempfile);
        for _ in 0..40 {
            let (mut page, mut plain) = (WrittenPage::default(), [None; PAGE_SIZE as usize]);
            for _ in 0..30 {
                let start = random.usize(..plain.len());
                let (size, is_zero) = (random.usize(1..=(plain.len() - start).min(400)), random.bool());
                let new = Vec::from_iter((0..size).map(|_| if is_zero { 0 } else { random.u8(..) }));
                page.write(start as u16, &new, &overflow);
                plain[start..].iter_mut().zip(new).for_each(|(held, byte)| *held = Some(byte));
                if random.u8(..4) == 0 {
                    page.save(&mut overflow).unwrap();
                }
                let probe = random.usize(..plain.len());
                let expected = Vec::from_iter(plain[probe..].iter().map_while(|byte| *byte));
                assert_eq!(page.span(probe as u16, &overflow), Some(&expected[..]).filter(|bytes| !bytes.is_empty()));
            }
        }
    }

    #[test]
    fn a_page_holds_only_what_was_written_and_no_zeros_alone() {
        let (mut page, overflow) = (WrittenPage::default(), Overflow::default());
        assert_eq!(page.write(0, &[0; 8], &overflow), 0);
        assert_eq!(page.write(4092, b"abcd", &overflow), 12);
    }
}
