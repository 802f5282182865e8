//! `gpuspec aub extract`.

use std::io::BufWriter;
use std::path::PathBuf;

use gpuspec::aub::{self, Replay, save_submission};
use gpuspec::capture::Error;

use crate::input::{FileArg, number};
use crate::options::SpecArgs;
use crate::save;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    specs: SpecArgs,
    /// The submission to save; the first is 0
    #[arg(long, value_name = "N", value_parser = number)]
    submission: u64,
    /// The new trace, which is compressed if its name ends in .zst or .gz
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = self.specs.options()?;
        save::replace(&self.output, &[&self.file.path], |out| {
            self.file.read_as(&[aub::TRACE], &options, |_, input| {
                let mut replay = Replay::open(input, &options)?;
                let say = |note| self.file.say([note]);
                Ok(save_submission(&mut replay, self.submission, BufWriter::new(out), say).map_err(Error::from)?)
            })
        })
    }
}
