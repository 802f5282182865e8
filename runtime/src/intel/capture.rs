//! Opens bare batch buffers.

use std::io;

use super::{FORMAT, Gen, MiNoopView, layout};
use crate::capture::hex_words::HexWords;
use crate::capture::text::{self, for_each_line, is_text, refuse_unmarked_utf16};
use crate::capture::{Capture, Error, Input, Options, Section, Whole, framer};
use crate::text::printable;
use crate::{Engine, Engines, Framer, Reader, Test};

/// How much of a batch is looked at to tell its engine.
const HEAD: usize = 64 << 10;

enum Batch {
    Raw(Input),
    Hex(Whole),
}

pub(crate) fn open(mut input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let generation = options.required_generation(spec)?;
    let stream = *framer(spec, generation, None)?.stream();
    let framer_for = |engine| Framer::new(stream, generation, Some(engine));

    refuse_unmarked_utf16(input.peek(text::HEAD))?;
    let mut batch = if is_text(input.peek(text::HEAD)) { Batch::Hex(read_hex(input)?) } else { Batch::Raw(input) };
    let (engine, notes) = match options.engine(spec)? {
        Some(engine) => (engine, Vec::new()),
        None => {
            let (engines, head) = (Engines::first(spec.engines.len()).iter(), batch.head());
            let engine: Engine = engines.min_by_key(|&engine| doubts(&framer_for(engine), head)).unwrap_or_default();
            let name = spec.engines[usize::from(engine.0)];
            (engine, vec![format!("read as the {name} engine's commands; --engine picks another")])
        }
    };
    let section = Section::new(batch.into_reader(framer_for(engine)));
    Ok(Capture { engine: Some(engine), notes, ..Capture::new(spec, generation, vec![section]) })
}

impl Batch {
    fn head(&mut self) -> &[u8] {
        match self {
            Self::Raw(input) => input.peek(HEAD),
            Self::Hex(Whole { bytes, .. }) => &bytes[..bytes.len().min(HEAD)],
        }
    }

    fn into_reader(self, framer: Framer) -> Reader<'static> {
        match self {
            Self::Raw(input) => Reader::new(framer, input),
            Self::Hex(Whole { bytes, failure }) => Reader::whole(framer, bytes).ended_by(failure),
        }
    }
}

fn read_hex(input: Input) -> Result<Whole, Error> {
    let (mut words, mut number, mut flaw) = (HexWords::new(could_start_batch), 0, None);
    let failure = for_each_line(input.text(), |line| {
        number += 1;
        if let Err(problem) = words.line(line) {
            flaw = Some(format!("line {}: {}", number - problem.lines_ago, printable(&problem.cause)));
        }
    })?;
    let empty = || words.bytes.is_empty().then(|| io::Error::other("the text has no words of eight hex digits"));
    Ok(Whole { failure: flaw.map(io::Error::other).or(failure).or_else(empty), bytes: words.bytes })
}

/// Whether a word has a command's header. A small number would pass as an MI_NOOP, so of those only 0 counts.
fn could_start_batch(word: u32) -> bool {
    let bytes = word.to_le_bytes();
    let mut headers = FORMAT.stream.iter().flat_map(|stream| stream.headers);
    let has_header = headers.any(|header| !header.tests.is_empty() && Test::all_hold(header.tests, &bytes));
    has_header && (word == 0 || MiNoopView::parse(&bytes, Gen::Gen7).is_err())
}

/// How many commands up to the batch's end have no name, or do not fit their layout.
fn doubts(framer: &Framer, mut bytes: &[u8]) -> usize {
    let commands = std::iter::from_fn(|| framer.frame(bytes).ok().inspect(|view| bytes = &bytes[view.bytes().len()..]));
    let batch = commands.take_while(|view| view.record().name != layout::MI_BATCH_BUFFER_END.name);
    batch.filter(|view| view.shape().is_none() || view.record().label == "unknown").count()
}
