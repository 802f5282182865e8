//! `gpuspec spec import`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gpuspec::{Format, intel, pm4};
use gpuspec_codegen::Source;
use gpuspec_codegen::import::{BANNER, Choice, Error, Selection, Vendor};

use crate::input::name_of;
use crate::{save, status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// AMD's registers, from Mesa's src/amd/registers
    AmdRegisters(Args),
    /// Intel's commands, structures and registers, from Mesa's src/intel/genxml
    Genxml(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// The folder of tables, or a Mesa checkout
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// The folder to write the specs to. They replace those of an earlier import
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The generations to import, if not all that are built in. gfx940=gfx9 imports a table under another name
    #[arg(long = "gen", value_name = "GEN", value_delimiter = ',')]
    generations: Vec<Choice>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::AmdRegisters(args) => args.run(Vendor::AmdRegisters, &pm4::FORMAT),
            Self::Genxml(args) => args.run(Vendor::Genxml, &intel::FORMAT),
        }
    }
}

impl Args {
    fn run(self, vendor: Vendor, built_in: &Format) -> anyhow::Result<()> {
        let selection = match &self.generations[..] {
            [] => Selection::Known(built_in.generations),
            chosen => Selection::Chosen(chosen),
        };
        let import = vendor.import(&self.source, selection).map_err(|error| match error {
            Error::Missing(message) => status::usage(message),
            Error::Invalid(_) => error.into(),
        })?;
        write(&self.output, vendor, &import.files)?;
        import.notes.iter().for_each(status::say);
        let (packets, registers, generations) = (import.packets, import.registers, import.generations.join(", "));
        let packets = if packets == 0 { String::new() } else { format!("{packets} commands and ") };
        status::say(format_args!(
            "wrote {packets}{registers} registers for {generations} to {}",
            name_of(&self.output)
        ));
        Ok(())
    }
}

/// Leaves in `dir` these files and whatever is not from an earlier import of this kind.
fn write(dir: &Path, vendor: Vendor, files: &[Source]) -> anyhow::Result<()> {
    let cannot = || format!("cannot write {}", name_of(dir));
    let is_imported = |path: &Path| Source::read(path).is_ok_and(|source| source.text.starts_with(BANNER));
    let paths: Vec<_> = files.iter().map(|file| dir.join(&file.path)).collect();
    if let Some(path) = paths.iter().find(|path| path.exists() && !is_imported(path)) {
        return Err(status::usage(format!(
            "{} is not from an import; move it, or choose another folder",
            name_of(path)
        )));
    }
    save::make_folder(dir)?;
    // All are written before any is put in place, so that a full disk leaves the earlier import whole.
    let stage = |(file, path): (&Source, &PathBuf)| save::staged(path, &[], file.text.as_bytes());
    for staged in files.iter().zip(&paths).map(stage).collect::<Result<Vec<_>, _>>()? {
        staged.commit().with_context(cannot)?;
    }
    let prefix = format!("{}-", vendor.format());
    for entry in fs::read_dir(dir).with_context(cannot)? {
        let entry = entry.with_context(cannot)?;
        let is_ours =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(".yaml"));
        if is_ours && !paths.contains(&entry.path()) && is_imported(&entry.path()) {
            fs::remove_file(entry.path()).with_context(cannot)?;
        }
    }
    Ok(())
}
