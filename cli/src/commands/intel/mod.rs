//! `gpuspec intel`.

mod buffers;
mod hang;
mod hang_text;

use gpuspec::capture::{Error, Options};
use gpuspec::input::LineFlaw;
use gpuspec::intel::hang::HANG_DUMP;
use gpuspec::intel::hang_dump::HangDump;

use crate::input::FileArg;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show where an engine stopped and why, from a dump or any lines of one
    Hang(hang::Args),
    /// List the buffers of a dump, or write them to files
    Buffers(buffers::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Hang(args) => args.run(),
            Self::Buffers(args) => args.run(),
        }
    }
}

/// Reads a dump for `work`, which gives its flaws. The first is the error, and the others are notes.
fn with_dump(
    file: &FileArg,
    options: &Options,
    work: impl FnOnce(&HangDump) -> anyhow::Result<Vec<LineFlaw>>,
) -> anyhow::Result<()> {
    file.read_as(&[HANG_DUMP], options, |_, input| {
        let dump = HangDump::read(input)?;
        let flaws = work(&dump);
        file.say(&dump.notes);
        let messages = Vec::from_iter(flaws?.iter().map(LineFlaw::to_string));
        let Some((first, others)) = messages.split_first() else { return Ok(()) };
        file.say(others);
        Err(Error::Invalid(first.clone()).into())
    })
}
