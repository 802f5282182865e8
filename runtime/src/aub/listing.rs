//! A trace's commands as text or JSON.

use std::io;

use super::capture::built_in_generation;
use super::extract::no_such_submission;
use super::{Command, Commands, Entry, Event, Submission};
use crate::capture::{Capture, Error, FileFormat, Input, Only, Options, Section};
use crate::dump::{JsonWriter, Output, TextRole, TextWriter};
use crate::intel::{self, Engine};
use crate::{BStr, Frame, Value};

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
    /// Writes the commands of a trace or a bare batch, with comments and notes in place. After damage,
    /// all before it has been written.
    pub fn text(&self, input: Input, options: &Options, text: &mut TextWriter<'_>) -> Result<(), Error> {
        self.list(input, options, text)
    }

    /// Writes a line for each command, and tells `note` of all else that a reader must know.
    pub fn json(
        &self,
        input: Input,
        options: &Options,
        json: &mut JsonWriter<'_>,
        mut note: impl FnMut(String),
    ) -> Result<(), Error> {
        self.list(input, options, &mut Json(json, &mut note))
    }

    fn list<'w>(&self, mut input: Input, options: &Options, printer: &mut impl Printer<'w>) -> Result<(), Error> {
        let submissions = match FileFormat::of(&mut input, options) {
            Ok(FileFormat::Batch) => self.batch(FileFormat::Batch.open(input, options)?, printer).map(|()| 1),
            _ => self.trace(Commands::open(input, options)?, printer),
        };
        printer.out().flush()?;
        match (submissions?, self.submission) {
            (count, Some(wanted)) if wanted >= count => Err(no_such_submission(wanted, count)),
            _ => Ok(()),
        }
    }

    /// Gives the number of submissions.
    fn trace<'w>(&self, mut commands: Commands<'_>, printer: &mut impl Printer<'w>) -> Result<u64, Error> {
        let mut count = 0;
        while let Some(entry) = commands.next_entry()? {
            match entry {
                Entry::Command(command) => self.command(&command, printer)?,
                Entry::Note(note) => printer.note(Some(count - 1), &note.to_string()),
                Entry::Event(Event::Comment(text)) if self.shows(count) => printer.comment(text.as_ref()),
                Entry::Event(Event::Comment(_)) => {}
                // Even an early one can be why a later submission reads other bytes.
                Entry::Event(Event::Ignored { offset, reason }) => {
                    printer.note(None, &format!("at offset {offset}: {reason}"));
                }
                Entry::Event(Event::Submission(submission)) => {
                    count += 1;
                    if self.shows(submission.index) {
                        printer.submission(&submission, &commands);
                    } else {
                        commands.skip_submission();
                    }
                }
            }
            printer.out().check()?;
        }
        Ok(count)
    }

    /// A bare batch is one submission at address 0. It has no memory around it to jump into.
    fn batch<'w>(&self, mut capture: Capture, printer: &mut impl Printer<'w>) -> Result<(), Error> {
        capture.notes.iter().for_each(|note| printer.note(None, note));
        let generation = built_in_generation(capture.generation)?;
        let engine = capture.engine.and_then(Engine::from_index).unwrap_or(Engine::Render);
        for section in capture.sections.iter_mut().filter(|_| self.shows(0)) {
            while let Some(Frame { offset: address, view, .. }) = section.next_frame()? {
                let (record, bytes) = (view.record(), view.bytes());
                let command =
                    Command { submission: 0, engine, generation, address, depth: 1, record, bytes, note: None };
                self.command(&command, printer)?;
                printer.out().check()?;
                if record.name == intel::layout::MI_BATCH_BUFFER_END.name {
                    if has_more_than_padding(section) {
                        printer.note(None, "more than padding follows the batch's end; `dump` shows it");
                    }
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn command<'w>(&self, command: &Command<'_>, printer: &mut impl Printer<'w>) -> io::Result<()> {
        if self.only.shows(command.record) {
            printer.command(command, self.headers)?;
        }
        command.note.inspect(|note| printer.note(Some(command.submission), &note.to_string()));
        Ok(())
    }

    fn shows(&self, submission: u64) -> bool {
        self.submission.is_none_or(|wanted| wanted == submission)
    }
}

fn has_more_than_padding(section: &mut Section) -> bool {
    loop {
        match section.next_frame() {
            Ok(Some(frame)) if frame.view.bytes().iter().all(|&byte| byte == 0) => {}
            rest => return !matches!(rest, Ok(None)),
        }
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
        Ok(())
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
