//! From the JSON Lines of a dump back to bytes.

mod derived;
mod heading;
mod lines;
mod register_edits;

use std::io::{self, Write};

use heading::Heading;
use lines::Lines;

use super::dump::DAMAGE;
use super::error::Error;
use super::kind::FileKind;
use super::options::Options;
use crate::input::Input;
use crate::json::{Json, JsonError, StreamEncoder, integer};
use crate::text::printable;

/// Encodes a dump of one of `kinds`, as [`encode`](crate::formats::encode) describes.
pub(crate) fn encode(
    input: Input,
    kinds: &[FileKind],
    options: &Options,
    section: Option<&str>,
    sink: &mut impl Write,
) -> Result<Vec<String>, Error> {
    let mut lines = Lines::new(input.text());
    let (number, first) = lines.next()?.ok_or_else(|| at(1, JsonError::new("the dump is empty")))?;
    let heading = Heading::read(&first, kinds, options, section).map_err(|error| match error {
        Error::Usage(problem) => at(number, JsonError::new(problem)),
        other => other,
    })?;
    let mut encoder = StreamEncoder::new(heading.dialect.spec, heading.dialect.framer()?);
    let mut sections = Sections { wanted: section, seen: Vec::new() };
    let mut lacks = heading.part_of.as_ref().map(|whole| format!("the dump is of {whole}"));
    let mut last = number;
    while let Some((number, line)) = lines.next()? {
        last = number;
        if let (Some(damage), Some(1)) = (line.get(DAMAGE).as_str(), line.as_object().map(|keys| keys.len())) {
            lacks = Some(format!("the dump ends at damage ({damage})"));
        } else if sections.includes(&line) {
            if lacks.is_none() && !encoder.has_started() {
                lacks = integer(line.get("offset")).filter(|&at| at > 0).map(|at| format!("it starts at offset {at}"));
            }
            derived::encode_line(&heading, &mut encoder, &line).map_err(|cause| at(number, cause))?;
            encoder.pass_on(sink).map_err(cannot_write)?;
        }
    }
    let lacks = lacks.or(sections.seen.first().map(|_| "it is one section".into()));
    sections.were_clear()?;
    sink.write_all(&encoder.finish().map_err(|cause| at(last, cause))?).map_err(cannot_write)?;
    Ok(Vec::from_iter(lacks.map(|why| format!("the output holds these records, and not the whole original: {why}"))))
}

fn at(line: u64, cause: JsonError) -> Error {
    Error::Json { line, cause }
}

fn cannot_write(cause: io::Error) -> Error {
    io::Error::new(cause.kind(), format!("cannot write the output: {cause}")).into()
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
