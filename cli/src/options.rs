//! The arguments that say what a file may not say itself. A command takes those that apply to it.

use std::env;
use std::path::PathBuf;

use gpuspec::capture::{Options, Specs};
use gpuspec::formats;

/// For a command that reads every format.
#[derive(clap::Args)]
#[command(mut_arg(
    "generation",
    help("The generation, or a GPU's name: gfx103, navi21, gen12.5, dg2. For vISA, r1 to r3")
))]
pub struct FormatArgs {
    #[arg(long, help = format_help())]
    format: Option<String>,
    /// The layout of raw OA reports, such as A32u40_A4u32_B8_C8
    #[arg(long)]
    layout: Option<String>,
    #[command(flatten)]
    dialect: DialectArgs,
}

/// For a command that reads packets or commands. It may reword their help with `mut_arg`.
#[derive(clap::Args)]
pub struct DialectArgs {
    /// The generation, or a GPU's name: gfx103, navi21, gen12.5, dg2
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
    /// The engine that runs the commands, such as render, copy, video or compute
    #[arg(long)]
    engine: Option<String>,
    #[command(flatten)]
    specs: SpecArgs,
}

/// More specs to decode with.
#[derive(clap::Args)]
pub struct SpecArgs {
    /// Decode with the specs in this folder too, such as an import or a new format. Repeatable; a later folder wins.
    /// Folders in GPUSPEC_SPECS (separated as in PATH) come before these
    #[arg(long = "specs", value_name = "DIR")]
    dirs: Vec<PathBuf>,
}

/// What `mut_arg` takes to give an argument this help.
pub fn help(text: &'static str) -> impl FnOnce(clap::Arg) -> clap::Arg {
    move |arg| arg.help(text)
}

fn format_help() -> String {
    let names = Vec::from_iter(formats::kinds(&Specs::default()).iter().map(|kind| kind.name)).join(", ");
    format!("The kind of file, where neither its content nor its extension shows it: {names}, or one from --specs")
}

impl FormatArgs {
    pub fn options(&self) -> anyhow::Result<Options> {
        Ok(Options { format: self.format.clone(), layout: self.layout.clone(), ..self.dialect.options()? })
    }
}

impl DialectArgs {
    pub fn options(&self) -> anyhow::Result<Options> {
        Ok(Options { generation: self.generation.clone(), engine: self.engine.clone(), ..self.specs.options()? })
    }
}

impl SpecArgs {
    /// The options with these specs, and no others.
    pub fn options(&self) -> anyhow::Result<Options> {
        let listed = env::var_os("GPUSPEC_SPECS").unwrap_or_default();
        let mut folders = Vec::from_iter(env::split_paths(&listed).filter(|dir| !dir.as_os_str().is_empty()));
        if let Some(absent) = folders.iter().find(|dir| !dir.exists()) {
            return Err(crate::status::usage(format!("GPUSPEC_SPECS names {absent:?}, which does not exist")));
        }
        folders.extend(self.dirs.iter().cloned());
        Ok(Options { specs: Specs::load(&folders)?, ..Options::default() })
    }
}
