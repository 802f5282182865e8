//! A trace's commands as text or JSON.

use std::io;

use super::capture::built_in_generation;
use super::extract::no_such_submission;
use super::{Command, Commands, Entry, Event, Submission};
use crate::capture::{
    Capture, Dialect, Error, FileKind, Filter, Input, Options, PaddingRun, Pick, RecordWriter, Section, Seen, Survey,
    Wanted,
};
use crate::dump::{JsonWriter, Output, TextRole, TextWriter};
use crate::intel::{self, Engine};
use crate::{BStr, Format, Frame, Value};

/// The digits of a 48-bit address.
const ADDRESS_DIGITS: u8 = 12;

/// Which commands to list, and how much of each.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The one submission to list, with the comments since the one before it.
    pub submission: Option<u64>,
    /// The commands to list.
    pub wanted: Wanted,
}

/// What differs between the two forms of a listing.
trait ListingForm<'w> {
    fn out(&mut self) -> &mut Output<'w>;
    /// The writer, if the form is text.
    fn as_text(&mut self) -> Option<&mut TextWriter<'w>> {
        None
    }
    fn comment(&mut self, _text: &BStr) {}
    fn submission(&mut self, _submission: &Submission, _commands: &Commands<'_>) {}
    /// With no `writer`, it leaves out the fields.
    fn command(
        &mut self,
        command: &Command<'_>,
        seen: &Seen<'_>,
        pick: Pick,
        writer: Option<&RecordWriter>,
    ) -> io::Result<()>;
}

/// A listing under way.
struct Lister<'l, F> {
    listing: &'l Listing,
    form: &'l mut F,
    say: &'l mut dyn FnMut(String),
    spec: &'static Format,
    filter: Filter<'l>,
    padding: PaddingRun,
    survey: Survey,
    writers: Vec<RecordWriter>,
}

impl Listing {
    /// Writes the commands of a trace or a bare batch, with comments and the walk's notes in place, and tells `say` of
    /// odd commands. After damage, all before it has been written.
    pub fn text(
        &self,
        kind: FileKind,
        input: Input,
        options: &Options,
        text: &mut TextWriter<'_>,
        say: &mut dyn FnMut(String),
    ) -> Result<(), Error> {
        Lister::new(self, options, text, say)?.list(kind, input, options)
    }

    /// Writes a line for each command, and tells `say` of all else that a reader must know.
    pub fn json(
        &self,
        kind: FileKind,
        input: Input,
        options: &Options,
        json: &mut JsonWriter<'_>,
        say: &mut dyn FnMut(String),
    ) -> Result<(), Error> {
        Lister::new(self, options, json, say)?.list(kind, input, options)
    }

    fn shows(&self, submission: u64) -> bool {
        self.submission.is_none_or(|only| only == submission)
    }
}

impl<'l, 'w, F: ListingForm<'w>> Lister<'l, F> {
    fn new(
        listing: &'l Listing,
        options: &Options,
        form: &'l mut F,
        say: &'l mut dyn FnMut(String),
    ) -> Result<Self, Error> {
        let spec = options.specs.get(&intel::FORMAT)?;
        let (filter, mut survey) = (listing.wanted.filter(&[spec])?, Survey::default());
        survey.doubts_generation = options.generation.is_some();
        Ok(Self { listing, form, say, spec, filter, padding: PaddingRun::default(), survey, writers: Vec::new() })
    }

    fn list(mut self, kind: FileKind, input: Input, options: &Options) -> Result<(), Error> {
        let submissions = if kind == intel::BATCH {
            self.batch(kind.open(input, options)?).map(|()| 1)
        } else if options.engine.is_some() {
            return Err(Error::Usage("--engine does not apply to a trace, which names its engines".into()));
        } else {
            self.trace(Commands::open(input, options)?)
        };
        self.end_padding();
        self.form.out().flush()?;
        self.survey.notes().into_iter().for_each(self.say);
        match (submissions?, self.listing.submission) {
            (count, Some(wanted)) if wanted >= count => Err(no_such_submission(wanted, count)),
            _ => self.survey.damage().map_or(Ok(()), Err),
        }
    }

    /// Gives the number of submissions.
    fn trace(&mut self, mut commands: Commands<'_>) -> Result<u64, Error> {
        let (mut count, mut name) = (0, String::new());
        // They would bury what the user looks for.
        let shows_comments = !self.listing.wanted.is_partial();
        while let Some(entry) = commands.next_entry()? {
            if !matches!(entry, Entry::Command(_)) {
                self.end_padding();
            }
            match entry {
                Entry::Command(command) => self.command(&command, Some(&name))?,
                Entry::Note(note) => self.note(Some(&name), &note.to_string()),
                Entry::Event(Event::Comment(text)) if shows_comments && self.listing.shows(count) => {
                    self.form.comment(text.as_ref())
                }
                Entry::Event(Event::Comment(_)) => {}
                // Even an early one can be why a later submission reads other bytes.
                Entry::Event(Event::Ignored { offset, reason }) => {
                    self.note(None, &format!("at offset {offset}: {reason}"))
                }
                Entry::Event(Event::Submission(submission)) => {
                    count += 1;
                    name = format!("submission {}", submission.index);
                    if self.listing.shows(submission.index) {
                        self.form.submission(&submission, &commands);
                    } else {
                        commands.skip_submission();
                    }
                }
            }
            self.form.out().check()?;
        }
        Ok(count)
    }

    /// A bare batch is one submission at address 0. It has no memory around it to jump into.
    fn batch(&mut self, mut capture: Capture) -> Result<(), Error> {
        capture.notes.iter().for_each(|note| self.note(None, note));
        let generation = built_in_generation(capture.dialect.generation)?;
        let engine = capture.dialect.engine.and_then(Engine::from_index).unwrap_or(Engine::Render);
        for section in capture.sections.iter_mut().filter(|_| self.listing.shows(0)) {
            while let Some(Frame { offset: address, view, .. }) = section.next_frame()? {
                let (record, bytes) = (view.record(), view.bytes());
                self.command(
                    &Command { submission: 0, engine, generation, address, depth: 1, record, bytes, note: None },
                    None,
                )?;
                self.form.out().check()?;
                if *record == intel::layout::MI_BATCH_BUFFER_END {
                    if has_more_than_padding(section) {
                        self.note(None, "more than padding follows the batch's end; `dump` shows it");
                    }
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn command(&mut self, command: &Command<'_>, submission: Option<&str>) -> io::Result<()> {
        let dialect = Dialect { engine: Some(command.engine.into()), ..Dialect::new(self.spec, command.generation) };
        let seen = Seen::from(command.frame());
        self.survey.of(dialect, submission).observe(&seen.frame);
        if let Some(pick) = self.filter.pick(&dialect, &seen.frame)
            && !self.form.as_text().is_some_and(|text| self.padding.folds(text, &seen.frame, pick))
        {
            let mut writer = (!self.listing.wanted.headers).then(|| RecordWriter::among(&mut self.writers, dialect));
            if let Some(writer) = &mut writer {
                writer.observe(&seen);
            }
            self.form.command(command, &seen, pick, writer.as_deref())?;
        }
        if let Some(note) = command.note {
            self.note(submission, &note.to_string());
        }
        Ok(())
    }

    fn note(&mut self, submission: Option<&str>, note: &str) {
        self.end_padding();
        match self.form.as_text() {
            Some(text) => text.note(TextRole::Alert, &format!("! {note}")),
            None => (self.say)(submission.map_or_else(|| note.into(), |name| format!("{name}: {note}"))),
        }
    }

    fn end_padding(&mut self) {
        if let Some(text) = self.form.as_text() {
            self.padding.close(text);
        }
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

impl<'w> ListingForm<'w> for TextWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn as_text(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    fn comment(&mut self, text: &BStr) {
        text.to_string().lines().for_each(|line| self.note(TextRole::Aside, &format!("# {line}")));
    }

    fn submission(&mut self, submission: &Submission, commands: &Commands<'_>) {
        let (Submission { index, offset, .. }, engine) = (submission, submission.engine_name());
        let generation = commands.generation().map_or("", |generation| generation.name());
        let heading = format!("== submission {index}: {engine}, {generation}, at offset {offset}");
        self.note(TextRole::Heading, &heading);
    }

    #[inline]
    fn command(
        &mut self,
        command: &Command<'_>,
        seen: &Seen<'_>,
        pick: Pick,
        writer: Option<&RecordWriter>,
    ) -> io::Result<()> {
        self.styled(TextRole::Aside, |out| {
            out.hex(command.address, ADDRESS_DIGITS);
            out.str("  ");
            out.hex(command.header().into(), 8);
        });
        self.out.spaces(2 + 2 * command.depth);
        self.styled(TextRole::Heading, |out| out.str(command.record.label));
        pick.mark(self);
        match writer {
            Some(writer) => writer.text(self, seen),
            None => self.out.str("\n"),
        }
        Ok(())
    }
}

impl<'w> ListingForm<'w> for JsonWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    #[inline]
    fn command(
        &mut self,
        command: &Command<'_>,
        seen: &Seen<'_>,
        pick: Pick,
        writer: Option<&RecordWriter>,
    ) -> io::Result<()> {
        self.line(|json| {
            json.plain("submission", Value::Unsigned(command.submission));
            json.plain("engine", Value::name(command.engine.name()));
            json.plain("address", Value::Hex(command.address, 1));
            json.plain("header", Value::Hex(command.header().into(), 8));
            json.plain("dwords", Value::Unsigned((command.bytes.len() / size_of::<u32>()) as u64));
            json.plain("depth", Value::Unsigned(command.depth as u64));
            if let Some(writer) = writer {
                json.name_and_fields(&seen.frame);
                writer.writes_json(json);
                writer.names_json(json);
            } else {
                json.plain("name", Value::name(command.record.label));
            }
            if let Some(draw) = pick.draw {
                json.plain("draw", Value::Unsigned(draw));
            }
            if let Some(note) = command.note {
                json.plain("note", Value::Text(note.to_string().as_bytes()));
            }
        })
    }
}
