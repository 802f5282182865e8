//! `gpuspec aub commands`.

use std::path::{Path, PathBuf};

use gpuspec::aub::{self, Asides, CommandListing, KernelFiles};
use gpuspec::capture::Options;
use gpuspec::intel;

use crate::finding::FindArgs;
use crate::input::{FileArg, name_of, number};
use crate::options::{DialectArgs, help};
use crate::{output, save};

#[derive(clap::Args)]
#[command(
    mut_arg("generation", help("The generation or the GPU, such as gen12.5 or dg2, where the file does not say it")),
    mut_arg("engine", help("The engine that runs a bare batch buffer: render, copy, video or compute"))
)]
pub struct Args {
    #[command(flatten)]
    file: FileArg,
    /// The kind of file, where neither its content nor its extension shows it
    #[arg(long, ignore_case = true, value_parser = ["aub", "batch"])]
    format: Option<String>,
    #[command(flatten)]
    dialect: DialectArgs,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// List only this submission; the first is 0
    #[arg(long, value_name = "N", value_parser = number)]
    submission: Option<u64>,
    /// Show the state behind the pointers of each draw and dispatch, where it has changed
    #[arg(long)]
    state: bool,
    /// Also write the kernels of the listed draws and dispatches into this folder
    #[arg(long, value_name = "DIR")]
    extract_kernels: Option<PathBuf>,
    #[command(flatten)]
    find: FindArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = Options { format: self.format, ..self.dialect.options()? };
        let listing = CommandListing { submission: self.submission, wanted: self.find.wanted(), state: self.state };
        let mut kernels = KernelFiles::default();
        let listed = self.file.read_as(&[aub::TRACE, intel::BATCH], &options, |kind, input| {
            let kernels = self.extract_kernels.as_ref().map(|_| &mut kernels);
            let asides = Asides { say: &mut |note| self.file.say([note]), kernels };
            Ok(if self.json {
                listing.json(kind, input, &options, &mut output::json(), asides)
            } else {
                listing.text(kind, input, &options, &mut self.find.text(), asides)
            }?)
        });
        if let Some(folder) = &self.extract_kernels
            && (listed.is_ok() || kernels.files().next().is_some())
        {
            write_kernels(&kernels, folder, &self.file)?;
        }
        listed
    }
}

fn write_kernels(kernels: &KernelFiles, folder: &Path, trace: &FileArg) -> anyhow::Result<()> {
    save::make_folder(folder)?;
    for (name, code) in kernels.files() {
        save::extract(&folder.join(name), &[&trace.path], code)?;
    }
    let written = format!("kernels written to {}: {}", name_of(folder), kernels.files().count());
    trace.say(kernels.notes().chain([written]));
    Ok(())
}
