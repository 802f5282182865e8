//! `gpuspec visa`.

mod text;

use anyhow::anyhow;
use gpuspec::capture::Options;
use gpuspec::visa::{self, Answer, DebugFile, Index};

use crate::input::{FileArg, number};
use crate::options::SpecArgs;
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
    #[command(flatten)]
    specs: SpecArgs,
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
        let options = Options { generation: self.generation.clone(), ..self.specs.options()? };
        options.specs.get(&visa::FORMAT)?;
        self.file.read_as(&[visa::DEBUG_INFO], &options, |_, input| {
            let file = DebugFile::read(input, &options)?;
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
        let (index, ending) = Index::readable_part(&file.whole.bytes, file.revision);
        let Some(position) = index.at(self.offset) else {
            ending?;
            return Err(anyhow!("no object has code at offset {0} ({0:#x}) of the binary", self.offset));
        };
        let answer = Answer::new(&position, &self.variables);
        if self.json {
            output::json_line(&answer)?
        } else {
            text::print(&answer)?
        }
        Ok(ending?)
    }
}
