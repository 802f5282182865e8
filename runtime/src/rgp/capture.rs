//! Opens RGP captures.

use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn recognises(head: &[u8]) -> bool {
    super::FileHeaderView::parse(head).is_ok()
}

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&super::FORMAT)?;
    Capture::streamed(spec, options.required_generation(spec)?, input)
}
