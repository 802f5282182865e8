//! Traces from gen8 on: four-level page tables, and a context for each engine.

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;

use super::sink::{APPLICATION, RecordSink, WriteError, encoded};
use crate::aub::trace::context::IMAGE_OFFSET;
use crate::aub::trace::memory::{PAGE_SIZE, TableLevel, ggtt_slot, pieces};
use crate::aub::trace::origin::PCI_ID_TAG;
use crate::aub::{AddressSpace, CaptureTool, ContextDescriptor, ContextImage, Device, EngineBase, EngineRegister};
use crate::aub::{GgttEntry, Hint, RegPoll, RegWrite, TableEntry, TablePointer, ValueSize, VersionExt};
use crate::intel::memory::ADDRESS_MASK;
use crate::intel::{Engine, Gen};

pub(super) const ADDRESS_LIMIT: u64 = ADDRESS_MASK + 1;
/// The physical address of the top page table.
const TOP_TABLE: u64 = 0;
/// Room in the GGTT for a ring and a status page, then the largest context that an engine saves.
const CONTEXT_PAGES: u64 = 32;
/// These registers take a mask in their high half. The first turns execution lists on.
const MODE: u32 = 0x8000_8000;
/// Tells the engine not to restore the state that a new context lacks.
const CONTEXT_CONTROL: u32 = 0x0009_0009;

/// The memory that has been handed out.
#[derive(Debug)]
pub(super) struct Allocations {
    /// The physical page that each written entry points to, by its level and the first address that it covers.
    entries: HashMap<(TableLevel, u64), u64>,
    /// The GGTT address of each engine's ring.
    rings: HashMap<Engine, u32>,
    next_page: u64,
}

impl Allocations {
    pub(super) fn start(out: &mut RecordSink<impl Write>, pci_id: u16, generation: Gen) -> Result<Self, WriteError> {
        let version = VersionExt {
            device: typical_device(generation),
            capture_tool: CaptureTool::AUB_DUMP,
            command_line: format!("{PCI_ID_TAG}{pci_id:#06x} {APPLICATION}").into(),
            ..Default::default()
        };
        out.put(|buffer| version.encode(buffer))?;
        Ok(Self { entries: HashMap::new(), rings: HashMap::new(), next_page: TOP_TABLE + PAGE_SIZE })
    }

    pub(super) fn is_mapped(&self, address: u64) -> bool {
        self.entries.contains_key(&key(TableLevel(1), address))
    }

    pub(super) fn map(&mut self, out: &mut RecordSink<impl Write>, mut pages: Range<u64>) -> Result<(), WriteError> {
        pages.try_for_each(|page| self.page_of(out, page * PAGE_SIZE).map(drop))
    }

    pub(super) fn write(
        &mut self,
        out: &mut RecordSink<impl Write>,
        address: u64,
        bytes: &[u8],
    ) -> Result<(), WriteError> {
        pieces(address, bytes).try_for_each(|(address, piece)| {
            let physical = self.page_of(out, address)? + address % PAGE_SIZE;
            out.write_memory(AddressSpace::NONLOCAL, Hint::NONE, physical, piece)
        })
    }

    pub(super) fn submit(
        &mut self,
        out: &mut RecordSink<impl Write>,
        generation: Gen,
        engine: Engine,
        commands: &[u8],
    ) -> Result<(), WriteError> {
        let base = engine_base(generation, engine).ok_or(WriteError::NoEngine(generation, engine))?;
        let ring = match self.rings.get(&engine) {
            Some(&ring) => ring,
            None => self.add_context(out, engine, base)?,
        };
        let context = ring + 2 * PAGE_SIZE as u32;
        let image = encoded(|bytes| image(base, ring, commands.len() as u32).encode(bytes))?;
        out.write_memory(AddressSpace::GGTT, Hint::RING, ring.into(), commands)?;
        out.write_memory(AddressSpace::GGTT, Hint::NONE, u64::from(context) + IMAGE_OFFSET, &image)?;
        out.start_context(generation, base, context)
    }

    /// The physical page behind `address`, with the entries that lead to it written if they are new.
    fn page_of(&mut self, out: &mut RecordSink<impl Write>, address: u64) -> Result<u64, WriteError> {
        let hints = [Hint::PPGTT_LEVEL4, Hint::PPGTT_LEVEL3, Hint::PPGTT_LEVEL2, Hint::PPGTT_LEVEL1];
        (1..=4).rev().map(TableLevel).zip(hints).try_fold(TOP_TABLE, |table, (level, hint)| {
            if let Some(&next) = self.entries.get(&key(level, address)) {
                return Ok(next);
            }
            let next = self.allocate();
            let entry = TableEntry { present: true, writable: true, address: next, ..Default::default() };
            let entry = encoded(|bytes| entry.encode(bytes))?;
            out.write_memory(AddressSpace::NONLOCAL, hint, level.slot(table, address), &entry)?;
            self.entries.insert(key(level, address), next);
            Ok(next)
        })
    }

    /// Maps an engine's ring, status page and context, and gives the ring's address.
    fn add_context(
        &mut self,
        out: &mut RecordSink<impl Write>,
        engine: Engine,
        base: EngineBase,
    ) -> Result<u32, WriteError> {
        let ring = ((1 + self.rings.len() as u64 * CONTEXT_PAGES) * PAGE_SIZE) as u32;
        let entry = |address| GgttEntry { present: true, address, ..Default::default() };
        let entries = encoded(|bytes| (0..CONTEXT_PAGES).try_for_each(|_| entry(self.allocate()).encode(bytes)))?;
        out.write_memory(AddressSpace::GGTT_ENTRY, Hint::NONE, ggtt_slot(0, ring), &entries)?;
        out.write_register(register(base, EngineRegister::MODE), MODE)?;
        out.write_register(register(base, EngineRegister::STATUS_PAGE), ring + PAGE_SIZE as u32)?;
        self.rings.insert(engine, ring);
        Ok(ring)
    }

    fn allocate(&mut self) -> u64 {
        self.next_page += PAGE_SIZE;
        self.next_page - PAGE_SIZE
    }
}

impl<W: Write> RecordSink<W> {
    fn write_register(&mut self, register: u32, value: u32) -> Result<(), WriteError> {
        let write =
            RegWrite { register, value, value_size: ValueSize::DWORD, mask: u32::MAX.into(), ..Default::default() };
        self.put(|buffer| write.encode(buffer))
    }

    /// Submits a context, and waits until the engine is idle.
    fn start_context(&mut self, generation: Gen, base: EngineBase, context_address: u32) -> Result<(), WriteError> {
        let descriptor = ContextDescriptor {
            valid: true,
            legacy_context: true,
            wide_addressing: true,
            ppgtt: true,
            context_address,
            ..Default::default()
        };
        let bytes = encoded(|bytes| descriptor.encode(bytes))?;
        let [low, high] = [0, 1].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        let (mask, value) = if generation < Gen::Gen11 {
            let port = register(base, EngineRegister::SUBMIT_PORT);
            [0, 0, high, low].into_iter().try_for_each(|word| self.write_register(port, word))?;
            (0x10, 0)
        } else {
            let queue = register(base, EngineRegister::SUBMIT_QUEUE);
            self.write_register(queue, low)?;
            self.write_register(queue + 4, high)?;
            self.write_register(register(base, EngineRegister::EXECLIST_CONTROL), 1)?;
            (1, 1)
        };
        let register = register(base, EngineRegister::EXECLIST_STATUS);
        self.put(|buffer| {
            RegPoll { register, mask, value, value_size: ValueSize::DWORD, ..Default::default() }.encode(buffer)
        })
    }
}

fn key(level: TableLevel, address: u64) -> (TableLevel, u64) {
    (level, address / level.reach())
}

fn register(base: EngineBase, register: EngineRegister) -> u32 {
    base.0 * PAGE_SIZE as u32 + register.0
}

/// A context whose ring holds `ring_tail` bytes to run.
fn image(base: EngineBase, ring_start: u32, ring_tail: u32) -> ContextImage {
    let pointer = |index: u32, address| {
        let low_register = register(base, EngineRegister::PDP0_LOW) + 8 * index;
        TablePointer { low_register, high_register: low_register + 4, address }
    };
    ContextImage {
        control_register: register(base, EngineRegister::CONTEXT_CONTROL),
        control: CONTEXT_CONTROL,
        ring_head_register: register(base, EngineRegister::RING_HEAD),
        ring_tail_register: register(base, EngineRegister::RING_TAIL),
        ring_tail,
        ring_start_register: register(base, EngineRegister::RING_START),
        ring_start,
        ring_control_register: register(base, EngineRegister::RING_CONTROL),
        ring_enable: true,
        tables: [pointer(3, 0), pointer(2, 0), pointer(1, 0), pointer(0, TOP_TABLE)],
        ..Default::default()
    }
}

fn engine_base(generation: Gen, engine: Engine) -> Option<EngineBase> {
    match engine {
        Engine::Render => Some(EngineBase::RCS),
        Engine::Copy => Some(EngineBase::BCS0),
        Engine::Video if generation < Gen::Gen11 => Some(EngineBase::OLD_VCS),
        Engine::Video => Some(EngineBase::VCS0),
        Engine::Compute => (generation >= Gen::Gen12).then_some(EngineBase::CCS0),
    }
}

/// Readers go by the PCI id, so one product stands for each generation.
fn typical_device(generation: Gen) -> Device {
    match generation {
        Gen::Gen7 => Device::IVB,
        Gen::Gen75 => Device::HSW,
        Gen::Gen8 => Device::BDW,
        Gen::Gen9 => Device::SKL,
        Gen::Gen11 => Device::ICL,
        Gen::Gen12 => Device::TGL,
        Gen::Gen125 => Device::DG2,
        Gen::Gen20 => Device::LNL,
        Gen::Gen30 => Device::PTL,
        // These have no number.
        Gen::Gen35 => Device(0),
    }
}
