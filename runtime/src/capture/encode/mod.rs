//! From the JSON Lines of a dump back to bytes.

mod lines;
mod repeats;
mod workers;

use std::io::{self, Write};

use lines::{Chunks, parse, take_lines};
use workers::{PART, Worker};

use super::dump::JSON_VERSION;
use super::{Error, FileFormat, Input, Options, framer};
use crate::json::{Json, JsonError, StreamEncoder, integer};
use crate::text::printable;
use crate::{Format, perf, pm4};

const SECTION: &str = "section";

/// Encodes a dump into `sink`, which holds part of the result after an error. Of a dump with several
/// sections, it encodes the one called `section`. `options` supply what the first line leaves out.
pub fn encode(input: Input, options: &Options, section: Option<&str>, sink: &mut impl Write) -> Result<(), Error> {
    let mut dump = Dump { options, stream: None, sections: Sections { wanted: section, seen: Vec::new() }, lines: 0 };
    let (mut chunks, mut workers) = (Chunks::new(input.text()), None::<Vec<Worker>>);
    // The first chunk is small, as it is read in order: it says what the workers are to encode.
    let size = |workers: &Option<Vec<_>>| workers.as_ref().map_or(PART / 8, |all| PART * all.len().max(1));
    while let Some(chunk) = chunks.next(size(&workers), dump.lines + 1)? {
        let Some((spec, encoder)) = dump.stream.as_ref().filter(|(_, encoder)| encoder.has_started()) else {
            dump.read(chunk)?;
            continue;
        };
        let workers = workers.get_or_insert_with(|| Worker::all(spec, encoder));
        for (part, done) in Worker::share(if dump.sections.seen.is_empty() { workers } else { &mut [] }, chunk) {
            match &mut dump.stream {
                Some((_, encoder)) if dump.sections.seen.is_empty() => {
                    encoder.append(&done.bytes, done.records);
                    dump.lines += done.lines;
                    dump.read(&part[done.size..])
                }
                _ => dump.read(part),
            }?;
        }
        dump.stream.iter_mut().try_for_each(|(_, encoder)| encoder.pass_on(sink)).map_err(cannot_write)?;
    }
    let (_, encoder) = dump.stream.ok_or_else(|| at(1, JsonError::new("the dump is empty")))?;
    dump.sections.were_clear()?;
    sink.write_all(&encoder.finish().map_err(|cause| at(dump.lines, cause))?).map_err(cannot_write)
}

/// A dump, as far as it has been read.
struct Dump<'a> {
    options: &'a Options,
    /// `None` before the first line.
    stream: Option<(&'static Format, StreamEncoder)>,
    sections: Sections<'a>,
    lines: u64,
}

impl Dump<'_> {
    fn read(&mut self, mut text: &[u8]) -> Result<(), Error> {
        while let Some(line) = take_lines(&mut text, 0) {
            self.lines += 1;
            let Some(json) = parse(line).map_err(|cause| at(self.lines, cause))? else { continue };
            match &mut self.stream {
                Some((spec, encoder)) if self.sections.includes(&json) => {
                    encode_line(spec, encoder, &json).map_err(|cause| at(self.lines, cause))?;
                }
                Some(_) => {}
                None => {
                    self.stream = Some(start(&json, self.options).map_err(|error| match error {
                        Error::Usage(problem) => at(self.lines, JsonError::new(problem)),
                        other => other,
                    })?);
                }
            }
        }
        Ok(())
    }
}

fn at(line: u64, cause: JsonError) -> Error {
    Error::Json { line, cause }
}

fn cannot_write(cause: io::Error) -> Error {
    io::Error::new(cause.kind(), format!("cannot write the output: {cause}")).into()
}

/// Reads the first line, which says what the records are.
fn start(first: &Json<'_>, options: &Options) -> Result<(&'static Format, StreamEncoder), Error> {
    let name = first
        .get("format")
        .as_str()
        .ok_or_else(|| Error::Usage("a dump starts with a line that gives its `format`".into()))?;
    let built_in = FileFormat::ALL.map(FileFormat::spec).into_iter().find(|spec| spec.name == name);
    let spec = options.specs.get(built_in.map_or_else(|| name.parse().map(FileFormat::spec), Ok)?)?;
    if !first.get("version").is_null()
        && integer(first.get("version")).is_none_or(|version| version > JSON_VERSION.into())
    {
        return Err(Error::Usage(format!(
            "the dump is from a newer gpuspec; this one reads up to version {JSON_VERSION}"
        )));
    }
    let text = |key, given: &Option<String>| given.clone().or_else(|| first.get(key).as_str().map(String::from));
    let said = Options {
        generation: text("gen", &options.generation),
        layout: text("layout", &options.layout),
        ..Options::default()
    };
    let layout = spec.stream.is_none().then(|| said.required_layout(spec)).transpose()?;
    let generation =
        if layout.is_some() { said.generation(spec)?.unwrap_or_default() } else { said.required_generation(spec)? };
    let engine = Options { engine: text("engine", &options.engine), ..said }.engine(spec)?;
    Ok((
        spec,
        StreamEncoder::new(spec, crate::Framer::new(*framer(spec, generation, layout)?.stream(), generation, engine)),
    ))
}

/// Appends a line's record and gives its bytes. Refuses an edit to what a dump only derives from `fields`.
fn encode_line<'e>(
    spec: &'static Format,
    encoder: &'e mut StreamEncoder,
    line: &Json<'_>,
) -> Result<&'e [u8], JsonError> {
    let frame = encoder.record(line)?;
    match spec.name {
        name if name == pm4::FORMAT.name => pm4::capture::confirm(spec, line, &frame)?,
        name if name == perf::FORMAT.name => perf::capture::confirm(line, &frame)?,
        _ => {}
    }
    Ok(frame.view.bytes())
}

/// Picks the lines of one section.
struct Sections<'a> {
    wanted: Option<&'a str>,
    seen: Vec<String>,
}

impl Sections<'_> {
    /// A line that names no section belongs to the one before it.
    fn includes(&mut self, line: &Json<'_>) -> bool {
        if let Some(name) = line.get(SECTION).as_str().filter(|name| self.seen.last().is_none_or(|last| last != name)) {
            self.seen.push(name.into());
        }
        self.seen.last().is_none_or(|current| current == self.wanted.unwrap_or(&self.seen[0]))
    }

    fn were_clear(mut self) -> Result<(), Error> {
        self.seen.sort();
        self.seen.dedup();
        let choices = self.seen.iter().map(|name| format!("\"{}\"", printable(name))).collect::<Vec<_>>().join(", ");
        match self.wanted {
            None if self.seen.len() > 1 => {
                Err(Error::Usage(format!("the dump has several sections; give --section with one of {choices}")))
            }
            Some(_) if self.seen.is_empty() => {
                Err(Error::Usage("the dump has no sections; leave out --section".into()))
            }
            Some(wanted) if !self.seen.iter().any(|name| name == wanted) => {
                Err(Error::Usage(format!("the dump's sections are {choices}")))
            }
            _ => Ok(()),
        }
    }
}
