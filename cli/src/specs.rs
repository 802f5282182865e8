//! Specs that are loaded at run time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

use gpuspec::capture::{Error, LoadSpecs, Specs};
use gpuspec::{Format, Record, aub, intel, oa, perf, pm4, rgp, sqtt, visa};
use gpuspec_codegen::overlay::{Additions, BuiltIn};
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
    let entry = |format: &'static Format, is_compiled| {
        let files = SHIPPED.iter().filter(|(folder, ..)| *folder == format.name);
        let sources =
            files.map(|&(folder, file, text)| Source::new(Path::new("(built in)").join(folder).join(file), text));
        BuiltIn { format, sources: sources.collect(), is_compiled }
    };
    // Of these formats, nearly every record steers some command.
    let containers = [&aub::FORMAT, &oa::FORMAT, &perf::FORMAT, &rgp::FORMAT, &sqtt::FORMAT, &visa::FORMAT];
    let commands = [entry(&pm4::FORMAT, steers_pm4 as fn(&Record) -> bool), entry(&intel::FORMAT, steers_batches)];
    commands.into_iter().chain(containers.map(|format| entry(format, |_| true))).collect()
}

/// Whether rings, register writes or hang reports are worked out from a record.
fn steers_pm4(record: &Record) -> bool {
    const RECORDS: &[&str] = &[
        "CLEAR_STATE",
        "COND_EXEC",
        "COPY_DATA",
        "NOP",
        "PackedRegisterPair",
        "RegisterPair",
        "RegisterRange",
        "RingPointers",
        "TYPE0",
        "TracePoint",
        "WRITE_DATA",
    ];
    let name = record.name;
    let writes_registers = name.contains("_REG") && (name.starts_with("SET_") || name.starts_with("LOAD_"));
    writes_registers || name.ends_with("REG_RMW") || RECORDS.contains(&name)
}

/// Whether the walk through an AUB trace's batches follows a command.
fn steers_batches(record: &Record) -> bool {
    record.name.starts_with("MI_BATCH_BUFFER_")
}
