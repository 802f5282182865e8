//! `gpuspec rgp shaders`, and `dump` on RGP captures.

mod common;

use std::fs;

use common::{gpuspec, sample_bytes};
use gpuspec::rgp::{CaptureWriter, GfxipLevel, HardwareStage, Machine, Pipeline, Upload};
use serde_json::{Value, json};

const SAMPLES: [&str; 4] = ["radeonsi-navi10", "radeonsi-vega10", "radv-navi10", "radv-polaris10"];
const RADV: &str = "rgp/radv-navi10.rgp";
/// Offsets in that file.
const DATABASE: usize = 1952;
const FIRST_ELF: usize = DATABASE + 36;

fn table(name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(sample_bytes(&format!("rgp/{name}.tsv"))).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(Into::into).collect()).collect()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| gpuspec::text::integer(value.as_str().unwrap()).unwrap() as u64)
}

fn patched(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = sample_bytes(RADV);
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

fn dump(file: &[u8]) -> Vec<Value> {
    gpuspec(&["dump", "-", "--json"], file).exits(0).lines()
}

fn encode(lines: &[Value]) -> Vec<u8> {
    gpuspec(&["encode", "-", "-o", "-"], lines.iter().map(|line| format!("{line}\n")).collect::<String>())
        .exits(0)
        .bytes
}

/// The sample's file header, then one chunk with these words after its header.
fn lone_chunk(kind: u32, (major, minor): (u32, u32), body: &[u32]) -> Vec<u8> {
    let words = [kind, major << 16 | minor, 16 + 4 * body.len() as u32, 0].into_iter().chain(body.iter().copied());
    sample_bytes(RADV)[..56].iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
}

#[test]
fn chunks_are_where_a_separate_walk_finds_them_and_encode_back() {
    for name in SAMPLES {
        let file = sample_bytes(&format!("rgp/{name}.rgp"));
        let lines = dump(&file);
        let found = lines[2..]
            .iter()
            .map(|line| format!("{} {} {}", line["offset"], line["size"], line["name"].as_str().unwrap()));
        assert!(found.eq(table(&format!("{name}.chunks")).iter().map(|row| row[..3].join(" "))), "{name}");
        assert!(encode(&lines) == file, "{name}");
    }
}

#[test]
fn file_offsets_follow_an_edit() {
    let mut lines = dump(&sample_bytes(RADV));
    lines.retain(|line| line["name"] != "CPU_INFO");
    let moved = DATABASE - 112;
    assert_eq!(encode(&lines)[moved + 16..moved + 20], (moved as u32).to_le_bytes());
}

/// The words follow the structs of PAL's `sqtt_file_format.h`.
#[test]
fn chunks_that_no_sample_has_decode_and_encode_back() {
    let queues = [1, 24, 1, 56, 5, 0, 6, 0, 0x302, 0, 3, 7, 8, 0, 0, 0, 9, 0, 10, 0, 11, 0, 12, 0];
    let cases = [
        (lone_chunk(5, (1, 1), &queues), "/queues/0/engine_type", json!("EXCLUSIVE_COMPUTE")),
        (lone_chunk(5, (1, 1), &queues), "/events/0/gpu_timestamps", json!(["0xb", "0xc"])),
        (lone_chunk(6, (0, 0), &[1, 0, 2, 0, 0, 0]), "/gpu_timestamp", json!("0x2")),
        (
            lone_chunk(8, (2, 0), &[0, 40, 1, 1, 20, 64, 5, 0, 6, 1, 33, 28, 4, 0xbeef]),
            "/counters/0/event_index",
            json!(33),
        ),
        (lone_chunk(13, (0, 0), &[1, 40, 0, 1, 28, 64, 0x30, 2, 3, 4, 5, 6, 2]), "/counters/0/data_offset", json!(6)),
        (lone_chunk(0, (0, 7), &[0xbeef]), "/undecoded", json!("efbe0000")),
        (lone_chunk(8, (2, 0), &[0, 40, 0, 0, 24, 64, 0xbeef]), "/undecoded", json!("efbe0000")),
        (lone_chunk(99, (3, 4), &[0xbeef]), "/minor_version", json!(4)),
    ];
    for (file, path, value) in cases {
        let lines = dump(&file);
        assert_eq!(lines[2]["fields"].pointer(path), Some(&value), "{}", lines[2]);
        assert_eq!(encode(&lines), file);
    }
}

#[test]
fn a_chunk_that_is_too_short_for_its_version_is_damage() {
    let others =
        [(0, (0, 4)), (0, (0, 6)), (1, (0, 2)), (3, (0, 1)), (5, (1, 1)), (8, (1, 3)), (8, (2, 0)), (10, (1, 0))];
    for (kind, version) in [2, 6, 7, 9, 11, 13].map(|kind| (kind, (0, 0))).into_iter().chain(others) {
        assert!(gpuspec(&["dump", "-"], lone_chunk(kind, version, &[0])).exits(1).stderr.contains("offset 56"));
    }
}

#[test]
fn shaders_are_those_that_readelf_lists() {
    for name in SAMPLES {
        let lines = gpuspec(&["rgp", "shaders", &format!("rgp/{name}.rgp"), "--json"], []).exits(0).lines();
        let found = lines.iter().map(|line| {
            (number(&line["code_object"]), line["symbol"].clone(), number(&line["size"]), number(&line["address"]))
        });
        let cell = |text: &String| number(&json!(text));
        let wanted = table(&format!("{name}.shaders"))
            .into_iter()
            .map(|row| (cell(&row[0]), json!(row[1]), cell(&row[2]), cell(&row[4]) + cell(&row[5])));
        assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
    }
}

/// The values are from `llvm-readelf --notes`.
#[test]
fn an_address_leads_to_its_shader_with_its_metadata() {
    let run = gpuspec(&["rgp", "shaders", RADV, "--address", "0xffff800000004210"], []).exits(0);
    let row: Vec<_> = run.text().lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(
        row.join(" "),
        "0 0x800000004200 340 ps pixel 128 4 0x869cbfbb236b4246869cbfbb236b4246 _amdgpu_ps_main + 0x10"
    );
    assert!(
        gpuspec(&["rgp", "shaders", RADV, "--address", "0x800000004194"], []).exits(1).stderr.contains("no shader")
    );
}

#[test]
fn an_unloaded_shader_is_found_only_at_its_time() {
    let (mut writer, mut machine) = (CaptureWriter::default(), Machine::default());
    machine.asic.gfxip_level = Some(GfxipLevel::GFXIP_9);
    let id = writer.add_pipeline(Pipeline { loaded_at: 10, ..Pipeline::default() }).unwrap();
    writer.add_shader(id, Upload::new(&[0; 8], 0x1000, HardwareStage::Cs)).unwrap();
    writer.unload(id, 20).unwrap();
    let file = writer.encode(&machine, &[]).unwrap();
    let run = |more: &[&str]| gpuspec(&[&["rgp", "shaders", "-", "--json"], more].concat(), file.clone());
    assert!(run(&["--address", "0x1004"]).exits(1).stderr.contains("from --time 10 until 20"));
    assert_eq!(run(&["--address", "0x1004", "--time", "15"]).exits(0).lines()[0]["offset"], 4);
    assert_eq!([run(&[]), run(&["--time", "20"])].map(|run| run.exits(0).lines().len()), [1, 0]);
}

#[test]
fn extracted_code_stays_in_its_folder_whatever_its_symbol() {
    let (file, scratch) = (sample_bytes(RADV), tempfile::tempdir().unwrap());
    let symbol = file.windows(15).position(|name| name == b"_amdgpu_gs_main").unwrap();
    let folder = scratch.path().join("new/code");
    let arguments = ["rgp", "shaders", "-", "--json", "--extract", folder.to_str().unwrap()];
    let lines = gpuspec(&arguments, patched(symbol, b"/../../escape\0")).exits(0).lines();
    assert_eq!(lines[0]["file"], folder.join("0-0-_______escape.bin").to_str().unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5 + 3);
    // `.text` starts 205 bytes into Mesa's ELF.
    assert_eq!(fs::read(lines[1]["file"].as_str().unwrap()).unwrap(), file[FIRST_ELF + 205 + 0x200..][..340]);
}

/// `readelf` gives the chip, and `llvm-objdump` disassembles the file.
#[test]
fn each_code_object_is_extracted_whole_with_its_chip() {
    let scratch = tempfile::tempdir().unwrap();
    let (arguments, elf) =
        (["rgp", "shaders", RADV, "--extract", scratch.path().to_str().unwrap()], scratch.path().join("0.elf"));
    let line = &gpuspec(&[&arguments[..], &["--json"]].concat(), []).exits(0).lines()[1];
    assert_eq!((&line["elf_file"], &line["mcpu"]), (&json!(elf), &json!("gfx1010")));
    assert_eq!(fs::read(&elf).unwrap(), sample_bytes(RADV)[FIRST_ELF..][..2124]);
    assert!(
        gpuspec(&arguments, []).exits(0).text().contains(&format!("llvm-objdump -d --mcpu=gfx1010 {}", elf.display()))
    );
}

#[test]
#[cfg(unix)]
fn extraction_does_not_write_through_a_link() {
    let (folder, outside) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::os::unix::fs::symlink(&outside, folder.path().join("0-0-_amdgpu_gs_main.bin")).unwrap();
    gpuspec(&["rgp", "shaders", RADV, "--extract", folder.path().to_str().unwrap()], []).exits(0);
    assert_eq!(fs::read(&outside).unwrap(), b"");
}

#[test]
fn damage_costs_only_the_shaders_that_it_touches() {
    let cases = [
        (patched(FIRST_ELF, b"junk"), 3, "offset 1984 (0x7c0): code object 0: bad ELF"),
        (patched(FIRST_ELF + 0x515 + 20, &[0xc1]), 5, "code object 0: bad metadata"),
        (patched(FIRST_ELF + 0x4cd + 24 + 16, &[0xff; 8]), 4, "symbol 1 lies outside"),
        (patched(DATABASE + 28, &[4]), 5, "offset 1952"),
        (patched(DATABASE + 6, &[9]), 0, "CODE_OBJECT_DATABASE version 9.0"),
        (patched(8888 + 8, &[8]), 5, "offset 8888"),
        (sample_bytes(RADV)[..5000].to_vec(), 2, "offset 1952"),
    ];
    for (file, shaders, message) in cases {
        let run = gpuspec(&["rgp", "shaders", "-", "--json"], file).exits(1);
        assert!(
            run.lines().len() == shaders && run.stderr.contains(message),
            "{} shaders; {}",
            run.lines().len(),
            run.stderr
        );
    }
}

#[test]
fn an_unknown_chunk_is_reported_with_its_offset() {
    let said = gpuspec(&["rgp", "shaders", "-"], lone_chunk(99, (0, 0), &[0])).exits(0).stderr;
    assert!(said.contains("unknown packets: 1") && said.contains("offset 56"), "{said}");
}
