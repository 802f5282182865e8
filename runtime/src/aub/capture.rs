//! Opens AUB traces.

use std::io::Read;

use super::{Commands, CommandsError, ExcerptError, FORMAT, Replay, TraceSummary, WriteError, layout};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Summarise};
use crate::intel::{self, Engine, Gen};
use crate::text::printable;
use crate::{Frame, Generation, Key, Nest, ReadError, Reader, Value, Visitor};

/// An AUB trace.
pub const TRACE: FileKind = FileKind { recognises, open, ..FileKind::plain(&FORMAT) };

/// A trace has no magic, but opens with one of two records.
fn recognises(_: &FileKind, head: &[u8]) -> bool {
    let first = FORMAT.stream.and_then(|stream| stream.identify(head, Generation::default(), None).ok());
    first.is_some_and(|first| *first == layout::VERSION_EXT || *first == layout::HEADER)
}

fn open(_: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let capture =
        Capture::streamed(Dialect::new(options.specs.get(&FORMAT)?, Generation::default()), not_empty(input)?)?;
    Ok(Capture { summariser: Some(Box::new(TraceSummary::default())), ..capture })
}

/// An empty file is what a capture that failed leaves behind.
fn not_empty(mut input: Input) -> Result<Input, Error> {
    if !input.peek(1).is_empty() {
        return Ok(input);
    }
    // A failure to read shows only now.
    input.read(&mut [0]).map_err(|cause| ReadError::Io { offset: 0, cause })?;
    Err(Error::Invalid("damaged at offset 0: the file is empty".into()))
}

impl Replay<'static> {
    /// Opens a trace as the command line does.
    pub fn open(input: Input, options: &Options) -> Result<Self, Error> {
        let framer = Dialect::new(options.specs.get(&FORMAT)?, Generation::default()).framer()?;
        let mut replay = Self::with_reader(Reader::new(framer, not_empty(input)?));
        replay.overflow_into(tempfile::tempfile);
        Ok(replay)
    }
}

impl Commands<'static> {
    /// Opens a trace as the command line does, with the generation and the table that `options` give.
    pub fn open(input: Input, options: &Options) -> Result<Self, Error> {
        let generation = options.generation(&intel::FORMAT)?.map(built_in_generation).transpose()?;
        let table = Dialect::new(options.specs.get(&intel::FORMAT)?, Generation::default()).stream()?;
        Ok(Self::with_table(Replay::open(input, options)?, table, generation))
    }
}

/// Specs that are loaded at run time may add generations, whose jumps the walk cannot read.
pub(super) fn built_in_generation(generation: Generation) -> Result<Gen, Error> {
    let unknown = || Error::Usage(format!("commands are listed for {} only", intel::FORMAT.generations.join(", ")));
    Gen::from_index(generation).ok_or_else(unknown)
}

pub(super) fn no_such_submission(wanted: u64, count: u64) -> Error {
    Error::Usage(match count.checked_sub(1) {
        Some(last) => format!("there is no submission {wanted}: the trace has 0 to {last}"),
        None => format!("there is no submission {wanted}: the trace has none"),
    })
}

impl From<ExcerptError> for Error {
    fn from(error: ExcerptError) -> Self {
        match error {
            ExcerptError::Read(error) => error.into(),
            ExcerptError::Write(WriteError::Io(error)) => error.into(),
            ExcerptError::Write(error) => Self::Invalid(error.to_string()),
            ExcerptError::TooFew { wanted, count } => no_such_submission(wanted, count),
        }
    }
}

impl From<CommandsError> for Error {
    fn from(error: CommandsError) -> Self {
        match error {
            CommandsError::Read(error) => error.into(),
            CommandsError::Limit { .. } => Self::Invalid(error.to_string()),
            CommandsError::UnknownGpu(_) => {
                let choices = intel::FORMAT.generations.join(", ");
                Self::Usage(format!("{}; give --gen with one of {choices}", printable(&error.to_string())))
            }
        }
    }
}

impl Summarise for TraceSummary {
    fn observe(&mut self, frame: &Frame<'_>) {
        self.add(frame.view);
    }

    fn report(&self, visitor: &mut dyn Visitor) {
        let origin = &self.origin;
        visitor.value(Key::Name("producer"), Value::Name(origin.producer.name()));
        visitor.value(Key::Name("application"), Value::Text(&origin.application));
        visitor.value(Key::Name("device"), Value::Text(origin.gpu().as_bytes()));
        visitor.value(Key::Name("gen"), origin.generation().map_or(Value::Unknown, |known| Value::Name(known.name())));
        visitor.value(Key::Name("comments"), Value::Unsigned(self.comments));
        if !self.first_comments.is_empty() {
            visitor.begin(Key::Name("first_comments"), Nest::List);
            for (index, text) in self.first_comments.iter().enumerate() {
                visitor.value(Key::Index(index), Value::Text(text));
            }
            visitor.end();
        }
        visitor.value(Key::Name("submissions"), Value::Unsigned(self.submissions.values().sum()));
        visitor.begin(Key::Name("by_engine"), Nest::Map);
        for engine in Engine::ALL {
            let count = self.submissions.get(&engine).copied().unwrap_or(0);
            visitor.value(Key::Name(engine.name()), Value::Unsigned(count));
        }
        visitor.end();
    }
}
