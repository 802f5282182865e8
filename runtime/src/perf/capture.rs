//! Opens recordings.

use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn recognises(head: &[u8]) -> bool {
    head.starts_with(&[0, 0, 1, 0, 0, 0, 16, 0])
}

pub(crate) fn confirm(_line: &crate::json::Json<'_>, _frame: &crate::Frame<'_>) -> Result<(), crate::json::JsonError> {
    Ok(())
}

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&super::FORMAT)?;
    Capture::streamed(spec, options.required_generation(spec)?, input)
}
