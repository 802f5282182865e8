//! `gpuspec dump`.

use gpuspec::capture::{Options, Wanted};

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
    /// Print only the records with these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// PM4: show the registers in force at each draw and dispatch
    #[arg(long)]
    state: bool,
    /// PM4: show a ring's consumed packets too
    #[arg(long)]
    history: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = Options { state: self.state, history: self.history, ..self.format.options()? };
        self.file.capture(&options, |capture| {
            let wanted = Wanted { only: self.only.clone() };
            Ok(if self.json {
                capture.dump_json(&wanted, &mut output::json())
            } else {
                capture.dump_text(&wanted, &mut output::text())
            }?)
        })
    }
}
