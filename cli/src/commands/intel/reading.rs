//! Opens a hang dump, and reports what is wrong with it.

use gpuspec::capture::{Error, Options};
use gpuspec::input::LineFlaw;
use gpuspec::intel::hang::HANG_DUMP;
use gpuspec::intel::hang_dump::HangDump;

use crate::input::FileArg;
use crate::options::{DialectArgs, help};

/// What a dump may not say itself.
#[derive(clap::Args)]
#[command(
    mut_arg("generation", help("The generation or the GPU, such as gen12.5 or dg2, in place of what the file says")),
    mut_arg("engine", help("The kind of engine, where the text does not name it: render, copy, video or compute"))
)]
pub struct ReadingArgs {
    #[command(flatten)]
    pub dialect: DialectArgs,
}

/// Reads a dump for `work`, which gives its flaws. The first is the error, and the others are notes.
pub fn with_dump(
    file: &FileArg,
    options: &Options,
    work: impl FnOnce(&HangDump) -> anyhow::Result<Vec<LineFlaw>>,
) -> anyhow::Result<()> {
    file.read_as(&[HANG_DUMP], options, |_, input| {
        let dump = HangDump::read(input)?;
        let flaws = work(&dump);
        file.say(&dump.notes);
        let mut flaws = flaws?.into_iter();
        let Some(first) = flaws.next() else { return Ok(()) };
        file.say(flaws);
        Err(Error::Invalid(first.to_string()).into())
    })
}
