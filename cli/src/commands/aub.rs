//! `gpuspec aub`.

use gpuspec::aub::{self, Extract, Listing, Replay, SpaceName};
use gpuspec::capture::Options;
use gpuspec::intel;

use crate::finding::FindArgs;
use crate::input::{FileArg, number};
use crate::options::SpecArgs;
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
    /// The kind of file, where neither its content nor its extension shows it
    #[arg(long, ignore_case = true, value_parser = ["aub", "batch"])]
    format: Option<String>,
    /// The generation or the GPU, such as gen12.5 or dg2, where the file does not say it
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
    /// The engine that runs a bare batch buffer: render, copy, video or compute
    #[arg(long)]
    engine: Option<String>,
    #[command(flatten)]
    specs: SpecArgs,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// List only this submission; the first is 0
    #[arg(long, value_name = "N", value_parser = number)]
    submission: Option<u64>,
    #[command(flatten)]
    find: FindArgs,
}

#[derive(clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    specs: SpecArgs,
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
        let (format, generation, engine) = (self.format, self.generation, self.engine);
        let options = Options { format, generation, engine, ..self.specs.options()? };
        let listing = Listing { submission: self.submission, wanted: self.find.wanted() };
        self.file.read_as(&[aub::TRACE, intel::BATCH], &options, |kind, input| {
            let mut say = |note| self.file.say(&[note]);
            Ok(if self.json {
                listing.json(kind, input, &options, &mut output::json(), &mut say)
            } else {
                listing.text(kind, input, &options, &mut self.find.text(), &mut say)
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
        let options = self.specs.options()?;
        self.file.read_as(&[aub::TRACE], &options, |_, input| {
            let mut replay = Replay::open(input, &options)?;
            Ok(extract.run(&mut replay, &mut output::plain(), |note| self.file.say(&[note]))?)
        })
    }
}
