//! Opens bare batch buffers.

use super::FORMAT;
use crate::capture::{Capture, Error, Input, Options, Section, framer};
use crate::{Engine, Engines, Framer, Reader};

/// How much of a batch is looked at to tell its engine.
const HEAD: usize = 64 << 10;

pub(crate) fn open(mut input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    let generation = options.required_generation(spec)?;
    let stream = *framer(spec, generation, None)?.stream();
    let framer_for = |engine| Framer::new(stream, generation, Some(engine));

    let (engine, notes) = match options.engine(spec)? {
        Some(engine) => (engine, Vec::new()),
        None => {
            let (engines, head) = (Engines::first(spec.engines.len()).iter(), input.peek(HEAD));
            let engine: Engine = engines.min_by_key(|&engine| doubts(&framer_for(engine), head)).unwrap_or_default();
            let name = spec.engines[usize::from(engine.0)];
            (engine, vec![format!("read as the {name} engine's commands; --engine picks another")])
        }
    };
    let section = Section::new(Reader::new(framer_for(engine), input));
    Ok(Capture { engine: Some(engine), notes, ..Capture::new(spec, generation, vec![section]) })
}

/// How many commands up to the batch's end have no name, or do not fit their layout.
fn doubts(framer: &Framer, mut bytes: &[u8]) -> usize {
    let commands = std::iter::from_fn(|| framer.frame(bytes).ok().inspect(|view| bytes = &bytes[view.bytes().len()..]));
    let batch = commands.take_while(|view| view.record().name != super::layout::MI_BATCH_BUFFER_END.name);
    batch.filter(|view| view.shape().is_none() || view.record().label == "unknown").count()
}
