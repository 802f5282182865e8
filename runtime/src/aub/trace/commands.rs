//! The commands of every submission in a trace.

use std::collections::{HashMap, VecDeque};

use crate::aub::{ContextMemory, Event, Fault, Replay, Ring, Submission};
use crate::intel::walk::{self, Found, Step, Walk};
use crate::intel::{self, Engine, Gen};
use crate::{Frame, Framer, ReadError, Record, Stream, View};

/// A turn in the walk of a submission that the commands alone do not explain.
pub type WalkNote = walk::Note<Fault>;

/// Reads a trace, and walks each submission against memory as it is then.
///
/// ```
/// # let file = std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/aub/neo-skl-saxpy.aub.zst"))?;
/// # let file = zstd::Decoder::new(file)?;
/// use gpuspec::aub::{Commands, Replay};
///
/// let mut commands = Commands::new(Replay::new(file));
/// let mut launches = 0;
/// while let Some(command) = commands.next_command()? {
///     launches += u32::from(command.record.name == "GPGPU_WALKER");
/// }
/// assert_eq!(launches, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Commands<'r> {
    replay: Replay<'r>,
    table: Stream,
    generation: Option<Gen>,
    framers: Vec<Framer>,
    framer_indices: HashMap<(Gen, Engine), usize>,
    current: Option<Current>,
    /// The ring that is being walked, and those of the submission that follow it.
    ring: Option<Ring>,
    waiting: VecDeque<Result<Ring, Fault>>,
    walk: Walk,
    first_limit: Option<CommandsError>,
    /// Whether the trace counts as ending with the current submission.
    is_last: bool,
}

/// What a trace has next.
#[derive(Clone, Debug)]
pub enum TraceEntry<'a> {
    /// A comment, the start of a submission, or a record that had no effect.
    Event(Event),
    /// A command of the last submission.
    Command(Command<'a>),
    /// Why a ring or a batch of the last submission ends with no command that says so.
    Note(WalkNote),
}

/// A command that an engine reads.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a> {
    /// The number of its submission.
    pub submission: u64,
    /// The kind of engine.
    pub engine: Engine,
    /// The generation that it is read as.
    pub generation: Gen,
    /// Its address, cut to 48 bits.
    pub address: u64,
    /// 0 in the ring, 1 in a batch, and one more for each call from there.
    pub depth: usize,
    /// Its entry in the table.
    pub record: &'static Record,
    /// Its bytes, which a generated view of that name can parse.
    pub bytes: &'a [u8],
    /// Why the walk does not go where this command points.
    pub note: Option<WalkNote>,
    /// Memory as it sees it. A bare batch has none.
    pub memory: Option<ContextMemory<'a>>,
}

/// Why there are no more commands.
#[derive(Debug, thiserror::Error)]
pub enum CommandsError {
    /// The trace is damaged or cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The trace names this GPU, which has no table, and no generation was given.
    #[error("the trace's GPU ({0}) is of no known generation")]
    UnknownGpu(String),
    /// The trace has ended, and this was the first walk that a limit cut short.
    #[error("submission {submission} at offset {offset} was not walked in full: {note}")]
    Limit {
        /// The submission's number.
        submission: u64,
        /// The offset of the record that started it.
        offset: u64,
        /// The limit.
        note: WalkNote,
    },
}

#[derive(Clone, Copy, Debug)]
struct Current {
    submission: u64,
    offset: u64,
    engine: Engine,
    generation: Gen,
    framer: usize,
}

/// An entry that has not borrowed its bytes yet.
enum Upcoming {
    Event(Event),
    Step(Current, Step<Fault>),
}

impl<'r> Commands<'r> {
    /// Decodes with the built-in table, for the generation of the GPU that the trace names.
    pub fn new(replay: Replay<'r>) -> Self {
        Self::with_table(replay, intel::FORMAT.stream.expect("Intel's commands are a stream"), None)
    }

    /// Decodes with `table`, whose first generations and engines are the built-in ones. A `generation` overrides the trace's.
    pub fn with_table(replay: Replay<'r>, table: Stream, generation: Option<Gen>) -> Self {
        let (framers, framer_indices, waiting, walk) = Default::default();
        Self {
            replay,
            table,
            generation,
            framers,
            framer_indices,
            current: None,
            ring: None,
            waiting,
            walk,
            first_limit: None,
            is_last: false,
        }
    }

    /// The trace as far as it has been read, with the memory that the last submission ran against.
    pub fn replay(&self) -> &Replay<'r> {
        &self.replay
    }

    #[inline]
    fn memory(&self) -> Option<ContextMemory<'_>> {
        Some(ContextMemory { memory: self.replay.memory(), ring: self.ring.as_ref()? })
    }

    /// The generation that commands are read as, from here on.
    pub fn generation(&self) -> Option<Gen> {
        self.generation.or(self.replay.origin().generation())
    }

    /// The next entry, or `None` at the end of a whole trace.
    #[inline]
    pub fn next_entry(&mut self) -> Result<Option<TraceEntry<'_>>, CommandsError> {
        Ok(self.advance()?.map(|next| match next {
            Upcoming::Event(event) => TraceEntry::Event(event),
            Upcoming::Step(_, Step::Note(note)) => TraceEntry::Note(note),
            Upcoming::Step(current, Step::Command(found)) => TraceEntry::Command(self.command(current, &found)),
        }))
    }

    /// The next command, passing over all other entries.
    pub fn next_command(&mut self) -> Result<Option<Command<'_>>, CommandsError> {
        while let Some(next) = self.advance()? {
            if let Upcoming::Step(current, Step::Command(found)) = next {
                return Ok(Some(self.command(current, &found)));
            }
        }
        Ok(None)
    }

    /// Reads no more of the trace once the last submission's commands have been given.
    pub fn end_with_submission(&mut self) {
        self.is_last = true;
    }

    /// Leaves out the rest of the last submission's commands.
    pub fn skip_submission(&mut self) {
        self.current = None;
    }

    // Inlined into `next_entry`, it costs more for each command.
    #[inline(never)]
    fn advance(&mut self) -> Result<Option<Upcoming>, CommandsError> {
        if let Some(current) = self.current
            && let Some(step) = self.step(current.framer)
        {
            if let Step::Note(note) | Step::Command(Found { note: Some(note), .. }) = step
                && note.is_limit()
            {
                let Current { submission, offset, .. } = current;
                self.first_limit.get_or_insert(CommandsError::Limit { submission, offset, note });
            }
            return Ok(Some(Upcoming::Step(current, step)));
        }
        self.current = None;
        self.replay.check_memory()?;
        let event = if self.is_last { None } else { self.replay.next_event()? };
        let Some(event) = event else { return self.first_limit.take().map_or(Ok(None), Err) };
        if let Event::Submission(submission @ Submission { index, offset, engine, .. }) = &event {
            let generation = self.generation().ok_or_else(|| CommandsError::UnknownGpu(self.replay.origin().gpu()))?;
            let framer = self.framer_for(generation, *engine);
            self.current = Some(Current { submission: *index, offset: *offset, engine: *engine, generation, framer });
            (self.ring, self.waiting, self.walk) = (None, submission.rings.clone().into(), Walk::default());
        }
        Ok(Some(Upcoming::Event(event)))
    }

    #[inline]
    fn step(&mut self, framer: usize) -> Option<Step<Fault>> {
        loop {
            if let Some(ring) = &self.ring {
                let step = self.walk.step(&ContextMemory { memory: self.replay.memory(), ring }, &self.framers[framer]);
                if step.is_some() || self.walk.is_spent() {
                    return step;
                }
            }
            match self.waiting.pop_front()? {
                Ok(ring) => self.walk.enter_ring(self.ring.insert(ring).ranges()),
                Err(fault) => return Some(Step::Note(WalkNote::Context(fault))),
            }
        }
    }

    fn framer_for(&mut self, generation: Gen, engine: Engine) -> usize {
        *self.framer_indices.entry((generation, engine)).or_insert_with(|| {
            self.framers.push(Framer::new(self.table, generation.into(), Some(engine.into())));
            self.framers.len() - 1
        })
    }

    #[inline]
    fn command(&self, current: Current, found: &Found<Fault>) -> Command<'_> {
        let Current { submission, engine, generation, .. } = current;
        let &Found { address, depth, record, note, .. } = found;
        let (bytes, memory) = (self.walk.bytes(found), self.memory());
        Command { submission, engine, generation, address, depth, record, bytes, note, memory }
    }
}

impl<'a> Command<'a> {
    /// Its first word.
    #[inline]
    pub fn header(&self) -> u32 {
        walk::header_of(self.bytes)
    }

    /// Its fields, with its address as their offset.
    #[inline]
    pub fn frame(&self) -> Frame<'a> {
        let view = View::packet(self.record, self.bytes, self.generation.into(), true);
        view.expect("the walk has framed these bytes").at(self.address)
    }
}
