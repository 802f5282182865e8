//! Opens AUB traces.

use crate::capture::{Capture, Error, Input, Options};

pub(crate) fn recognises(head: &[u8]) -> bool {
    matches!(super::Packet::parse(head), Ok(super::Packet::VersionExt(_) | super::Packet::Header(_)))
}

pub(crate) fn open(input: Input, options: &Options) -> Result<Capture, Error> {
    let spec = options.specs.get(&super::FORMAT)?;
    Capture::streamed(spec, options.required_generation(spec)?, input)
}
