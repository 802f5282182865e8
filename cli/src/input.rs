//! The arguments that name a capture, and opening it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use gpuspec::capture::{Capture, FileKind, Input, Options};
use gpuspec::formats::{self, Identified};
use gpuspec::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::status;

/// One input file.
#[derive(clap::Args)]
pub struct FileArg {
    /// The file, plain or compressed (.zst, .gz), or - for standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
}

impl FileArg {
    /// The file's name in messages.
    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn is_standard_input(&self) -> bool {
        is_standard_stream(&self.path)
    }

    /// Refuses a second file that would read the same stream.
    pub fn check_apart_from(&self, other: &Self) -> anyhow::Result<()> {
        if self.is_standard_input() && other.is_standard_input() {
            return Err(status::usage("only one of the files can be standard input"));
        }
        Ok(())
    }

    /// Opens the file for `work`, whose errors then name it.
    pub fn read<T>(&self, work: impl FnOnce(Input) -> anyhow::Result<T>) -> anyhow::Result<T> {
        Input::open_through(&self.path, with_progress).map_err(Into::into).and_then(work).with_context(|| self.name())
    }

    /// The same for a command that reads only the `expected` kinds of file. Pasted text comes as its bytes.
    pub fn read_as<T>(
        &self,
        expected: &[FileKind],
        options: &Options,
        work: impl FnOnce(FileKind, Input) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.read(|input| {
            let Identified { kind, input, notes } = formats::identify(input, options, expected)?;
            self.say(notes);
            work(kind, input)
        })
    }

    /// Opens the file as a capture for `work`, and reports the capture's notes afterwards.
    pub fn capture<T>(
        &self,
        options: &Options,
        work: impl FnOnce(&mut Capture) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.read(|input| {
            let mut capture = Capture::open(input, options)?;
            let result = work(&mut capture);
            self.say(&capture.notes);
            result
        })
    }

    /// Reports notes on the file.
    pub fn say(&self, notes: impl IntoIterator<Item = impl Display>) {
        for note in notes {
            status::say(format_args!("{}: {}", self.name(), printable(&note.to_string())));
        }
    }
}

/// Reads an offset, address or time from the command line.
pub fn number(text: &str) -> Result<u64, &'static str> {
    let number = gpuspec::text::integer(text.trim()).and_then(|number| number.try_into().ok());
    number.ok_or("give a number from 0 to 2^64 - 1, in decimal or with 0x in hex")
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path in messages.
pub fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { printable(&path.to_string_lossy()).to_string() }
}

/// Shows progress where someone is watching and the output goes elsewhere.
fn with_progress(reader: Box<dyn Read>, size: Option<u64>) -> Box<dyn Read> {
    if !io::stderr().is_terminal() || io::stdout().is_terminal() {
        return reader;
    }
    let template =
        if size.is_some() { "{wide_bar} {bytes}/{total_bytes}, {eta} left" } else { "{spinner} {bytes} read" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    Box::new(
        size.map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear)
            .wrap_read(reader),
    )
}
