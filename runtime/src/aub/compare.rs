//! Compares the commands of two traces.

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
    /// How many walks fell short, and the first reason.
    unwalked: Option<(u64, String)>,
    state: Option<ComparedState>,
}

/// The state of each draw and dispatch, as records that follow it.
struct ComparedState {
    trace: TraceState,
    /// Which launch was read last, and how many of its items have been given.
    launch: String,
    given: usize,
    /// How many items could not be read whole, and the first reason.
    unread: Option<(u64, String)>,
}

impl ComparedState {
    /// The last launch's next structure, and the name of its section.
    fn next_record(&mut self) -> Option<(Frame<'_>, String)> {
        let reader = self.trace.reader();
        while let Some(item) = reader.items().get(self.given) {
            self.given += 1;
            if let Some(note) = &item.note {
                self.unread.get_or_insert_with(|| (0, format!("{} of {}: {note}", item.name(), self.launch))).0 += 1;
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
        let (submissions, survey) = Default::default();
        Self { commands, spec, submissions, current: None, survey, unwalked: None, state: None }
    }

    /// Has the state behind the pointers of each draw and dispatch compared too.
    pub fn with_state(self) -> Self {
        let trace = TraceState::new(self.spec, Detail::Whole);
        Self { state: Some(ComparedState { trace, launch: String::new(), given: 0, unread: None }), ..self }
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
        let unwalked =
            self.unwalked.iter().map(|(count, first)| format!("notes on the walk: {count}, the first in {first}"));
        let unread = self.state.iter().flat_map(|state| &state.unread);
        let unread = unread.map(|(count, first)| format!("state not compared in full: {count}, the first {first}"));
        unwalked.chain(unread).chain(self.survey.notes()).collect()
    }

    fn facts(&self) -> Fields {
        Fields::collect(|facts| {
            facts.value(
                Key::Name("gen"),
                self.commands.generation().map_or(Value::Unknown, |own| Value::Name(own.name())),
            );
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
        let note = |unwalked: &mut Option<(u64, String)>, name: &str, note: super::WalkNote| {
            unwalked.get_or_insert_with(|| (0, format!("{name}: {note}"))).0 += 1;
        };
        if let Some((frame, section)) = self.state.as_mut().and_then(ComparedState::next_record) {
            take(Placed { frame, section: Some(&section) });
            return Ok(true);
        }
        loop {
            match (self.commands.next_entry()?, &self.current) {
                (None, _) => return Ok(false),
                (Some(TraceEntry::Event(Event::Submission(submission))), _) => self.start(&submission),
                (Some(TraceEntry::Note(remark)), Some((name, _))) => note(&mut self.unwalked, name, remark),
                (Some(TraceEntry::Command(command)), Some((name, dialect))) => {
                    if let Some(remark) = command.note {
                        note(&mut self.unwalked, name, remark);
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
