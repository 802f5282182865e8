//! Where an engine stands, and where a walk through its commands can start.

use std::ops::Range;

use super::buffer::{BufferKind, PAGE_SIZE, WORD};
use super::engine::EngineDump;
use super::register::HangRegister;
use crate::intel::memory::ADDRESS_MASK;
use crate::intel::walk::Walk;
use crate::intel::{BatchSpace, Gen, MiBatchBufferStartView, RingControlView, RingPointerView};

/// A request's commands in the ring take less room than this.
const LONGEST_REQUEST: u64 = PAGE_SIZE as u64;
/// No request has more batches. Each may cost a whole walk.
const MAX_BATCHES: usize = 16;
/// The longest command: a 16-bit count of words, plus two.
const LONGEST_COMMAND: usize = WORD * (0xffff + 2);

/// Where a walk starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::intel) enum Start {
    /// In the ring, with the addresses before it wraps and those after.
    Ring([Range<u64>; 2]),
    /// In a batch, at this address.
    Batch(u64),
}

/// An engine's ring, and the offsets in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::intel) struct RingPosition {
    /// The ring's address.
    pub start: u64,
    /// Its size in bytes, which is never 0.
    pub size: u64,
    /// Where the engine reads.
    pub head: u64,
    /// Where the commands end.
    pub tail: u64,
}

impl Start {
    /// A walk that starts here.
    pub fn walk(&self) -> Walk {
        let mut walk = Walk::default();
        self.enter(&mut walk);
        walk
    }

    /// Has a walk go on from here. The commands that it has passed still count towards its limit.
    pub fn enter(&self, walk: &mut Walk) {
        match self {
            Self::Ring(ranges) => walk.enter_ring(ranges.clone()),
            Self::Batch(address) => walk.enter_batch(BatchSpace::PPGTT, *address),
        }
    }
}

impl RingPosition {
    /// The commands from `distance` bytes before the head up to the tail.
    pub fn start_before_head(&self, distance: u64) -> Start {
        let first = self.before_head(distance);
        let size = (distance + (self.tail + self.size - self.head) % self.size).min(self.size);
        let at = |offset| self.start + offset;
        Start::Ring([at(first)..at(self.size.min(first + size)), at(0)..at((first + size).saturating_sub(self.size))])
    }

    fn before_head(&self, distance: u64) -> u64 {
        (self.head + self.size - distance % self.size) % self.size
    }
}

impl EngineDump<'_> {
    /// The offset in the ring that a register holds, without its count of wraps.
    pub fn ring_offset(self, register: HangRegister) -> Option<u64> {
        let bytes = self.register(register)?.to_le_bytes();
        Some(RingPointerView::parse(&bytes, Gen::Gen7).ok()?.offset().into())
    }

    /// Its ring's address. Old kernels print it only in the buffer's heading.
    pub fn ring_start(self) -> Option<u64> {
        let start = self.register(HangRegister::RingStart).or_else(|| self.buffers(BufferKind::Ring).next()?.address);
        start.map(|start| start & ADDRESS_MASK)
    }

    /// Its ring, if the file holds that and the head.
    pub(in crate::intel) fn ring(self) -> Option<RingPosition> {
        let (start, head) = (self.ring_start()?, self.ring_offset(HangRegister::RingHead)?);
        let (buffer, _) = self.locate(BatchSpace::GGTT, start).filter(|(buffer, _)| buffer.kind == BufferKind::Ring)?;
        let control = self.register(HangRegister::RingControl).map(u64::to_le_bytes);
        let pages = control.and_then(|bytes| Some(RingControlView::parse(&bytes, Gen::Gen7).ok()?.pages()));
        let stated = pages.map_or(0, |pages| u64::from(pages) * PAGE_SIZE as u64);
        let size = stated.max(self.bytes(buffer).bytes.len() as u64);
        let tail = self.ring_offset(HangRegister::RingTail).unwrap_or(head);
        (head < size && tail < size).then_some(RingPosition { start, size, head, tail })
    }

    /// The starts from which its current request can be walked, the best first.
    ///
    /// The ring knows where in its buffer a batch starts, so later starts mostly repeat what the first reaches.
    pub(in crate::intel) fn starts(self) -> Vec<Start> {
        let ring = self.ring().map(|ring| ring.start_before_head(self.request_size(&ring)));
        let held = self.buffers(BufferKind::Batch).filter_map(|buffer| buffer.address);
        let mut batches = Vec::new();
        for address in self.registers(HangRegister::RequestBatch).into_iter().chain(held).take(MAX_BATCHES) {
            let start = Start::Batch(address & ADDRESS_MASK);
            if !batches.contains(&start) && self.locate(BatchSpace::PPGTT, address).is_some() {
                batches.push(start);
            }
        }
        ring.into_iter().chain(batches).collect()
    }

    /// How far before the head the current request starts or, if the file does not say, the last batch was called.
    fn request_size(self, ring: &RingPosition) -> u64 {
        let stated = self.ring_offset(HangRegister::RequestHead).filter(|&offset| offset < ring.size);
        let stated = stated.map(|offset| (ring.head + ring.size - offset) % ring.size);
        let calls_batch = |&distance: &u64| {
            let Some(word) = self.word(BatchSpace::GGTT, ring.start + ring.before_head(distance)) else { return false };
            let bytes = [word, 0, 0].map(u32::to_le_bytes).concat();
            MiBatchBufferStartView::parse(&bytes, Gen::Gen7).is_ok()
        };
        let mut distances = (2 * WORD as u64..LONGEST_REQUEST.min(ring.size)).step_by(WORD);
        stated.filter(|&size| size <= LONGEST_REQUEST).or_else(|| distances.find(calls_batch)).unwrap_or(0)
    }
}

/// A header, and enough zeros for any command that it starts.
pub(in crate::intel) fn padded(header: u32) -> Vec<u8> {
    let mut bytes = vec![0; LONGEST_COMMAND];
    bytes[..WORD].copy_from_slice(&header.to_le_bytes());
    bytes
}
