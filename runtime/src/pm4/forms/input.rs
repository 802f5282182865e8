//! Tells the forms apart by their content.

use super::{Contents, ring, text};
use crate::capture::{Error, Input, Whole};

/// A file of PM4 in any form.
pub enum Opened {
    /// Raw words, left unread because there may be any number of them.
    Raw(Input),
    /// Any other form.
    Read(Contents),
}

/// What the kernel's files of rings are called, before the ring's name.
const DEBUGFS_PREFIX: &str = "amdgpu_ring_";

impl Opened {
    /// Reads as much of `input` as its form needs. It is a ring if `is_ring` or its name says so.
    pub fn new(mut input: Input, is_ring: bool) -> Result<Self, Error> {
        let is_ring = is_ring || is_ring_name(&input.name());
        let name = input.name().strip_prefix(DEBUGFS_PREFIX).map(str::to_owned);
        if input.is_text() {
            return text::read(input, name.as_deref().or(is_ring.then_some("ring"))).map(Self::Read);
        }
        if is_ring {
            let Whole { bytes: file, failure } = input.read_at_most("a ring", ring::MAX_FILE as u64)?;
            return Ok(Self::Read(
                ring::from_debugfs(name.as_deref().unwrap_or("ring"), &file).ended_by(failure, &file),
            ));
        }
        Ok(Self::Raw(input))
    }

    /// The file in memory, whatever its form.
    pub fn into_contents(self) -> Result<Contents, Error> {
        match self {
            Self::Raw(input) => {
                let Whole { bytes, failure } =
                    input.read_at_most("a stream that is read whole", Contents::MAX_RAW as u64)?;
                let flaw = Contents::raw(Vec::new()).ended_by(failure, &bytes).flaw;
                Ok(Contents { flaw, ..Contents::raw(bytes) })
            }
            Self::Read(contents) => Ok(contents),
        }
    }
}

pub(crate) fn is_ring_name(name: &str) -> bool {
    name.starts_with(DEBUGFS_PREFIX) || name.ends_with(".ring")
}

/// A note for raw words that could as well be a ring.
pub(crate) fn may_be_ring(input: &mut Input) -> Option<String> {
    let may_be = ring::could_start(input.peek(4)) && ring::is_whole_file(input.peek(ring::MAX_FILE));
    may_be.then(|| "it has the size of a ring and could start with its pointers; --format ring reads it so".into())
}

/// Whether a file starts as one of the listings, which need no `--format`.
pub(crate) fn starts_as_listing(head: &[u8]) -> bool {
    text::is_listing(head)
}
