//! `gpuspec visa`, and `dump` on vISA debug info.

mod common;

use common::{gpuspec, sample, sample_bytes};
use serde_json::json;

#[test]
fn the_text_is_igcs_for_every_revision() {
    let names =
        std::fs::read_dir(sample("visa")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let texts: Vec<_> = names.filter(|name| name.contains(".txt")).map(|name| format!("visa/{name}")).collect();
    assert_eq!(texts.len(), 10);
    for text in texts {
        let run = gpuspec(&["visa", "text", &text.replace(".txt", ".dbg")], []).exits(0);
        assert!(run.bytes == sample_bytes(&text), "{text}");
    }
}

#[test]
fn negative_offsets_keep_their_value() {
    let run = gpuspec(&["visa", "text", "visa/handmade-negative.dbg"], []).exits(0);
    let spills: Vec<_> = run.text().split("offset = ").skip(1).map(|rest| rest.split(' ').next().unwrap()).collect();
    assert_eq!(spills, ["-1", "-8", "-16", "-32", "-4096", "-1073741824", "1073741823", "64"]);
    assert!(
        run.text()
            .contains("-> BE_FP + -32 bytes\n\tr61.0:ub (32 bytes) -> -64 bytes\n\tr62.0:ub (32 bytes) -> r10.0:ub\n")
    );
}

#[test]
fn the_revision_that_fits_is_taken_without_a_note() {
    let file = "visa/edited-r2-stack-o0-pvc.dbg";
    let run = gpuspec(&["dump", file, "--json"], []).exits(0);
    assert_eq!((&run.lines()[0]["gen"], &*run.stderr), (&json!("r2"), ""));
    assert_eq!(gpuspec(&["visa", "text", file, "--gen", "R2"], []).exits(0).stderr, "");
    gpuspec(&["visa", "text", file, "--gen", "r1"], []).exits(1);
    assert!(gpuspec(&["visa", "text", file, "--gen", "r4"], []).exits(2).stderr.contains("r1, r2, r3"));
}

#[test]
fn a_cut_file_shows_its_readable_part_and_how_it_was_read() {
    let cut = &sample_bytes("visa/edited-r2-stack-o0-pvc.dbg")[..4000];
    for command in [&["visa", "text", "-"][..], &["dump", "-"]] {
        let run = gpuspec(command, cut).exits(1);
        assert!(run.text().contains("middle") && !run.text().contains("End of Debug Dump"));
        assert!(
            run.stderr.contains("read as r2, which parses furthest") && run.stderr.contains("offset 2682"),
            "{}",
            run.stderr
        );
    }
    assert!(gpuspec(&["visa", "at", "-", "0"], cut).exits(1).text().contains("outer"));
}

#[test]
fn other_files_are_told_from_debug_info() {
    assert!(gpuspec(&["visa", "text", "-"], *b"CTNI\0\0\0\0").exits(2).stderr.contains("ocloc"));
    assert!(gpuspec(&["visa", "text", "rgp/radv-navi10.rgp"], []).exits(2).stderr.contains("format is rgp"));
    assert!(gpuspec(&["visa", "text", "-"], *b"\x7fELF\x02\x01\x01\0").exits(2).stderr.contains("ELF"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let mut bytes = sample_bytes("visa/tiny-tgllp.dbg");
    bytes[8] = 0x1b;
    for command in [&["visa", "text", "-"][..], &["visa", "at", "-", "0"]] {
        let run = gpuspec(command, bytes.clone()).exits(0);
        assert!(run.text().contains(r"\u{1b}dd_one") && !run.bytes.contains(&0x1b));
    }
}

#[test]
fn at_tells_the_four_states_of_a_variable_apart() {
    let arguments = ["visa", "at", "visa/stackspill-tgllp.dbg.zst", "0x198", "--variable", "V1,V41,V55, v44"];
    let run = gpuspec(&arguments, []).exits(0);
    let lines: Vec<_> = run.text().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for line in ["instruction $24", "V41 no location", "V55 not live here", "V44 BE_FP + 24 (saved from r5.24:ub)"] {
        assert!(lines.contains(&line.into()), "{line}");
    }
    let answer = &gpuspec(&[&arguments[..], &["--json"]].concat(), []).exits(0).lines()[0];
    let states = [0, 1, 2, 3].map(|index| answer["variables"][index]["state"].clone());
    assert_eq!(states, ["unknown", "no_location", "not_live", "live"]);
    assert_eq!(answer["variables"][3]["place"], json!({ "kind": "frame", "offset": 24 }));
}

#[test]
fn at_says_when_it_is_uncertain_or_has_no_answer() {
    assert!(gpuspec(&["visa", "at", "visa/stack-o0-pvc.dbg", "3200"], []).exits(0).text().contains("uncertain"));
    assert!(
        gpuspec(&["visa", "at", "visa/tiny-tgllp.dbg", "264"], [])
            .exits(1)
            .stderr
            .contains("no object has code at offset 264")
    );
    gpuspec(&["visa", "at", "visa/tiny-tgllp.dbg", "sixty"], []).exits(2);
}
