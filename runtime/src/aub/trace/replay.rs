//! Applies a trace's records in order, as a simulator would.

use std::fs::File;
use std::io::{self, Read};

use super::context::Contexts;
use super::execlist::{Execlist, Ports};
use super::memory::pieces;
use crate::aub::{
    AddressSpace, BlockOperation, BlockSpace, BlockView, Fault, Hint, LegacyRing, Memory, Packet, TraceOrigin,
};
use crate::aub::{Ring, Space, Store, Submission, Tiling};
use crate::intel::Engine;
use crate::{BString, Frame, Framer, Generation, ReadError, Reader, aub};

/// Reads a trace up to each event in turn, and keeps memory as it is at that point.
#[derive(Debug)]
pub struct Replay<'r> {
    reader: Reader<'r>,
    /// That of the last record.
    offset: u64,
    machine: ReplayState,
}

/// A record that a reader of the trace's commands needs to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The writer's text.
    Comment(BString),
    /// An engine was started.
    Submission(Submission),
    /// A record could not be applied, or only in part.
    Ignored {
        /// The record's offset.
        offset: u64,
        /// What stood in the way.
        reason: IgnoredRecord,
    },
}

/// Why a record had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IgnoredRecord {
    /// It writes to an address that leads nowhere.
    #[error("a write is lost: {0}")]
    Unmapped(Fault),
    /// It writes to a space whose meaning is not public.
    #[error("a write is not applied: the meaning of address space {0:?} is not public")]
    Space(AddressSpace),
    /// It writes in a way that is not public.
    #[error("a write is not applied: the effect of its repeat or tiling bits is not public")]
    Pattern,
    /// It puts commands on a legacy ring that belongs to no known engine.
    #[error("commands are not run: ring {0:?} belongs to no known engine")]
    Ring(LegacyRing),
}

#[derive(Debug, Default)]
struct ReplayState {
    origin: TraceOrigin,
    memory: Memory,
    ports: Ports,
    contexts: Contexts,
    submissions: u64,
}

impl<'r> Replay<'r> {
    /// Starts with empty memory. `trace` is read in chunks, and needs no buffer.
    pub fn new(trace: impl Read + 'r) -> Self {
        let stream = aub::FORMAT.stream.expect("a trace is a stream");
        Self::with_reader(Reader::new(Framer::new(stream, Generation::default(), None), trace))
    }

    /// As [`Self::new`], with the records that `reader` frames.
    pub fn with_reader(reader: Reader<'r>) -> Self {
        Self { reader, offset: 0, machine: ReplayState::default() }
    }

    /// Applies records up to the next event, or the end of the trace.
    pub fn next_event(&mut self) -> Result<Option<Event>, ReadError> {
        self.next_event_showing(|_| {})
    }

    /// The same, and shows `see` the bytes of each record on the way.
    #[inline]
    pub(super) fn next_event_showing(&mut self, mut see: impl FnMut(&[u8])) -> Result<Option<Event>, ReadError> {
        self.check_memory()?;
        while let Some(frame) = self.reader.next_frame()? {
            let offset = frame.offset;
            self.offset = offset;
            see(frame.view.bytes());
            let applied = self.machine.apply(frame);
            if let Some(event) = applied.unwrap_or_else(|reason| Some(Event::Ignored { offset, reason })) {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    /// Lets memory move to the file that `create` makes, where the trace writes hundreds of megabytes.
    pub fn overflow_into(&mut self, create: fn() -> io::Result<File>) {
        self.machine.memory.overflow_into(create);
    }

    /// Fails if memory has lacked bytes only because that file could not be read.
    pub fn check_memory(&mut self) -> Result<(), ReadError> {
        self.machine.memory.take_failure().map_or(Ok(()), |cause| Err(ReadError::Io { offset: self.offset, cause }))
    }

    /// The bytes of the next record, which is not applied.
    pub(super) fn skip_record(&mut self) -> Result<Option<&[u8]>, ReadError> {
        Ok(self.reader.next_frame()?.map(|frame| frame.view.bytes()))
    }

    pub(super) fn contexts(&self) -> &Contexts {
        &self.machine.contexts
    }

    /// What the trace has said about itself so far.
    pub fn origin(&self) -> &TraceOrigin {
        &self.machine.origin
    }

    /// What the trace has written so far. What the GPU would write is not in it.
    pub fn memory(&self) -> &Memory {
        &self.machine.memory
    }

    /// The global address space: the flat GTT in a legacy trace, else the first tile's GGTT.
    pub fn ggtt(&self) -> Space {
        if self.memory().page_count(Store::FlatGtt) > 0 {
            Space::Direct(Store::FlatGtt)
        } else {
            Space::Ggtt { tile: 0 }
        }
    }
}

impl ReplayState {
    fn apply(&mut self, frame: Frame<'_>) -> Result<Option<Event>, IgnoredRecord> {
        let Ok(packet) = Packet::parse(frame.view.bytes()) else { return Ok(None) };
        match packet {
            Packet::VersionExt(version) => self.origin = TraceOrigin::of_version(version),
            Packet::Header(header) => self.origin = TraceOrigin::of_header(header),
            Packet::Comment(comment) => return Ok(Some(Event::Comment(comment.text().into()))),
            Packet::Block(block) => return self.apply_block(block, frame.offset),
            Packet::MemWrite(write) => {
                let space = write_space(write.address_space(), write.repeat(), write.tiling())?;
                self.write(space, [(write.address(), write.data())], write.hint())?;
            }
            Packet::MemWriteDiscont(write) => {
                let space = write_space(write.address_space(), write.repeat(), write.tiling())?;
                self.write(space, write.slots().map(|slot| (slot.address(), slot.data())), write.hint())?;
            }
            Packet::RegWrite(write) => {
                let list = self.ports.write(write, self.origin.generation());
                return Ok(list.map(|list| Event::Submission(self.submit(list, frame.offset))));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Writes all that is mapped, and reports the first page that is not.
    fn write<'a>(
        &mut self,
        space: Space,
        writes: impl IntoIterator<Item = (u64, &'a [u8])>,
        hint: Hint,
    ) -> Result<(), IgnoredRecord> {
        let mut outcome = Ok(());
        let pieces = writes.into_iter().flat_map(|(address, bytes)| pieces(space.significant(address), bytes));
        for (address, piece) in pieces {
            match self.memory.translate(space, address) {
                Ok(at) => {
                    self.memory.write(at, piece);
                    self.contexts.written(at, piece.len(), hint);
                }
                Err(fault) => outcome = outcome.and(Err(IgnoredRecord::Unmapped(fault))),
            }
        }
        outcome
    }

    fn submit(&mut self, list: Execlist, offset: u64) -> Submission {
        let Execlist { engine, base, tile, contexts } = list;
        self.contexts.last_heads.clear();
        let five_levels = self.origin.prefers_five_levels();
        let run = |context| self.contexts.run(&self.memory, Space::Ggtt { tile }, context, five_levels);
        let rings: Vec<_> = contexts.iter().map(run).collect();
        Submission { index: self.next_index(), offset, engine, base: Some(base), tile, rings }
    }

    fn apply_block(&mut self, block: BlockView<'_>, offset: u64) -> Result<Option<Event>, IgnoredRecord> {
        if let Some(text) = block_comment(block) {
            return Ok(Some(Event::Comment(text.into())));
        }
        let Some(store) = block_store(block) else { return Ok(None) };
        let (space, data) = (Space::Direct(store), block.data());
        let start = space.significant(u64::from(block.address_high().unwrap_or(0)) << 32 | u64::from(block.address()));
        self.write(space, [(start, data)], Hint::NONE)?;

        let Some(ring) = block.ring() else { return Ok(None) };
        let engine = legacy_engine(ring).ok_or(IgnoredRecord::Ring(ring))?;
        let size = data.len() as u32;
        let rings = vec![Ok(Ring { ggtt: space, ppgtt: space, start, size, head: 0, tail: size })];
        Ok(Some(Event::Submission(Submission { index: self.next_index(), offset, engine, base: None, tile: 0, rings })))
    }

    fn next_index(&mut self) -> u64 {
        self.submissions += 1;
        self.submissions - 1
    }
}

fn write_space(space: AddressSpace, repeat: bool, tiling: Tiling) -> Result<Space, IgnoredRecord> {
    use AddressSpace as A;
    match space {
        _ if repeat || tiling != Tiling::NONE => Err(IgnoredRecord::Pattern),
        A::GGTT => Ok(Space::Ggtt { tile: 0 }),
        A::LOCAL => Ok(Space::Direct(Store::Local)),
        A::GGTT_ENTRY => Ok(Space::Direct(Store::GgttEntries)),
        A::NONLOCAL | A::PPGTT_ENTRY | A::PPGTT_PD_ENTRY | A::PDP_ENTRY | A::PML4_ENTRY => {
            Ok(Space::Direct(Store::System))
        }
        other => Err(IgnoredRecord::Space(other)),
    }
}

/// The memory that a block writes, if it writes any.
fn block_store(block: BlockView<'_>) -> Option<Store> {
    match (block.operation(), block.address_space()) {
        (BlockOperation::COMMAND_WRITE, _) | (BlockOperation::DATA_WRITE, BlockSpace::GTT) => Some(Store::FlatGtt),
        (BlockOperation::DATA_WRITE, BlockSpace::LOCAL) => Some(Store::Local),
        (BlockOperation::DATA_WRITE, BlockSpace::NONLOCAL) => Some(Store::System),
        (BlockOperation::DATA_WRITE, BlockSpace::GTT_ENTRY) => Some(Store::GgttEntries),
        _ => None,
    }
}

pub(super) fn block_comment(block: BlockView<'_>) -> Option<&[u8]> {
    block.data().split(|&byte| byte == 0).next().filter(|_| block.operation() == BlockOperation::COMMENT)
}

pub(super) const LEGACY_RINGS: [(LegacyRing, Engine); 3] =
    [(LegacyRing::RENDER, Engine::Render), (LegacyRing::VIDEO, Engine::Video), (LegacyRing::COPY, Engine::Copy)];

pub(super) fn legacy_engine(ring: LegacyRing) -> Option<Engine> {
    LEGACY_RINGS.iter().find(|(known, _)| *known == ring).map(|&(_, engine)| engine)
}
