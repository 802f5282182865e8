//! The forms in which people hold PM4: raw words, rings, and the text of several tools.

mod input;
mod packets;
mod ring;
mod section;
mod text;

use std::{fmt, io};

pub use input::Opened;
pub(crate) use input::{is_ring_name, may_be_ring, starts_as_listing};
pub use packets::{HeldPacket, Place};
pub use section::{Location, Pointers, Section, Skipped};

use super::{FORMAT, Gen};
use crate::Framer;
use crate::capture::{Dialect, Error, Options};

/// Everything that one file holds.
#[derive(Debug)]
pub struct Contents {
    /// The form of the file.
    pub form: Form,
    /// The generation, if the file states it.
    pub generation: Option<Gen>,
    /// Its rings and buffers, in the file's order.
    pub sections: Vec<Section>,
    /// The name of the ring on which the kernel saw a timeout.
    pub timed_out: Option<String>,
    /// The page fault that the kernel reported.
    pub page_fault: Option<PageFault>,
    /// The id of the last trace point that the GPU passed.
    pub trace_id: Option<u32>,
    /// What the user should know of how the text was read.
    pub notes: Vec<String>,
    /// The first thing that is wrong with the file. The sections hold what could be read.
    pub flaw: Option<Flaw>,
}

/// A way to hold PM4 in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Little-endian words.
    Raw,
    /// A ring from debugfs, with its pointers.
    Ring,
    /// Words in hex.
    Hex,
    /// The kernel's report of a GPU reset.
    Devcoredump,
    /// The listing of `umr -RS`, `-di` or `-df`.
    Umr,
    /// The listing of `umr -R`.
    UmrOld,
    /// The listing of Mesa's parser, as in `trace.log`.
    Mesa,
}

/// An access to an address with no mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageFault {
    /// The start of the page.
    pub address: u64,
    /// The value of the protection fault status register.
    pub status: u32,
}

/// Damage to what surrounds the packets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The line of a text, from 1.
    pub line: Option<u64>,
    /// The offset at which the section being read breaks off.
    pub offset: u64,
    /// What is wrong.
    pub cause: String,
}

impl Contents {
    /// The longest raw stream that is read whole.
    pub const MAX_RAW: usize = 256 << 20;

    fn new(form: Form, sections: Vec<Section>) -> Self {
        Self {
            form,
            generation: None,
            sections,
            timed_out: None,
            page_fault: None,
            trace_id: None,
            notes: Vec::new(),
            flaw: None,
        }
    }

    /// Raw words as one section.
    pub fn raw(bytes: Vec<u8>) -> Self {
        Self::new(Form::Raw, vec![Section::words("stream", bytes)])
    }

    /// The framer for the generation that the file states or `options` give.
    pub fn framer(&self, options: &Options) -> Result<Framer, Error> {
        let spec = options.specs.get(&FORMAT)?;
        let generation = match (self.generation, options.generation(spec)?, &self.flaw) {
            (Some(stated), Some(given), _) if given != stated.into() => {
                return Err(Error::Usage(format!("the file says that it is {}; leave out --gen", stated.name())));
            }
            (Some(stated), ..) => stated.into(),
            (None, None, Some(flaw)) if self.sections.is_empty() => return Err(flaw.clone().into()),
            (None, ..) => options.required_generation(spec)?,
        };
        Dialect::new(spec, generation).framer()
    }

    /// Whether the section with this index is the ring on which the kernel saw a timeout.
    pub fn has_timed_out(&self, section: usize) -> bool {
        self.timed_out.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&self.sections[section].name))
    }

    fn ended_by(self, failure: Option<io::Error>, read: &[u8]) -> Self {
        let flaw = |error| Flaw { line: None, offset: read.len() as u64, cause: format!("cannot read on: {error}") };
        Self { flaw: failure.map(flaw).or(self.flaw), ..self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "damaged at offset {0} ({0:#x}): ", self.offset)?;
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        crate::text::printable(&self.cause).fmt(f)
    }
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Invalid(flaw.to_string())
    }
}
