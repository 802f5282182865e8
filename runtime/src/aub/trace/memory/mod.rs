//! The memory that a trace has written, and the address spaces that lead into it.

mod overflow;
mod page;
mod paging;
mod space;
mod stores;

use std::fs::File;
use std::ops::Range;
use std::{fmt, io};

pub(super) use paging::{TableLevel, ggtt_slot};
pub use space::{Fault, PageTables, Roots, Space, Store, StoreAddress};
pub(super) use space::{PAGE_SIZE, pieces};
use stores::Stores;

/// How many entries of page tables are looked at for a list of ranges. Tables can lead into each other without end.
pub const MAX_ENTRIES: usize = 1 << 24;

/// What a trace has written so far. It holds only the bytes that were written.
#[derive(Default)]
pub struct Memory {
    stores: Stores,
}

/// Addresses that lead to memory, and that the trace has written all or none of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MappedRange {
    /// The first byte's.
    pub address: u64,
    /// How many bytes.
    pub size: u64,
    /// Whether the trace has written them.
    pub is_written: bool,
}

impl Memory {
    /// Where an address leads.
    pub fn translate(&self, space: Space, address: u64) -> Result<StoreAddress, Fault> {
        paging::translate(&self.stores, space, address).map_err(|_| Fault::Unmapped(space, address))
    }

    /// At least one byte from `address` on: all up to the end of the page or of what was written.
    pub fn span(&self, space: Space, address: u64) -> Result<&[u8], Fault> {
        self.stores.span(self.translate(space, address)?).ok_or(Fault::NeverWritten(space, address))
    }

    /// The `size` bytes at `address`, piece by piece. A fault is the last item.
    pub fn spans(&self, space: Space, mut address: u64, mut size: u64) -> impl Iterator<Item = Result<&[u8], Fault>> {
        std::iter::from_fn(move || {
            if size == 0 {
                return None;
            }
            let wanted = usize::try_from(size).unwrap_or(usize::MAX);
            let span = self.span(space, address).map(|span| &span[..span.len().min(wanted)]);
            let taken = span.map_or(size, |span| span.len() as u64);
            (address, size) = (address.wrapping_add(taken), size - taken);
            Some(span)
        })
    }

    /// How many bytes from `address` on were never written, up to the end of the page.
    pub fn gap(&self, space: Space, address: u64) -> Result<usize, Fault> {
        let at = self.translate(space, address)?;
        let offset = at.address % PAGE_SIZE;
        let next = self.stores.bank(at.store).runs(at.address).find(|run| run.end > offset);
        Ok(next.map_or(PAGE_SIZE, |run| run.start).saturating_sub(offset) as usize)
    }

    /// A copy of the `size` bytes at `address`.
    pub fn read(&self, space: Space, address: u64, size: u64) -> Result<Vec<u8>, Fault> {
        Ok(self.spans(space, address, size).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Puts `bytes` at a place in a store.
    pub fn write(&mut self, at: StoreAddress, bytes: &[u8]) {
        self.stores.write(at, bytes);
    }

    /// How many 4 KiB pages of a store were written to.
    pub fn page_count(&self, store: Store) -> usize {
        self.stores.bank(store).page_count()
    }

    /// All that a space leads to, in rising order, and whether [`MAX_ENTRIES`] let the list reach its end. Of a
    /// store, that is what was written.
    pub fn ranges(&self, space: Space) -> (Vec<MappedRange>, bool) {
        let mut ranges = Vec::new();
        if let Space::Direct(store) = space {
            for address in self.stores.bank(store).pages() {
                let in_page = self.in_page(address, StoreAddress { store, address });
                append_joined(&mut ranges, in_page.into_iter().filter(|range| range.is_written));
            }
            return (ranges, true);
        }
        for (entries, (address, at)) in paging::pages(&self.stores, space).enumerate() {
            if let Some(at) = at {
                append_joined(&mut ranges, self.in_page(address, at));
            }
            if entries.max(ranges.len()) >= MAX_ENTRIES {
                return (ranges, false);
            }
        }
        (ranges, true)
    }

    /// The ranges of the page that has `address` in some space, and lies `at`.
    fn in_page(&self, address: u64, at: StoreAddress) -> Vec<MappedRange> {
        let range = |offsets: Range<u64>, is_written| MappedRange {
            address: address + offsets.start,
            size: offsets.end - offsets.start,
            is_written,
        };
        let (mut ranges, mut end) = (Vec::new(), 0);
        for run in self.stores.bank(at.store).runs(at.address) {
            ranges.extend([range(end..run.start, false), range(run.clone(), true)]);
            end = run.end;
        }
        ranges.push(range(end..PAGE_SIZE, false));
        ranges.retain(|range| range.size > 0);
        ranges
    }

    /// Lets it move pages to the file that `create` makes, once it holds many.
    pub(super) fn overflow_into(&mut self, create: fn() -> io::Result<File>) {
        self.stores.overflow.create = Some(create);
    }

    /// Why a page could not be read back from that file. Its bytes have counted as never written.
    pub(super) fn take_failure(&mut self) -> Option<io::Error> {
        self.stores.overflow.failure.take()
    }
}

fn append_joined(ranges: &mut Vec<MappedRange>, more: impl IntoIterator<Item = MappedRange>) {
    for range in more {
        match ranges.last_mut() {
            Some(last)
                if last.address.wrapping_add(last.size) == range.address && last.is_written == range.is_written =>
            {
                last.size += range.size;
            }
            _ => ranges.push(range),
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}
