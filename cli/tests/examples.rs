//! The formats in `examples/` that are YAML alone. The expected values are those of freedreno's and nouveau's listings.

mod common;

use common::{Run, gpuspec, sample};

fn run(format: &str, args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    gpuspec(&[args, &["--specs", &format!("../examples/{format}")]].concat(), stdin)
}

fn words(format: &str) -> String {
    std::fs::read_to_string(sample(&format!("../examples/{format}/words.txt"))).unwrap()
}

fn bytes(words: &str) -> Vec<u8> {
    words.split_whitespace().flat_map(|word| u32::from_str_radix(word, 16).unwrap().to_le_bytes()).collect()
}

#[track_caller]
fn assert_shows(format: &str, expected: &[&str]) {
    let dump = run(format, &["dump", "-", "--format", format], words(format)).exits(0);
    let text = Vec::from_iter(dump.text().split_whitespace()).join(" ");
    for piece in expected {
        assert!(text.contains(piece), "`{piece}` is not in:\n{}", dump.text());
    }
}

#[test]
fn adreno_registers_have_names_and_fields() {
    let expected = [
        "event CACHE_INVALIDATE",
        "stages=VS|HS|DS|GS|FS|CS",
        "CP_SCRATCH7",
        "RB_MRT0_PITCH",
        "pitch=8704",
        "pitch=12533760",
        "RB_MRT0_BASE 0x01125000 low=0x01125000 0x22098 RB_MRT0_BASE_UDW 0x00000000 high=0x00000000",
        "width=544 height=480",
        "RB_RENDER_CNTL",
        "x=2159 y=1439",
    ];
    assert_shows("adreno", &expected);
}

#[test]
fn nvidia_methods_have_names_and_fields() {
    let expected = [
        "x=0 width=866",
        "format=A8R8G8B8",
        "passes=1",
        "LOAD_CONSTANT_BUFFER0",
        "SET_COLOR_CLEAR_VALUE3",
        "planes=R|G|B|A",
    ];
    assert_shows("nvidia", &expected);
}

#[test]
fn the_words_encode_back_with_no_parity_given() {
    for format in ["adreno", "nvidia"] {
        let dump = run(format, &["dump", "-", "--format", format, "--json"], words(format)).exits(0);
        assert!(!dump.text().contains("parity"), "{}", dump.text());
        assert_eq!(run(format, &["encode", "-", "-o", "-"], dump.bytes).exits(0).bytes, bytes(&words(format)));
    }
}

#[test]
fn a_wrong_parity_is_damage_that_survives_encoding() {
    let flipped = bytes("70260000");
    let dump = run("adreno", &["dump", "-", "--format", "adreno", "--json"], flipped.clone()).exits(1);
    assert!(dump.stderr.contains("count_parity"), "{}", dump.stderr);
    assert_eq!(run("adreno", &["encode", "-", "-o", "-"], dump.bytes).exits(0).bytes, flipped);
}

#[test]
fn a_value_that_is_not_valid_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let spec = "format: toy\nstream: { record: Job }\nrecords: { Job: { fields: { threads: { valid: 1..64 } } } }";
    std::fs::write(folder.path().join("toy.yaml"), spec).unwrap();
    let args = ["dump", "-", "--format", "toy", "--specs", folder.path().to_str().unwrap()];
    let dump = gpuspec(&args, bytes("40 41")).exits(0);
    assert!(dump.stderr.contains("invalid: 1, the first a Job at offset 4"), "{}", dump.stderr);
}
