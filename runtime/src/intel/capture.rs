//! Opens bare batch buffers.

use super::{FORMAT, Gen, MiNoopView, layout};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options};
use crate::{Engine, Engines, Framer, Test};

/// A bare batch buffer.
pub const BATCH: FileKind = FileKind { name: "batch", could_start, open, ..FileKind::plain(&FORMAT) };

/// How much of a batch is looked at to tell its engine.
const HEAD: usize = 64 << 10;

fn open(_: &FileKind, mut input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let dialect = Dialect { engine: options.engine(spec)?, ..Dialect::new(spec, options.required_generation(spec)?) };
    if dialect.engine.is_some() {
        return Capture::streamed(dialect, input);
    }
    let (stream, head) = (dialect.stream()?, input.peek(HEAD));
    let doubts_on = |&engine: &Engine| doubts(&Framer::new(stream, dialect.generation, Some(engine)), head);
    let engine = Engines::first(spec.engines.len()).iter().min_by_key(doubts_on).unwrap_or_default();
    let note = format!("read as the {} engine's commands; --engine picks another", spec.engines[usize::from(engine.0)]);
    Ok(Capture { notes: vec![note], ..Capture::streamed(Dialect { engine: Some(engine), ..dialect }, input)? })
}

/// Whether a word has a command's header. A small number would pass as an MI_NOOP, so of those only 0 counts.
fn could_start(_: &FileKind, word: u32) -> bool {
    let bytes = word.to_le_bytes();
    let mut headers = FORMAT.stream.iter().flat_map(|stream| stream.headers);
    let has_header = headers.any(|header| !header.tests.is_empty() && Test::all_hold(header.tests, &bytes));
    has_header && (word == 0 || MiNoopView::parse(&bytes, Gen::Gen7).is_err())
}

/// How many commands up to the batch's end have no name, or do not fit their layout.
fn doubts(framer: &Framer, mut bytes: &[u8]) -> usize {
    let mut doubts = 0;
    while let Ok(view) = framer.frame(bytes)
        && *view.record() != layout::MI_BATCH_BUFFER_END
    {
        if view.shape().is_none() || Some(view.record().label) == framer.stream().unknown() {
            doubts += 1;
        }
        bytes = &bytes[view.bytes().len()..];
    }
    doubts
}
