//! One sparse memory, which knows which of its bytes were written.

use std::collections::HashMap;
use std::ops::Range;

use super::{PAGE_SIZE, pieces};

#[derive(Default)]
pub(super) struct Bank {
    pages: HashMap<u64, Page>,
}

type Bytes = [u8; PAGE_SIZE as usize];

static ZEROS: Bytes = [0; _];

#[derive(Default)]
struct Page {
    /// `None` while the page holds only zeros, as most in a trace do.
    bytes: Option<Box<Bytes>>,
    /// In rising order, with a gap between any two.
    written: Vec<Range<usize>>,
}

impl Bank {
    pub(super) fn write(&mut self, address: u64, bytes: &[u8]) {
        for (address, piece) in pieces(address, bytes) {
            self.pages.entry(address / PAGE_SIZE).or_default().write((address % PAGE_SIZE) as usize, piece);
        }
    }

    /// The bytes from `address` up to the first that was never written, or the end of the page.
    pub(super) fn span(&self, address: u64) -> Option<&[u8]> {
        self.pages.get(&(address / PAGE_SIZE))?.span((address % PAGE_SIZE) as usize)
    }

    pub(super) fn page_count(&self) -> usize {
        self.pages.len()
    }
}

impl Page {
    fn write(&mut self, start: usize, bytes: &[u8]) {
        let end = start + bytes.len();
        if self.bytes.is_some() || *bytes != ZEROS[start..end] {
            self.bytes.get_or_insert_with(|| Box::new(ZEROS))[start..end].copy_from_slice(bytes);
        }
        let first = self.written.partition_point(|run| run.end < start);
        let after = self.written.partition_point(|run| run.start <= end);
        let touched = self.written[first..after].iter();
        let joined = touched.fold(start..end, |all, run| all.start.min(run.start)..all.end.max(run.end));
        self.written.splice(first..after, [joined]);
    }

    fn span(&self, start: usize) -> Option<&[u8]> {
        let run = self.written.get(self.written.partition_point(|run| run.end <= start))?;
        run.contains(&start).then(|| &self.bytes.as_deref().unwrap_or(&ZEROS)[start..run.end])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_ends_at_a_gap_until_the_gap_is_filled() {
        let mut bank = Bank::default();
        bank.write(10, b"ab");
        bank.write(14, b"ef");
        assert_eq!([9, 11, 12, 14, 16].map(|at| bank.span(at)), [None, Some(&b"b"[..]), None, Some(b"ef"), None]);
        bank.write(12, b"cd");
        assert_eq!(bank.span(10), Some(&b"abcdef"[..]));
    }

    #[test]
    fn zeros_count_as_written_and_replace_other_bytes() {
        let mut bank = Bank::default();
        bank.write(0, &[0; 3]);
        assert_eq!(bank.span(0), Some(&[0; 3][..]));
        bank.write(1, &[7, 7]);
        bank.write(2, &[0]);
        assert_eq!(bank.span(0), Some(&[0, 7, 0][..]));
    }

    #[test]
    fn a_write_takes_only_the_pages_that_it_touches() {
        let mut bank = Bank::default();
        bank.write(u64::MAX - 1, b"abcd");
        assert_eq!((bank.span(u64::MAX), bank.span(0)), (Some(&b"b"[..]), Some(&b"cd"[..])));
        assert_eq!(bank.page_count(), 2);
    }
}
