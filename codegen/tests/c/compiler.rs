//! Compiles and runs C in a folder of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use gpuspec_codegen::emit::{CHeader, c_header};
use gpuspec_codegen::model::Spec;
use gpuspec_codegen::names::file_stem;
use gpuspec_codegen::{Source, compile};
use gpuspec_core::{Format, Generation};
use tempfile::TempDir;

pub const WARNINGS: &str = "-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror";
pub const SANITIZED: &str = "cc -std=c99 -fsanitize=address,undefined -fno-sanitize-recover=all";

/// A path from the top of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn specs_in(dir: &str) -> Vec<Spec> {
    compile(&Source::read_dir(&in_repository(dir)).unwrap()).unwrap()
}

pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Generates a header, and writes it under its usual name.
    pub fn header(&self, format: &Format, generation: Generation) -> CHeader {
        let header = c_header(format, generation, &[Source::new("unknown.yaml", "")]).unwrap();
        self.write(&format!("{}.h", file_stem(format, generation)), &header.text);
        header
    }

    /// Runs a compiler with every warning on. `command` is its words.
    pub fn compile(&self, command: &str, source: &str) {
        self.write("program.c", source);
        let mut words = command.split(' ').chain(WARNINGS.split(' ')).chain(["program.c", "-o", "program"]);
        let mut compiler = Command::new(words.next().unwrap());
        succeeded(compiler.args(words).current_dir(self.0.path()).output().expect(command), command);
    }

    /// Runs what was compiled, and gives its output.
    pub fn run(&self, input: impl AsRef<[u8]>) -> Vec<u8> {
        self.write("input", input);
        let mut program = Command::new(self.0.path().join("program"));
        program.stdin(File::open(self.0.path().join("input")).unwrap()).env("ASAN_OPTIONS", "detect_leaks=0");
        succeeded(program.output().unwrap(), "the program")
    }
}

fn succeeded(output: Output, what: &str) -> Vec<u8> {
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{what} failed:\n{}", Vec::from_iter(complaints.lines().take(30)).join("\n"));
    output.stdout
}
