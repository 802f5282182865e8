//! Turns the tables in Mesa's source into specs.
//!
//! A reader gives one table for each generation. These are fitted to what the spec language allows,
//! merged, and written as YAML, which is checked before it is handed out.

mod amd;
mod enums;
mod error;
mod genxml;
mod merge;
mod notes;
mod spelling;
mod table;
mod vendor_files;
mod yaml;

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub use error::Error;
use notes::Notes;
use vendor_files::VendorFiles;
pub use yaml::BANNER;

use crate::overlay::version_order;
use crate::source::shown;
use crate::{Source, compile};

/// A kind of vendor table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    /// AMD's registers, as JSON. They add to the format `pm4`.
    AmdRegisters,
    /// Intel's commands, structures and registers, as XML. They add to the format `intel`.
    Genxml,
}

/// The generations to import.
#[derive(Clone, Copy, Debug)]
pub enum Selection<'a> {
    /// Those of these that have a table.
    Known(&'a [&'a str]),
    /// These, each of which must have a table.
    Chosen(&'a [Choice]),
}

/// A generation's table and its name in the specs, written `gfx9` or `gfx940=gfx9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    table: String,
    name: String,
}

/// Specs that pass the checks by themselves.
#[derive(Clone, Debug)]
pub struct Import {
    /// The files, with names that start with the format's and a `-`.
    pub files: Vec<Source>,
    /// The generations that they cover, oldest first.
    pub generations: Vec<String>,
    /// How many packets they define.
    pub packets: usize,
    /// How many registers they define.
    pub registers: usize,
    /// What was skipped or changed, a line each.
    pub notes: Vec<String>,
}

impl Vendor {
    /// The name of the format that the specs belong to.
    pub fn format(self) -> &'static str {
        match self {
            Self::AmdRegisters => "pm4",
            Self::Genxml => "intel",
        }
    }

    /// Imports the tables in `folder`, which holds them or is a Mesa checkout.
    pub fn import(self, folder: &Path, selection: Selection<'_>) -> Result<Import, Error> {
        let mut notes = Notes::default();
        let reader: Box<dyn VendorFiles> = match self {
            Self::AmdRegisters => Box::new(amd::Files::read(&find(folder, "src/amd/registers", "json")?, &mut notes)?),
            Self::Genxml => Box::new(genxml::Files::read(&find(folder, "src/intel/genxml", "xml")?, &mut notes)?),
        };
        let choices = select(reader.generations(), selection, &mut notes)?;
        let mut tables = Vec::new();
        for choice in &choices {
            notes.enter(&choice.name);
            tables.push(reader.table(&choice.table, &mut notes)?);
        }
        let generations: Vec<_> = choices.into_iter().map(|choice| choice.name).collect();
        let preamble = match self {
            Self::AmdRegisters => amd::PREAMBLE,
            Self::Genxml => {
                genxml::settle_clashes(&mut tables, &generations, &mut notes);
                genxml::PREAMBLE
            }
        };
        enums::settle(&mut tables);
        let merged = merge::Merged::of(&tables, &generations, &mut notes);
        let files = yaml::files(&merged, self.format(), preamble, &generations);
        compile(&files)
            .map_err(|errors| Error::Invalid(format!("the tables give specs that are not valid\n{errors}")))?;
        let (packets, registers) = (merged.packets.len(), merged.registers.len());
        Ok(Import { files, generations, packets, registers, notes: notes.lines() })
    }
}

/// The files that end in `extension`, in the folder or at their place in a checkout.
fn find(folder: &Path, in_checkout: &str, extension: &str) -> Result<Vec<Source>, Error> {
    let folder = Some(folder.join(in_checkout)).filter(|inner| inner.is_dir()).unwrap_or_else(|| folder.into());
    let missing = |why: String| Error::Missing(format!("{}: {why}", shown(&folder)));
    let entries = fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| missing(error.to_string()))?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| !is_hidden(path) && path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension)));
    paths.sort();
    if paths.is_empty() {
        return Err(missing(format!("found no .{extension} file; name a Mesa checkout, or its {in_checkout}")));
    }
    paths.iter().map(|path| Source::read(path).map_err(|error| Error::Invalid(error.to_string()))).collect()
}

fn select(mut present: Vec<String>, selection: Selection<'_>, notes: &mut Notes) -> Result<Vec<Choice>, Error> {
    present.sort_by_key(|name| version_order(name));
    present.dedup();
    let listed = if present.is_empty() { "none".into() } else { present.join(", ") };
    let mut choices = match selection {
        Selection::Chosen(choices) => choices.to_vec(),
        Selection::Known(known) => {
            let (taken, others): (Vec<_>, Vec<_>) = present.iter().cloned().partition(|name| known.contains(&&**name));
            if !others.is_empty() {
                notes.add(format!("skipped {}: not built-in generations; `--gen` imports them", others.join(", ")));
            }
            taken.into_iter().map(|name| Choice { table: name.clone(), name }).collect()
        }
    };
    if let Some(absent) = choices.iter().find(|choice| !present.contains(&choice.table)) {
        return Err(Error::Missing(format!("there is no table for {}; the tables are for {listed}", absent.table)));
    }
    choices.sort_by_key(|choice| version_order(&choice.name));
    choices.dedup();
    match choices.windows(2).find(|pair| pair[0].name == pair[1].name) {
        Some(pair) => Err(Error::Missing(format!("two tables cannot both be {}", pair[0].name))),
        None if choices.is_empty() => {
            Err(Error::Missing(format!("no table is for a built-in generation; `--gen` can choose from: {listed}")))
        }
        None => Ok(choices),
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (table, name) = text.split_once('=').unwrap_or((text, text));
        let [table, name] = [table, name].map(|name| name.trim().to_ascii_lowercase());
        let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let choice = (is_name(&table) && is_name(&name)).then_some(Self { table, name });
        choice
            .ok_or_else(|| Error::Missing("give a generation such as gfx9, or a table and a name: gfx940=gfx9".into()))
    }
}
