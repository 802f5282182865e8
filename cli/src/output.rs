//! Standard output.

use std::fmt::Display;
use std::io;

use anstream::{AutoStream, ColorChoice};
use gpuspec::dump::{JsonWriter, Output, TextWriter};
use serde::Serialize;

use crate::pager;

/// Text on standard output, coloured on a terminal. Flush its `out` at the end.
pub fn text() -> TextWriter<'static> {
    TextWriter::new(pager::sink(), AutoStream::choice(&io::stdout()) != ColorChoice::Never)
}

/// JSON Lines on standard output. Flush its `out` at the end.
pub fn json() -> JsonWriter<'static> {
    JsonWriter::new(pager::sink())
}

/// Prints one report as a line of JSON.
pub fn json_line(report: &impl Serialize) -> io::Result<()> {
    let mut out = plain();
    write_json_line(&mut out, report)?;
    out.flush()
}

/// Appends a report as a line of JSON, where there are many.
pub fn write_json_line(out: &mut Output<'_>, report: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(out.buffer(), report)?;
    out.str("\n");
    out.check()
}

/// Prints text that is all there is to print.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    let mut out = plain();
    write!(out, "{text}");
    Ok(out.flush()?)
}

/// Anything else on standard output. Flush it at the end.
pub fn plain() -> Output<'static> {
    Output::new(pager::sink())
}
