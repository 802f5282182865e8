//! `gpuspec rgp`.

mod extract;
mod table;

use std::path::PathBuf;

use anyhow::anyhow;
use extract::{Extracted, Extractor};
use gpuspec::dump::{TextRole, TextWriter};
use gpuspec::rgp::{self, ShaderIndex, ShaderRow};
use serde::Serialize;

use crate::input::{FileArg, number};
use crate::options::SpecArgs;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the shaders, extract their code, or find the one at a GPU address
    Shaders(ShadersArgs),
}

#[derive(clap::Args)]
pub struct ShadersArgs {
    #[command(flatten)]
    file: FileArg,
    /// Write each shader's code to this folder, with its code object as an ELF file for llvm-objdump
    #[arg(long, value_name = "DIR")]
    extract: Option<PathBuf>,
    /// Show only the shader that holds this GPU address, and the offset in it
    #[arg(long, value_parser = number)]
    address: Option<u64>,
    /// Consider only what was in GPU memory at this CPU timestamp [default for --address: the capture's end]
    #[arg(long, value_parser = number)]
    time: Option<u64>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    specs: SpecArgs,
}

#[derive(Serialize)]
struct RowWithFiles<'r> {
    #[serde(flatten)]
    row: &'r ShaderRow<'r, 'r>,
    #[serde(flatten)]
    files: Option<Extracted>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Shaders(args) = self;
        let options = args.specs.options()?;
        options.specs.get(&rgp::FORMAT)?;
        args.file.read_as(&[rgp::CAPTURE], &options, |_, input| {
            let whole = input.read_whole()?;
            let (index, mut faults) = ShaderIndex::read(&whole.bytes);
            let last_fault = faults.pop();
            let mut text = output::text();
            let outcome = match args.address {
                Some(address) => match index.row_at(address, args.time) {
                    Some(row) => args.print([row], &mut text),
                    None => Err(args.absence(&index, address)),
                },
                None => args.print(index.rows(args.time), &mut text),
            };
            text.out.flush()?;
            args.file.say(rgp::odd_chunks(&whole.bytes));
            args.file.say(faults);
            whole.finish()?;
            last_fault.map_or(outcome, |fault| Err(fault.into()))
        })
    }
}

impl ShadersArgs {
    fn print<'r>(
        &self,
        rows: impl IntoIterator<Item = ShaderRow<'r, 'r>>,
        text: &mut TextWriter,
    ) -> anyhow::Result<()> {
        let mut extractor =
            self.extract.as_deref().map(|folder| Extractor::new(folder, &self.file.path)).transpose()?;
        for (number, row) in rows.into_iter().enumerate() {
            let files = extractor.as_mut().map(|extractor| extractor.write(&row.loaded)).transpose()?;
            if self.json {
                output::write_json_line(&mut text.out, &RowWithFiles { row: &row, files })?;
                continue;
            }
            if number == 0 {
                text.note(TextRole::Heading, &table::heading());
            }
            writeln!(text.out, "{}", table::line(&row, files.as_ref().map(|files| files.file.as_path())));
            text.out.check()?;
        }
        if let Some(extractor) = extractor.filter(|_| !self.json) {
            for command in extractor.commands() {
                text.note(TextRole::Aside, command);
            }
        }
        Ok(())
    }

    fn absence(&self, index: &ShaderIndex, address: u64) -> anyhow::Error {
        let Some(load) = index.history(address).find_map(|hit| hit.loaded.load) else {
            return anyhow!("no shader holds address {address:#x}");
        };
        let when = self.time.map_or("the end of the capture".into(), |time| format!("time {time}"));
        let until = load.unloaded_at.map(|time| format!(" until {time}")).unwrap_or_default();
        let (object, from) = (load.code_object, load.loaded_at);
        anyhow!("no shader holds address {address:#x} at {when}; code object {object} does from --time {from}{until}")
    }
}
