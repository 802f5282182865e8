//! Generates the codecs of each format whose feature is on, or with `all-formats` of every folder of specs.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gpuspec_codegen::{Build, Source};

fn main() -> io::Result<()> {
    let mut formats = Vec::new();
    for folder in spec_folders()? {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if is_on(&name) {
            formats.push(folder);
        } else if is_on("all-formats") {
            // Hand-written code for the format stands behind its feature, which `all-formats` need not list.
            println!("cargo::rustc-cfg=feature={name:?}");
            formats.push(folder);
        }
    }
    if is_on("all-formats") {
        println!("cargo::rerun-if-changed={}", gpuspec_specs::DIR);
    }
    if is_on("specs") {
        embed(&formats)?;
    }
    let build = Build::new(formats).modules("src").serde(is_on("serde"));
    if is_on("alloc") { build.codecs() } else { build.without_alloc() }.run();
    Ok(())
}

/// Lists the text of the specs, which those that are loaded at run time are laid over.
fn embed(formats: &[PathBuf]) -> io::Result<()> {
    let mut entries = String::new();
    for folder in formats {
        let (name, mut files) = (folder.file_name().unwrap_or_default(), String::new());
        // The generator reports a spec that cannot be read.
        for Source { path, .. } in Source::read_dir(folder).unwrap_or_default() {
            let file = path.strip_prefix(folder).unwrap_or(&path);
            files += &format!("({file:?}, include_str!({path:?})),\n");
        }
        let has_code = Path::new("src").join(name).is_dir();
        entries += &format!("Shipped {{ name: {name:?}, has_code: {has_code}, files: &[{files}] }},\n");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("shipped.rs"), format!("&[\n{entries}]"))
}

fn is_on(feature: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", feature.to_uppercase().replace('-', "_"))).is_some()
}

/// The folders that hold specs, by name. One whose specs cannot be read is among them, to be reported.
fn spec_folders() -> io::Result<Vec<PathBuf>> {
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let has_no_specs = |path: &Path| Source::read_dir(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
    let mut folders =
        fs::read_dir(gpuspec_specs::DIR)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    folders.retain(|path| path.is_dir() && !is_hidden(path) && !has_no_specs(path));
    folders.sort();
    Ok(folders)
}
