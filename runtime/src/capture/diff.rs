//! Compares two captures: what they say of themselves, their sections, and the records in those.

use std::io;

use super::dialect::Dialect;
use super::error::Error;
use super::file::Capture;
use super::section::Section;
use super::survey::Oddities;
use crate::diff::{self, Change, Compared, Placed, Subject, Tape};
use crate::report::Fields;
use crate::text::{did_you_mean, printable};
use crate::{Format, Frame, Key, Value, Visitor};

/// The names of records, fields, registers and facts that a comparison leaves out, in any case.
#[derive(Clone, Debug, Default)]
pub struct Ignored(pub Vec<String>);

/// A comparison under way.
pub struct Comparison<'c> {
    ignored: &'c Ignored,
    report: &'c mut dyn FnMut(Change<'_>) -> io::Result<()>,
    outcome: Outcome,
}

/// What a comparison found.
#[derive(Debug, Default)]
pub struct Outcome {
    /// How many things only the first input has.
    pub removed: u64,
    /// How many only the second has.
    pub added: u64,
    /// How many differ.
    pub changed: u64,
    /// What is wrong with each input. Records beyond that are not compared.
    pub failures: [Option<Error>; 2],
}

/// The records of a section, as one side.
struct SectionSide<'s> {
    section: &'s mut Section,
    name: Option<String>,
    oddities: &'s mut Oddities,
}

impl Outcome {
    /// How many differences there are.
    pub fn differences(&self) -> u64 {
        self.removed + self.added + self.changed
    }

    fn count(&mut self, change: &Change<'_>) {
        match change {
            Change::Removed(_) => self.removed += 1,
            Change::Added(_) => self.added += 1,
            Change::Changed(..) => self.changed += 1,
        }
    }
}

impl Ignored {
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|ignored| ignored.eq_ignore_ascii_case(name))
    }

    /// Refuses a name that nothing has, as a slip would ignore nothing. `others` are the names of facts.
    pub fn check<'n>(&self, specs: &[&'static Format], others: impl IntoIterator<Item = &'n str>) -> Result<(), Error> {
        let mut known = Vec::from_iter(others);
        for spec in specs {
            known.extend(spec.records.iter().flat_map(|record| record.fields).map(|field| field.name));
            known.extend(spec.records.iter().flat_map(|record| record.members).map(|member| member.name));
            known.extend(spec.records.iter().map(|record| record.label));
            known.extend(spec.registers.iter().map(|register| register.name));
        }
        let own = [Key::SURPLUS, Key::UNDECODED, Key::RESERVED, Key::PADDING];
        let is_known = |name: &str| {
            own.iter().any(|own| name.starts_with(own)) || known.iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        match self.0.iter().find(|name| !is_known(name)) {
            Some(name) => {
                Err(Error::Usage(format!("nothing is called `{}`{}", printable(name), did_you_mean(name, known))))
            }
            None => Ok(()),
        }
    }
}

impl<'c> Comparison<'c> {
    /// Prepares to give `report` each difference.
    pub fn new(ignored: &'c Ignored, report: &'c mut dyn FnMut(Change<'_>) -> io::Result<()>) -> Self {
        Self { ignored, report, outcome: Outcome::default() }
    }

    /// What is left out.
    pub fn ignored(&self) -> &Ignored {
        self.ignored
    }

    /// Compares two captures to their ends. Open them with `history`, or a ring's consumed packets do not count.
    pub fn captures(mut self, mut captures: [&mut Capture; 2]) -> Result<Outcome, Error> {
        let [a, b] = captures.each_ref().map(|capture| capture.dialect.spec.name);
        if a != b {
            return Err(Error::Usage(format!("one file is {a} and the other is {b}")));
        }
        let facts = captures.each_ref().map(|capture| described(capture.dialect, &capture.facts));
        let sections = captures.iter().flat_map(|capture| &capture.sections);
        let names = facts.iter().chain(sections.map(|section| &section.facts)).flat_map(Fields::iter);
        let specs = captures.each_ref().map(|capture| capture.specs()).concat();
        self.ignored.check(&specs, names.map(|(name, _)| name).chain([SECTION_NAME, UNREAD]))?;
        self.facts("file", facts.each_ref().map(|facts| Some((None, facts))))?;

        let mut errors = [Vec::new(), Vec::new()];
        for pair in section_pairs(&captures) {
            for (errors, failure) in errors.iter_mut().zip(self.sections(&mut captures, pair)?) {
                errors.extend(failure);
            }
        }
        let ([a, b], [a_errors, b_errors]) = (captures, errors);
        Ok(self.finish([a.finish(a_errors).err(), b.finish(b_errors).err()]))
    }

    /// Compares what two inputs say of something that is no record: the name of its section, and its facts.
    pub fn facts(&mut self, name: &str, sides: [Option<(Option<&str>, &Fields)>; 2]) -> io::Result<()> {
        let mut tapes = [Tape::new(&self.ignored.0), Tape::new(&self.ignored.0)];
        let mut tapes = tapes.iter_mut();
        let [a, b] = sides.map(|side| {
            let (tape, (section, facts)) = (tapes.next()?, side?);
            Some(tape.side(Subject { name, section, offset: None }, |tape| facts.walk(tape)))
        });
        let Some(change) = Change::between(a, b) else { return Ok(()) };
        self.outcome.count(&change);
        (self.report)(change)
    }

    /// Compares two streams of records, and gives what ended each early.
    pub fn records<S: Compared>(&mut self, sides: [S; 2]) -> io::Result<[Option<S::Error>; 2]> {
        diff::compare(sides, &self.ignored.0, |change| {
            self.outcome.count(&change);
            (self.report)(change)
        })
    }

    /// Ends the comparison.
    pub fn finish(self, failures: [Option<Error>; 2]) -> Outcome {
        Outcome { failures, ..self.outcome }
    }

    fn sections(
        &mut self,
        captures: &mut [&mut Capture; 2],
        pair: [Option<usize>; 2],
    ) -> io::Result<[Option<Error>; 2]> {
        let held = [0, 1].map(|side| pair[side].map(|index| &captures[side].sections[index]));
        let dialect = held.iter().flatten().next().expect("a pair has a section").dialect;
        // What a flaw may hide is not known to differ.
        if (0..2).any(|side| held[side].is_none() && captures[side].flaw.is_some()) {
            return Ok([None, None]);
        }
        let facts = [0, 1].map(|side| held[side].map(|section| section_facts(section, captures[side].dialect)));
        self.facts("section", [0, 1].map(|side| Some((held[side]?.name.as_deref(), facts[side].as_ref()?))))?;

        let mut absent = [Section::empty(dialect), Section::empty(dialect)];
        let mut sides = captures.iter_mut().zip(pair).zip(&mut absent).map(|((capture, index), absent)| {
            let section = index.map_or(absent, |index| &mut capture.sections[index]);
            let oddities = capture.survey.of(section.dialect, section.name.as_deref());
            SectionSide { name: section.name.clone(), section, oddities }
        });
        self.records(std::array::from_fn(|_| sides.next().expect("there are two captures")))
    }
}

const SECTION_NAME: &str = "section";
const UNREAD: &str = "unread";

fn described(dialect: Dialect, facts: &Fields) -> Fields {
    Fields::collect(|all| {
        dialect.walk(all);
        facts.walk(all);
    })
}

fn section_facts(section: &Section, usual: Dialect) -> Fields {
    Fields::collect(|all| {
        if let Some(name) = &section.name {
            all.value(Key::Name(SECTION_NAME), Value::Text(name.as_bytes()));
        }
        if section.dialect != usual {
            section.dialect.walk(all);
        }
        section.facts.walk(all);
        if !section.unread.is_empty() {
            all.value(Key::Name(UNREAD), Value::Bytes(&section.unread));
        }
    })
}

/// Pairs sections by name. Those in between pair off in order, as a buffer's name is its address in one run.
fn section_pairs(captures: &[&mut Capture; 2]) -> Vec<[Option<usize>; 2]> {
    let [a, b] = captures.each_ref().map(|capture| &capture.sections);
    let names = [a, b].map(|all| Vec::from_iter(all.iter().map(|section| section.name.as_deref().unwrap_or_default())));
    let mut pairs = Vec::new();
    for pair in diff::align(&names[0], &names[1]) {
        match pair {
            (Some(i), Some(j)) if a[i].dialect.spec.name != b[j].dialect.spec.name => {
                pairs.extend([[Some(i), None], [None, Some(j)]]);
            }
            pair => pairs.push(pair.into()),
        }
    }
    pairs
}

impl Compared for SectionSide<'_> {
    type Error = Error;

    #[inline]
    fn next_record(&mut self, take: impl FnOnce(Placed<'_>)) -> Result<bool, Error> {
        let Some(frame) = self.section.next_frame()? else { return Ok(false) };
        self.oddities.observe(&frame);
        take(Placed { frame, section: self.name.as_deref() });
        Ok(true)
    }

    fn describe(&self, frame: &Frame<'_>, tape: &mut Tape<'_>) {
        self.section.dialect.describe(frame, tape);
    }
}
