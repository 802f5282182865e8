//! Traces for gen7 and gen7.5: blocks in one flat GTT.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;

use super::sink::{APPLICATION, RecordSink, WriteError, encoded, pages};
use crate::aub::trace::memory::PAGE_SIZE;
use crate::aub::trace::origin::PCI_ID_TAG;
use crate::aub::trace::replay::LEGACY_RINGS;
use crate::aub::{Block, BlockDataType, BlockOperation, BlockSpace, Header, LegacyGttEntry};
use crate::intel::{Engine, Gen};

/// The size of these GPUs' GTT.
pub(super) const ADDRESS_LIMIT: u64 = 2 << 30;
/// The largest block that other writers make.
pub(super) const BLOCK_SIZE: usize = 32 << 10;

/// The pages that are mapped, each to the same physical address.
#[derive(Debug, Default)]
pub(super) struct Gtt {
    mapped: BTreeSet<u64>,
}

impl Gtt {
    pub(super) fn start(out: &mut RecordSink<impl Write>, pci_id: u16) -> Result<Self, WriteError> {
        let comment = format!("{PCI_ID_TAG}{pci_id:#06x} {APPLICATION}").into();
        let header = Header { major_version: 4, application: APPLICATION.into(), comment, ..Default::default() };
        out.put(|buffer| header.encode(buffer))?;
        Ok(Self::default())
    }

    pub(super) fn is_mapped(&self, address: u64) -> bool {
        self.mapped.contains(&(address / PAGE_SIZE))
    }

    pub(super) fn map(&mut self, out: &mut RecordSink<impl Write>, pages: Range<u64>) -> Result<(), WriteError> {
        pages.filter(|&page| self.mapped.insert(page)).try_for_each(|page| write_entry(out, page))
    }

    pub(super) fn submit(
        &mut self,
        out: &mut RecordSink<impl Write>,
        generation: Gen,
        engine: Engine,
        data: Vec<u8>,
    ) -> Result<(), WriteError> {
        let known = LEGACY_RINGS.iter().find(|(_, known)| *known == engine);
        let &(ring, _) = known.ok_or(WriteError::NoEngine(generation, engine))?;
        // The ring's commands are written too, so they go past every buffer.
        let address = self.mapped.last().map_or(0, |page| (page + 1) * PAGE_SIZE);
        write_entry(out, pages(address, PAGE_SIZE, ADDRESS_LIMIT)?.start)?;
        let (operation, address) = (BlockOperation::COMMAND_WRITE, address as u32);
        out.put(|buffer| Block { operation, ring: Some(ring), address, data, ..Default::default() }.encode(buffer))
    }
}

pub(super) fn write(out: &mut RecordSink<impl Write>, address: u64, bytes: &[u8]) -> Result<(), WriteError> {
    let size = bytes.len() as u64;
    if !(address | size).is_multiple_of(4) {
        return Err(WriteError::Unaligned { address, size });
    }
    let mut blocks = (address..).step_by(BLOCK_SIZE).zip(bytes.chunks(BLOCK_SIZE));
    blocks.try_for_each(|(address, data)| write_block(out, BlockSpace::GTT, address, data.into()))
}

fn write_entry(out: &mut RecordSink<impl Write>, page: u64) -> Result<(), WriteError> {
    let entry = LegacyGttEntry { present: true, address: (page * PAGE_SIZE) as u32, ..Default::default() };
    let entry = encoded(|bytes| entry.encode(bytes))?;
    write_block(out, BlockSpace::GTT_ENTRY, page * entry.len() as u64, entry)
}

pub(super) fn write_block(
    out: &mut RecordSink<impl Write>,
    space: BlockSpace,
    address: u64,
    data: Vec<u8>,
) -> Result<(), WriteError> {
    let block = Block {
        operation: BlockOperation::DATA_WRITE,
        data_type: Some(BlockDataType::NONE),
        address_space: space,
        address: address as u32,
        address_high: Some((address >> u32::BITS) as u32).filter(|&high| high != 0),
        data,
        ..Default::default()
    };
    out.put(|buffer| block.encode(buffer))
}
