//! Opens RGP captures.

use super::{FORMAT, FileHeaderView, packets};
use crate::Generation;
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options, Survey};

/// An RGP capture.
pub const CAPTURE: FileKind = FileKind { recognises, open, ..FileKind::plain(&FORMAT) };

fn recognises(_: &FileKind, head: &[u8]) -> bool {
    FileHeaderView::parse(head).is_ok()
}

fn open(_: &FileKind, input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    Capture::whole(Dialect::new(spec, options.required_generation(spec)?), input.read_whole()?)
}

/// What the user should know of a capture's chunks that are unknown, or longer than their layout.
pub fn odd_chunks(file: &[u8]) -> Vec<String> {
    let mut survey = Survey::default();
    let oddities = survey.of(Dialect::new(&FORMAT, Generation::default()), None);
    for (offset, chunk) in packets(file).flatten() {
        oddities.observe(&chunk.as_dynamic().at(offset as u64));
    }
    survey.notes()
}
