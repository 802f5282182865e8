//! Compares the commands of two traces.

use std::fmt::Display;

use super::{Commands, Event, Submission, TraceEntry, TraceState};
use crate::capture::{Comparison, Dialect, Error, Outcome, Survey};
use crate::diff::{Compared, Placed, Tape};
use crate::intel::state::Detail;
use crate::report::Fields;
use crate::{Certainty, Format, Frame, Key, Nest, Value, Visitor};

/// The commands of a trace's submissions, at their GPU addresses.
pub struct ComparedTrace {
    commands: Commands<'static>,
    spec: &'static Format,
    /// Where each submission so far ran.
    submissions: Vec<String>,
    /// The current submission's name and dialect.
    current: Option<(String, Dialect)>,
    survey: Survey,
    /// The walks that fell short.
    unwalked: Tally,
    state: Option<ComparedState>,
}

/// The state of each draw and dispatch, as records that follow it.
struct ComparedState {
    trace: TraceState,
    /// Which launch was read last, and how many of its items have been given.
    launch: String,
    given: usize,
    /// The items that could not be read whole.
    unread: Tally,
}

/// How often something went wrong, and the first reason.
#[derive(Default)]
struct Tally {
    count: u64,
    first: Option<String>,
}

impl Tally {
    fn add(&mut self, reason: impl Display) {
        self.count += 1;
        self.first.get_or_insert_with(|| reason.to_string());
    }

    fn note(&self, what: &str) -> Option<String> {
        Some(format!("{what}: {}, the first {}", self.count, self.first.as_ref()?))
    }
}

impl ComparedState {
    /// The last launch's next structure, and the name of its section.
    fn next_record(&mut self) -> Option<(Frame<'_>, String)> {
        let reader = self.trace.reader();
        while let Some(item) = reader.items().get(self.given) {
            self.given += 1;
            if let Some(note) = &item.note {
                self.unread.add(format_args!("{} of {}: {note}", item.name(), self.launch));
            }
            if let Some(frame) = reader.frame(item) {
                let doubt = if item.certainty == Certainty::Possible { "possible " } else { "" };
                let stage = item.stage.map(|stage| format!("{} ", stage.name())).unwrap_or_default();
                return Some((frame, format!("{doubt}{stage}state of {}", self.launch)));
            }
        }
        None
    }
}

impl ComparedTrace {
    /// `spec` describes the commands.
    pub fn new(commands: Commands<'static>, spec: &'static Format) -> Self {
        let (survey, unwalked) = (Survey::default(), Tally::default());
        Self { commands, spec, submissions: Vec::new(), current: None, survey, unwalked, state: None }
    }

    /// Has the state behind the pointers of each draw and dispatch compared too.
    pub fn with_state(self) -> Self {
        let trace = TraceState::new(self.spec, Detail::Whole);
        Self { state: Some(ComparedState { trace, launch: String::new(), given: 0, unread: Tally::default() }), ..self }
    }

    /// Compares the commands, then the GPUs and the engines that ran them.
    pub fn compare(mut comparison: Comparison<'_>, mut traces: [&mut Self; 2]) -> Result<Outcome, Error> {
        let facts = traces.each_ref().map(|trace| trace.facts());
        comparison.ignored().check(&[traces[0].spec], facts[0].iter().map(|(name, _)| name))?;
        let failures = comparison.records(traces.each_mut().map(|trace| &mut **trace))?;
        // A trace that is cut short may have had more submissions.
        let cut = traces.iter().zip(&failures).filter(|(_, failure)| failure.is_some());
        if let Some(count) = cut.map(|(trace, _)| trace.submissions.len()).min() {
            traces.iter_mut().for_each(|trace| trace.submissions.truncate(count));
        }
        let facts = traces.each_ref().map(|trace| trace.facts());
        comparison.facts("file", facts.each_ref().map(|facts| Some((None, facts))))?;
        Ok(comparison.finish(failures))
    }

    /// What the user should know of the commands that were compared.
    pub fn notes(&self) -> Vec<String> {
        let unwalked = self.unwalked.note("notes on the walk");
        let unread = self.state.as_ref().and_then(|state| state.unread.note("state not compared in full"));
        unwalked.into_iter().chain(unread).chain(self.survey.notes()).collect()
    }

    fn facts(&self) -> Fields {
        Fields::collect(|facts| {
            let generation = self.commands.generation().map_or(Value::Unknown, |own| Value::Name(own.name()));
            facts.value(Key::Name("gen"), generation);
            facts.begin(Key::Name("submissions"), Nest::Values);
            for (index, engine) in self.submissions.iter().enumerate() {
                facts.value(Key::Index(index), Value::Text(engine.as_bytes()));
            }
            facts.end();
        })
    }

    fn start(&mut self, submission: &Submission) {
        self.submissions.push(submission.engine_name());
        let dialect = self.commands.generation().map(|generation| Dialect::new(self.spec, generation));
        let dialect = dialect.map(|dialect| Dialect { engine: Some(submission.engine.into()), ..dialect });
        self.current = dialect.map(|dialect| (format!("submission {}", submission.index), dialect));
    }
}

impl Compared for &mut ComparedTrace {
    type Error = Error;

    fn next_record(&mut self, take: impl FnOnce(Placed<'_>)) -> Result<bool, Error> {
        if let Some((frame, section)) = self.state.as_mut().and_then(ComparedState::next_record) {
            take(Placed { frame, section: Some(&section) });
            return Ok(true);
        }
        loop {
            match (self.commands.next_entry()?, &self.current) {
                (None, _) => return Ok(false),
                (Some(TraceEntry::Event(Event::Submission(submission))), _) => self.start(&submission),
                (Some(TraceEntry::Note(note)), Some((name, _))) => self.unwalked.add(format_args!("in {name}: {note}")),
                (Some(TraceEntry::Command(command)), Some((name, dialect))) => {
                    if let Some(note) = command.note {
                        self.unwalked.add(format_args!("in {name}: {note}"));
                    }
                    let frame = command.frame();
                    self.survey.of(*dialect, Some(name)).observe(&frame);
                    if let Some(state) = &mut self.state
                        && state.trace.observe(&command, &frame.view)
                    {
                        state.trace.read(&command);
                        state.launch = format!("{} at {:#x} in {name}", command.record.label, command.address);
                        state.given = 0;
                    }
                    take(Placed { frame, section: Some(name) });
                    return Ok(true);
                }
                _ => {}
            }
        }
    }

    fn describe(&self, frame: &Frame<'_>, tape: &mut Tape<'_>) {
        Dialect::new(self.spec, frame.view.generation()).describe(frame, tape);
    }
}
