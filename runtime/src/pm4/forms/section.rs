//! One ring or buffer of a file.

use std::fmt;

/// One ring or buffer.
#[derive(Debug)]
pub struct Section {
    /// A ring's name or a buffer's address, as the file gives it.
    pub name: String,
    /// Where a buffer lies.
    pub location: Option<Location>,
    /// A ring's pointers.
    pub pointers: Option<Pointers>,
    /// The offset of the word that the file marks as the last trace point reached.
    pub last_trace_point: Option<u64>,
    /// For a buffer listed within its caller: that section's index, and the offset at which the call ends.
    pub caller: Option<(usize, u64)>,
    pub(super) content: Content,
}

/// A place in GPU memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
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
    NotPm4,
    /// The file names it but has none of its words.
    Unavailable,
}

#[derive(Debug)]
pub(super) enum Content {
    Words(Words),
    /// Packets with gaps in and between them, and the size of the whole where that is known.
    Listed(Vec<ListedPacket>, Option<u64>),
    /// The bytes of another command format.
    Foreign(Vec<u8>),
    Skipped(Skipped),
}

/// Words with no gaps, oldest first.
#[derive(Debug)]
pub(super) struct Words {
    pub bytes: Vec<u8>,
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

impl Section {
    pub(super) fn new(name: &str, content: Content) -> Self {
        Self { name: name.to_owned(), location: None, pointers: None, last_trace_point: None, caller: None, content }
    }

    pub(super) fn words(name: &str, bytes: Vec<u8>) -> Self {
        Self::new(name, Content::Words(Words::new(bytes)))
    }

    /// Why the section gives no packets, whatever its pointers are.
    pub fn skipped(&self) -> Option<Skipped> {
        match self.content {
            Content::Skipped(why) => Some(why),
            Content::Foreign(_) => Some(Skipped::NotPm4),
            Content::Words(_) | Content::Listed(..) => None,
        }
    }

    /// Whether it is a ring with nothing pending.
    pub fn is_idle(&self) -> bool {
        self.pointers.is_some_and(|pointers| pointers.read == pointers.write)
    }

    /// A ring's pointers, or why the section is skipped.
    pub fn remark(&self) -> Option<String> {
        let idle = if self.is_idle() { ", nothing pending" } else { "" };
        let pointers =
            |Pointers { read, write }| format!("read pointer at {read:#x}, write pointer at {write:#x}{idle}");
        self.skipped().map(|why| format!("{why}, skipped")).or(self.pointers.map(pointers))
    }
}

impl Words {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, consumed: 0, base: 0, wrap: None }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotPm4 => "not PM4",
            Self::Unavailable => "contents unavailable",
        })
    }
}
