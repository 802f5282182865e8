//! Opens PM4 in any form.

use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn recognises(head: &[u8]) -> bool {
    head.starts_with(b"**** AMDGPU Device Coredump")
}

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&super::FORMAT)?;
    Capture::streamed(spec, options.required_generation(spec)?, input)
}

pub(crate) fn open_ring(input: Input, options: &Options) -> Result<Capture, Error> {
    open(input, options)
}

pub(crate) fn confirm(
    _: &'static crate::Format,
    _: &crate::json::Json<'_>,
    _: &crate::Frame<'_>,
) -> Result<(), crate::json::JsonError> {
    Ok(())
}
