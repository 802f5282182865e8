//! Makes up formats from a seed, imports two more, and generates their code.

mod fields;
mod format;
mod records;
mod words;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gpuspec_codegen::emit::{self, Options, Ownership};
use gpuspec_codegen::import::{Selection, Vendor};
use gpuspec_codegen::model::Spec;
use gpuspec_codegen::{Build, Source, compile, names};

/// Each must be in some accepted spec, or the test has stopped covering it.
const CONSTRUCTS: &str = "align: bytes capacity: computed: const: count: counter: default: endian: engines: f32 first: \
    gens: group: length: list: nul: opcode: optional: overlaps: parts: prefix: registers: sequence: shift: since: \
    stride: string typed: until: variants: when:";

fn main() -> io::Result<()> {
    let (seed, count) = (setting("AWKWARD_SEED", 0), setting("AWKWARD_FORMATS", 10));
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let dir = out.join("specs");
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    fs::create_dir(&dir)?;
    let (mut modules, mut all_text) = (String::new(), String::new());
    for seed in seed..seed + count {
        let name = format!("seed{seed}");
        let (path, text) = (dir.join(&name).with_extension("yaml"), format::random(&name, seed));
        fs::write(&path, &text)?;
        all_text += &text;
        modules += &module(&name);
        let specs = compile(&[Source::read(&path)?]).map_err(io::Error::other)?;
        let options = other_options(&specs[0], seed);
        let mut variant = emit::formatted(emit::codecs(&specs[0], options));
        variant.extend(options.serde.then(|| serde_test(&specs[0])));
        fs::write(out.join(format!("{name}_variant.rs")), variant)?;
        modules += &module(&format!("{name}_variant"));
    }
    let missing: Vec<_> = CONSTRUCTS.split_whitespace().filter(|word| !all_text.contains(word)).collect();
    assert!(seed != 0 || missing.is_empty(), "no accepted spec has {missing:?}");
    modules += &import(Vendor::Genxml, &["gen9"], &dir)?;
    modules += &import(Vendor::AmdRegisters, &["gfx9", "gfx10"], &dir)?;
    // Cargo would take specs that are newer than this run's start for an edit, and run it again.
    for entry in fs::read_dir(&dir)?.map(|entry| entry.map(|entry| entry.path())).chain([Ok(dir.clone())]) {
        fs::File::open(entry?)?.set_modified(std::time::UNIX_EPOCH)?;
    }
    modules += &module("constructs");
    Build::new([dir, "specs".into()]).codecs().tests("crate").run();
    fs::write(out.join("modules.rs"), modules)
}

/// The other ways to generate a format, in turn. Without serde, their code only has to compile.
fn other_options(spec: &Spec, seed: u64) -> Options {
    let newest = spec.format.gens().iter().last().into_iter().collect();
    match seed % 5 {
        0 => Ownership::Views.into(),
        1 => Ownership::WithoutAlloc.into(),
        2 => Options { generations: newest, ..Ownership::ViewsAndValues.into() },
        _ => Options { serde: true, ..Ownership::ViewsAndValues.into() },
    }
}

fn serde_test(spec: &Spec) -> String {
    let mut calls = String::new();
    for record in &spec.typed_records {
        let (view, layout) = (names::view(record.name), names::shouty(record.name));
        calls += &format!("crate::serde_tests::survives::<{view}>(&layout::{layout});\n");
    }
    format!("#[test] fn values_survive_serde() {{ {calls} }}")
}

/// Writes the specs of the made-up vendor tables into `dir`, and gives their module.
fn import(vendor: Vendor, generations: &[&str], dir: &Path) -> io::Result<String> {
    const TABLES: &str = "tables";
    println!("cargo::rerun-if-changed={TABLES}");
    let import = vendor.import(TABLES.as_ref(), Selection::Known(generations)).map_err(io::Error::other)?;
    import.files.iter().try_for_each(|file| fs::write(dir.join(&file.path), file.text.as_bytes()))?;
    Ok(module(vendor.format()))
}

fn module(name: &str) -> String {
    format!("/// A format.\npub mod {name} {{ gpuspec_core::include_format!({name:?}); }}\n")
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| text.parse().expect("the setting is a number"))
}
