//! Runs the program on the samples.

#![allow(dead_code, reason = "each test file uses a part")]

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

/// What a run left behind.
pub struct Run {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub stderr: String,
}

/// A path under `samples/`.
pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../samples").join(name)
}

/// A sample's bytes, unpacked if it is compressed.
pub fn sample_bytes(name: &str) -> Vec<u8> {
    let bytes = std::fs::read(sample(name)).unwrap();
    if name.ends_with(".zst") { zstd::decode_all(&bytes[..]).unwrap() } else { bytes }
}

/// Runs `gpuspec` in `samples/` with `stdin` as its input.
pub fn gpuspec(args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gpuspec"));
    command.current_dir(sample("")).env_remove("GPUSPEC_SPECS").env("NO_COLOR", "1");
    let output = command.args(args).write_stdin(stdin).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        bytes: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// The same run, which must have ended with `status`.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        self
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap()
    }

    /// The output as JSON Lines.
    pub fn lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
