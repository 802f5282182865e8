//! What commands say of packets that they framed but did not understand, and of calls that cannot be right.

mod common;

use common::{Run, gpuspec, sample_bytes};

fn pm4(command: &str, generation: &str, input: impl Into<Vec<u8>>, more: &[&str]) -> Run {
    gpuspec(&[&[command, "-", "--format", "pm4", "--gen", generation], more].concat(), input)
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_zeroed_packet_is_damage_that_hides_no_other() {
    let mut stream = sample_bytes("pm4/gfx9-radv-compute.pm4");
    // An ACQUIRE_MEM, whose odd number of words would shift the framing if zeros were type-0 packets.
    stream[0x4c..0x4c + 28].fill(0);
    let run = pm4("stats", "gfx9", stream.clone(), &["--json"]).exits(1);
    let names = &run.lines()[0]["by_name"];
    assert_eq!([&names["DISPATCH_DIRECT"]["count"], &names["DISPATCH_INDIRECT"]["count"]], [22, 4]);
    assert_eq!([&names["ZEROS"]["count"], &names["ZEROS"]["bytes"]], [1, 28]);
    for run in
        [run, pm4("dump", "gfx9", stream.clone(), &[]), pm4("diff", "gfx9", stream, &["pm4/gfx9-radv-compute.pm4"])]
    {
        assert!(run.exits(1).stderr.contains("damaged at offset 76 (0x4c)"));
    }
}

#[test]
fn a_run_of_zeros_is_one_record_across_chunks() {
    let packet = bytes(&[0xc000_2f00, 1]);
    let stream = [&packet[..], &vec![0; 3 << 20], &packet].concat();
    let run = pm4("dump", "gfx9", stream, &["--headers", "--json"]).exits(1);
    assert_eq!(Vec::from_iter(run.lines()[1..].iter().map(|line| line["size"].as_u64().unwrap())), [8, 3 << 20, 8]);
}

#[test]
fn odd_packets_are_counted_with_the_first_offset() {
    let words =
        "c0002f00 00000001  c000e100 00000000  c0004900 00000005  c0012f00 00000001 00000002  c000e100 00000000";
    for command in ["dump", "stats"] {
        let said = pm4(command, "gfx9", words, &[]).exits(0).stderr;
        assert!(said.contains("unknown packets: 2, the first at offset 8 (0x8)"), "{said}");
        assert!(said.contains("no layout: 1, the first a RELEASE_MEM at offset 16"), "{said}");
        assert!(said.contains("longer than their layout: 1, the first a NUM_INSTANCES at offset 24"), "{said}");
    }
    let run = gpuspec(
        &["aub", "commands", "-", "--format", "batch", "--gen", "gen9"],
        "11000001 00002600 00000005 79ff0000 00000000 05000000",
    );
    assert!(run.exits(0).stderr.contains("unknown packets: 1, the first at offset 12"));
}

#[test]
fn a_generation_that_fits_clearly_better_is_named() {
    let stream = sample_bytes("pm4/gfx11-radeonsi-repacked.pm4");
    assert!(pm4("stats", "gfx103", stream.clone(), &[]).exits(0).stderr.contains("fit gfx11"));
    assert_eq!(pm4("stats", "gfx11", stream, &[]).exits(0).stderr, "");
    assert!(!pm4("stats", "gfx9", "c000e100 00000000", &[]).stderr.contains("better"));
}

#[test]
fn an_option_that_does_not_apply_is_an_error() {
    for option in
        [&["--gen", "gen12"][..], &["--layout", "A45_B8_C8"], &["--engine", "render"], &["--history"], &["--state"]]
    {
        let run = gpuspec(&[&["dump", "aub/aubstream-tgl-tiny.aub.zst"], option].concat(), "").exits(2);
        assert!(run.stderr.contains(&format!("{} does not apply", option[0])), "{}", run.stderr);
    }
    gpuspec(&["aub", "commands", "aub/aubstream-tgl-tiny.aub.zst", "--engine", "copy"], "").exits(2);
}

#[test]
fn an_explicit_format_wins_over_the_size_of_a_ring() {
    let stream = bytes(&[&[0x2e07, 0x47][..], &[0xc000_2f00, 1].repeat(32), &[0xffff_1000]].concat());
    let run = pm4("stats", "gfx6", stream, &["--json"]).exits(0);
    assert_eq!(run.lines()[0]["by_name"]["NUM_INSTANCES"]["count"], 32);
    assert!(run.stderr.contains("--format ring"));
}

#[test]
fn another_formats_file_is_named() {
    for command in [["rgp", "shaders"], ["aub", "commands"], ["oa", "sum"], ["pm4", "hang"]] {
        let run = gpuspec(&[&command[..], &["visa/tiny-tgllp.dbg"]].concat(), "").exits(2);
        assert!(run.stderr.contains("its format is visa"), "{}", run.stderr);
    }
    assert!(gpuspec(&["visa", "text", "-"], &b"\x7fELF\x02\x01\x01\0\0\0\0\0"[..]).exits(2).stderr.contains("ELF"));
}

#[test]
fn any_format_can_be_pasted() {
    let file = sample_bytes("visa/tiny-tgllp.dbg");
    let row = |(index, row): (usize, &[u8])| {
        format!("{:08x}: {}\n", 16 * index, String::from_iter(row.iter().map(|byte| format!("{byte:02x} "))))
    };
    let paste = String::from_iter(file.chunks(16).enumerate().map(row));
    let expected = gpuspec(&["visa", "text", "-"], file).exits(0).bytes;
    assert!(gpuspec(&["visa", "text", "-"], paste).exits(0).bytes == expected);
}
