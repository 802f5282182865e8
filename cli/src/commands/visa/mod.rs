//! `gpuspec visa`.

mod json;
mod text;

use anyhow::anyhow;
use gpuspec::capture::Options;
use gpuspec::text::printable;
use gpuspec::visa::{self, DebugFile, Index, Position, Whereabouts};
use gpuspec::{BStr, Damage};

use crate::input::{FileArg, number};
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the text of IGC's own decoder, `GenX_IR -decodedbg`
    Text(FileArgs),
    /// Show the instruction, subroutine, live variables and saved registers at a code offset
    At(AtArgs),
}

#[derive(clap::Args)]
pub struct FileArgs {
    #[command(flatten)]
    file: FileArg,
    /// The revision: r1, r2 or r3 [default: the one that fits]
    #[arg(long = "gen", value_name = "GEN")]
    generation: Option<String>,
}

#[derive(clap::Args)]
pub struct AtArgs {
    #[command(flatten)]
    input: FileArgs,
    /// Bytes from the start of the binary, in decimal or 0x hex
    #[arg(value_parser = number)]
    offset: u64,
    /// Show just these variables, live or not
    #[arg(long = "variable", value_name = "NAME,...", value_delimiter = ',')]
    variables: Vec<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// The variables to show.
type Variables<'a> = [(&'a BStr, Whereabouts)];

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Text(args) => args.with_file(print_text),
            Self::At(args) => args.input.with_file(|file| args.answer(file)),
        }
    }
}

impl FileArgs {
    fn with_file(&self, work: impl FnOnce(&DebugFile) -> anyhow::Result<()>) -> anyhow::Result<()> {
        self.file.read(|input| {
            let file = DebugFile::read(input, &Options { generation: self.generation.clone(), ..Options::default() })?;
            let outcome = work(&file);
            self.file.say(&file.notes);
            file.whole.finish()?;
            outcome
        })
    }
}

fn print_text(file: &DebugFile) -> anyhow::Result<()> {
    let mut out = output::plain();
    let outcome = visa::write_text(&file.whole.bytes, file.revision, &mut out);
    out.flush()?;
    Ok(outcome?)
}

impl AtArgs {
    fn answer(&self, file: &DebugFile) -> anyhow::Result<()> {
        let mut damage: Option<Damage> = None;
        let objects = visa::objects(&file.whole.bytes, file.revision);
        let index: Index = objects.filter_map(|object| object.map_err(|error| damage = Some(error)).ok()).collect();
        let printed = index.at(self.offset).map(|position| self.print(&position)).transpose()?;
        damage.map_or(Ok(()), Err)?;
        printed.ok_or_else(|| anyhow!("no object has code at offset {0} ({0:#x}) of the binary", self.offset))
    }

    fn print(&self, position: &Position) -> std::io::Result<()> {
        let variables: Vec<_> = match self.variables.as_slice() {
            [] => position.live_variables().into_iter().map(|(name, live)| (name, Whereabouts::Live(live))).collect(),
            typed => {
                typed.iter().map(|name| spelling(position, name)).map(|name| (name, position.variable(name))).collect()
            }
        };
        if self.json { json::print(position, &variables) } else { text::print(position, &variables) }
    }
}

/// The name as the file has it, where only one differs from `typed` by no more than case.
fn spelling<'a>(position: &Position<'_, 'a>, typed: &'a str) -> &'a BStr {
    let typed = BStr::new(typed.trim());
    let mut alike =
        position.object().variables().map(|variable| variable.name()).filter(|name| name.eq_ignore_ascii_case(typed));
    alike.next().filter(|first| alike.all(|other| other == *first)).unwrap_or(typed)
}

/// A name from the file, safe for a terminal.
fn shown(name: &[u8]) -> String {
    printable(&String::from_utf8_lossy(name)).to_string()
}
