//! The folder of specs that a `spec` command is given.

use std::io::{self, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use gpuspec_codegen::tools::{self, Checked};
use gpuspec_codegen::{Diagnostics, Source};

use crate::input::name_of;
use crate::status;

pub fn load(dir: &Path) -> anyhow::Result<Checked> {
    check(dir, read(dir)?)
}

pub fn read(dir: &Path) -> anyhow::Result<Vec<Source>> {
    Source::read_dir(dir).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => error.into(),
        _ => status::usage(error.to_string()),
    })
}

pub fn check(dir: &Path, sources: Vec<Source>) -> anyhow::Result<Checked> {
    tools::check(sources, gpuspec::specs::built_in()).map_err(|errors| report(dir, &errors))
}

/// Shows the errors, and gives the one that ends the command.
pub fn report(dir: &Path, errors: &Diagnostics) -> anyhow::Error {
    let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let _ = writeln!(io::stderr(), "{}\n", errors.render(colour));
    anyhow::anyhow!("the specs in {} have errors", name_of(dir))
}
