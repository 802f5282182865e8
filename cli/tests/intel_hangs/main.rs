//! `intel hang`, `intel buffers`, and the generic commands on hang dumps.

#[path = "../common/mod.rs"]
mod common;
mod forms;
mod made;
mod registers;
mod samples;
mod verdicts;

use common::{Run, gpuspec, sample_bytes};
use serde_json::Value;

const IVB: &str = "constructed-gen07-ivb-4.9.error.txt.zst";
const TGL: &str = "constructed-gen12-tgl-5.15.error.txt";
const DG2: &str = "constructed-gen125-dg2-7.0.error.txt";
const XE: &str = "constructed-gen12-tgl-6.12.devcoredump.txt.zst";

fn text_of(name: &str) -> String {
    String::from_utf8(sample_bytes(&format!("intel-hangs/{name}"))).unwrap()
}

/// The xe sample without its largest buffers.
fn small_xe() -> String {
    text_of(XE).lines().filter(|line| line.len() < 30_000).map(|line| format!("{line}\n")).collect()
}

fn hang(text: &str) -> Run {
    gpuspec(&["intel", "hang", "-"], text)
}

/// The report on the hung engine of a whole dump.
#[track_caller]
fn report(text: &str) -> Value {
    gpuspec(&["intel", "hang", "-", "--json"], text).exits(0).lines().remove(0)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
