//! Opens RGP captures.

use super::{FORMAT, FileHeaderView, RdfHeaderView, ShaderFault};
use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn recognises(head: &[u8]) -> bool {
    FileHeaderView::parse(head).is_ok() || RdfHeaderView::parse(head).is_ok()
}

pub(crate) fn open(mut input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&FORMAT)?;
    if let Ok(header) = RdfHeaderView::parse(input.peek(super::layout::RDF_HEADER.shapes[0].size as usize)) {
        return Err(Error::Invalid(ShaderFault::Rdf { version: header.version() }.to_string()));
    }
    Capture::whole(spec, options.required_generation(spec)?, input.read_whole()?)
}
