//! Generates the codecs of each format whose feature is on.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let is_on = |feature: &str| env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_some();
    let mut formats =
        fs::read_dir(Path::new(gpuspec_specs::DIR))?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    formats.retain(|dir| dir.file_name().is_some_and(|name| is_on(&name.to_string_lossy())));
    let build = gpuspec_codegen::Build::new(formats);
    if is_on("alloc") { build.codecs() } else { build.views_only() }.run();
    Ok(())
}
