//! `gpuspec dump`.

use gpuspec::capture::Options;

use crate::finding::FindArgs;
use crate::input::FileArg;
use crate::options::FormatArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    format: FormatArgs,
    /// Print JSON Lines, which `encode` reads
    #[arg(long)]
    json: bool,
    /// Show the state at each draw and dispatch: PM4's registers, or what an Intel hang dump's pointers lead to
    #[arg(long)]
    state: bool,
    /// PM4: show a ring's consumed packets too
    #[arg(long)]
    history: bool,
    #[command(flatten)]
    find: FindArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = Options { state: self.state, history: self.history, ..self.format.options()? };
        self.file.capture(&options, |capture| {
            let wanted = self.find.wanted();
            Ok(if self.json {
                capture.dump_json(&wanted, &mut output::json())
            } else {
                capture.dump_text(&wanted, &mut self.find.text())
            }?)
        })
    }
}
