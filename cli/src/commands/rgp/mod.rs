//! `gpuspec rgp`.

mod extract;
mod rows;

use std::path::PathBuf;

use anyhow::anyhow;
use extract::Extractor;
use gpuspec::rgp::{Fault, Hit, Loaded, ShaderIndex};
use rows::{Row, Rows};

use crate::input::{FileArg, number};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the shaders, extract their code, or find the one at a GPU address
    Shaders(ShadersArgs),
}

#[derive(clap::Args)]
pub struct ShadersArgs {
    #[command(flatten)]
    file: FileArg,
    /// Write each shader's code to a file in this folder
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
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let Self::Shaders(args) = self;
        args.file.read(|input| {
            let whole = input.read_whole()?;
            let (index, mut faults) = ShaderIndex::read(&whole.bytes);
            let last_fault = faults.pop();
            args.print(&index)?;
            args.file.say(&faults.iter().map(Fault::to_string).collect::<Vec<_>>());
            let found = args.address.map_or(Ok(()), |address| args.check_found(&index, address));
            whole.finish()?;
            last_fault.map_or(found, |fault| Err(fault.into()))
        })
    }
}

impl ShadersArgs {
    fn print(&self, index: &ShaderIndex) -> anyhow::Result<()> {
        let mut rows = Rows::new(self.json);
        let mut extractor = self.extract.as_deref().map(Extractor::new).transpose()?;
        let outcome = self.chosen(index).try_for_each(|(loaded, offset)| {
            let file = extractor.as_mut().map(|extractor| extractor.write(&loaded)).transpose()?;
            let pipelines = loaded.hash.map(|hash| index.pipelines(hash)).unwrap_or_default();
            anyhow::Ok(rows.write(&Row { loaded, pipelines, offset, file })?)
        });
        rows.flush()?;
        outcome
    }

    /// The shaders to show, each with the offset of `--address` in it.
    fn chosen<'i, 'a>(&self, index: &'i ShaderIndex<'a>) -> impl Iterator<Item = (Loaded<'i, 'a>, Option<u64>)> {
        let hit = self.address.and_then(|address| index.find(address, self.time));
        let all = self.address.is_none().then(|| index.shaders()).into_iter().flatten();
        let listed =
            all.filter(|loaded| self.time.is_none() || loaded.load.is_some_and(|load| load.is_resident(self.time)));
        listed.map(|loaded| (loaded, None)).chain(hit.map(|Hit { loaded, offset }| (loaded, Some(offset))))
    }

    fn check_found(&self, index: &ShaderIndex, address: u64) -> anyhow::Result<()> {
        if index.find(address, self.time).is_some() {
            return Ok(());
        }
        let Some(load) = index.history(address).find_map(|hit| hit.loaded.load) else {
            return Err(anyhow!("no shader holds address {address:#x}"));
        };
        let when = self.time.map_or("the end of the capture".into(), |time| format!("time {time}"));
        let until = load.unloaded_at.map(|time| format!(" until {time}")).unwrap_or_default();
        let (object, from) = (load.code_object, load.loaded_at);
        Err(anyhow!(
            "no shader holds address {address:#x} at {when}; code object {object} does from --time {from}{until}"
        ))
    }
}
