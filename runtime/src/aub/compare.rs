//! Compares the commands of two traces.

use super::{Commands, Entry, Event, Submission};
use crate::capture::{Comparison, Dialect, Error, Outcome, Survey};
use crate::diff::{Compared, Placed, Tape};
use crate::report::Fields;
use crate::{Format, Frame, Key, Nest, Value, Visitor};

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
}

impl ComparedTrace {
    /// `spec` describes the commands.
    pub fn new(commands: Commands<'static>, spec: &'static Format) -> Self {
        Self { commands, spec, submissions: Vec::new(), current: None, survey: Survey::default(), unwalked: None }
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
        unwalked.chain(self.survey.notes()).collect()
    }

    fn facts(&self) -> Fields {
        Fields::collect(|facts| {
            facts.value(
                Key::Name("gen"),
                self.commands.generation().map_or(Value::Unknown, |own| Value::name(own.name())),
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
        let note = |unwalked: &mut Option<(u64, String)>, name: &str, note: super::Note| {
            unwalked.get_or_insert_with(|| (0, format!("{name}: {note}"))).0 += 1;
        };
        loop {
            match (self.commands.next_entry()?, &self.current) {
                (None, _) => return Ok(false),
                (Some(Entry::Event(Event::Submission(submission))), _) => self.start(&submission),
                (Some(Entry::Note(remark)), Some((name, _))) => note(&mut self.unwalked, name, remark),
                (Some(Entry::Command(command)), Some((name, dialect))) => {
                    if let Some(remark) = command.note {
                        note(&mut self.unwalked, name, remark);
                    }
                    let frame = command.frame();
                    self.survey.of(*dialect, Some(name)).observe(&frame);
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
