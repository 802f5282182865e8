//! Finds the command that ends at ACTHD.

use std::collections::VecDeque;

use super::header::LastHeader;
use crate::intel::hang_dump::{BufferKind, EngineDump, HangRegister, NotHeld, Start};
use crate::intel::memory::ADDRESS_MASK;
use crate::intel::walk::{Found, Step, Walk, batch_start, header_of};
use crate::intel::{BatchAddressView, BatchSpace, Gen, MiBatchBufferEndView};
use crate::{Certainty, Framer};

const WORD: u64 = size_of::<u32>() as u64;
/// How many commands the parser is thought to run ahead of IPEHR, at most.
const MOST_AHEAD: usize = 4;

/// What an engine is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Whereabouts {
    /// The kernel's commands in the ring.
    Ring,
    /// A process's batch.
    Batch,
}

/// How far an engine has read.
#[derive(Clone, Copy, Debug)]
pub(super) struct ReadPoint {
    /// `None` if the file has too few registers to tell.
    pub place: Option<Whereabouts>,
    /// `None` in a ring whose start the file does not give.
    pub address: Option<u64>,
}

/// A command that may be the stopped one.
#[derive(Clone, Debug)]
pub(super) struct Stop {
    /// Where the walk that reaches it starts.
    pub start: Start,
    /// Whether that is the start of the request, so that the walk has all its work.
    pub is_from_request: bool,
    /// How many commands that walk has before it.
    pub index: usize,
    pub address: u64,
    pub fit: Fit,
    /// How often the walk comes by it.
    pub visits: usize,
}

/// How a command agrees with the registers, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// ACTHD is in it, but it has another header than IPEHR.
    OtherHeader,
    /// It ends at ACTHD, and the file lacks IPEHR.
    Unchecked,
    /// Its header is IPEHR, and it ends a few commands before ACTHD.
    Earlier,
    /// Its header is IPEHR, and it starts at ACTHD.
    Starts,
    /// Its header is IPEHR, and the engine has read it and no more.
    Exact,
}

impl Fit {
    /// `None` if it is not the command that the engine parsed.
    pub fn certainty(self) -> Option<Certainty> {
        match self {
            Self::OtherHeader => None,
            Self::Unchecked | Self::Earlier | Self::Starts => Some(Certainty::Likely),
            Self::Exact => Some(Certainty::Known),
        }
    }
}

impl ReadPoint {
    /// In the ring, ACTHD is a copy of HEAD: an offset with a count of wraps, which some kernels drop from HEAD.
    pub fn of(engine: EngineDump<'_>) -> Option<Self> {
        let active = engine.register(HangRegister::ActiveHead).filter(|_| !engine.reads_zero())?;
        let head = engine.register(HangRegister::RingHead);
        let batch = engine.register(HangRegister::BatchAddress).map(u64::to_le_bytes);
        let is_in_batch = batch.and_then(|bytes| Some(BatchAddressView::parse(&bytes, Gen::Gen8).ok()?.valid()));
        let offset = engine.ring_offset(HangRegister::ActiveHead).filter(|_| active >> 32 == 0);
        let is_head = offset.is_some() && head.is_none_or(|_| offset == engine.ring_offset(HangRegister::RingHead));
        let place = match (is_in_batch, head) {
            (_, Some(head)) if head == active => Some(Whereabouts::Ring),
            (Some(true), _) => Some(Whereabouts::Batch),
            (Some(false), _) | (None, Some(_)) if is_head => Some(Whereabouts::Ring),
            (None, None) if offset.is_some() => None,
            _ => Some(Whereabouts::Batch),
        };
        if place != Some(Whereabouts::Ring) {
            return Some(Self { place, address: Some(active & ADDRESS_MASK) });
        }
        // At offset 0 the ring has just wrapped, and the last command is at its end.
        let offset = offset.filter(|&offset| offset > 0).or_else(|| Some(engine.ring()?.size)).unwrap_or(0);
        Some(Self { place, address: engine.ring_start().map(|start| start + offset) })
    }

    pub fn space(self) -> BatchSpace {
        if self.place == Some(Whereabouts::Ring) { BatchSpace::GGTT } else { BatchSpace::PPGTT }
    }
}

/// The best fit that any walk comes upon.
pub(super) fn find(
    engine: EngineDump<'_>,
    framer: &Framer,
    point: ReadPoint,
    header: Option<&LastHeader>,
) -> Option<Stop> {
    let search = Search {
        engine,
        framer,
        is_ring: point.place == Some(Whereabouts::Ring),
        read_to: point.address?,
        header: header.and_then(|header| header.word).map(|word| word.0 as u32),
    };
    let size = header.and_then(|header| header.size).unwrap_or(WORD);
    let (mut best, mut walk) = (None::<Stop>, Walk::default());
    let starts = engine.starts().into_iter().map(|start| (start, true));
    for (start, is_from_request) in starts.chain(search.nearer_starts(size).into_iter().map(|start| (start, false))) {
        // The request's starts share one limit on commands.
        if !is_from_request {
            walk = Walk::default();
        }
        let Some(stop) = search.best_from(start, &mut walk, is_from_request) else { continue };
        if stop.fit == Fit::Exact {
            return Some(stop);
        }
        if best.as_ref().is_none_or(|best| stop.fit > best.fit) {
            best = Some(stop);
        }
    }
    best
}

struct Search<'a> {
    engine: EngineDump<'a>,
    framer: &'a Framer,
    is_ring: bool,
    read_to: u64,
    header: Option<u32>,
}

/// A command that a search has passed.
struct Passed {
    address: u64,
    header: u32,
}

impl Search<'_> {
    /// For a stop that the request's start does not lead to, as when a jump is predicated or a buffer is not held:
    /// the start of the stop's own batch, and then the place where a command of `size` bytes would start.
    fn nearer_starts(&self, size: u64) -> Vec<Start> {
        if self.is_ring {
            return Vec::from_iter(self.engine.ring().map(|ring| ring.start_before_head(size)));
        }
        let command = self.read_to.saturating_sub(size);
        let has_header = self.header.is_some() && self.engine.word(BatchSpace::PPGTT, command) == self.header;
        let own = self.start_of_batch(command).into_iter().chain(has_header.then_some(command));
        own.map(Start::Batch).collect()
    }

    /// The address after the last batch's end below `address`, or else the start of its buffer.
    fn start_of_batch(&self, address: u64) -> Option<u64> {
        let (buffer, offset) = self.engine.locate(BatchSpace::PPGTT, address)?;
        let bytes = &self.engine.bytes(buffer).bytes[..offset];
        let is_end = |word: &[u8]| word[..3] == [0; 3] && MiBatchBufferEndView::parse(word, Gen::Gen7).is_ok();
        let ended = bytes.chunks_exact(WORD as usize).rposition(is_end).map_or(0, |index| (index as u64 + 1) * WORD);
        (buffer.kind != BufferKind::Ring).then_some(address - offset as u64 + ended)
    }

    fn best_from(&self, start: Start, walk: &mut Walk, is_from_request: bool) -> Option<Stop> {
        start.enter(walk);
        let (mut recent, mut index) = (VecDeque::<Passed>::new(), 0);
        // A command can fit by itself and again by the next one, which is one visit.
        let (mut best, mut last_fitting) = (None::<Stop>, 0);
        while let Some(step) = walk.step(&self.engine, self.framer) {
            let Step::Command(found) = step else { continue };
            let bytes = walk.bytes(&found);
            let header = header_of(bytes);
            if let Some((fit, back)) = self.fit(&found, bytes, header, &recent) {
                let address = if back == 0 { found.address } else { recent[back - 1].address };
                let index = index - back;
                match &mut best {
                    Some(best) if best.fit > fit || (best.fit == fit && last_fitting == index) => {}
                    Some(best) if best.fit == fit => best.visits += 1,
                    _ => best = Some(Stop { start: start.clone(), is_from_request, index, address, fit, visits: 1 }),
                }
                last_fitting = index;
            }
            recent.truncate(MOST_AHEAD - 1);
            recent.push_front(Passed { address: found.address, header });
            index += 1;
        }
        best
    }

    /// How a command, or the one that many before it, fits. `recent` has the commands before it, the last first.
    fn fit(
        &self,
        found: &Found<NotHeld>,
        bytes: &[u8],
        header: u32,
        recent: &VecDeque<Passed>,
    ) -> Option<(Fit, usize)> {
        let is_header = self.header == Some(header);
        // After a jump, the engine has read up to its target.
        let target =
            || Some(batch_start(bytes, self.framer.generation()).ok()?.batch_buffer_start_address() & ADDRESS_MASK);
        if is_header && !self.is_ring && target() == Some(self.read_to) {
            return Some((Fit::Exact, 0));
        }
        let end = found.address + found.size as u64;
        if self.is_ring != (found.depth == 0) || !(found.address..=end).contains(&self.read_to) {
            return None;
        }
        let earlier = recent.iter().position(|earlier| Some(earlier.header) == self.header).map(|index| index + 1);
        match (self.read_to == found.address, earlier) {
            (true, Some(1)) => Some((Fit::Exact, 1)),
            (true, _) => is_header.then_some((Fit::Starts, 0)),
            (false, _) if is_header => Some((Fit::Exact, 0)),
            (false, Some(back)) => Some((Fit::Earlier, back)),
            (false, None) if self.header.is_none() && self.read_to == end => Some((Fit::Unchecked, 0)),
            (false, None) => Some((Fit::OtherHeader, 0)),
        }
    }
}
