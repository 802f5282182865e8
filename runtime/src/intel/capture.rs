//! Opens bare batch buffers.

use super::{FORMAT, Gen, MiNoopView, layout};
use crate::capture::{Capture, Error, Input, Options, Section, Whole, framer};
use crate::input::WordForm;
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

    let mut notes = Vec::new();
    let mut batch = if input.is_text() {
        let could_start = |word| could_start_batch(word as u32);
        let mut paste = input.read_paste(WordForm { could_start: Some(&could_start), ..WordForm::LE32 })?;
        notes.append(&mut paste.notes);
        Batch::Hex(paste.into())
    } else {
        Batch::Raw(input)
    };
    let engine = match options.engine(spec)? {
        Some(engine) => engine,
        None => {
            let (engines, head) = (Engines::first(spec.engines.len()).iter(), batch.head());
            let engine: Engine = engines.min_by_key(|&engine| doubts(&framer_for(engine), head)).unwrap_or_default();
            let name = spec.engines[usize::from(engine.0)];
            notes.push(format!("read as the {name} engine's commands; --engine picks another"));
            engine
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
