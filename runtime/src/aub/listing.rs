//! Goes through the commands of a trace or a bare batch, and picks those to list.

use std::io;

use super::capture::{built_in_generation, no_such_submission};
use super::kernels::KernelFiles;
use super::listing_form::{ListingForm, ShownCommand};
use super::{Command, Commands, Event, TraceEntry, TraceState};
use crate::capture::{
    Capture, Dialect, Error, FileKind, Filter, Input, Options, PaddingRun, RecordWriter, Section, Seen, Survey, Wanted,
};
use crate::dump::{JsonWriter, TextRole, TextWriter};
use crate::intel::state::Detail;
use crate::intel::{self, Engine};
use crate::{Format, Frame};

/// Which commands to list, and how much of each.
#[derive(Clone, Debug, Default)]
pub struct CommandListing {
    /// The one submission to list, with the comments since the one before it.
    pub submission: Option<u64>,
    /// The commands to list.
    pub wanted: Wanted,
    /// Whether to show the state behind the pointers of each draw and dispatch.
    pub state: bool,
}

/// Where a listing puts what is not part of it.
pub struct Asides<'a> {
    /// Is told of odd commands, and in JSON of all else that a reader must know.
    pub say: &'a mut dyn FnMut(String),
    /// Gets the kernels of the listed draws and dispatches.
    pub kernels: Option<&'a mut KernelFiles>,
}

/// A listing under way.
struct Lister<'l, 'a, F> {
    listing: &'l CommandListing,
    form: &'l mut F,
    asides: Asides<'a>,
    state: Option<TraceState>,
    spec: &'static Format,
    filter: Filter<'l>,
    padding: PaddingRun,
    survey: Survey,
    writers: Vec<RecordWriter>,
}

impl CommandListing {
    /// Writes the commands of a trace or a bare batch, with comments and the walk's notes in place. After damage,
    /// all before it has been written.
    pub fn text(
        &self,
        kind: FileKind,
        input: Input,
        options: &Options,
        text: &mut TextWriter<'_>,
        asides: Asides<'_>,
    ) -> Result<(), Error> {
        Lister::new(self, options, text, asides)?.list(kind, input, options)
    }

    /// Writes a line for each command.
    pub fn json(
        &self,
        kind: FileKind,
        input: Input,
        options: &Options,
        json: &mut JsonWriter<'_>,
        asides: Asides<'_>,
    ) -> Result<(), Error> {
        Lister::new(self, options, json, asides)?.list(kind, input, options)
    }

    fn shows(&self, submission: u64) -> bool {
        self.submission.is_none_or(|only| only == submission)
    }
}

impl<'l, 'a, 'w, F: ListingForm<'w>> Lister<'l, 'a, F> {
    fn new(listing: &'l CommandListing, options: &Options, form: &'l mut F, asides: Asides<'a>) -> Result<Self, Error> {
        let spec = options.specs.get(&intel::FORMAT)?;
        let (filter, mut survey) = (listing.wanted.filter(&[spec])?, Survey::default());
        survey.doubts_generation = options.generation.is_some();
        let state = (listing.state || asides.kernels.is_some()).then(|| TraceState::new(spec, Detail::Preview));
        Ok(Self {
            listing,
            form,
            asides,
            state,
            spec,
            filter,
            padding: PaddingRun::default(),
            survey,
            writers: Vec::new(),
        })
    }

    fn list(mut self, kind: FileKind, input: Input, options: &Options) -> Result<(), Error> {
        let submissions = if kind == intel::BATCH {
            if self.state.is_some() {
                return Err(Error::Usage("a bare batch has no memory around it, and so no state or kernels".into()));
            }
            self.batch(kind.open(input, options)?).map(|()| 1)
        } else {
            if options.engine.is_some() {
                return Err(Error::Usage("--engine does not apply to a trace, which names its engines".into()));
            }
            self.trace(Commands::open(input, options)?)
        };
        self.end_padding();
        self.form.out().flush()?;
        self.survey.notes().into_iter().for_each(self.asides.say);
        match (submissions?, self.listing.submission) {
            (count, Some(wanted)) if wanted >= count => Err(no_such_submission(wanted, count)),
            _ => self.survey.damage().map_or(Ok(()), Err),
        }
    }

    /// Gives the number of submissions.
    fn trace(&mut self, mut commands: Commands<'_>) -> Result<u64, Error> {
        let (mut count, mut name, mut is_shown) = (0, String::new(), false);
        // They would bury what the user looks for.
        let shows_comments = !self.listing.wanted.is_partial();
        while let Some(entry) = commands.next_entry()? {
            if !matches!(entry, TraceEntry::Command(_)) {
                self.end_padding();
            }
            match entry {
                TraceEntry::Command(command) if is_shown => self.command(&command, Some(&name))?,
                TraceEntry::Command(command) => _ = self.track(&command, &command.frame()),
                TraceEntry::Note(note) if is_shown => self.note(Some(&name), &note.to_string()),
                TraceEntry::Note(_) => {}
                TraceEntry::Event(Event::Comment(text)) if shows_comments && self.listing.shows(count) => {
                    self.form.comment(text.as_ref())
                }
                TraceEntry::Event(Event::Comment(_)) => {}
                // Even an early one can be why a later submission reads other bytes.
                TraceEntry::Event(Event::Ignored { offset, reason }) => {
                    self.note(None, &format!("at offset {offset}: {reason}"))
                }
                TraceEntry::Event(Event::Submission(submission)) => {
                    count += 1;
                    name = format!("submission {}", submission.index);
                    is_shown = self.listing.shows(submission.index);
                    if is_shown {
                        self.form.submission(&submission, &commands);
                    } else if self.state.is_none() {
                        commands.skip_submission();
                    }
                    if self.listing.submission == Some(submission.index) {
                        commands.end_with_submission();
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
        if !self.listing.shows(0) {
            return Ok(());
        }
        for section in &mut capture.sections {
            while let Some(Frame { offset: address, view, .. }) = section.next_frame()? {
                let (record, bytes, note, memory) = (view.record(), view.bytes(), None, None);
                let command =
                    Command { submission: 0, engine, generation, address, depth: 1, record, bytes, note, memory };
                self.command(&command, None)?;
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
        let is_launch = self.track(command, &seen.frame);
        if let Some(pick) = self.filter.pick(&dialect, &seen.frame)
            && !self.form.as_text().is_some_and(|text| self.padding.folds(text, &seen.frame, pick))
        {
            let mut writer = (!self.listing.wanted.headers).then(|| RecordWriter::among(&mut self.writers, dialect));
            if let Some(writer) = &mut writer {
                writer.observe(&seen);
            }
            let state = self.state.as_mut().filter(|_| is_launch).map(|state| state.read(command));
            if let (Some(kernels), Some(state)) = (&mut self.asides.kernels, state) {
                kernels.add(state);
            }
            let state = state.filter(|_| self.listing.state);
            self.form.command(ShownCommand { command, seen: &seen, pick, writer: writer.as_deref(), state })?;
        }
        if let Some(note) = command.note {
            self.note(submission, &note.to_string());
        }
        Ok(())
    }

    /// Gives whether the command has state to read.
    #[inline]
    fn track(&mut self, command: &Command<'_>, frame: &Frame<'_>) -> bool {
        self.state.as_mut().is_some_and(|state| state.observe(command, &frame.view))
    }

    fn note(&mut self, submission: Option<&str>, note: &str) {
        self.end_padding();
        match self.form.as_text() {
            Some(text) => text.note(TextRole::Alert, &format!("! {note}")),
            None => (self.asides.say)(submission.map_or_else(|| note.into(), |name| format!("{name}: {note}"))),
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
