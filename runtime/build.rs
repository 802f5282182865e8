//! Generates the codecs of each format whose feature is on, or of every folder of specs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gpuspec_codegen::{Build, Source};
use walkdir::WalkDir;

/// The code of these formats names every type that it relies on. That of others takes a packet with no type for unknown.
const NAMING_THEIR_TYPES: [&str; 3] = ["intel", "pm4", "sdma"];

fn main() -> io::Result<()> {
    let (mut formats, mut only_read) = (Vec::new(), Vec::new());
    for folder in spec_folders()? {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_asked_for = is_on(&name) || is_on("all-formats");
        if !(is_asked_for || is_on("all-readers") || is_read_by_another(&name)) {
            continue;
        }
        // Hand-written code for the format stands behind its feature, which need not be listed.
        println!("cargo::rustc-cfg=feature={name:?}");
        formats.push(folder);
        let can_do_with_few = NAMING_THEIR_TYPES.contains(&&*name) || !has_code(&name);
        only_read.extend((!is_asked_for && can_do_with_few).then_some(name));
    }
    if is_on("all-formats") || is_on("all-readers") {
        println!("cargo::rerun-if-changed={}", gpuspec_specs::DIR);
    }
    if is_on("specs") {
        embed(&formats)?;
    }
    let mut build = Build::new(formats).modules("src").serde(is_on("serde"));
    let used = if only_read.is_empty() { HashSet::new() } else { types_in_use()? };
    for format in only_read {
        build = build.types_only_for(&format, &used);
    }
    if is_on("alloc") { build.codecs() } else { build.without_alloc() }.run();
    Ok(())
}

/// A recording names its GPU by a PCI id, whose table `intel` has, and AMD's coredumps hold SDMA beside PM4.
fn is_read_by_another(format: &str) -> bool {
    (format == "intel" && is_on("perf")) || (format == "sdma" && is_on("pm4") && is_on("capture"))
}

/// Every word of our own code that could name a generated type, less the ending of a view or a borrowed value.
fn types_in_use() -> io::Result<HashSet<String>> {
    println!("cargo::rerun-if-changed=src");
    let mut names = HashSet::new();
    for entry in WalkDir::new("src") {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let code = fs::read_to_string(path)?;
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        for word in lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')) {
            let stem = ["ViewMut", "View", "Ref"].iter().find_map(|ending| word.strip_suffix(ending));
            names.extend([word].into_iter().chain(stem).map(String::from));
        }
    }
    Ok(names)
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
        let has_code = has_code(name);
        entries += &format!("Shipped {{ name: {name:?}, has_code: {has_code}, files: &[{files}] }},\n");
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("shipped.rs"), format!("&[\n{entries}]"))
}

fn has_code(format: impl AsRef<Path>) -> bool {
    Path::new("src").join(format).is_dir()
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
