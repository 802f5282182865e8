//! Opens vISA debug info.

use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn recognises(head: &[u8]) -> bool {
    super::HeaderView::parse(head, super::Gen::R1).is_ok()
}

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&super::FORMAT)?;
    Capture::streamed(spec, options.required_generation(spec)?, input)
}
