//! A dump that `encode` reads.

use std::io;

use super::form::{DumpForm, Shown};
use crate::capture::dialect::Dialect;
use crate::capture::error::Error;
use crate::capture::file::Capture;
use crate::capture::hooks::Annotate;
use crate::capture::record_writer::RecordWriter;
use crate::capture::seal::{SEAL, seal};
use crate::capture::section::Section;
use crate::capture::wanted::Wanted;
use crate::dump::JsonWriter;
use crate::json::Json;
use crate::report::Fields;
use crate::{Frame, Value};

/// The version of the JSON that dumps write.
pub(in crate::capture) const VERSION: u64 = 2;
/// The keys that count the bytes which a listing omits around a record.
pub(in crate::capture) const OMITTED: [&str; 2] = ["omitted_before", "omitted_after"];
/// The key of the record that a record holds.
pub(in crate::capture) const DECODED: &str = "decoded";
/// The key of the line that ends the dump of a file which was not read to its end.
pub(in crate::capture) const DAMAGE: &str = "damage";

pub(super) struct JsonDump<'j, 'w> {
    pub json: &'j mut JsonWriter<'w>,
    /// Whether to leave out the records' fields.
    pub headers: bool,
}

impl DumpForm for JsonDump<'_, '_> {
    fn start(&mut self, capture: &Capture, wanted: &Wanted) -> io::Result<()> {
        self.json.line(|json| {
            capture.dialect.walk(json);
            json.plain("version", Value::Unsigned(VERSION));
            if let Some(whole) = capture.container.or(wanted.is_partial().then_some("a file with more records")) {
                json.plain("part_of", Value::Name(whole));
            }
            facts(json, &capture.facts);
            if capture.sections.iter().any(|section| section.name.is_some() || !section.facts.is_empty()) {
                json.objects("sections", &capture.sections, |json, section| {
                    let name = section.name.as_ref().map(|name| Value::Text(name.as_bytes()));
                    json.plain("name", name.unwrap_or(Value::Unknown));
                    section.dialect.walk(json);
                    facts(json, &section.facts);
                });
            }
        })
    }

    fn section(&mut self, _: &Section, _: Dialect) {}

    #[inline]
    fn record(&mut self, &Shown { seen, pick, section, writer, annotator }: &Shown<'_>) -> io::Result<()> {
        self.json.line(|json| {
            record(json, &seen.frame, section, self.headers);
            if let Some(draw) = pick.draw {
                json.plain("draw", Value::Unsigned(draw));
            }
            if self.headers {
                return;
            }
            writer.writes_json(json);
            if seen.extras.consumed {
                json.plain("consumed", Value::Bool(true));
            }
            for (key, size) in OMITTED.into_iter().zip([seen.extras.omitted_before, seen.extras.omitted_after]) {
                if size > 0 {
                    json.plain(key, Value::Unsigned(size));
                }
            }
            if annotator.is_some() || writer.names_registers() {
                annotations(json, annotator, &seen.frame, writer);
            }
        })
    }

    fn damaged(&mut self, frame: &Frame<'_>, section: Option<&str>) -> io::Result<()> {
        self.json.line(|json| {
            record(json, frame, section, self.headers);
            json.plain("damaged", Value::Bool(true));
        })
    }

    fn end(&mut self, cut: Option<&Error>) -> io::Result<()> {
        if let Some(error) = cut {
            self.json.line(|json| json.plain(DAMAGE, Value::Text(error.to_string().as_bytes())))?;
        }
        self.json.out.flush()
    }
}

fn facts(json: &mut JsonWriter<'_>, facts: &Fields) {
    if !facts.is_empty() {
        json.object("facts", |json| facts.walk(json));
    }
}

#[inline]
fn record(json: &mut JsonWriter<'_>, frame: &Frame<'_>, section: Option<&str>, is_header: bool) {
    if let Some(section) = section {
        json.plain("section", Value::Text(section.as_bytes()));
    }
    json.place(frame);
    if is_header { json.plain("name", Value::Name(frame.view.record().label)) } else { json.name_and_fields(frame) }
}

fn annotations(json: &mut JsonWriter<'_>, annotator: Option<&dyn Annotate>, frame: &Frame<'_>, writer: &RecordWriter) {
    if let Some((spec, inner)) = annotator.and_then(|annotator| annotator.inner(frame)) {
        json.object(DECODED, |json| {
            json.plain("gen", Value::Name(spec.generation_name(inner.view.generation()).unwrap_or_default()));
            json.name_and_fields(&inner);
        });
    }
    let derived = |json: &mut JsonWriter<'_>| {
        writer.names_json(json);
        if let Some(annotator) = annotator {
            annotator.json(writer.registers(), json);
        }
    };
    if let Some(added) = json.copy_of(derived)
        && let Ok(Json::Object(added)) = serde_json::from_str(&added)
    {
        json.plain(SEAL, Value::Hex(seal(added.iter()).into(), 8));
    }
}
