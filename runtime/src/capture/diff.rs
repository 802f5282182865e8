//! Captures as the sides of a comparison.

use super::{Capture, Error, Input, Options, Section};
use crate::diff::{Placed, Source, Tape};
use crate::text::{did_you_mean, printable};
use crate::{Format, Frame, Key, aub, pm4};

/// The records of a capture, one section after another.
pub struct Records<'c> {
    spec: &'static Format,
    sections: std::slice::IterMut<'c, Section>,
    current: Option<(Option<String>, &'c mut Section)>,
}

/// The commands of an AUB trace's submissions, at their GPU addresses.
pub struct CommandRecords {
    commands: aub::Commands<'static>,
    /// The current submission's number and name.
    submission: Option<(u64, String)>,
}

impl Capture {
    /// The records, for [`compare`](crate::diff::compare).
    pub fn records(&mut self) -> Records<'_> {
        Records { spec: self.spec, sections: self.sections.iter_mut(), current: None }
    }
}

impl Source for Records<'_> {
    type Error = Error;

    #[inline]
    fn next_record(&mut self, take: impl FnOnce(Placed<'_>)) -> Result<bool, Error> {
        loop {
            if let Some((name, section)) = &mut self.current
                && let Some(frame) = section.next_frame()?
            {
                take(Placed { frame, section: name.as_deref() });
                return Ok(true);
            }
            let Some(section) = self.sections.next() else { return Ok(false) };
            self.current = Some((section.name.clone(), section));
        }
    }

    fn describe(&self, frame: &Frame<'_>, tape: &mut Tape<'_>) {
        if self.spec.name == pm4::FORMAT.name {
            super::registers::describe(self.spec, frame, tape)
        } else {
            frame.walk(tape)
        }
    }
}

impl CommandRecords {
    /// Opens a trace.
    pub fn open(input: Input, options: &Options) -> Result<Self, Error> {
        Ok(Self { commands: aub::Commands::open(input, options)?, submission: None })
    }
}

impl Source for CommandRecords {
    type Error = Error;

    fn next_record(&mut self, take: impl FnOnce(Placed<'_>)) -> Result<bool, Error> {
        let Some(command) = self.commands.next_command()? else { return Ok(false) };
        let number = command.submission;
        self.submission.take_if(|(known, _)| *known != number);
        let (_, name) = self.submission.get_or_insert_with(|| (number, format!("submission {number}")));
        take(Placed { frame: command.frame(), section: Some(name) });
        Ok(true)
    }
}

/// Checks that each name to ignore is one that records of `spec` can show, as a slip would ignore nothing.
pub fn check_ignored(spec: &Format, ignored: &[String]) -> Result<(), Error> {
    let fields = spec.records.iter().flat_map(|record| record.fields).map(|field| field.name);
    let members = spec.records.iter().flat_map(|record| record.members).map(|member| member.name);
    let known = fields.chain(members).chain(spec.registers.iter().map(|register| register.name));
    let is_own = |name: &str| {
        [Key::SURPLUS, Key::UNDECODED, Key::RESERVED, Key::PADDING].iter().any(|own| name.starts_with(own))
    };
    match ignored.iter().find(|name| !is_own(name) && !known.clone().any(|known| known.eq_ignore_ascii_case(name))) {
        Some(name) => Err(Error::Usage(format!(
            "{} has no field called `{}`{}",
            spec.name,
            printable(name),
            did_you_mean(name, known)
        ))),
        None => Ok(()),
    }
}
