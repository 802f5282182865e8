//! Output files.

mod common;

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use common::gpuspec;

const DUMP: &str =
    "{\"format\":\"pm4\",\"gen\":\"gfx9\"}\n{\"name\":\"NUM_INSTANCES\",\"fields\":{\"num_instances\":1}}\n";
const BYTES: [u8; 8] = [0x00, 0x2f, 0x00, 0xc0, 1, 0, 0, 0];

#[test]
fn the_name_picks_the_compression() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let path = folder.path().join(name);
        gpuspec(&["encode", "-", "-o", path.to_str().unwrap()], DUMP).exits(0);
        fs::read(path).unwrap()
    };
    assert_eq!(written("x.pm4"), BYTES);
    assert_eq!(zstd::decode_all(&written("x.pm4.zst")[..]).unwrap(), BYTES);
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&written("x.pm4.GZ")[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, BYTES);
}

#[test]
fn an_input_or_a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [dump, link] = ["dump.jsonl", "link"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&dump, DUMP).unwrap();
    fs::hard_link(&dump, &link).unwrap();
    assert!(gpuspec(&["encode", &dump, "-o", &link], "").exits(2).stderr.contains("is an input"));

    let mut permissions = fs::metadata(&dump).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&dump, permissions).unwrap();
    assert!(gpuspec(&["encode", "-", "-o", &dump], DUMP).exits(2).stderr.contains("is read-only"));
    assert_eq!(fs::read_to_string(&dump).unwrap(), DUMP);
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gpuspec"));
    command.args(["encode", "-", "-o", "out.pm4"]).current_dir(&folder).stdin(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A pipe holds far less than this, so the program is at work when the write returns.
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(format!("{DUMP}{}", "\n".repeat(1 << 20)).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
