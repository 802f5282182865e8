//! Specs that are loaded at run time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

use gpuspec::capture::{Error, LoadSpecs, Specs};
use gpuspec::{Format, Record, aub, intel, oa, perf, pm4, rgp, sqtt, visa};
use gpuspec_codegen::overlay::{Additions, BuiltIn, Reliance};
use gpuspec_codegen::{Diagnostics, Source};

use crate::status;

/// Each shipped spec's folder, file name and text.
const SHIPPED: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// More specs to decode with.
#[derive(clap::Args)]
pub struct SpecArgs {
    /// Decode with the specs in this folder too, such as an import. Repeatable; a later folder wins.
    /// Folders in GPUSPEC_SPECS (separated as in PATH) come before these
    #[arg(long = "specs", value_name = "DIR")]
    dirs: Vec<PathBuf>,
}

/// Lays additions over a format when it is first needed.
struct Loader {
    additions: Additions,
    loaded: RefCell<HashMap<&'static str, &'static Format>>,
}

impl SpecArgs {
    pub fn specs(&self) -> anyhow::Result<Specs> {
        let listed = env::var_os("GPUSPEC_SPECS").unwrap_or_default();
        let listed =
            env::split_paths(&listed).filter(|dir| !dir.as_os_str().is_empty()).map(|dir| (dir, "GPUSPEC_SPECS"));
        let read = |(dir, origin): (PathBuf, &str)| {
            Source::read_dir(&dir).map_err(|error| status::usage(format!("{origin}: {error}")))
        };
        let given = self.dirs.iter().map(|dir| (dir.clone(), "--specs"));
        let folders = listed.chain(given).map(read).collect::<Result<Vec<_>, _>>()?;
        if folders.is_empty() {
            return Ok(Specs::default());
        }
        let additions = Additions::new(built_in(), folders).map_err(refused)?;
        Ok(Specs::new(Loader { additions, loaded: RefCell::default() }))
    }
}

impl LoadSpecs for Loader {
    fn load(&self, built_in: &'static Format) -> Result<&'static Format, Error> {
        if let Some(format) = self.loaded.borrow().get(built_in.name) {
            return Ok(format);
        }
        let format = self.additions.compile(built_in.name).map_err(refused)?.map_or(built_in, |spec| spec.format);
        self.loaded.borrow_mut().insert(built_in.name, format);
        Ok(format)
    }
}

fn refused(errors: Diagnostics) -> Error {
    Error::Usage(format!("the added specs cannot be loaded\n{errors}"))
}

/// The shipped formats, with the text of their specs.
pub fn built_in() -> Vec<BuiltIn> {
    let entry = |format: &'static Format, reliance| {
        let files = SHIPPED.iter().filter(|(folder, ..)| *folder == format.name);
        let sources =
            files.map(|&(folder, file, text)| Source::new(Path::new("(built in)").join(folder).join(file), text));
        // Markers are put together by compiled code alone.
        let takes_additions = format.name != sqtt::FORMAT.name;
        BuiltIn { format, sources: sources.collect(), takes_additions, reliance }
    };
    // Of these formats, nearly every record steers some command.
    let containers = [&aub::FORMAT, &oa::FORMAT, &perf::FORMAT, &rgp::FORMAT, &sqtt::FORMAT, &visa::FORMAT];
    let commands = [entry(&pm4::FORMAT, on_pm4 as fn(&Record) -> Reliance), entry(&intel::FORMAT, on_intel)];
    commands.into_iter().chain(containers.map(|format| entry(format, |_| Reliance::Layout))).collect()
}

/// Register writes and rings are worked out from some records, and hang reports look into a few more.
fn on_pm4(record: &Record) -> Reliance {
    match record.name {
        "TYPE0" | "RegisterPair" | "PackedRegisterPair" | "RegisterRange" | "RingPointers" | "TracePoint" => {
            Reliance::Layout
        }
        name if name.contains("_REG") && (name.starts_with("SET_") || name.starts_with("LOAD_")) => Reliance::Layout,
        "CLEAR_STATE" | "COND_EXEC" | "CONTEXT_REG_RMW" | "COPY_DATA" | "NOP" | "REG_RMW" | "WRITE_DATA" => {
            Reliance::Places
        }
        _ => Reliance::None,
    }
}

/// The walk through an AUB trace follows the commands that start and end batches.
fn on_intel(record: &Record) -> Reliance {
    if record.name.starts_with("MI_BATCH_BUFFER_") { Reliance::Layout } else { Reliance::None }
}
