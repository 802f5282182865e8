//! What a capture is, whether it is whole, and what it holds.

use std::collections::BTreeMap;
use std::io;

use super::error::Error;
use super::file::Capture;
use crate::dump::{JsonWriter, Stats, Tally, TextRole, TextWriter};
use crate::{Frame, Key, Nest, Value, Visitor};

/// A capture that has been read to its end.
pub struct Summary<'c> {
    capture: &'c Capture,
    /// Its whole records by name, the most frequent first. Those of a second format have that format's name first.
    pub by_name: Vec<(String, Tally)>,
    /// Why it is not whole.
    pub error: Option<Error>,
}

impl Capture {
    /// Reads all the records and counts them.
    pub fn summarise(&mut self) -> Summary<'_> {
        let (mut by_format, mut errors) = (BTreeMap::new(), Vec::new());
        for section in &mut self.sections {
            let spec = section.dialect.spec;
            let stats = by_format.entry(spec.name).or_insert_with(|| Stats::new(spec));
            let oddities = self.survey.of(section.dialect, section.name.as_deref());
            let mut count = |frame: &Frame<'_>| {
                stats.add(&frame.view);
                oddities.observe(frame);
            };
            let end = match &mut self.summariser {
                None => section.for_each(count),
                Some(summariser) => section.for_each(|frame| {
                    count(frame);
                    summariser.observe(frame);
                }),
            };
            errors.extend(end.err());
        }
        let mut by_name = Vec::new();
        for (&format, stats) in &by_format {
            let prefix = if format == self.dialect.spec.name { String::new() } else { format!("{format}.") };
            by_name.extend(stats.by_name().into_iter().map(|(name, tally)| (format!("{prefix}{name}"), tally)));
        }
        by_name.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.count));
        Summary { error: self.finish(errors).err(), capture: self, by_name }
    }
}

impl Summary<'_> {
    /// All its whole records.
    pub fn total(&self) -> Tally {
        let mut total = Tally::default();
        self.by_name.iter().for_each(|&(_, tally)| total += tally);
        total
    }

    /// Writes the facts, then a table of the records.
    pub fn text(&self, text: &mut TextWriter<'_>) -> io::Result<()> {
        self.facts(text, Value::Name(if self.error.is_none() { "yes" } else { "no" }));
        let width = self.by_name.iter().map(|(name, _)| name.len()).max().unwrap_or(0).max(16);
        text.out.str("\n");
        text.note(TextRole::Heading, &format!("{:width$}  {:>12}  {:>14}", "name", "count", "bytes"));
        for (name, Tally { count, bytes }) in &self.by_name {
            writeln!(text.out, "{name:width$}  {count:>12}  {bytes:>14}");
        }
        text.out.flush()
    }

    /// Writes one object, with the table under `by_name`.
    pub fn json(&self, json: &mut JsonWriter<'_>) -> io::Result<()> {
        json.line(|json| {
            self.facts(json, Value::Bool(self.error.is_none()));
            json.object("by_name", |json| {
                for (name, tally) in &self.by_name {
                    json.object(name, |json| {
                        json.plain("count", Value::Unsigned(tally.count));
                        json.plain("bytes", Value::Unsigned(tally.bytes));
                    });
                }
            });
        })?;
        json.out.flush()
    }

    fn facts(&self, visitor: &mut impl Visitor, whole: Value<'_>) {
        let capture = self.capture;
        capture.dialect.walk(visitor);
        visitor.value(Key::Name("whole"), whole);
        if let Some(error) = &self.error {
            visitor.value(Key::Name("damage"), Value::Text(error.to_string().as_bytes()));
        }
        visitor.value(Key::Name("records"), Value::Unsigned(self.total().count));
        visitor.value(Key::Name("bytes"), Value::Unsigned(self.total().bytes));
        capture.facts.walk(visitor);
        if let Some(summariser) = &capture.summariser {
            summariser.report(visitor);
        }
        for section in capture.sections.iter().filter(|section| section.name.is_none()) {
            section.facts.walk(visitor);
        }
        let mut named = capture.sections.iter().filter(|section| section.name.is_some()).enumerate().peekable();
        if named.peek().is_some() {
            visitor.begin(Key::Name("sections"), Nest::List);
            for (index, section) in named {
                visitor.begin(Key::Index(index), Nest::Map);
                visitor.value(Key::Name("name"), Value::Text(section.name.as_deref().unwrap_or_default().as_bytes()));
                section.facts.walk(visitor);
                visitor.end();
            }
            visitor.end();
        }
    }
}
