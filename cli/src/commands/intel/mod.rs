//! `gpuspec intel`.

mod buffers;
mod hang;
mod hang_text;
mod reading;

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
