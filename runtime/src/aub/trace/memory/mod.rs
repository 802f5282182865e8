//! The memory that a trace has written, and the address spaces that lead into it.

mod bank;
mod paging;

use std::fmt;

use bank::Bank;
pub(super) use paging::{Level, ggtt_slot};
pub use paging::{PageTables, Roots};

use crate::intel::memory::ADDRESS_MASK;

pub(super) const PAGE_SIZE: u64 = 4096;

/// What a trace has written so far. It holds only the pages that were written to.
#[derive(Default)]
pub struct Memory {
    system: Bank,
    local: Bank,
    ggtt_entries: Bank,
    flat_gtt: Bank,
}

/// A memory whose addresses need no translation. Each has its own addresses, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Store {
    /// The host's memory.
    System,
    /// A discrete GPU's own memory.
    Local,
    /// The entries of the GGTT.
    GgttEntries,
    /// The GTT of a legacy trace, which has no page tables to follow.
    FlatGtt,
}

/// What an address means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// It is a place in a store.
    Direct(Store),
    /// The global table translates it.
    Ggtt {
        /// Whose table: 0, except on a GPU with several tiles.
        tile: u8,
    },
    /// A context's own tables translate it.
    Ppgtt(PageTables),
}

/// A byte of a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The store.
    pub store: Store,
    /// The address in it.
    pub address: u64,
}

/// Why a byte cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// No page table leads to the address.
    #[error("{0} address {1:#x} is unmapped")]
    Unmapped(Space, u64),
    /// The address leads to a byte that the trace has not written.
    #[error("{0} address {1:#x} was never written")]
    NeverWritten(Space, u64),
}

impl Memory {
    /// Where an address leads.
    pub fn translate(&self, space: Space, address: u64) -> Result<Location, Fault> {
        let found = match space {
            Space::Direct(store) => Some(Location { store, address }),
            Space::Ggtt { tile } => self.through_ggtt(tile, address),
            Space::Ppgtt(tables) => self.through_ppgtt(tables, address),
        };
        found.ok_or(Fault::Unmapped(space, address))
    }

    /// At least one byte from `address` on: all up to the end of the page or of what was written.
    pub fn span(&self, space: Space, address: u64) -> Result<&[u8], Fault> {
        self.span_at(self.translate(space, address)?).ok_or(Fault::NeverWritten(space, address))
    }

    /// The `size` bytes at `address`, piece by piece. A fault is the last item.
    pub fn spans(&self, space: Space, mut address: u64, mut size: u64) -> impl Iterator<Item = Result<&[u8], Fault>> {
        std::iter::from_fn(move || {
            let wanted = usize::try_from(size).unwrap_or(usize::MAX);
            let span = (size > 0).then(|| self.span(space, address))?.map(|span| &span[..span.len().min(wanted)]);
            let taken = span.map_or(size, |span| span.len() as u64);
            (address, size) = (address.wrapping_add(taken), size - taken);
            Some(span)
        })
    }

    /// A copy of the `size` bytes at `address`.
    pub fn read(&self, space: Space, address: u64, size: u64) -> Result<Vec<u8>, Fault> {
        Ok(self.spans(space, address, size).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Puts `bytes` at a place in a store.
    pub fn write(&mut self, at: Location, bytes: &[u8]) {
        let bank = match at.store {
            Store::System => &mut self.system,
            Store::Local => &mut self.local,
            Store::GgttEntries => &mut self.ggtt_entries,
            Store::FlatGtt => &mut self.flat_gtt,
        };
        bank.write(at.address, bytes);
    }

    /// How many 4 KiB pages of a store were written to.
    pub fn page_count(&self, store: Store) -> usize {
        self.bank(store).page_count()
    }

    fn span_at(&self, at: Location) -> Option<&[u8]> {
        self.bank(at.store).span(at.address)
    }

    fn bank(&self, store: Store) -> &Bank {
        match store {
            Store::System => &self.system,
            Store::Local => &self.local,
            Store::GgttEntries => &self.ggtt_entries,
            Store::FlatGtt => &self.flat_gtt,
        }
    }
}

/// Cuts `bytes`, which lie at `address`, at each page boundary.
pub(super) fn pieces(mut address: u64, mut bytes: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    std::iter::from_fn(move || {
        let room = (PAGE_SIZE - address % PAGE_SIZE) as usize;
        let piece = bytes.split_off(..room.min(bytes.len())).filter(|piece| !piece.is_empty())?;
        let start = address;
        address = address.wrapping_add(piece.len() as u64);
        Some((start, piece))
    })
}

impl Space {
    /// An address without the high bits that this space ignores.
    pub fn significant(self, address: u64) -> u64 {
        match self {
            Self::Ppgtt(PageTables { roots: Roots::FiveLevels(_), .. }) => address,
            _ => address & ADDRESS_MASK,
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Direct(Store::System) => "physical",
            Self::Direct(Store::Local) => "local",
            Self::Direct(Store::GgttEntries) => "GGTT entry",
            Self::Direct(Store::FlatGtt) => "GTT",
            Self::Ggtt { .. } => "GGTT",
            Self::Ppgtt(_) => "PPGTT",
        })
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}
