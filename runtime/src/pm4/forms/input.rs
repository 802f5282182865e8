//! Tells the forms apart by their content.

use super::{Contents, ring, text};
use crate::capture::text::{HEAD, is_text, refuse_unmarked_utf16, too_large};
use crate::capture::{Error, Input};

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
    /// Reads as much of `input` as its form needs. With `is_ring`, binary input is a ring even if it is cut short.
    pub fn new(mut input: Input, is_ring: bool) -> Result<Self, Error> {
        let head = input.peek(HEAD);
        if is_text(head) {
            return text::read(input.text()).map(Self::Read);
        }
        refuse_unmarked_utf16(head)?;
        let could_be_ring = ring::could_start(head);
        let name = input.name().strip_prefix(DEBUGFS_PREFIX).map(str::to_owned);
        if is_ring || (could_be_ring && (name.is_some() || ring::is_whole_file(input.peek(ring::MAX_FILE)))) {
            let (file, failure) = read_up_to(input, "a ring", ring::MAX_FILE)?;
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
                let (bytes, failure) = read_up_to(input, "a stream that is read whole", Contents::MAX_RAW)?;
                let flaw = Contents::raw(Vec::new()).ended_by(failure, &bytes).flaw;
                Ok(Contents { flaw, ..Contents::raw(bytes) })
            }
            Self::Read(contents) => Ok(contents),
        }
    }
}

fn read_up_to(input: Input, what: &str, limit: usize) -> Result<(Vec<u8>, Option<std::io::Error>), Error> {
    let mut bytes = Vec::new();
    let failure = std::io::Read::read_to_end(&mut std::io::Read::take(input, limit as u64 + 1), &mut bytes).err();
    if bytes.len() > limit { Err(too_large(what, limit)) } else { Ok((bytes, failure)) }
}

/// Whether a file starts as one of the listings, which need no `--format`.
pub(crate) fn starts_as_listing(head: &[u8]) -> bool {
    is_text(head) && text::is_listing(&encoding_rs::UTF_8.decode(head).0)
}
