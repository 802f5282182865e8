//! `dump --json` and `encode`.

mod common;

use common::{Run, gpuspec, sample_bytes};
use serde_json::{Value, json};

const GFX9: &str = r#"{"format":"pm4","gen":"gfx9"}"#;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn encode(dump: impl Into<Vec<u8>>) -> Run {
    gpuspec(&["encode", "-", "-o", "-"], dump)
}

fn packet(name: &str, fields: Value) -> Run {
    encode(format!("{GFX9}\n{}\n", json!({ "name": name, "fields": fields })))
}

#[test]
fn every_format_encodes_back_byte_for_byte() {
    let samples: [(&str, &[&str]); 7] = [
        ("pm4/gfx6-radv-mixed.pm4", &["--gen", "gfx6"]),
        ("pm4/gfx11-radeonsi-repacked.pm4", &["--gen", "gfx11"]),
        ("aub/aubstream-dg2-engines.aub.zst", &[]),
        ("oa/sim-a24u40-noise.oa", &["--layout", "A24u40_A14u32_B8_C8"]),
        ("oa/sim-tgl-tiny.perf", &[]),
        ("visa/edited-r3-recursion-dg2.dbg", &[]),
        ("rgp/radeonsi-navi10.rgp", &[]),
    ];
    for (name, options) in samples {
        let dump = gpuspec(&[&["dump", name, "--json"], options].concat(), "").exits(0);
        assert!(encode(dump.bytes).exits(0).bytes == sample_bytes(name), "{name}");
    }
}

/// These dumps are never regenerated: each release has to read what the earlier ones wrote.
#[test]
fn stored_dumps_still_encode() {
    let stored = [
        ("v1/pm4.jsonl.zst", "pm4/gfx11-radeonsi-repacked.pm4"),
        ("v1/aub.jsonl.zst", "aub/aubstream-tgl-tiny.aub.zst"),
        ("v1/oa.jsonl.zst", "oa/sim-mpec8-noise.oa"),
        ("v1/perf.jsonl.zst", "oa/sim-tgl-tiny.perf"),
        ("v1/visa.jsonl.zst", "visa/edited-r3-recursion-dg2.dbg"),
        ("v1/rgp.jsonl.zst", "rgp/radv-navi10.rgp"),
    ];
    for (dump, original) in stored {
        assert!(
            gpuspec(&["encode", &format!("stored/{dump}"), "-o", "-"], "").exits(0).bytes == sample_bytes(original),
            "{dump}"
        );
    }
}

#[test]
fn headers_and_defaults_are_worked_out() {
    let event = packet("EVENT_WRITE", json!({ "event_type": "CS_PARTIAL_FLUSH", "event_index": 4 }));
    assert_eq!(event.exits(0).bytes, words(&[0xc000_4600, 0x407]));
    let sample = packet("EVENT_WRITE", json!({ "event_type": 21, "event_index": "0x1", "address": "0x100000008" }));
    assert_eq!(sample.exits(0).bytes, words(&[0xc002_4600, 0x115, 8, 1]));
}

#[test]
fn reserved_bits_surplus_words_and_misfits_survive() {
    let stream = words(&[0xc001_46f8, 0x447, 0xabcd, 0xc000_4900, 5, 0xc000_e100, 7, 0x8000_0001, 0xffff_1000]);
    let dump = gpuspec(&["dump", "-", "--format", "pm4", "--gen", "gfx9", "--json"], stream.clone()).exits(0);
    let lines = dump.lines();
    assert_eq!(lines[1]["fields"]["_reserved_4"], "0x00000040");
    assert_eq!(lines[1]["fields"]["_surplus"], json!(["0x0000abcd"]));
    assert_eq!(lines[2]["fields"], json!({ "_undecoded": ["0xc0004900", "0x00000005"] }));
    assert!(dump.stderr.contains("RELEASE_MEM at offset 12"), "{}", dump.stderr);
    assert_eq!((&lines[3]["name"], &lines[3]["fields"]["opcode"]), (&json!("UNKNOWN"), &json!("0xe1")));
    assert_eq!(encode(dump.bytes).exits(0).bytes, stream);
}

#[test]
fn a_packet_dumped_before_it_had_a_layout_still_encodes() {
    let old = packet("NUM_INSTANCES", json!({ "predicate": true, "body": [3, 4] }));
    assert_eq!(old.exits(0).bytes, words(&[0xc001_2f01, 3, 4]));
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    let cases = [
        (
            "EVENT_WRITE",
            json!({ "event_index": 16 }),
            "EVENT_WRITE.event_index: 16 does not fit: the field holds 4 bits",
        ),
        ("EVENT_WRITE", json!({ "event_type": "CS_PARTAIL_FLUSH" }), "did you mean `CS_PARTIAL_FLUSH`?"),
        ("EVENT_WRITE", json!({ "event_type": "WAIT_SYNC" }), "`WAIT_SYNC` does not exist in this generation"),
        ("EVENT_WRITE", json!({ "evnet_index": 1 }), "did you mean `event_index`?"),
        ("EVENT_WRITE", json!({ "event_index": null }), "event_index: is null"),
        ("EVENT_WRITE", json!({ "event_index": -1 }), "-1 does not fit"),
        ("EVENT_WRITE", json!({ "_reserved_4": 1 }), "sets bits that are not reserved"),
        ("RELEASE_MEM", json!({ "gl2_wb": true }), "RELEASE_MEM.gl2_wb: does not exist in this generation"),
        ("SET_SH_REG", json!({ "values": [1, "0x100000000"] }), "SET_SH_REG.values[1]: \"0x100000000\" does not fit"),
        ("NOP", json!({ "data": vec![0; 0x4000] }), "would be read back as another layout"),
        ("RELEASE_MME", json!({}), "did you mean `RELEASE_MEM`?"),
    ];
    for (name, fields, message) in cases {
        let run = packet(name, fields).exits(1);
        assert!(
            run.stderr.contains("line 2: ") && run.stderr.contains(message) && run.bytes.is_empty(),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn an_error_leaves_the_output_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.pm4");
    std::fs::write(&path, "old").unwrap();
    gpuspec(&["encode", "-", "-o", path.to_str().unwrap()], format!("{GFX9}\n{{\"name\":")).exits(1);
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn counts_and_offsets_follow_an_edit() {
    let without = |name: &str, line: usize| {
        let mut lines = gpuspec(&["dump", name, "--json"], "").exits(0).lines();
        lines.remove(line);
        encode(lines.iter().map(|line| format!("{line}\n")).collect::<String>()).exits(0).bytes
    };
    assert_eq!(without("visa/recursion-dg2.dbg", 3)[4..6], [3, 0]);
    // Dropping the CPU_INFO chunk, of 112 bytes, moves the chunks that state their own offsets.
    let capture = without("rgp/radv-navi10.rgp", 2);
    let lines = gpuspec(&["dump", "-", "--json", "--only", "PSO_CORRELATION"], capture.clone()).exits(0).lines();
    let offset = lines[1]["offset"].as_u64().unwrap() as usize;
    assert_eq!(capture[offset + 16..offset + 20], (offset as u32).to_le_bytes());
}

#[test]
fn dumps_saved_by_other_tools_encode_alike() {
    let dump = format!("{GFX9}\r\n\r\n{}\r\n", json!({ "name": "NUM_INSTANCES", "fields": { "num_instances": 2.0 } }));
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(dump.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{dump}").into_bytes(), utf16] {
        assert_eq!(encode(saved).exits(0).bytes, words(&[0xc000_2f00, 2]));
    }
}

#[test]
fn text_from_a_file_stays_text() {
    let comment = [&words(&[0xf708_0003, 0])[..], b"\x1b[2J\xff\0Z\0"].concat();
    assert!(gpuspec(&["dump", "-", "--format", "aub"], comment.clone()).exits(0).text().contains(r#""\x1b[2J\xff""#));
    let dump = gpuspec(&["dump", "-", "--format", "aub", "--json"], comment.clone()).exits(0);
    assert_eq!(encode(dump.bytes).exits(0).bytes, comment);
}

#[test]
fn what_a_file_does_not_say_is_asked_for() {
    assert!(gpuspec(&["dump", "pm4/gfx6-radv-mixed.pm4"], "").exits(2).stderr.contains("gfx6, gfx7"));
    assert!(gpuspec(&["dump", "oa/sim-a45-noise.oa"], "").exits(2).stderr.contains("A45_B8_C8"));
    assert!(gpuspec(&["stats", "-"], "what is this").exits(2).stderr.contains("--format"));
    assert!(gpuspec(&["stats", "missing.aub"], "").exits(2).stderr.contains("missing.aub"));
}

/// Lines of 1 kB that come again and again, so that a few thousand span several chunks.
fn long_dump(count: u32, more: impl Fn(u32) -> &'static str) -> String {
    let line = |index: u32| {
        let (fields, more) = (json!({ "num_instances": index % 3 }), more(index));
        format!("{{\"offset\":{index},\"name\":\"NUM_INSTANCES\",\"fields\":{fields}{more}}}{:1000}\n\n", "")
    };
    format!("{GFX9}\n{}", String::from_iter((0..count).map(line)))
}

#[test]
fn a_long_dump_keeps_its_order_and_sections() {
    let section = |index| match index {
        3000 => r#","section":"other""#,
        7000 => r#","section":"wanted""#,
        _ => "",
    };
    let run = gpuspec(&["encode", "-", "-o", "-", "--section", "wanted"], long_dump(9000, section)).exits(0);
    let expected = Vec::from_iter((0..3000).chain(7000..9000).flat_map(|index| [0xc000_2f00, index % 3]));
    assert!(run.bytes == words(&expected));
}

#[test]
fn the_first_error_of_a_long_dump_has_its_line() {
    let run = encode(long_dump(9000, |index| if index >= 6500 { "," } else { "" })).exits(1);
    assert!(run.stderr.contains("line 13002: "), "{}", run.stderr);
}

#[test]
fn a_header_counts_the_records_of_a_long_dump() {
    let dump = gpuspec(&["dump", "visa/tiny-tgllp.dbg", "--json"], "").exits(0);
    let [format, header, object] = Vec::from_iter(dump.text().lines())[..] else { panic!("not one object") };
    let long = format!("{format}\n{header}\n{}", format!("{object}{:20000}\n", "").repeat(300));
    let original = sample_bytes("visa/tiny-tgllp.dbg");
    assert!(
        encode(&*long).exits(0).bytes == [&original[..4], &300u16.to_le_bytes(), &original[6..].repeat(300)].concat()
    );
    assert!(encode(long + header).exits(1).stderr.contains("line 303: the file has one HEADER"));
}

#[test]
fn names_match_in_any_case() {
    let run = packet(" event_write ", json!({ "EVENT_TYPE": "cs_partial_flush ", "Event_Index": " 0x4" })).exits(0);
    assert_eq!(run.bytes, words(&[0xc000_4600, 0x407]));
    assert!(
        packet("NUM_INSTANCES", json!({ "num_instances": 1, "NUM_INSTANCES": 2 })).exits(1).stderr.contains("twice")
    );
}
