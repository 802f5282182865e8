//! From the JSON Lines of a dump back to bytes.

use std::io::{self, Write};

use super::dump::JSON_VERSION;
use super::json_lines::{Lines, Repeats, at};
use super::{Error, FileFormat, Input, Options, framer};
use crate::json::{Json, JsonError, StreamEncoder, integer};
use crate::text::printable;
use crate::{Format, Frame, perf, pm4};

/// Encodes a dump into `sink`, which holds part of the result after an error. Of a dump with several
/// sections, it encodes the one called `section`. `options` supply what the first line leaves out.
pub fn encode(input: Input, options: &Options, section: Option<&str>, sink: &mut impl Write) -> Result<(), Error> {
    let mut lines = Lines::new(input.text());
    let first = lines.next()?.ok_or_else(|| at(1, JsonError::new("the dump is empty")))?;
    let (spec, mut encoder) = start(&first.parse()?, options).map_err(|error| match error {
        Error::Usage(problem) => at(first.number, JsonError::new(problem)),
        other => other,
    })?;
    let mut sections = Sections { wanted: section, seen: Vec::new() };
    let mut repeats = (spec.name == pm4::FORMAT.name && StreamEncoder::ignores_place(spec)).then(Repeats::default);
    while let Some(line) = lines.next()? {
        if let Some(bytes) = repeats.as_ref().and_then(|repeats| repeats.get(line)) {
            encoder.repeat(bytes);
        } else if let json = line.parse()?
            && sections.includes(&json)
        {
            let frame = encoder.record(&json).map_err(|cause| at(line.number, cause))?;
            confirm(spec, &json, &frame).map_err(|cause| at(line.number, cause))?;
            repeats.iter_mut().for_each(|repeats| repeats.insert(line, frame.view.bytes()));
        }
        // Among sections, whether a line counts depends on those before it.
        repeats.take_if(|_| !sections.seen.is_empty());
        encoder.pass_on(sink).map_err(cannot_write)?;
    }
    sections.were_clear()?;
    sink.write_all(&encoder.finish().map_err(|cause| at(lines.count(), cause))?).map_err(cannot_write)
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

/// Refuses an edit to what a dump only derives from `fields`.
fn confirm(spec: &'static Format, line: &Json<'_>, frame: &Frame<'_>) -> Result<(), JsonError> {
    match spec.name {
        name if name == pm4::FORMAT.name => pm4::capture::confirm(spec, line, frame),
        name if name == perf::FORMAT.name => perf::capture::confirm(line, frame),
        _ => Ok(()),
    }
}

/// Picks the lines of one section.
struct Sections<'a> {
    wanted: Option<&'a str>,
    seen: Vec<String>,
}

impl Sections<'_> {
    /// A line that names no section belongs to the one before it.
    fn includes(&mut self, line: &Json<'_>) -> bool {
        if let Some(name) = line.get("section").as_str().filter(|name| self.seen.last().is_none_or(|last| last != name))
        {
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
