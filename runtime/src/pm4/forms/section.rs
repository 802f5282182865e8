//! One ring or buffer of a file.

use std::fmt;

use super::ring_name::Language;
use crate::pm4::Engine;

/// One ring or buffer.
#[derive(Debug)]
pub struct HeldSection {
    /// A ring's name or a buffer's address, as the file gives it.
    pub name: String,
    /// Its command format.
    pub language: Language,
    /// The command processor that runs it, if it is PM4 and the file shows that.
    pub engine: Option<Engine>,
    /// Where a buffer lies.
    pub location: Option<GpuLocation>,
    /// A ring's pointers.
    pub pointers: Option<Pointers>,
    /// For a buffer of the job that timed out: its size in words, however many of them the file has.
    pub job_words: Option<u64>,
    /// The offsets of the words that the file marks as the last trace point reached. Ids can repeat.
    pub trace_marks: Vec<u64>,
    /// The names that a listing gives to the driver's commands, each with the offset at which it starts.
    pub command_names: Vec<(u64, String)>,
    /// For a buffer listed within its caller: that section's index, and the offset at which the call ends.
    pub caller: Option<(usize, u64)>,
    /// The index of the section that runs just before it, as in a job or a stream that is listed in pieces.
    pub follows: Option<usize>,
    pub(super) content: SectionContent,
}

/// A place in GPU memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GpuLocation {
    /// The address space, if the file names it.
    pub vmid: Option<u8>,
    /// The virtual address.
    pub address: u64,
}

/// A ring's pointers, as byte offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointers {
    /// How far the GPU has fetched.
    pub read: u64,
    /// How far the driver has written.
    pub write: u64,
}

/// Why a section gives no packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skipped {
    /// It belongs to an engine with another command format.
    OtherEngine,
    /// The file names it but has none of its words.
    Unavailable,
}

#[derive(Debug)]
pub(super) enum SectionContent {
    Words(WordRun),
    /// Packets with gaps in and between them, and the size of the whole where that is known.
    Listed(Vec<ListedPacket>, Option<u64>),
    Unavailable,
}

/// A run of words, oldest first.
#[derive(Debug, Default)]
pub(super) struct WordRun {
    pub bytes: Vec<u8>,
    /// For each word, whether its row is torn. It is empty if none is.
    pub missing: Vec<bool>,
    /// How many of the bytes precede the read pointer.
    pub consumed: usize,
    /// The offset of the first byte.
    pub base: u64,
    /// The offset at which a ring starts again.
    pub wrap: Option<u64>,
}

#[derive(Debug)]
pub(super) struct ListedPacket {
    pub offset: u64,
    pub header: u32,
    /// Words by their index in the packet, whose header is 0.
    pub body: Vec<(usize, u32)>,
    /// The registers that the listing says words are written to, by the same index.
    pub names: Vec<(usize, Box<str>)>,
}

impl HeldSection {
    pub(super) fn new(name: &str, language: Language, content: SectionContent) -> Self {
        Self {
            name: name.to_owned(),
            language,
            engine: None,
            location: None,
            pointers: None,
            job_words: None,
            trace_marks: Vec::new(),
            command_names: Vec::new(),
            caller: None,
            follows: None,
            content,
        }
    }

    pub(super) fn words(name: &str, language: Language, bytes: Vec<u8>) -> Self {
        Self::new(name, language, SectionContent::Words(WordRun::new(bytes)))
    }

    /// A buffer, named as umr names it.
    pub(super) fn at(location: GpuLocation, language: Language, content: SectionContent) -> Self {
        let name = format!("{}@{:#x}", location.vmid.unwrap_or(0), location.address);
        Self { location: Some(location), ..Self::new(&name, language, content) }
    }

    /// Why the section gives no packets, whatever its pointers are.
    pub fn skipped(&self) -> Option<Skipped> {
        match (self.language, &self.content) {
            (Language::Other, _) => Some(Skipped::OtherEngine),
            (_, SectionContent::Unavailable) => Some(Skipped::Unavailable),
            (_, SectionContent::Words(_) | SectionContent::Listed(..)) => None,
        }
    }

    /// Whether it is a ring with nothing left to fetch.
    pub fn is_idle(&self) -> bool {
        self.pointers.is_some_and(|pointers| pointers.read == pointers.write)
    }

    /// Its bytes, oldest first, unless a listing gives only some of them.
    pub fn bytes(&self) -> Option<&[u8]> {
        if let SectionContent::Words(words) = &self.content { Some(&words.bytes) } else { None }
    }
}

impl WordRun {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// Moves the first `size` bytes to the end.
    pub fn rotate(&mut self, size: usize) {
        self.bytes.rotate_left(size);
        if !self.missing.is_empty() {
            self.missing.rotate_left(size / 4);
        }
    }

    /// How many of the bytes precede an offset, if they reach it.
    pub fn position(&self, offset: u64) -> Option<usize> {
        let position = match self.wrap {
            Some(size) => (offset % size + size - self.base % size) % size,
            None => offset.checked_sub(self.base)?,
        };
        (position <= self.bytes.len() as u64).then_some(position as usize)
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherEngine => "not PM4 or SDMA",
            Self::Unavailable => "contents unavailable",
        })
    }
}
