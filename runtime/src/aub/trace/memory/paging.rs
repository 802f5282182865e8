//! Page-table walks.

use super::space::{PAGE_SIZE, PageTables, Roots, Space, Store, StoreAddress};
use super::stores::Stores;
use crate::aub::{DirectoryEntryView, GgttEntryView, PageEntryView, TableEntryView};

const ENTRY_SIZE: u64 = 8;
const TABLE_ENTRIES: u64 = PAGE_SIZE / ENTRY_SIZE;
const PAGE_64K: u64 = 64 << 10;
/// From one tile's GGTT entries to the next one's.
const TILE_STRIDE: u64 = 16 << 20;

/// The height of a table: 1 for those that map 4 KiB pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::aub::trace) struct TableLevel(pub u32);

impl TableLevel {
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

/// Fails with the level whose entry is absent.
pub(super) fn translate(stores: &Stores, space: Space, address: u64) -> Result<StoreAddress, TableLevel> {
    match space {
        Space::Direct(store) => Ok(StoreAddress { store, address }),
        Space::Ggtt { tile } => through_ggtt(stores, tile, address).ok_or(TableLevel(1)),
        Space::Ppgtt(tables) => through_ppgtt(stores, tables, address),
    }
}

fn through_ggtt(stores: &Stores, tile: u8, address: u64) -> Option<StoreAddress> {
    let slot = StoreAddress { store: Store::GgttEntries, address: ggtt_slot(tile, address.try_into().ok()?) };
    let entry = GgttEntryView::parse(stores.span(slot)?).ok()?;
    entry.present().then(|| page(entry.local(), entry.address() + address % PAGE_SIZE))
}

fn through_ppgtt(stores: &Stores, tables: PageTables, address: u64) -> Result<StoreAddress, TableLevel> {
    let PageTables { store, roots } = tables;
    let directory = match roots {
        Roots::Directories(all) => {
            let index = usize::try_from(address / TableLevel(3).reach()).ok();
            *index.and_then(|index| all.get(index)).ok_or(TableLevel(3))?
        }
        Roots::FourLevels(top) => descend(stores, StoreAddress { store, address: top }, TableLevel(4), address)?,
        Roots::FiveLevels(top) => descend_five(stores, StoreAddress { store, address: top }, address)?,
    };
    let entry = stores.span(StoreAddress { store, address: TableLevel::DIRECTORY.slot(directory, address) });
    let entry = entry.and_then(|bytes| DirectoryEntryView::parse(bytes).ok());
    let entry = entry.filter(|entry| entry.present()).ok_or(TableLevel::DIRECTORY)?;
    if entry.page_2m() {
        let size = TableLevel::DIRECTORY.reach();
        return Ok(page(entry.local_or_sparse(), entry.address() / size * size + address % size));
    }
    let (size, slot) = if entry.compact_64k() {
        (PAGE_64K, entry.address() + address % TableLevel::DIRECTORY.reach() / PAGE_64K * ENTRY_SIZE)
    } else {
        let size = if entry.local_or_sparse() { PAGE_64K } else { PAGE_SIZE };
        (size, TableLevel(1).slot(entry.address(), address / size * size))
    };
    let entry = stores.span(StoreAddress { store, address: slot }).and_then(|bytes| PageEntryView::parse(bytes).ok());
    let entry = entry.filter(|entry| entry.present()).ok_or(TableLevel(1))?;
    Ok(page(entry.local(), entry.address() + address % size))
}

/// A driver that uses 48 of the 57 bits maps its addresses without the sign that its commands carry.
fn descend_five(stores: &Stores, top: StoreAddress, address: u64) -> Result<u64, TableLevel> {
    let reach = TableLevel(5).reach();
    match descend(stores, top, TableLevel(5), address) {
        Err(_) if !address < reach / 2 => descend(stores, top, TableLevel(5), address % reach),
        outcome => outcome,
    }
}

/// The page directory for `address`.
fn descend(stores: &Stores, top: StoreAddress, level: TableLevel, address: u64) -> Result<u64, TableLevel> {
    (TableLevel::DIRECTORY.0 + 1..=level.0).rev().map(TableLevel).try_fold(top.address, |table, level| {
        let entry = stores.span(StoreAddress { address: level.slot(table, address), ..top });
        let entry = entry.and_then(|bytes| TableEntryView::parse(bytes).ok());
        entry.filter(|entry| entry.present()).map(|entry| entry.address()).ok_or(level)
    })
}

/// The address of each page that tables map, and where it lies. All that an absent entry would cover is one `None`.
pub(super) fn pages(stores: &Stores, space: Space) -> impl Iterator<Item = (u64, Option<StoreAddress>)> {
    let end = match space {
        Space::Ppgtt(PageTables { roots: Roots::FourLevels(_), .. }) => TableLevel(5).reach(),
        Space::Ppgtt(PageTables { roots: Roots::FiveLevels(_), .. }) => TableLevel(6).reach(),
        _ => 1 << u32::BITS,
    };
    let mut next = 0;
    std::iter::from_fn(move || {
        let address = Some(next).filter(|&next| next < end)?;
        let found = translate(stores, space, address);
        next += found.map_or_else(TableLevel::reach, |_| PAGE_SIZE);
        Some((address, found.ok()))
    })
}

fn page(local: bool, address: u64) -> StoreAddress {
    StoreAddress { store: if local { Store::Local } else { Store::System }, address }
}
