//! Everything that one file holds.

use std::{fmt, io};

use super::incident::Incident;
use super::ring_name::Language;
use super::section::{HeldSection, Skipped};
use crate::capture::{Error, Options, Survey};
use crate::pm4::{FORMAT, Gen};

/// Everything that one file holds.
#[derive(Debug)]
pub struct Contents {
    /// The form of the file.
    pub form: FileForm,
    /// Its rings and buffers, in the file's order.
    pub sections: Vec<HeldSection>,
    /// What the kernel says of the hang.
    pub incident: Incident,
    /// The id of the last trace point that the GPU passed.
    pub trace_id: Option<u32>,
    /// Of a listing that has lost its words, the packets from the last trace point reached to the next.
    pub named_packets: Vec<NamedPacket>,
    /// What the user should know of how the text was read.
    pub notes: Vec<String>,
    /// The first thing that is wrong with the file. The sections hold what could be read.
    pub flaw: Option<Flaw>,
}

/// A way to hold a command stream, or news of one, in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileForm {
    /// Little-endian words.
    Raw,
    /// A ring from debugfs, with its pointers.
    Ring,
    /// Words in hex.
    Hex,
    /// The kernel's report of a GPU reset.
    Devcoredump,
    /// Lines of the kernel's log, or registers by name.
    Log,
    /// The listing of `umr -RS`, `-di` or `-df`.
    Umr,
    /// The listing of `umr -R`.
    UmrOld,
    /// The listing of Mesa's parser, as in `trace.log`.
    Mesa,
}

/// A packet of which a text gives only the name.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct NamedPacket {
    /// Its line, from 1.
    pub line: u64,
    /// Its name.
    pub name: String,
    /// The lines under it.
    pub details: Vec<String>,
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
    pub(super) const MAX_RAW: usize = 256 << 20;

    pub(super) fn new(form: FileForm, sections: Vec<HeldSection>) -> Self {
        let (incident, named_packets, notes) = Default::default();
        Self { form, sections, incident, trace_id: None, named_packets, notes, flaw: None }
    }

    /// Raw words as one section.
    pub fn raw(bytes: Vec<u8>, language: Language) -> Self {
        Self::new(FileForm::Raw, vec![HeldSection::words("stream", language, bytes)])
    }

    /// The generation that the file states or `options` give.
    pub fn generation(&self, options: &Options) -> Result<Option<Gen>, Error> {
        let spec = options.specs.get(&FORMAT)?;
        match (self.incident.generation(), options.generation(spec)?) {
            (Some(stated), Some(given)) if given != stated.into() => {
                Err(Error::Usage(format!("the file says that it is {}; leave out --gen", stated.name())))
            }
            (stated, given) => Ok(stated.or(given.and_then(Gen::from_index))),
        }
    }

    /// Whether the section with this index is the ring on which the kernel saw a timeout.
    pub(in crate::pm4) fn has_timed_out(&self, section: usize) -> bool {
        self.incident.ring().is_some_and(|name| name.eq_ignore_ascii_case(&self.sections[section].name))
    }

    /// Whether it is a coredump of a kernel that reads the rings only when the user copies the file, after the reset.
    /// Those that save them at the timeout also give the job's address space or its buffers.
    pub(in crate::pm4) fn has_late_rings(&self) -> bool {
        const SURELY_SAVES: [u32; 2] = [7, 2];
        let numbers =
            |release: &str| Vec::from_iter(release.split(['.', '-']).take(2).map_while(|number| number.parse().ok()));
        self.incident.kernel.as_deref().is_some_and(|release| numbers(release)[..] < SURELY_SAVES[..])
            && self.incident.vmid.is_none()
            && self.sections.iter().all(|section| section.job_words.is_none())
            && self.sections.iter().any(|section| section.pointers.is_some())
    }

    /// Whether it is the listing of a tool.
    pub fn is_listing(&self) -> bool {
        matches!(self.form, FileForm::Umr | FileForm::UmrOld | FileForm::Mesa)
    }

    /// Its notes, and those that name the sections which give no packets.
    pub fn all_notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        for why in [Skipped::OtherEngine, Skipped::Unavailable] {
            let skipped = self.sections.iter().filter(|section| section.skipped() == Some(why));
            let names = Vec::from_iter(skipped.map(|section| &*section.name));
            if !names.is_empty() {
                notes.push(format!("skipped ({why}): {}", names.join(", ")));
            }
        }
        notes
    }

    /// Ends a reading that gave `survey` and `errors`. Gives the notes, and the first thing that is wrong.
    pub(in crate::pm4) fn findings(&self, survey: &Survey, errors: Vec<Error>) -> (Vec<String>, Option<Error>) {
        let damage = self.flaw.clone().map(Error::from).or(survey.damage()).or(errors.into_iter().next());
        ([self.all_notes(), survey.notes()].concat(), damage)
    }

    pub(super) fn ended_by(self, failure: Option<io::Error>, size: usize) -> Self {
        let flaw = |error| Flaw { line: None, offset: size as u64, cause: format!("cannot read on: {error}") };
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
