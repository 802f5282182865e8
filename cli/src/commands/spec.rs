//! `gpuspec spec`.

use std::path::PathBuf;

use gpuspec_codegen::Source;

use super::import;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report every error in a folder of specs
    Check { dir: PathBuf },
    /// Write a vendor's tables as specs
    #[command(subcommand)]
    Import(import::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Check { dir } => Ok(gpuspec_codegen::compile(&Source::read_dir(&dir)?).map(drop)?),
            Self::Import(command) => command.run(),
        }
    }
}
