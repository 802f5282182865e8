//! `gpuspec aub`.

mod commands;
mod extract;
mod read;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the GPU commands of each submission
    Commands(commands::Args),
    /// List the mapped ranges, or show the bytes or structures in one
    Read(read::Args),
    /// Save one submission as a trace of its own
    Extract(extract::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Commands(args) => args.run(),
            Self::Read(args) => args.run(),
            Self::Extract(args) => args.run(),
        }
    }
}
