//! Follows an engine from its ring through its batches.

use std::collections::HashSet;
use std::ops::Range;

use super::memory::{ADDRESS_MASK, GpuMemory};
use super::{BatchSpace, Gen, MiBatchBufferStartView, layout};
use crate::{Cause, Error, Framer, Generation, Record};

/// How many batches may be open at once. The hardware has room for three.
pub const MAX_DEPTH: usize = 16;
/// How many commands of one submission are walked.
pub const MAX_COMMANDS: u32 = 1 << 24;
const WORD: usize = size_of::<u32>();

/// A turn in a walk that the commands alone do not explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Note<Fault> {
    #[error("the context image cannot be read: {0}")]
    Context(Fault),
    #[error("the ring ends here: {0}")]
    Ring(Fault),
    #[error("the batch ends here: {0}")]
    Batch(Fault),
    #[error("the ring ends here: the command at {0:#x} runs past its tail")]
    PastTail(u64),
    #[error("no command can start at {0:#x}")]
    Unaligned(u64),
    #[error("the command at {0:#x} cannot be followed: {1}")]
    Malformed(u64, Error),
    #[error("the jump to {0:#x} is not followed: the file does not say whether its predicate holds")]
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

impl<Fault> Note<Fault> {
    /// Whether commands that are in the file were left out.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooDeep | Self::TooLong)
    }
}

/// What a walk comes upon.
#[derive(Clone, Copy, Debug)]
pub enum Step<Fault> {
    /// A command.
    Command(Found<Fault>),
    /// Why a ring or a batch ends with no command that says so.
    Note(Note<Fault>),
}

/// A command, whose bytes [`Walk::bytes`] gives until the next step.
#[derive(Clone, Copy, Debug)]
pub struct Found<Fault> {
    /// The space that it lies in.
    pub space: BatchSpace,
    /// Its address, cut to 48 bits.
    pub address: u64,
    /// Its size in bytes.
    pub size: usize,
    /// 0 in the ring, 1 in a batch, and one more for each call from there.
    pub depth: usize,
    /// Its entry in the table.
    pub record: &'static Record,
    /// Why the walk does not go where it points.
    pub note: Option<Note<Fault>>,
}

/// How far an engine has come. It borrows nothing, so that its owner can hold the memory too.
#[derive(Debug, Default)]
pub struct Walk {
    /// Where the ring's commands end.
    ring_end: u64,
    /// The commands after the ring has wrapped.
    wrapped: Range<u64>,
    /// The ring's level, then that of each open batch.
    open: Vec<Level>,
    ahead: Ahead,
    commands: u32,
}

#[derive(Debug)]
struct Level {
    space: BatchSpace,
    address: u64,
    /// Where this batch and those chained to it began. Memory stands still during a walk, so a chain
    /// that comes back to one of them would never end.
    starts: HashSet<(BatchSpace, u64)>,
}

/// A copy of the bytes at the innermost level, in which a command that crosses a page is in one piece.
#[derive(Debug, Default)]
struct Ahead {
    bytes: Vec<u8>,
    used: usize,
}

impl Walk {
    /// Goes on in a ring, with the addresses before it wraps and those after.
    pub fn enter_ring(&mut self, [first, wrapped]: [Range<u64>; 2]) {
        (self.ring_end, self.wrapped) = (first.end, wrapped);
        self.open = vec![Level::new(BatchSpace::GGTT, first.start)];
        self.ahead.forget();
    }

    /// Goes on in a batch whose ring is not known.
    pub fn enter_batch(&mut self, space: BatchSpace, address: u64) {
        self.enter_ring([0..0, 0..0]);
        self.open.push(Level { starts: HashSet::from([(space, address)]), ..Level::new(space, address) });
    }

    /// Whether it has passed [`MAX_COMMANDS`], and so takes no more steps.
    pub fn is_spent(&self) -> bool {
        self.commands > MAX_COMMANDS
    }

    /// The bytes of the last step's command. Words that a listing leaves out are zero.
    pub fn bytes<Fault>(&self, found: &Found<Fault>) -> &[u8] {
        &self.ahead.bytes[self.ahead.used - found.size..self.ahead.used]
    }

    /// The next step, until the ring or batch that was entered last has ended.
    #[inline]
    pub fn step<M: GpuMemory>(&mut self, memory: &M, framer: &Framer) -> Option<Step<M::Fault>> {
        while self.ring_room() == Some(0) || self.open.is_empty() {
            if self.wrapped.is_empty() {
                return None;
            }
            self.enter_ring([self.wrapped.clone(), 0..0]);
        }
        if self.commands >= MAX_COMMANDS {
            let was = std::mem::replace(&mut self.commands, MAX_COMMANDS + 1);
            return (was == MAX_COMMANDS).then_some(Step::Note(Note::TooLong));
        }
        self.commands += 1;
        let mut found = match self.fetch(memory, framer) {
            Ok(found) => found,
            Err(note) => return Some(Step::Note(self.end(note))),
        };
        // By name, because a table that was loaded at run time has descriptors of its own.
        if found.record.name == layout::MI_BATCH_BUFFER_START.name {
            found.note = self.jump(&found, memory, framer.generation()).err();
        } else if found.record.name == layout::MI_BATCH_BUFFER_END.name && found.depth > 0 {
            self.leave();
        }
        Some(Step::Command(found))
    }

    /// How many bytes of the ring are left, unless a batch is running.
    #[inline]
    fn ring_room(&self) -> Option<u64> {
        let [ring] = &self.open[..] else { return None };
        Some(self.ring_end.saturating_sub(ring.address))
    }

    #[inline]
    fn fetch<M: GpuMemory>(&mut self, memory: &M, framer: &Framer) -> Result<Found<M::Fault>, Note<M::Fault>> {
        let (room, depth) = (self.ring_room(), self.open.len() - 1);
        let level = &mut self.open[depth];
        let address = level.address & ADDRESS_MASK;
        let (record, size) = loop {
            match framer.frame(self.ahead.unused()) {
                Ok(view) => break (view.record(), view.bytes().len()),
                Err(_) if !address.is_multiple_of(WORD as u64) => return Err(Note::Unaligned(address)),
                Err(Error { cause: Cause::Cut { .. }, .. }) => {
                    self.ahead.extend(memory, level).map_err(if depth == 0 { Note::Ring } else { Note::Batch })?;
                }
                Err(error) => return Err(Note::Malformed(address, error)),
            }
        };
        if room.is_some_and(|room| room < size as u64) {
            return Err(Note::PastTail(address));
        }
        self.ahead.used += size;
        level.address = level.address.wrapping_add(size as u64);
        Ok(Found { space: level.space, address, size, depth, record, note: None })
    }

    /// Follows an MI_BATCH_BUFFER_START.
    fn jump<M: GpuMemory>(
        &mut self,
        found: &Found<M::Fault>,
        memory: &M,
        generation: Generation,
    ) -> Result<(), Note<M::Fault>> {
        let start = match batch_start(self.bytes(found), generation) {
            Ok(start) => start,
            Err(error) => return Err(self.end(Note::Malformed(found.address, error))),
        };
        let space = start.address_space_indicator();
        let address = memory.significant(space, start.batch_buffer_start_address());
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
            self.open.push(Level::new(space, address));
        }
        self.ahead.forget();
        if self.open.len() > MAX_DEPTH + 1 {
            self.open.truncate(1);
            return Err(Note::TooDeep);
        }
        let level = self.open.last_mut().expect("a batch is open");
        (level.space, level.address) = (space, address);
        if !level.starts.insert((space, address)) {
            return Err(self.end(Note::Loop(address & ADDRESS_MASK)));
        }
        memory.span(space, address).map(drop).map_err(|fault| self.end(Note::Batch(fault)))
    }

    /// Ends the innermost batch, or the ring, for a reason.
    fn end<Fault>(&mut self, note: Note<Fault>) -> Note<Fault> {
        self.leave();
        note
    }

    fn leave(&mut self) {
        self.open.pop();
        self.ahead.forget();
    }
}

/// A command's first word.
#[inline]
pub fn header_of(command: &[u8]) -> u32 {
    command.first_chunk().map_or(0, |word| u32::from_le_bytes(*word))
}

/// Reads an MI_BATCH_BUFFER_START. In a generation that is not built in, its size tells which layout it has.
pub(super) fn batch_start(bytes: &[u8], generation: Generation) -> Result<MiBatchBufferStartView<'_>, Error> {
    let by_size = if bytes.len() > 2 * WORD { Gen::Gen9 } else { Gen::Gen7 };
    MiBatchBufferStartView::parse(bytes, Gen::from_index(generation).unwrap_or(by_size))
}

impl Level {
    fn new(space: BatchSpace, address: u64) -> Self {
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

    fn extend<M: GpuMemory>(&mut self, memory: &M, level: &Level) -> Result<(), M::Fault> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let (has_header, next) = (self.bytes.len() >= WORD, level.address.wrapping_add(self.bytes.len() as u64));
        let bytes = match memory.span(level.space, next) {
            Err(_) if has_header && memory.is_left_out(level.space, next) => &[0; WORD],
            span => span?,
        };
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}
