//! `diff --state`.

use crate::bytes;
use crate::common::{Run, gpuspec};

const fn draw(vertices: u32) -> [u32; 3] {
    [0xc001_2d00, vertices, 2]
}

/// CB_TARGET_MASK, and CB_SHADER_MASK after it.
const fn masks(target: u32, shader: u32) -> [u32; 4] {
    [0xc002_6900, 0x8e, target, shader]
}

fn diff(a: &[&[u32]], b: &[&[u32]], more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("a.pm4");
    std::fs::write(&first, bytes(&a.concat())).unwrap();
    let args = ["diff", "--state", first.to_str().unwrap(), "-", "--format", "pm4", "--gen", "gfx103"];
    gpuspec(&[&args, more].concat(), bytes(&b.concat()))
}

/// Each line as `change name count`.
fn summary(run: Run) -> Vec<String> {
    let line =
        |line: &serde_json::Value| format!("{} {} {}", line["change"], line["name"], line["count"]).replace('"', "");
    run.exits(1).lines().iter().map(line).collect()
}

#[test]
fn the_same_state_in_other_packets_is_equal() {
    let (target, shader) = ([0xc001_6900, 0x8e, 15], [0xc001_6900, 0x8f, 7]);
    let run = diff(&[&masks(15, 7), &draw(3)], &[&masks(1, 1), &shader, &target, &draw(3), &masks(2, 2)], &[]);
    assert!(run.exits(0).bytes.is_empty());
}

#[test]
fn a_register_is_named_once_with_how_many_draws_it_differs_at() {
    let a: [&[u32]; 6] = [&masks(15, 7), &draw(3), &draw(4), &draw(5), &masks(1, 7), &draw(6)];
    let b: [&[u32]; 6] = [&masks(15, 7), &draw(3), &masks(1, 7), &draw(4), &draw(5), &draw(6)];
    assert_eq!(summary(diff(&a, &b, &["--json"])), ["register CB_TARGET_MASK 2"]);
    let text = diff(&a, &b, &[]).exits(1);
    assert!(
        text.text().contains("0x0000000f -> 0x00000001  at 2 of 4, first the draw at stream + 0x1c"),
        "{}",
        text.text()
    );
    diff(&a, &b, &["--ignore", "cb_target_mask"]).exits(0);
}

#[test]
fn an_added_draw_does_not_shift_the_others() {
    let b: [&[u32]; 5] = [&masks(1, 7), &draw(9), &masks(15, 7), &draw(3), &draw(4)];
    assert_eq!(summary(diff(&[&masks(15, 7), &draw(3), &draw(4)], &b, &["--json"])), ["added DRAW_INDEX_AUTO null"]);
}

#[test]
fn state_outside_the_registers_counts_and_cleared_state_is_unset() {
    let instances = |count| [0xc000_2f00, count];
    let run = diff(&[&instances(1), &draw(3)], &[&instances(2), &draw(3)], &["--json"]);
    assert_eq!(summary(run), ["changed DRAW_INDEX_AUTO null"]);
    let run =
        diff(&[&masks(1, 1), &draw(3), &draw(3)], &[&masks(1, 1), &draw(3), &[0xc000_1200, 0], &draw(3)], &["--json"]);
    assert_eq!(run.exits(1).lines()[0]["b"]["value"], "unset");
}
