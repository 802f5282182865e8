//! Page-table walks.

use super::{Location, Memory, PAGE_SIZE, Store};
use crate::aub::{DirectoryEntryView, GgttEntryView, PageEntryView, TableEntryView};

const ENTRY_SIZE: u64 = 8;
const TABLE_ENTRIES: u64 = PAGE_SIZE / ENTRY_SIZE;
const PAGE_64K: u64 = 64 << 10;
/// From one tile's GGTT entries to the next one's.
const TILE_STRIDE: u64 = 16 << 20;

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

/// The height of a table: 1 for those that map 4 KiB pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::aub::trace) struct Level(pub u32);

impl Level {
    const DIRECTORY: Self = Self(2);

    /// How many bytes one entry covers.
    pub(in crate::aub::trace) const fn reach(self) -> u64 {
        PAGE_SIZE * TABLE_ENTRIES.pow(self.0 - 1)
    }

    /// Where a table has the entry for `address`.
    pub(in crate::aub::trace) const fn slot(self, table: u64, address: u64) -> u64 {
        table.wrapping_add(address / self.reach() % TABLE_ENTRIES * ENTRY_SIZE)
    }
}

/// Where the GGTT has the entry for `address`.
pub(in crate::aub::trace) fn ggtt_slot(tile: u8, address: u32) -> u64 {
    u64::from(tile) * TILE_STRIDE + u64::from(address) / PAGE_SIZE * ENTRY_SIZE
}

impl Memory {
    pub(super) fn through_ggtt(&self, tile: u8, address: u64) -> Option<Location> {
        let slot = ggtt_slot(tile, address.try_into().ok()?);
        let entry = GgttEntryView::parse(self.entry(Store::GgttEntries, slot)?).ok()?;
        entry.present().then(|| page(entry.local(), entry.address() + address % PAGE_SIZE))
    }

    pub(super) fn through_ppgtt(&self, PageTables { store, roots }: PageTables, address: u64) -> Option<Location> {
        let directory = match roots {
            Roots::Directories(all) => *all.get(usize::try_from(address / Level(3).reach()).ok()?)?,
            Roots::FourLevels(top) => self.descend(store, top, Level(4), address)?,
            Roots::FiveLevels(top) => self.descend_five(store, top, address)?,
        };
        let entry = self.entry(store, Level::DIRECTORY.slot(directory, address))?;
        let entry = DirectoryEntryView::parse(entry).ok().filter(|entry| entry.present())?;
        if entry.page_2m() {
            let size = Level::DIRECTORY.reach();
            return Some(page(entry.local_or_sparse(), entry.address() / size * size + address % size));
        }
        let (size, slot) = if entry.compact_64k() {
            (PAGE_64K, entry.address() + address % Level::DIRECTORY.reach() / PAGE_64K * ENTRY_SIZE)
        } else {
            let size = if entry.local_or_sparse() { PAGE_64K } else { PAGE_SIZE };
            (size, Level(1).slot(entry.address(), address / size * size))
        };
        let entry = PageEntryView::parse(self.entry(store, slot)?).ok()?;
        entry.present().then(|| page(entry.local(), entry.address() + address % size))
    }

    /// A driver that uses 48 of the 57 bits maps its addresses without the sign that its commands carry.
    fn descend_five(&self, store: Store, top: u64, address: u64) -> Option<u64> {
        let reach = Level(5).reach();
        let sign_extended = !address < reach / 2;
        let unsigned = || self.descend(store, top, Level(5), address % reach).filter(|_| sign_extended);
        self.descend(store, top, Level(5), address).or_else(unsigned)
    }

    /// The page directory for `address`.
    fn descend(&self, store: Store, top: u64, level: Level, address: u64) -> Option<u64> {
        (Level::DIRECTORY.0 + 1..=level.0).rev().try_fold(top, |table, level| {
            let entry = TableEntryView::parse(self.entry(store, Level(level).slot(table, address))?).ok()?;
            entry.present().then(|| entry.address())
        })
    }

    fn entry(&self, store: Store, address: u64) -> Option<&[u8]> {
        self.span_at(Location { store, address })
    }
}

fn page(local: bool, address: u64) -> Location {
    Location { store: if local { Store::Local } else { Store::System }, address }
}
