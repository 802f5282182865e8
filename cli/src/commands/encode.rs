//! `gpuspec encode`.

use std::path::PathBuf;

use gpuspec::capture::Options;
use gpuspec::formats;

use crate::input::FileArg;
use crate::options::SpecArgs;
use crate::save;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    /// The file to write, which is replaced only on success, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The section to encode, where the dump has several
    #[arg(long)]
    section: Option<String>,
    /// Encode for this generation, not for the one in the dump's first line
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
    #[command(flatten)]
    specs: SpecArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = Options { generation: self.generation, ..self.specs.options()? };
        let mut notes = Vec::new();
        save::replace(&self.output, &[&self.file.path], |mut out| {
            notes = self.file.read(|input| Ok(formats::encode(input, &options, self.section.as_deref(), &mut out)?))?;
            Ok(())
        })?;
        self.file.say(notes);
        Ok(())
    }
}
