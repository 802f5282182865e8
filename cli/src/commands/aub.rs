//! `gpuspec aub`.

use gpuspec::aub::{Extract, Listing, Replay, SpaceName};
use gpuspec::capture::Only;
use gpuspec::intel;

use crate::input::{FileArg, FormatArgs, number};
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the GPU commands of each submission
    Commands(CommandsArgs),
    /// Write a range of memory as raw bytes
    Read(ReadArgs),
}

#[derive(clap::Args)]
pub struct CommandsArgs {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    format: FormatArgs,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// Leave out the commands' fields
    #[arg(long)]
    headers: bool,
    /// List only this submission; the first is 0
    #[arg(long, value_name = "N", value_parser = number)]
    submission: Option<u64>,
    /// List only the commands with these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    format: FormatArgs,
    /// What the address means
    #[arg(long, ignore_case = true)]
    space: SpaceArg,
    /// The first byte, in decimal or with 0x
    #[arg(long, value_parser = number)]
    address: u64,
    /// How many bytes
    #[arg(long, value_parser = number)]
    size: u64,
    /// Read memory as it is at this submission, and not at the end; the first is 0
    #[arg(long, value_name = "N", value_parser = number)]
    submission: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SpaceArg {
    /// The global address space, or a legacy trace's GTT
    Ggtt,
    /// The address space of the chosen submission, or the last
    Ppgtt,
    /// System memory
    Phys,
    /// A discrete GPU's own memory
    Local,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Commands(args) => args.run(),
            Self::Read(args) => args.run(),
        }
    }
}

impl CommandsArgs {
    fn run(self) -> anyhow::Result<()> {
        let options = self.format.options()?;
        let only = Only::new(options.specs.get(&intel::FORMAT)?, &self.only)?;
        let listing = Listing { headers: self.headers, submission: self.submission, only };
        self.file.read(|input| {
            Ok(if self.json {
                listing.json(input, &options, &mut output::json(), |note| self.file.say(&[note]))
            } else {
                listing.text(input, &options, &mut output::text())
            }?)
        })
    }
}

impl ReadArgs {
    fn run(self) -> anyhow::Result<()> {
        let space = match self.space {
            SpaceArg::Ggtt => SpaceName::Ggtt,
            SpaceArg::Ppgtt => SpaceName::Ppgtt,
            SpaceArg::Phys => SpaceName::Phys,
            SpaceArg::Local => SpaceName::Local,
        };
        let extract = Extract { space, address: self.address, size: self.size, submission: self.submission };
        let options = self.format.options()?;
        self.file.read(|input| {
            let mut replay = Replay::open(input, &options)?;
            Ok(extract.run(&mut replay, &mut output::plain(), |note| self.file.say(&[note]))?)
        })
    }
}
