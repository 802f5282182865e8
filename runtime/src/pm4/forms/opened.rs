//! Tells the forms apart by their content and their names.

use super::contents::Contents;
use super::resync::is_driver_header;
use super::ring_name::Language;
use super::{ring, text};
use crate::capture::{Error, Input, Whole};
use crate::pm4::FORMAT;

/// A file of PM4 in any form.
pub enum Opened {
    /// Raw words, left unread because there may be any number of them.
    Raw(Input),
    /// Any other form.
    Read(Box<Contents>),
}

/// What the kernel's files of rings are called, before the ring's name.
const DEBUGFS_PREFIX: &str = "amdgpu_ring_";

impl Opened {
    /// Reads as much of `input` as its form needs. It is a ring if `is_ring` or its name says so.
    pub fn new(input: Input, is_ring: bool) -> Result<Self, Error> {
        Self::in_language(input, is_ring, Language::Pm4)
    }

    /// The same for words that are in `language`, unless the file says otherwise.
    pub fn in_language(mut input: Input, is_ring: bool, language: Language) -> Result<Self, Error> {
        let file_name = input.name();
        let ring = (is_ring || is_ring_name(&file_name)).then(|| ring_of_file(&file_name, language));
        let contents = if input.is_text() {
            text::read(input, ring, language)?
        } else if let Some((name, language)) = ring {
            let Whole { bytes, failure } = input.read_at_most("a ring", ring::MAX_FILE as u64)?;
            ring::from_debugfs(name, language, &bytes).ended_by(failure, bytes.len())
        } else {
            return Ok(Self::Raw(input));
        };
        Ok(Self::Read(Box::new(contents)))
    }

    /// Whether binary input has the size of a ring and could start with its pointers, and no name says what it is.
    pub fn is_unnamed_ring(input: &mut Input) -> bool {
        input.extension() != FORMAT.name && !input.is_text() && may_be_ring(input).is_some()
    }

    /// The file in memory, whatever its form.
    pub fn into_contents(self) -> Result<Contents, Error> {
        self.into_contents_in(Language::Pm4)
    }

    /// The same, with raw words taken to be in `language`.
    pub fn into_contents_in(self, language: Language) -> Result<Contents, Error> {
        match self {
            Self::Raw(input) => {
                let Whole { bytes, failure } =
                    input.read_at_most("a stream that is read whole", Contents::MAX_RAW as u64)?;
                let size = bytes.len();
                Ok(Contents::raw(bytes, language).ended_by(failure, size))
            }
            Self::Read(contents) => Ok(*contents),
        }
    }
}

/// The name and the language of the ring in a file.
fn ring_of_file(file_name: &str, usual: Language) -> (&str, Language) {
    if let Some(name) = file_name.strip_prefix(DEBUGFS_PREFIX) {
        // An extension is not part of it, but a queue's number is.
        let extension =
            name.match_indices('.').find(|(at, _)| !name[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
        let name = extension.map_or(name, |(at, _)| &name[..at]);
        return (name, Language::of_ring(name));
    }
    let names_sdma = file_name.split(['-', '_', '.', ' ']).any(|word| word.starts_with("sdma"));
    ("ring", if names_sdma { Language::Sdma } else { usual })
}

pub(in crate::pm4) fn is_ring_name(name: &str) -> bool {
    name.starts_with(DEBUGFS_PREFIX) || name.ends_with(".ring")
}

/// A note for raw words that could as well be a ring, whose read pointer is no header that drivers emit.
pub(in crate::pm4) fn may_be_ring(input: &mut Input) -> Option<String> {
    let could_start = input.peek(4).first_chunk().is_some_and(|&word| !is_driver_header(u32::from_le_bytes(word)));
    let may_be = could_start && ring::is_whole_file(input.peek(ring::MAX_FILE));
    may_be.then(|| "it has the size of a ring and could start with its pointers; --format ring reads it so".into())
}
