//! `diff` and `explain`.

mod common;

use common::{Run, gpuspec, sample_bytes};
use serde_json::json;

const STREAM: &str = "pm4/gfx9-radv-compute.pm4";

fn diff(name: &str, edited: Vec<u8>, more: &[&str]) -> Run {
    gpuspec(&[&["diff", name, "-", "--json"], more].concat(), edited)
}

fn diff_stream(edited: Vec<u8>, more: &[&str]) -> Run {
    diff(STREAM, edited, &[&["--format", "pm4", "--gen", "gfx9"], more].concat())
}

fn with_word(mut bytes: Vec<u8>, offset: usize, word: u32) -> Vec<u8> {
    bytes[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
    bytes
}

#[test]
fn equal_files_give_nothing() {
    assert!(diff_stream(sample_bytes(STREAM), &[]).exits(0).bytes.is_empty());
}

#[test]
fn an_inserted_packet_is_one_difference() {
    let mut edited = sample_bytes(STREAM);
    edited.splice(20..20, [0xc000_2f00_u32, 9].map(u32::to_le_bytes).concat());
    let [change] = &diff_stream(edited, &[]).exits(1).lines()[..] else { panic!("not one difference") };
    assert_eq!(
        (&change["change"], &change["name"], &change["b"]),
        (&json!("added"), &json!("NUM_INSTANCES"), &json!({ "offset": 20 }))
    );
}

#[test]
fn a_changed_field_is_named_and_can_be_ignored() {
    // The last word of the ACQUIRE_MEM at 76.
    let edited = with_word(sample_bytes(STREAM), 100, 11);
    assert_eq!(
        diff_stream(edited.clone(), &[]).exits(1).lines()[0]["fields"],
        json!([{ "path": "poll_interval", "a": 10, "b": 11 }])
    );
    diff_stream(edited.clone(), &["--ignore", "POLL_INTERVAL"]).exits(0);
    assert!(diff_stream(edited, &["--ignore", "pol_interval"]).exits(2).stderr.contains("`poll_interval`"));
}

#[test]
fn a_changed_register_is_named_and_can_be_ignored() {
    let edited = with_word(sample_bytes(STREAM), 12, 5);
    let lines = diff_stream(edited.clone(), &[]).exits(1).lines();
    assert!(lines[0]["fields"][0]["path"].as_str().unwrap().starts_with("COMPUTE_START_Y"), "{}", lines[0]);
    diff_stream(edited, &["--ignore", "compute_start_y"]).exits(0);
}

#[test]
fn a_packet_can_be_ignored_by_name() {
    let edited = [&0xffff_1000_u32.to_le_bytes()[..], &sample_bytes(STREAM)].concat();
    diff_stream(edited.clone(), &[]).exits(1);
    diff_stream(edited, &["--ignore", "nop"]).exits(0);
}

#[test]
fn all_that_a_coredump_says_is_compared() {
    const COREDUMP: &str = "pm4/simulated-hang.devcoredump.txt";
    let original = String::from_utf8(sample_bytes(COREDUMP)).unwrap();
    let edits = [
        ("gfx_0.0.0", "gfx_0.1.0", "gfx_0.1.0"),
        ("status register: 0x0", "status register: 0x701031", "701031"),
        ("v10.3.", "v10.1.", "gfx10"),
    ];
    for (from, to, shown) in edits {
        assert!(original.contains(from), "{from}");
        assert!(diff(COREDUMP, original.replace(from, to).into(), &[]).exits(1).text().contains(shown), "{from}");
    }
    diff(COREDUMP, original.into(), &[]).exits(0);
}

#[test]
fn a_rings_consumed_packets_and_remnants_count() {
    let folder = tempfile::tempdir().unwrap();
    let ring = |remnant: u32, instances: u32, read: u32| {
        let words = [&[read, 3, 3, remnant, 0xc000_2f00, instances][..], &[0; 61]].concat();
        Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()))
    };
    let first = folder.path().join("a.ring");
    std::fs::write(&first, ring(7, 1, 3)).unwrap();
    for (other, path) in [(ring(7, 2, 3), "num_instances"), (ring(8, 1, 3), "unread"), (ring(7, 1, 1), "read_pointer")]
    {
        let lines = diff(first.to_str().unwrap(), other, &["--format", "ring", "--gen", "gfx9"]).exits(1).lines();
        assert!(lines.len() == 1 && lines[0]["fields"][0]["path"].as_str().unwrap().starts_with(path), "{lines:?}");
    }
}

#[test]
fn the_same_commands_on_another_engine_differ() {
    let run =
        diff("aub/aubstream-tgl-tiny.aub.zst", sample_bytes("aub/edited-tgl-tiny-on-compute.aub.zst"), &["--commands"]);
    let change = &run.exits(1).lines()[0]["fields"][0];
    assert!(
        change["a"].as_str().unwrap().starts_with("render") && change["b"].as_str().unwrap().starts_with("compute")
    );
}

#[test]
fn a_reserved_bit_is_a_difference() {
    let lines = diff_stream(with_word(sample_bytes(STREAM), 4, 0x1_0204), &[]).exits(1).lines();
    assert_eq!(lines[0]["fields"], json!([{ "path": "_reserved_4", "b": "0x00010000" }]));
}

#[test]
fn what_lies_beyond_damage_is_not_called_a_difference() {
    let run = diff_stream(sample_bytes(STREAM)[..90].to_vec(), &[]).exits(1);
    assert!(run.bytes.is_empty() && run.stderr.contains("standard input: damaged at offset 76"), "{}", run.stderr);
}

#[test]
fn differences_are_aligned_beyond_one_window() {
    let packet = |index: u32| [0xc000_2f00, index].map(u32::to_le_bytes).concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, (0..450_000).flat_map(packet).collect::<Vec<_>>()).unwrap();
    let edited = (0..450_000).filter(|index| index % 100_000 != 7).flat_map(packet).collect();
    let lines = diff(file.path().to_str().unwrap(), edited, &["--format", "pm4", "--gen", "gfx9"]).exits(1).lines();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| line["a"]["offset"].as_u64().unwrap() / 8)),
        [7, 100_007, 200_007, 300_007, 400_007]
    );
}

#[test]
fn a_long_gap_among_similar_frames_is_only_removals() {
    // Frames of 100 packets, which differ in one packet that has only 50 values.
    let mut random = fastrand::Rng::with_seed(1);
    let mut count = |index: u32| if index.is_multiple_of(100) { 100 + random.u32(..50) } else { index % 100 % 7 };
    let packets = Vec::from_iter((0..260_000).map(|index| [0xc000_2f00, count(index)].map(u32::to_le_bytes).concat()));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, packets.concat()).unwrap();
    let edited = [&packets[..5000], &packets[8003..]].concat().concat();
    let lines = diff(file.path().to_str().unwrap(), edited, &["--format", "pm4", "--gen", "gfx9"]).exits(1).lines();
    assert_eq!((lines.len(), lines.iter().filter(|line| line["change"] == "removed").count()), (3003, 3003));
}

#[test]
fn a_list_is_aligned_within_its_record() {
    let mut lines = gpuspec(&["dump", "visa/tiny-tgllp.dbg", "--json"], "").exits(0).lines();
    let removed = lines[2]["fields"]["variables"].as_array_mut().unwrap().remove(1);
    let edited =
        gpuspec(&["encode", "-", "-o", "-"], lines.iter().map(|line| format!("{line}\n")).collect::<String>()).exits(0);
    assert_eq!(
        diff("visa/tiny-tgllp.dbg", edited.bytes, &[]).exits(1).lines()[0]["fields"],
        json!([{ "path": "variables[1]", "a": removed }])
    );
}

#[test]
fn traces_are_compared_by_their_commands() {
    let trace = "aub/neo-skl-saxpy.aub.zst";
    let mut edited = sample_bytes(trace);
    // MEDIA_STATE_FLUSH's second word holds the interface descriptor's offset.
    let at = edited.chunks(4).position(|word| word == 0x7004_0000_u32.to_le_bytes()).unwrap();
    edited[4 * at + 4] ^= 1;
    let lines = diff(trace, edited, &["--commands"]).exits(1).lines();
    assert_eq!(
        (lines.len(), &lines[0]["name"], &lines[0]["a"]["section"]),
        (1, &json!("MEDIA_STATE_FLUSH"), &json!("submission 0"))
    );
}
