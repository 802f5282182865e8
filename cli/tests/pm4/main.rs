//! PM4 through the command line.

#[path = "../common/mod.rs"]
mod common;
mod copy_engine;
mod coredumps;
mod forms;
mod hang;
mod logs;
mod samples;
mod state;
mod state_diff;

use common::{Run, gpuspec};
use serde_json::Value;

const COREDUMP: &str = "pm4/simulated-hang.devcoredump.txt";

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `dump --json` of standard input.
fn dump(generation: &str, input: impl Into<Vec<u8>>, more: &[&str]) -> Run {
    gpuspec(&[&["dump", "-", "--format", "pm4", "--json", "--gen", generation], more].concat(), input)
}

/// The lines of a dump after its first.
fn packets(run: &Run) -> Vec<Value> {
    run.lines().into_iter().filter(|line| line.get("offset").is_some()).collect()
}

/// Each packet's offset and name, as `0 NOP, 4 NOP`.
fn outline<'a>(packets: impl IntoIterator<Item = &'a Value>) -> String {
    let place = |packet: &Value| format!("{} {}", packet["offset"], packet["name"].as_str().unwrap());
    packets.into_iter().map(place).collect::<Vec<_>>().join(", ")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number as JSON or a table writes it.
fn number(value: &Value) -> Option<u64> {
    let from_text = |text: &str| gpuspec::text::integer(text)?.try_into().ok();
    value.as_u64().or(value.as_bool().map(u64::from)).or(value.as_str().and_then(from_text))
}

fn encode(lines: &[Value], more: &[&str]) -> Run {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    gpuspec(&[&["encode", "-", "-o", "-"], more].concat(), text)
}
