//! The sparse memories that a trace writes.

use std::collections::HashMap;
use std::ops::Range;

use super::overflow::Overflow;
use super::page::WrittenPage;
use super::space::{PAGE_SIZE, Store, StoreAddress, pieces};

/// How much the pages may grow before they move to the overflow file.
const MOST_GROWTH: usize = 256 << 20;

#[derive(Default)]
pub(super) struct Stores {
    /// One for each [`Store`].
    banks: [StorePages; 4],
    pub overflow: Overflow,
    growth: usize,
}

#[derive(Default)]
pub(super) struct StorePages {
    pages: HashMap<u64, WrittenPage>,
}

impl Stores {
    pub fn write(&mut self, at: StoreAddress, bytes: &[u8]) {
        for (address, piece) in pieces(at.address, bytes) {
            let page = self.banks[at.store as usize].pages.entry(address / PAGE_SIZE).or_default();
            self.growth += page.write((address % PAGE_SIZE) as u16, piece, &self.overflow);
        }
        if self.growth > MOST_GROWTH {
            self.growth = 0;
            let mut pages = self.banks.iter_mut().flat_map(|bank| bank.pages.values_mut());
            // The pages that find no room in a file stay where they are.
            _ = pages.try_for_each(|page| page.save(&mut self.overflow));
        }
    }

    /// The bytes from a place up to the first that was never written, or the end of the page.
    pub fn span(&self, at: StoreAddress) -> Option<&[u8]> {
        self.bank(at.store).pages.get(&(at.address / PAGE_SIZE))?.span((at.address % PAGE_SIZE) as u16, &self.overflow)
    }

    pub fn bank(&self, store: Store) -> &StorePages {
        &self.banks[store as usize]
    }
}

impl StorePages {
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The address of each page, in rising order.
    pub fn pages(&self) -> Vec<u64> {
        let mut addresses = Vec::from_iter(self.pages.keys().map(|number| number * PAGE_SIZE));
        addresses.sort_unstable();
        addresses
    }

    /// The offsets that were written in the page that has `address`.
    pub fn runs(&self, address: u64) -> impl Iterator<Item = Range<u64>> {
        self.pages.get(&(address / PAGE_SIZE)).into_iter().flat_map(WrittenPage::runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_takes_only_the_pages_that_it_touches() {
        let (mut stores, at) = (Stores::default(), |address| StoreAddress { store: Store::Local, address });
        stores.write(at(u64::MAX - 1), b"abcd");
        assert_eq!((stores.span(at(u64::MAX)), stores.span(at(0))), (Some(&b"b"[..]), Some(&b"cd"[..])));
        assert_eq!(stores.bank(Store::Local).page_count(), 2);
    }
}
