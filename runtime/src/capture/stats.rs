//! What a capture is, whether it is whole, and what it holds.

use std::io;

use super::dump::{Undecoded, keep_first};
use super::{Capture, Error};
use crate::dump::{JsonWriter, Stats, Tally, TextRole, TextWriter};
use crate::{Frame, Key, Nest, Value, Visitor};

/// A capture that has been read to its end.
pub struct Summary<'c> {
    capture: &'c Capture,
    /// Its whole records.
    pub stats: Stats,
    /// Why it is not whole.
    pub error: Option<Error>,
}

impl Capture {
    /// Reads all the records and counts them.
    pub fn summarise(&mut self) -> Summary<'_> {
        let (mut stats, mut undecoded, mut error) = (Stats::new(self.spec), Undecoded::default(), None);
        for section in &mut self.sections {
            let mut count = |frame: &Frame<'_>| {
                stats.add(&frame.view);
                undecoded.observe(frame);
            };
            let end = match &mut self.summariser {
                None => section.for_each(count),
                Some(summariser) => section.for_each(|frame| {
                    count(frame);
                    summariser.observe(frame);
                }),
            };
            end.err().into_iter().for_each(|end| keep_first(&mut error, end, &mut self.notes));
        }
        self.notes.extend(undecoded.note());
        Summary { capture: self, stats, error }
    }
}

impl Summary<'_> {
    /// Writes the facts, then a table of the records.
    pub fn text(&self, text: &mut TextWriter<'_>) -> io::Result<()> {
        self.facts(text, Value::Label(0, if self.error.is_none() { "yes" } else { "no" }));
        let rows = self.stats.by_name();
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0).max(16);
        text.out.str("\n");
        text.note(TextRole::Heading, &format!("{:width$}  {:>12}  {:>14}", "name", "count", "bytes"));
        for (name, Tally { count, bytes }) in rows {
            writeln!(text.out, "{name:width$}  {count:>12}  {bytes:>14}");
        }
        text.out.flush()
    }

    /// Writes one object, with the table under `by_name`.
    pub fn json(&self, json: &mut JsonWriter<'_>) -> io::Result<()> {
        json.line(|json| {
            self.facts(json, Value::Bool(self.error.is_none()));
            json.begin(Key::Name("by_name"), Nest::Map);
            for (name, tally) in self.stats.by_name() {
                json.begin(Key::Name(name), Nest::Map);
                json.plain("count", Value::Unsigned(tally.count));
                json.plain("bytes", Value::Unsigned(tally.bytes));
                json.end();
            }
            json.end();
        })?;
        json.out.flush()
    }

    fn facts(&self, visitor: &mut impl Visitor, whole: Value<'_>) {
        self.capture.identity().for_each(|(key, name)| visitor.value(Key::Name(key), Value::Label(0, name)));
        visitor.value(Key::Name("whole"), whole);
        if let Some(error) = &self.error {
            visitor.value(Key::Name("damage"), Value::Text(error.to_string().as_bytes()));
        }
        visitor.value(Key::Name("records"), Value::Unsigned(self.stats.total().count));
        visitor.value(Key::Name("bytes"), Value::Unsigned(self.stats.total().bytes));
        self.capture.summariser.iter().for_each(|summariser| summariser.report(visitor));
    }
}
