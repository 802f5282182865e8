//! Every record of a capture, as text or JSON.

mod form;
mod json;
mod text;

pub(super) use json::{DAMAGE, DECODED, OMITTED, VERSION};

use form::{DumpForm, Shown};

use super::error::Error;
use super::file::Capture;
use super::record_writer::RecordWriter;
use super::section::Section;
use super::survey::Oddities;
use super::wanted::{Filter, Wanted};
use crate::dump::{JsonWriter, TextWriter};

impl Capture {
    /// Writes the records as text. After damage, all that could be read has been written.
    pub fn dump_text(&mut self, wanted: &Wanted, text: &mut TextWriter<'_>) -> Result<(), Error> {
        self.dump(wanted, &mut text::TextDump::new(text, wanted.headers))
    }

    /// Writes the records as JSON Lines, after a line that says what the file is and how to encode them.
    pub fn dump_json(&mut self, wanted: &Wanted, json: &mut JsonWriter<'_>) -> Result<(), Error> {
        self.dump(wanted, &mut json::JsonDump { json, headers: wanted.headers })
    }

    fn dump(&mut self, wanted: &Wanted, form: &mut impl DumpForm) -> Result<(), Error> {
        let mut filter = wanted.filter(&self.specs())?;
        form.start(self, wanted)?;
        let (mut errors, mut writers) = (Vec::new(), Vec::new());
        for section in &mut self.sections {
            let dialect = section.dialect;
            form.section(section, self.dialect);
            filter.turn_to(dialect.spec);
            let oddities = self.survey.of(dialect, section.name.as_deref());
            let writer = RecordWriter::among(&mut writers, dialect);
            errors.extend(dump_section(section, &mut filter, oddities, writer, form)?);
        }
        form.end(errors.first().or(self.flaw.as_ref()))?;
        self.finish(errors)
    }
}

/// Gives the damage that ended the section.
fn dump_section(
    section: &mut Section,
    filter: &mut Filter<'_>,
    oddities: &mut Oddities,
    writer: &mut RecordWriter,
    form: &mut impl DumpForm,
) -> std::io::Result<Option<Error>> {
    let (name, dialect, mut annotator) = (section.name.clone(), section.dialect, section.annotator.take());
    let end = section.try_for_each(|seen| {
        oddities.observe(&seen.frame);
        writer.observe(seen);
        let has_more = annotator.as_mut().is_some_and(|annotator| annotator.observe(seen, writer.writes()));
        let Some(pick) = filter.pick(&dialect, &seen.frame) else { return Ok(()) };
        let annotator = annotator.as_deref().filter(|_| has_more);
        form.record(&Shown { seen, pick, section: name.as_deref(), writer, annotator })
    });
    let error = end?.err();
    if error.is_some()
        && let Some(frame) = section.damaged_frame().filter(|frame| filter.pick(&dialect, frame).is_some())
    {
        form.damaged(&frame, name.as_deref())?;
    }
    Ok(error)
}
