//! Where the registers say that a queue is.

use crate::pm4::forms::{HardwareQueue, Incident, RegisterBlock, queue_of_ring};
use crate::pm4::names::{field, register};
use crate::pm4::{Gen, layout};
use crate::{Record, View};

/// What the registers say of the queue that hung.
#[derive(Debug, Default)]
pub(super) struct QueueRegisters {
    /// The ring's read pointer in bytes, which may be unmasked.
    pub read_pointer: Option<u64>,
    /// The buffer that the front end is in or was in last.
    pub buffer: Option<Fetch>,
    /// The buffer that this one has called, if that is not wholly fetched.
    pub inner: Option<Fetch>,
    /// The engines' last headers, newest first. The engine that runs last comes first.
    pub headers: Vec<(&'static str, Vec<u32>)>,
}

/// A buffer that is being fetched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fetch {
    /// The register that has the address.
    pub named_by: &'static str,
    /// It has 48 bits.
    pub address: u64,
    pub vmid: Option<u8>,
    pub words: Option<u64>,
    pub fetched_words: Option<u64>,
}

/// The names of a graphics buffer's address, size and remainder.
struct BufferRegisters([&'static str; 4]);

const IB1: BufferRegisters = BufferRegisters([
    register("CP_IB1_BASE_LO"),
    register("CP_IB1_BASE_HI"),
    register("CP_IB1_CMD_BUFSZ"),
    register("CP_IB1_BUFSZ"),
]);
const IB2: BufferRegisters = BufferRegisters([
    register("CP_IB2_BASE_LO"),
    register("CP_IB2_BASE_HI"),
    register("CP_IB2_CMD_BUFSZ"),
    register("CP_IB2_BUFSZ"),
]);

/// The blocks that may hold a queue's registers, the closest first.
pub(super) struct QueueBlocks<'a> {
    queue: HardwareQueue,
    blocks: Vec<&'a RegisterBlock>,
}

impl<'a> QueueBlocks<'a> {
    /// Those of the ring that timed out. A paste that names no ring is taken for the queue that it has registers of.
    pub fn of(incident: &'a Incident) -> Option<Self> {
        const ANY_COMPUTE: HardwareQueue = HardwareQueue::Compute { die: 0, engine: 0, pipe: 0, queue: 0 };
        let Some(ring) = incident.ring() else {
            let named = incident.registers.iter().find_map(|block| block.queue);
            let mut guesses =
                [HardwareQueue::FIRST_GRAPHICS, named.unwrap_or(ANY_COMPUTE)].map(|queue| Self::new(incident, queue));
            guesses.sort_by_key(|guess| guess.read().buffer.is_none());
            return guesses.into_iter().next();
        };
        queue_of_ring(ring).map(|queue| Self::new(incident, queue))
    }

    pub fn new(incident: &'a Incident, queue: HardwareQueue) -> Self {
        let under = |wanted| incident.registers.iter().filter(move |block| block.queue == wanted);
        // The rows above a coredump's queues are those of the first pipe. A paste has only the rows that matter.
        let is_first_pipe = matches!(queue, HardwareQueue::Graphics { engine: 0, pipe: 0, .. });
        let is_shared = |block: &&RegisterBlock| is_first_pipe || block.name.is_empty();
        Self { queue, blocks: under(Some(queue)).chain(under(None).filter(is_shared)).collect() }
    }

    /// The value of a register. One that is powered off or cut off reads as all ones, or as a pattern.
    pub fn value(&self, name: &str) -> Option<u32> {
        const UNREAD: [u32; 2] = [u32::MAX, 0xdead_beef];
        self.blocks.iter().find_map(|block| block.values(name).next()).filter(|value| !UNREAD.contains(value))
    }

    pub fn read(&self) -> QueueRegisters {
        match self.queue {
            HardwareQueue::Graphics { .. } => self.graphics(),
            HardwareQueue::Compute { .. } => self.compute(),
            HardwareQueue::Copy { .. } => self.copy(),
        }
    }

    fn graphics(&self) -> QueueRegisters {
        const READ_POINTERS: [&str; 2] = [register("CP_RB0_RPTR"), "CP_RB_RPTR"];
        const HEADERS: [(&str, &str); 2] =
            [("ME", register("CP_ME_HEADER_DUMP")), ("PFP", register("CP_PFP_HEADER_DUMP"))];
        QueueRegisters {
            read_pointer: READ_POINTERS.into_iter().find_map(|name| self.value(name)).map(words_as_bytes),
            buffer: self.graphics_buffer(IB1),
            inner: self.graphics_buffer(IB2).filter(|inner| inner.fetched_words < inner.words),
            headers: self.headers(&HEADERS),
        }
    }

    fn graphics_buffer(&self, BufferRegisters([low, high, size, left]): BufferRegisters) -> Option<Fetch> {
        let words = self.value(size).map(u64::from).filter(|&words| words > 0);
        let fetched_words = words.zip(self.value(left)).and_then(|(words, left)| words.checked_sub(left.into()));
        Some(Fetch { named_by: low, address: self.address(low, high)?, vmid: None, words, fetched_words })
    }

    fn compute(&self) -> QueueRegisters {
        const ADDRESS: [&str; 2] = [register("CP_HQD_IB_BASE_ADDR"), register("CP_HQD_IB_BASE_ADDR_HI")];
        const SIZE: [&str; 2] = [register("CP_HQD_IB_CONTROL"), field(&layout::HQD_BUFFER_CONTROL, "ib_size")];
        const VMID: [&str; 2] = [register("CP_HQD_VMID"), field(&layout::HQD_VMID, "ib_vmid")];
        const FETCHED: &str = register("CP_HQD_IB_RPTR");
        const READ_POINTER: &str = register("CP_HQD_PQ_RPTR");
        const HEADERS: [(&str, &str); 2] =
            [("MEC", register("CP_MEC_ME1_HEADER_DUMP")), ("MEC", register("CP_MEC_ME2_HEADER_DUMP"))];
        let words = self.field(SIZE, &layout::HQD_BUFFER_CONTROL).filter(|&words| words > 0);
        let buffer = self.address(ADDRESS[0], ADDRESS[1]).map(|address| Fetch {
            named_by: ADDRESS[0],
            address,
            vmid: self.field(VMID, &layout::HQD_VMID).filter(|&vmid| vmid > 0).map(|vmid| vmid as u8),
            words,
            fetched_words: self.value(FETCHED).map(u64::from).filter(|&fetched| words.is_none_or(|all| fetched <= all)),
        });
        let (read_pointer, headers) = (self.value(READ_POINTER).map(words_as_bytes), self.headers(&HEADERS));
        QueueRegisters { read_pointer, buffer, inner: None, headers }
    }

    /// The address of a copy queue's last buffer stays when the queue has left it, so only the ring's pointer counts.
    fn copy(&self) -> QueueRegisters {
        const READ_POINTERS: [&str; 2] = [register("SDMA0_QUEUE0_RB_RPTR"), register("SDMA0_GFX_RB_RPTR")];
        let read_pointer = READ_POINTERS.into_iter().find_map(|name| self.value(name)).map(u64::from);
        QueueRegisters { read_pointer, ..QueueRegisters::default() }
    }

    fn address(&self, low: &str, high: &str) -> Option<u64> {
        let address = u64::from(self.value(high)? as u16) << 32 | u64::from(self.value(low)?);
        (address != 0).then_some(address)
    }

    /// These fields have not moved since gfx9.
    fn field(&self, [register, field]: [&str; 2], layout: &'static Record) -> Option<u64> {
        View::parse(layout, &self.value(register)?.to_le_bytes(), Gen::Gfx9.into()).ok()?.value(field)?.number()
    }

    fn headers(&self, dumps: &[(&'static str, &str)]) -> Vec<(&'static str, Vec<u32>)> {
        let values =
            |name| self.blocks.iter().map(|block| Vec::from_iter(block.values(name))).find(|all| !all.is_empty());
        dumps.iter().filter_map(|&(engine, name)| Some((engine, values(name)?))).collect()
    }
}

fn words_as_bytes(words: u32) -> u64 {
    4 * u64::from(words)
}
