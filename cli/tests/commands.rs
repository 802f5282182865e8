//! The text and JSON of the commands that every format shares, as reviewed snapshots.

mod common;

use common::{gpuspec, sample_bytes};

/// The start of a command's text and of its JSON.
fn both_forms(args: &[&str], input: &[u8], status: i32) -> String {
    let start = |more: &[&str], count| {
        let run = gpuspec(&[args, more].concat(), input).exits(status);
        String::from_iter(run.text().lines().take(count).map(|line| format!("{line}\n")))
    };
    format!("{}\n{}", start(&[], 40), start(&["--json"], 5))
}

#[test]
fn dump_and_stats() {
    let files: [(&str, &[&str]); 3] = [
        ("pm4", &["pm4/gfx9-radv-compute.pm4", "--gen", "gfx9"]),
        ("coredump", &["pm4/simulated-hang.devcoredump.txt"]),
        ("aub", &["aub/aubstream-tgl-tiny.aub.zst"]),
    ];
    for (name, file) in files {
        for command in ["dump", "stats"] {
            insta::assert_snapshot!(format!("{command}_{name}"), both_forms(&[&[command], file].concat(), b"", 0));
        }
    }
}

#[test]
fn aub_commands() {
    insta::assert_snapshot!(both_forms(&["aub", "commands", "aub/aubstream-tgl-tiny.aub.zst"], b"", 0));
}

#[test]
fn diff() {
    let mut edited = sample_bytes("pm4/gfx9-radv-compute.pm4");
    edited[100] = 11;
    edited.drain(20..32);
    let args = ["diff", "pm4/gfx9-radv-compute.pm4", "-", "--format", "pm4", "--gen", "gfx9"];
    insta::assert_snapshot!(both_forms(&args, &edited, 1));
}
