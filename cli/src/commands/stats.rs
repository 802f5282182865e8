//! `gpuspec stats`.

use crate::input::FileArg;
use crate::options::FormatArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    format: FormatArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.file.capture(&self.format.options()?, |capture| {
            let summary = capture.summarise();
            if self.json { summary.json(&mut output::json()) } else { summary.text(&mut output::text()) }?;
            Ok(summary.error.map_or(Ok(()), Err)?)
        })
    }
}
