//! Opens raw OA reports.

use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&super::FORMAT)?;
    Capture::repeated(spec, options.generation(spec)?.unwrap_or_default(), options.required_layout(spec)?, input)
}
