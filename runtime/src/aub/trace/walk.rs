//! Follows a submission from its rings through their batches.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::memory::ADDRESS_MASK;
use crate::aub::{Fault, Memory, Ring, Space, Submission};
use crate::intel::{BatchSpace, Gen, MiBatchBufferStartView, layout};
use crate::{Cause, Error, Framer, Record};

/// How many batches may be open at once. The hardware has room for three.
pub const MAX_DEPTH: usize = 16;
/// How many commands of one submission are walked.
pub const MAX_COMMANDS: u32 = 1 << 24;

/// A turn in a walk that the commands alone do not explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Note {
    #[error("the context image cannot be read: {0}")]
    Context(Fault),
    #[error("the ring ends here: {0}")]
    Ring(Fault),
    #[error("the batch ends here: {0}")]
    Batch(Fault),
    #[error("the ring ends here: the command at {0:#x} runs past its tail")]
    PastTail(u64),
    #[error("the command at {0:#x} cannot be followed: {1}")]
    Malformed(u64, Error),
    #[error("the jump to {0:#x} is not followed: the trace does not say whether its predicate holds")]
    Predicated(u64),
    #[error("the jump is not followed: its target is in a register, which the GPU fills as it runs")]
    Indirect,
    #[error("the batch ends here: it loops back to {0:#x}")]
    Loop(u64),
    #[error("the walk returns to the ring: batches nest deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("the walk ends here: the submission has more commands than the limit of {MAX_COMMANDS}")]
    TooLong,
}

impl Note {
    /// Whether commands that are in the trace were left out.
    pub(super) fn is_limit(&self) -> bool {
        matches!(self, Self::TooDeep | Self::TooLong)
    }
}

/// What a walk comes upon.
pub(super) enum Step {
    Command(Found),
    Note(Note),
}

/// A command, whose bytes [`Walk::bytes`] gives until the next step.
pub(super) struct Found {
    pub(super) address: u64,
    pub(super) depth: usize,
    pub(super) record: &'static Record,
    pub(super) note: Option<Note>,
    size: usize,
}

/// How far the engine has come. It borrows nothing, so that its owner can hold the memory too.
#[derive(Debug, Default)]
pub(super) struct Walk {
    waiting: VecDeque<Result<(Ring, Range<u64>), Fault>>,
    /// The ring being run, and where its commands end.
    ring: Option<(Ring, u64)>,
    /// The ring's place, then that of each open batch.
    open: Vec<Place>,
    ahead: Ahead,
    commands: u32,
}

#[derive(Debug)]
struct Place {
    space: Space,
    address: u64,
    /// Where this batch and those chained to it began. Memory stands still during a walk, so a chain
    /// that comes back to one of them would never end.
    starts: HashSet<(Space, u64)>,
}

/// A copy of the bytes at the innermost place, in which a command that crosses a page is in one piece.
#[derive(Debug, Default)]
struct Ahead {
    bytes: Vec<u8>,
    used: usize,
}

impl Walk {
    pub(super) fn start(&mut self, submission: &Submission) {
        self.stop();
        for ring in &submission.rings {
            match *ring {
                Ok(ring) => self.waiting.extend(ring.ranges().map(|range| Ok((ring, range)))),
                Err(fault) => self.waiting.push_back(Err(fault)),
            }
        }
    }

    pub(super) fn stop(&mut self) {
        self.waiting.clear();
        self.open.clear();
        self.commands = 0;
    }

    pub(super) fn bytes(&self, found: &Found) -> &[u8] {
        &self.ahead.bytes[self.ahead.used - found.size..self.ahead.used]
    }

    #[inline]
    pub(super) fn step(&mut self, memory: &Memory, generation: Gen, framer: &Framer) -> Option<Step> {
        while self.ring_room() == Some(0) || self.open.is_empty() {
            match self.waiting.pop_front()? {
                Ok((ring, range)) => {
                    self.ring = Some((ring, range.end));
                    self.open = vec![Place::new(ring.ggtt, range.start)];
                    self.ahead.forget();
                }
                Err(fault) => return Some(Step::Note(Note::Context(fault))),
            }
        }
        if self.commands == MAX_COMMANDS {
            self.stop();
            return Some(Step::Note(Note::TooLong));
        }
        self.commands += 1;
        let mut found = match self.fetch(memory, framer) {
            Ok(found) => found,
            Err(note) => return Some(Step::Note(self.end(note))),
        };
        // By name, because a table that was loaded at run time has descriptors of its own.
        if found.record.name == layout::MI_BATCH_BUFFER_START.name {
            found.note = self.jump(&found, memory, generation).err();
        } else if found.record.name == layout::MI_BATCH_BUFFER_END.name && found.depth > 0 {
            self.leave();
        }
        Some(Step::Command(found))
    }

    /// How many bytes of the ring are left, unless a batch is running.
    #[inline]
    fn ring_room(&self) -> Option<u64> {
        let ([place], Some((_, end))) = (&self.open[..], &self.ring) else { return None };
        Some(end.saturating_sub(place.address))
    }

    #[inline]
    fn fetch(&mut self, memory: &Memory, framer: &Framer) -> Result<Found, Note> {
        let (room, depth) = (self.ring_room(), self.open.len() - 1);
        let place = &mut self.open[depth];
        let address = place.address & ADDRESS_MASK;
        let (record, size) = loop {
            match framer.frame(self.ahead.unused()) {
                Ok(view) => break (view.record(), view.bytes().len()),
                Err(Error { cause: Cause::Cut { .. }, .. }) => {
                    self.ahead.extend(memory, place).map_err(if depth == 0 { Note::Ring } else { Note::Batch })?;
                }
                Err(error) => return Err(Note::Malformed(address, error)),
            }
        };
        if room.is_some_and(|room| room < size as u64) {
            return Err(Note::PastTail(address));
        }
        self.ahead.used += size;
        place.address = place.address.wrapping_add(size as u64);
        Ok(Found { address, depth, record, note: None, size })
    }

    /// Follows an MI_BATCH_BUFFER_START.
    fn jump(&mut self, found: &Found, memory: &Memory, generation: Gen) -> Result<(), Note> {
        let Some((ring, _)) = self.ring else { return Ok(()) };
        let start = match MiBatchBufferStartView::parse(self.bytes(found), generation) {
            Ok(start) => start,
            Err(error) => return Err(self.end(Note::Malformed(found.address, error))),
        };
        let space = if start.address_space_indicator() == BatchSpace::PPGTT { ring.ppgtt } else { ring.ggtt };
        let address = space.significant(start.batch_buffer_start_address());
        let is_predicated = start.predication_enable() == Some(true);
        let is_call = found.depth == 0 || start.second_level_batch_buffer() == Some(true);
        if start.indirect_address_enable() == Some(true) {
            let may_go_on = is_call || is_predicated;
            return Err(if may_go_on { Note::Indirect } else { self.end(Note::Indirect) });
        }
        if is_predicated {
            return Err(Note::Predicated(address & ADDRESS_MASK));
        }
        if is_call {
            self.open.push(Place::new(space, address));
        }
        self.ahead.forget();
        if self.open.len() > MAX_DEPTH + 1 {
            self.open.truncate(1);
            return Err(Note::TooDeep);
        }
        let place = self.open.last_mut().expect("a batch is open");
        (place.space, place.address) = (space, address);
        if !place.starts.insert((space, address)) {
            return Err(self.end(Note::Loop(address & ADDRESS_MASK)));
        }
        memory.span(space, address).map(drop).map_err(|fault| self.end(Note::Batch(fault)))
    }

    /// Ends the innermost batch, or the ring, for a reason.
    fn end(&mut self, note: Note) -> Note {
        self.leave();
        note
    }

    fn leave(&mut self) {
        self.open.pop();
        self.ahead.forget();
    }
}

impl Place {
    fn new(space: Space, address: u64) -> Self {
        Self { space, address, starts: HashSet::new() }
    }
}

impl Ahead {
    #[inline]
    fn unused(&self) -> &[u8] {
        &self.bytes[self.used..]
    }

    /// Drops what follows the last command.
    fn forget(&mut self) {
        self.bytes.truncate(self.used);
    }

    fn extend(&mut self, memory: &Memory, place: &Place) -> Result<(), Fault> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let next = place.address.wrapping_add(self.bytes.len() as u64);
        self.bytes.extend_from_slice(memory.span(place.space, next)?);
        Ok(())
    }
}
