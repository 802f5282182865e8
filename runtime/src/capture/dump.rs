//! Every record of a capture, as text or JSON.

use std::io;

use super::{Annotate, Capture, Error, Section};
use crate::dump::{JsonWriter, Output, TextRole, TextWriter};
use crate::text::{did_you_mean, printable};
use crate::{Format, Frame, Record, Value};

/// The version of the JSON that dumps write and [`encode`](super::encode) reads.
pub(super) const JSON_VERSION: u64 = 1;

/// The records to show, by their names in dumps.
#[derive(Clone, Debug, Default)]
pub struct Only(Option<Vec<bool>>);

impl Only {
    /// The records of `spec` with these names, in any case. No names means all.
    pub fn new(spec: &Format, names: &[String]) -> Result<Self, Error> {
        let is_named = |record: &Record, name: &str| record.label.eq_ignore_ascii_case(name.trim());
        if let Some(name) = names.iter().find(|name| !spec.records.iter().any(|record| is_named(record, name))) {
            let hint = did_you_mean(name, spec.records.iter().map(|record| record.label));
            return Err(Error::Usage(format!("{} has no record called `{}`{hint}", spec.name, printable(name))));
        }
        let by_id = spec.records.iter().map(|record| names.iter().any(|name| is_named(record, name)));
        Ok(Self((!names.is_empty()).then(|| by_id.collect())))
    }

    /// Whether a record of that format is to be shown.
    #[inline]
    pub fn shows(&self, record: &Record) -> bool {
        self.0.as_ref().is_none_or(|by_id| by_id[record.id as usize])
    }
}

/// What differs between the two forms of a dump.
trait Printer<'w> {
    fn out(&mut self) -> &mut Output<'w>;
    fn section(&mut self, section: &Section);
    fn record(
        &mut self,
        frame: &Frame<'_>,
        section: Option<&str>,
        annotator: Option<&mut (dyn Annotate + 'static)>,
    ) -> io::Result<()>;
    fn damaged(&mut self, frame: &Frame<'_>, section: Option<&str>) -> io::Result<()>;
}

impl Capture {
    /// Writes the records as text. After damage, all that could be read has been written.
    pub fn dump_text(&mut self, only: &Only, text: &mut TextWriter<'_>) -> Result<(), Error> {
        text.note(TextRole::Aside, &format!("# {}", self.description()));
        self.dump(only, text)
    }

    /// Writes the records as JSON Lines, after a line that says how to encode them.
    pub fn dump_json(&mut self, only: &Only, json: &mut JsonWriter<'_>) -> Result<(), Error> {
        json.line(|json| {
            self.identity().for_each(|(key, name)| json.plain(key, Value::Text(name.as_bytes())));
            json.plain("version", Value::Unsigned(JSON_VERSION));
        })?;
        self.dump(only, json)
    }

    /// The format and, where they apply, the generation, layout and engine.
    pub(super) fn identity(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let engine = self.engine.map(|engine| self.spec.engines[usize::from(engine.0)]);
        let names = [
            Some(self.spec.name),
            self.spec.generation_name(self.generation),
            self.layout.map(|layout| layout.name),
            engine,
        ];
        ["format", "gen", "layout", "engine"].into_iter().zip(names).filter_map(|(key, name)| Some((key, name?)))
    }

    /// What the file is being read as, such as "format pm4, gen gfx9".
    pub fn description(&self) -> String {
        self.identity().map(|(key, name)| format!("{key} {name}")).collect::<Vec<_>>().join(", ")
    }

    fn dump<'w>(&mut self, only: &Only, printer: &mut impl Printer<'w>) -> Result<(), Error> {
        let (mut first_error, mut undecoded) = (None, Undecoded::default());
        for section in &mut self.sections {
            printer.section(section);
            self.annotator.iter_mut().for_each(|annotator| annotator.section());
            let name = section.name.clone();
            let error = loop {
                // Moving the frame out of the result would stall on the narrow stores that built it.
                let next = section.next_frame();
                let Ok(Some(frame)) = &next else { break next.err() };
                undecoded.observe(frame);
                self.annotator.iter_mut().for_each(|annotator| annotator.observe(frame));
                if only.shows(frame.view.record()) {
                    printer.record(frame, name.as_deref(), self.annotator.as_deref_mut())?;
                }
            };
            let Some(error) = error else { continue };
            if let Some(frame) = section.damaged_frame().filter(|frame| only.shows(frame.view.record())) {
                printer.damaged(&frame, name.as_deref())?;
            }
            keep_first(&mut first_error, error, &mut self.notes);
        }
        printer.out().flush()?;
        self.notes.extend(undecoded.note());
        first_error.map_or(Ok(()), Err)
    }
}

/// Sections are independent, so damage in one does not stop the next. Later errors become notes.
pub(super) fn keep_first(first: &mut Option<Error>, error: Error, notes: &mut Vec<String>) {
    match first {
        None => *first = Some(error),
        Some(_) => notes.push(error.to_string()),
    }
}

/// Counts the packets that no layout fits, which usually mean that the generation is wrong.
#[derive(Default)]
pub(super) struct Undecoded {
    count: u64,
    first: Option<(&'static str, u64)>,
}

impl Undecoded {
    #[inline(always)]
    pub(super) fn observe(&mut self, frame: &Frame<'_>) {
        if frame.view.shape().is_none() {
            self.count += 1;
            self.first.get_or_insert((frame.view.record().label, frame.offset));
        }
    }

    pub(super) fn note(&self) -> Option<String> {
        let (name, offset) = self.first?;
        Some(format!(
            "packets that fit no layout of this generation: {}, the first a {name} at offset {offset}; is --gen right?",
            self.count
        ))
    }
}

impl<'w> Printer<'w> for TextWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn section(&mut self, section: &Section) {
        if let Some(name) = &section.name {
            self.out.str("\n");
            self.note(TextRole::Heading, &format!("== {name}"));
        }
        section.notes.iter().for_each(|note| self.note(TextRole::Aside, &format!("# {note}")));
    }

    #[inline]
    fn record(
        &mut self,
        frame: &Frame<'_>,
        _: Option<&str>,
        annotator: Option<&mut (dyn Annotate + 'static)>,
    ) -> io::Result<()> {
        match annotator {
            Some(annotator) => annotator.text(frame, self),
            None => TextWriter::record(self, frame),
        }
        self.out.check()
    }

    fn damaged(&mut self, frame: &Frame<'_>, _: Option<&str>) -> io::Result<()> {
        TextWriter::record(self, frame);
        self.note(TextRole::Alert, "    (damaged from here on)");
        self.out.check()
    }
}

impl<'w> Printer<'w> for JsonWriter<'w> {
    fn out(&mut self) -> &mut Output<'w> {
        &mut self.out
    }

    fn section(&mut self, _: &Section) {}

    #[inline]
    fn record(
        &mut self,
        frame: &Frame<'_>,
        section: Option<&str>,
        annotator: Option<&mut (dyn Annotate + 'static)>,
    ) -> io::Result<()> {
        self.line(|json| {
            json_record(json, frame, section);
            if let Some(annotator) = annotator {
                annotator.json(frame, json);
            }
        })
    }

    fn damaged(&mut self, frame: &Frame<'_>, section: Option<&str>) -> io::Result<()> {
        self.line(|json| {
            json_record(json, frame, section);
            json.plain("damaged", Value::Bool(true));
        })
    }
}

#[inline]
fn json_record(json: &mut JsonWriter<'_>, frame: &Frame<'_>, section: Option<&str>) {
    if let Some(section) = section {
        json.plain("section", Value::Text(section.as_bytes()));
    }
    json.record(frame);
}
