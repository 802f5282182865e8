//! `gpuspec spec generate`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::bail;
use gpuspec::text::{did_you_mean, printable};
use gpuspec::{Format, Generation};
use gpuspec_codegen::compile;
use gpuspec_codegen::emit::{self, CHeader, LeftOut};
use gpuspec_codegen::names::file_stem;

use super::folder;
use crate::input::{is_standard_stream, name_of};
use crate::{output, save, status};

#[derive(clap::Args)]
pub struct Args {
    /// Whole formats, or additions to shipped ones
    dir: PathBuf,
    /// What to write: a file for each format and generation
    #[arg(long, value_enum, ignore_case = true)]
    lang: Language,
    /// A generation, or several [default: all]
    #[arg(long = "gen", value_name = "GEN", value_delimiter = ',')]
    generations: Vec<String>,
    /// The folder to write to [default: standard output]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write nothing, and give status 1 if a file in that folder is missing or stale
    #[arg(long, requires = "output")]
    check: bool,
    /// Take an import as it is, and not over the shipped specs and their corrections
    #[arg(long)]
    alone: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// Headers for C99 and C++17
    C,
    /// The resolved layouts
    Json,
}

/// The text of each file, by its name.
type Files = BTreeMap<String, String>;

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let files = self.generate()?;
        match self.output.as_deref().filter(|dir| !is_standard_stream(dir)) {
            None if self.check => Err(status::usage("--check needs a folder to look at")),
            None => output::print(String::from_iter(files.into_values())),
            Some(dir) if self.check => check(dir, &files),
            Some(dir) => write(dir, &files),
        }
    }

    fn generate(&self) -> anyhow::Result<Files> {
        let mut sources = folder::read(&self.dir)?;
        let specs = if self.alone {
            compile(&sources).map_err(|errors| folder::report(&self.dir, &errors))?
        } else {
            folder::check(&self.dir, sources.clone())?.specs
        };
        // A name of an addition can collide with a shipped one.
        sources.extend(gpuspec::specs::built_in().into_iter().flat_map(|built_in| built_in.sources));
        let mut files = Files::new();
        for (format, generation) in self.targets(&Vec::from_iter(specs.iter().map(|spec| spec.format)))? {
            let stem = file_stem(format, generation);
            let (name, text) = match self.lang {
                Language::Json => (format!("{stem}.json"), emit::layouts_json(format, generation)),
                Language::C => {
                    let CHeader { text, left_out } = emit::c_header(format, generation, &sources)
                        .map_err(|errors| folder::report(&self.dir, &errors))?;
                    for LeftOut { record, reason } in left_out {
                        status::say(format_args!("{stem}.h: {record} is left out: {reason}"));
                    }
                    (format!("{stem}.h"), text)
                }
            };
            if files.insert(name.clone(), text).is_some() {
                bail!("two formats would both be written to {name}; rename one");
            }
        }
        Ok(files)
    }

    /// Each format with the generations that were asked for. One that lists none is the same in all.
    fn targets(&self, formats: &[&'static Format]) -> anyhow::Result<Vec<(&'static Format, Generation)>> {
        let known = Vec::from_iter(formats.iter().flat_map(|format| format.generations).copied());
        let is_unknown = |name: &&String| formats.iter().all(|format| format.generation(name).is_none());
        if !known.is_empty()
            && let Some(name) = self.generations.iter().find(is_unknown)
        {
            let (hint, dir) = (did_you_mean(name, known.iter().copied()), name_of(&self.dir));
            let hint = if hint.is_empty() { format!("; they have {}", known.join(", ")) } else { hint };
            return Err(status::usage(format!("the specs in {dir} have no generation `{}`{hint}", printable(name))));
        }
        let mut targets = Vec::new();
        for &format in formats {
            let wanted = if self.generations.is_empty() || format.generations.is_empty() {
                format.gens()
            } else {
                self.generations.iter().filter_map(|name| format.generation(name)).collect()
            };
            if wanted.is_empty() {
                status::say(format_args!("{} is passed over, as it has no such generation", format.name));
            }
            targets.extend(wanted.iter().map(|generation| (format, generation)));
        }
        Ok(targets)
    }
}

fn write(dir: &Path, files: &Files) -> anyhow::Result<()> {
    let mut paths = String::new();
    for (name, text) in files {
        let path = dir.join(name);
        save::update(&path, text)?;
        paths += &format!("{}\n", name_of(&path));
    }
    output::print(paths)
}

fn check(dir: &Path, files: &Files) -> anyhow::Result<()> {
    let paths = files.iter().map(|(name, text)| (dir.join(name), text));
    let stale = Vec::from_iter(paths.filter(|(path, text)| !save::is_current(path, text)));
    for (path, _) in &stale {
        status::say(format_args!("{} is {}", name_of(path), if path.exists() { "stale" } else { "missing" }));
    }
    if !stale.is_empty() {
        bail!("the files do not match the specs; run this again without --check");
    }
    Ok(())
}
