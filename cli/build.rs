//! Embeds the shipped specs, which `--specs` lays a user's over.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", gpuspec_specs::DIR);
    let mut code = String::from("&[\n");
    for folder in sorted(Path::new(gpuspec_specs::DIR))?.iter().filter(|path| path.is_dir()) {
        for file in sorted(folder)?.iter().filter(|path| is_spec(path)) {
            writeln!(code, "({:?}, {:?}, include_str!({file:?})),", name(folder), name(file))?;
        }
    }
    let out_dir = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?;
    Ok(fs::write(Path::new(&out_dir).join("shipped.rs"), code + "]")?)
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn is_spec(path: &Path) -> bool {
    let is_yaml = |end: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end));
    (is_yaml("yaml") || is_yaml("yml")) && !name(path).starts_with('.')
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
