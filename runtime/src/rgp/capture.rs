//! Opens RGP captures.

use super::{FORMAT, FileHeaderView, RdfHeaderView, ShaderFault};
use crate::capture::{Capture, Dialect, Error, FileKind, Input, Options};

/// An RGP capture.
pub const CAPTURE: FileKind = FileKind { recognises, open, ..FileKind::plain(&FORMAT) };

fn recognises(_: &FileKind, head: &[u8]) -> bool {
    FileHeaderView::parse(head).is_ok() || RdfHeaderView::parse(head).is_ok()
}

fn open(_: &FileKind, mut input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    if let Ok(header) = RdfHeaderView::parse(input.peek(super::layout::RDF_HEADER.shapes[0].size as usize)) {
        return Err(Error::Invalid(ShaderFault::Rdf { version: header.version() }.to_string()));
    }
    Capture::whole(Dialect::new(spec, options.required_generation(spec)?), input.read_whole()?)
}
