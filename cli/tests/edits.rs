//! Every edit to a JSON dump is applied or refused.

mod common;

use common::{Run, gpuspec, sample_bytes};
use serde_json::{Value, json};

/// DB_DEPTH_CONTROL, which has fields, and the register after it, which has none here.
const WRITES: [u32; 4] = [0xc002_6900, 0x200, 0x26, 0x7];
const NOTEQUAL: u32 = 0x56;

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn dump(words: &[u32], more: &[&str]) -> Vec<Value> {
    gpuspec(&[&["dump", "-", "--format", "pm4", "--gen", "gfx9", "--json"], more].concat(), bytes(words)).lines()
}

fn encode(lines: &[Value]) -> Run {
    encode_text(&String::from_iter(lines.iter().map(|line| format!("{line}\n"))))
}

fn encode_text(dump: &str) -> Run {
    gpuspec(&["encode", "-", "-o", "-"], dump)
}

/// Sets values in the last line, by their JSON pointers.
fn edited(mut lines: Vec<Value>, edits: &[(&str, Value)]) -> Run {
    for (path, value) in edits {
        let (parent, key) = path.rsplit_once('/').unwrap();
        let parent = lines.last_mut().unwrap().pointer_mut(parent).unwrap();
        match key.parse::<usize>() {
            Ok(index) => parent[index] = value.clone(),
            Err(_) => parent[key] = value.clone(),
        }
    }
    encode(&lines)
}

#[test]
fn a_write_is_edited_in_any_of_its_three_places() {
    let (in_packet, value) = (("/fields/values/0", json!(NOTEQUAL)), ("/registers/0/value", json!(NOTEQUAL)));
    let field = ("/registers/0/fields/zfunc", json!("NOTEQUAL"));
    for places in 1..8 {
        let all = [in_packet.clone(), value.clone(), field.clone()].into_iter().enumerate();
        let edits = Vec::from_iter(all.filter(|(bit, _)| places >> bit & 1 == 1).map(|(_, edit)| edit));
        assert_eq!(
            edited(dump(&WRITES, &[]), &edits).exits(0).bytes,
            bytes(&[0xc002_6900, 0x200, NOTEQUAL, 7]),
            "{edits:?}"
        );
    }
}

#[test]
fn edits_to_different_writes_all_hold() {
    for second in ["/fields/values/1", "/registers/1/value"] {
        let run = edited(dump(&WRITES, &[]), &[("/registers/0/fields/zfunc", json!("NOTEQUAL")), (second, json!(9))]);
        assert_eq!(run.exits(0).bytes, bytes(&[0xc002_6900, 0x200, NOTEQUAL, 9]), "{second}");
    }
}

#[test]
fn an_edit_that_cannot_be_applied_is_refused() {
    let cases: [(&[(&str, Value)], &str); 9] = [
        (&[("/registers/0/value", json!(1)), ("/fields/values/0", json!(2))], "registers[0]: its `value`"),
        (&[("/registers/0/fields/zfunc", json!("LESS")), ("/fields/values/0", json!(2))], "registers[0]: its `value`"),
        (&[("/registers/0/value", json!(1)), ("/fields/values/1", json!(2))], "disagree"),
        (&[("/registers/0/name", json!("VGT_INDEX_TYPE"))], "registers[0].name"),
        (&[("/registers/0/address", json!("0x28000"))], "registers[0]"),
        (&[("/registers/0/fields/zfnuc", json!(1))], "did you mean `zfunc`?"),
        (&[("/registers/0/zfunc", json!(1))], "registers[0].zfunc: does not belong here"),
        (&[("/registers", json!([]))], "another number of writes"),
        (&[("/reg_offset", json!(1))], "reg_offset: does not belong here"),
    ];
    for (edits, message) in cases {
        let run = edited(dump(&WRITES, &[]), edits).exits(1);
        assert!(run.stderr.contains(message) && run.bytes.is_empty(), "{edits:?}: {}", run.stderr);
    }
}

#[test]
fn state_and_markers_may_be_stale_but_not_edited() {
    let draw = [&WRITES[..], &[0xc001_2d00, 3, 2]].concat();
    let mut lines = dump(&draw, &["--state"]);
    lines[1]["fields"]["values"][1] = json!(8);
    assert_eq!(encode(&lines).exits(0).bytes[12], 8);
    assert!(edited(lines, &[("/state/0/value", json!(1))]).exits(1).stderr.contains("`state`"));

    let marker = dump(&[0xc001_7900, 0x342, 0x206], &[]);
    encode(&marker).exits(0);
    assert!(edited(marker, &[("/markers/0/fields/api_type", json!("DISPATCH"))]).exits(1).stderr.contains("`markers`"));
}

#[test]
fn a_repeated_or_stray_key_is_refused_at_any_depth() {
    let first = r#"{"format":"pm4","gen":"gfx9"}"#;
    let cases = [
        (r#"{"format":"pm4","gen":"gfx9","gen":"gfx10"}"#, "", "gen: is given twice"),
        (r#"{"format":"pm4","gen":"gfx9","engin":"x"}"#, "", "did you mean `engine`?"),
        (first, r#"{"name":"NOP","fields":{},"fields":{"data":[1]}}"#, "fields: is given twice"),
        (first, r#"{"name":"NUM_INSTANCES","fields":{"_surplus":[1],"_surplus":[2]}}"#, "_surplus: is given twice"),
        (first, r#"{"name":"SET_SH_REG","fields":{"values":[1]},"state":[]}"#, "state: does not belong here"),
    ];
    for (first, line, message) in cases {
        let run = encode_text(&format!("{first}\n{line}\n")).exits(1);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn an_edit_to_a_decoded_report_is_refused() {
    let mut lines = gpuspec(&["dump", "oa/sim-tgl-tiny.perf", "--json"], "").exits(0).lines();
    lines.truncate(1 + lines.iter().position(|line| line["name"] == "SAMPLE").unwrap());
    for edit in [("/decoded/fields/timestamp", json!(1)), ("/decoded/name", json!("A1")), ("/decoded/more", json!(1))] {
        assert!(edited(lines.clone(), &[edit]).exits(1).stderr.contains("decoded"));
    }
}

#[test]
fn encode_says_when_its_output_is_not_the_whole_original() {
    let lacks = |lines: &[Value]| encode(lines).exits(0).stderr;
    assert_eq!(lacks(&dump(&WRITES, &[])), "");
    assert!(lacks(&dump(&[&WRITES[..], &WRITES[..2]].concat(), &[])).contains("ends at damage"));
    assert!(lacks(&dump(&WRITES, &["--only", "SET_CONTEXT_REG"])).contains("more records"));
    let ring = [&[0, 4, 4], &WRITES[..], &[0; 60]].concat();
    let lines = gpuspec(&["dump", "-", "--format", "ring", "--gen", "gfx9", "--json"], bytes(&ring)).exits(0).lines();
    assert!(lacks(&lines).contains("a ring"));
}

#[test]
fn zeros_in_place_of_a_packet_encode_back() {
    let mut stream = sample_bytes("pm4/gfx9-radv-compute.pm4");
    stream[0x4c..0x4c + 28].fill(0);
    let run = gpuspec(&["dump", "-", "--format", "pm4", "--gen", "gfx9", "--json"], stream.clone()).exits(1);
    assert!(encode(&run.lines()).exits(0).bytes == stream);
}
