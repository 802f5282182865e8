//! A trace's commands as text or JSON.

use std::io;

use super::{Command, Commands, Entry, Event, Note, Submission};
use crate::capture::{Error, Only};
use crate::dump::{JsonWriter, Output, TextRole, TextWriter};
use crate::{BStr, Value};

/// The digits of a 48-bit address.
const ADDRESS_DIGITS: u8 = 12;
const FIELD_INDENT: usize = 4;

/// Which commands to list, and how much of each.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// Whether to leave out their fields.
    pub headers: bool,
    /// The one submission to list, with the comments since the one before it.
    pub submission: Option<u64>,
    /// The commands to list.
    pub only: Only,
}

/// What differs between the two forms of a listing.
trait Printer<'w> {
    fn out(&mut self) -> &mut Output<'w>;
    fn comment(&mut self, _text: &BStr) {}
    fn submission(&mut self, _submission: &Submission, _commands: &Commands<'_>) {}
    fn command(&mut self, command: &Command<'_>, headers: bool) -> io::Result<()>;
    fn note(&mut self, submission: Option<u64>, note: &str);
}

/// JSON has a line for commands only, so notes go to a callback.
struct Json<'a, 'w>(&'a mut JsonWriter<'w>, &'a mut dyn FnMut(String));

impl Listing {
    /// Writes the commands with comments and notes in place. After damage, all before it has been written.
    pub fn text(&self, commands: &mut Commands<'_>, text: &mut TextWriter<'_>) -> Result<(), Error> {
        self.list(commands, text)
    }

    /// Writes a line for each command, and tells `note` of all else that a reader must know.
    pub fn json(
        &self,
        commands: &mut Commands<'_>,
        json: &mut JsonWriter<'_>,
        mut note: impl FnMut(String),
    ) -> Result<(), Error> {
        self.list(commands, &mut Json(json, &mut note))
    }

    fn list<'w>(&self, commands: &mut Commands<'_>, printer: &mut impl Printer<'w>) -> Result<(), Error> {
        let mut progress = Progress::default();
        let ending = self.entries(commands, printer, &mut progress);
        printer.out().flush()?;
        ending?;
        if let Some(wanted) = self.submission.filter(|&wanted| wanted >= progress.submissions) {
            return Err(super::extract::no_such_submission(wanted, progress.submissions));
        }
        progress.first_limit.map_or(Ok(()), |message| Err(Error::Invalid(message)))
    }

    fn entries<'w>(
        &self,
        commands: &mut Commands<'_>,
        printer: &mut impl Printer<'w>,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        while let Some(entry) = commands.next_entry()? {
            match entry {
                Entry::Command(command) => {
                    if self.only.shows(command.record) {
                        printer.command(&command, self.headers)?;
                    }
                    if let Some(note) = command.note {
                        progress.note(note, printer)?;
                    }
                }
                Entry::Note(note) => progress.note(note, printer)?,
                Entry::Event(event) => self.event(event, commands, printer, progress)?,
            }
        }
        Ok(())
    }

    fn event<'w>(
        &self,
        event: Event,
        commands: &mut Commands<'_>,
        printer: &mut impl Printer<'w>,
        progress: &mut Progress,
    ) -> io::Result<()> {
        let shown = self.submission.is_none_or(|wanted| wanted == progress.submissions);
        match event {
            Event::Comment(text) if shown => printer.comment(text.as_ref()),
            Event::Comment(_) => {}
            // Even an early one can be why a later submission reads other bytes.
            Event::Ignored { offset, reason } => printer.note(None, &format!("at offset {offset}: {reason}")),
            Event::Submission(submission) => {
                (progress.submissions, progress.offset) = (submission.index + 1, submission.offset);
                if shown { printer.submission(&submission, commands) } else { commands.skip_submission() }
            }
        }
        printer.out().check()
    }
}

#[derive(Default)]
struct Progress {
    submissions: u64,
    /// Where the last submission is in the file.
    offset: u64,
    first_limit: Option<String>,
}

impl Progress {
    fn note<'w>(&mut self, note: Note, printer: &mut impl Printer<'w>) -> io::Result<()> {
        let (index, offset) = (self.submissions - 1, self.offset);
        printer.note(Some(index), &note.to_string());
        if note.is_limit() {
            let message = || format!("submission {index} at offset {offset} is not listed in full: {note}");
            self.first_limit.get_or_insert_with(message);
        }
        printer.out().check()
    }
}

impl<'w> Printer<'w> for TextWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn comment(&mut self, text: &BStr) {
        text.to_string().lines().for_each(|line| TextWriter::note(self, TextRole::Aside, &format!("# {line}")));
    }

    fn submission(&mut self, submission: &Submission, commands: &Commands<'_>) {
        let &Submission { index, offset, engine, base, tile, .. } = submission;
        let base = base.map(|base| format!(" ({base:?})")).unwrap_or_default();
        let tile = if tile == 0 { String::new() } else { format!(" on tile {tile}") };
        let generation = commands.generation().map_or("", |generation| generation.name());
        let heading = format!("== submission {index}: {}{base}{tile}, {generation}, at offset {offset}", engine.name());
        TextWriter::note(self, TextRole::Heading, &heading);
    }

    #[inline]
    fn command(&mut self, command: &Command<'_>, headers: bool) -> io::Result<()> {
        self.styled(TextRole::Aside, |out| {
            out.hex(command.address, ADDRESS_DIGITS);
            out.str("  ");
            out.hex(command.header().into(), 8);
        });
        self.out.spaces(2 + 2 * command.depth);
        self.styled(TextRole::Heading, |out| out.str(command.record.label));
        self.out.str("\n");
        if !headers {
            self.fields(&command.frame(), FIELD_INDENT);
        }
        self.out.check()
    }

    fn note(&mut self, _: Option<u64>, note: &str) {
        TextWriter::note(self, TextRole::Alert, &format!("! {note}"));
    }
}

impl<'w> Printer<'w> for Json<'_, 'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.0.out
    }

    #[inline]
    fn command(&mut self, command: &Command<'_>, headers: bool) -> io::Result<()> {
        self.0.line(|json| {
            json.plain("submission", Value::Unsigned(command.submission));
            json.plain("engine", Value::Label(0, command.engine.name()));
            json.plain("address", Value::Hex(command.address, 1));
            json.plain("header", Value::Hex(command.header().into(), 8));
            json.plain("dwords", Value::Unsigned((command.bytes.len() / size_of::<u32>()) as u64));
            json.plain("depth", Value::Unsigned(command.depth as u64));
            if headers {
                json.plain("name", Value::Label(0, command.record.label));
            } else {
                json.name_and_fields(&command.frame());
            }
            if let Some(note) = command.note {
                json.plain("note", Value::Text(note.to_string().as_bytes()));
            }
        })
    }

    fn note(&mut self, submission: Option<u64>, note: &str) {
        (self.1)(submission.map_or_else(|| note.into(), |index| format!("submission {index}: {note}")));
    }
}
