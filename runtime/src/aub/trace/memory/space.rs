//! Address spaces, and the stores that they lead into.

use std::fmt;

use crate::intel::memory::ADDRESS_MASK;

pub(in crate::aub::trace) const PAGE_SIZE: u64 = 4096;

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
pub struct StoreAddress {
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

/// The page tables of one context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageTables {
    /// Where all the tables are. The pages may be elsewhere.
    pub store: Store,
    /// Where a walk starts.
    pub roots: Roots,
}

/// The physical addresses of a PPGTT's top tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roots {
    /// 32-bit addresses: a page directory for each GiB.
    Directories([u64; 4]),
    /// 48-bit addresses.
    FourLevels(u64),
    /// 57-bit addresses.
    FiveLevels(u64),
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

/// Cuts `bytes`, which lie at `address`, at each page boundary.
pub(in crate::aub::trace) fn pieces(mut address: u64, mut bytes: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    std::iter::from_fn(move || {
        let room = (PAGE_SIZE - address % PAGE_SIZE) as usize;
        let piece = bytes.split_off(..room.min(bytes.len())).filter(|piece| !piece.is_empty())?;
        let start = address;
        address = address.wrapping_add(piece.len() as u64);
        Some((start, piece))
    })
}
