//! The state behind Intel's pointers, in traces and hang dumps.

mod common;

use std::collections::HashSet;
use std::fs;

use common::{gpuspec, sample_bytes};
use gpuspec::aub::Writer;
use gpuspec::intel::Engine;
use serde_json::{Value, json};

const SKYLAKE: u16 = 0x1912;
const TIGER_LAKE: u16 = 0x9a49;
const SURFACES: u32 = 0x10_0000;
const DYNAMIC: u32 = 0x20_0000;
const INSTRUCTIONS: u32 = 0x30_0000;
const DRAW: &[u32] = &[0x7b00_0005, 0, 3, 0, 1, 0, 0];

/// The state of each draw and dispatch.
fn states(args: &[&str], trace: impl Into<Vec<u8>>) -> Vec<Vec<Value>> {
    let lines = gpuspec(&[args, &["--state", "--json"]].concat(), trace).exits(0).lines();
    lines.iter().filter_map(|line| line["state"].as_array().cloned()).collect()
}

fn places(state: &[Value]) -> Vec<String> {
    state.iter().map(|item| format!("{} {}", item["name"], item["address"]).replace('"', "")).collect()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A STATE_BASE_ADDRESS as gen9 or gen12 has it.
fn bases(pci_id: u16) -> Vec<u32> {
    let mut words = vec![0; if pci_id == SKYLAKE { 19 } else { 22 }];
    words[0] = 0x6101_0000 | (words.len() as u32 - 2);
    (words[4], words[6], words[10]) = (SURFACES | 1, DYNAMIC | 1, INSTRUCTIONS | 1);
    words
}

/// A trace with these words in memory, and a submission for each list of commands.
fn trace(pci_id: u16, memory: &[(u32, &[u32])], batches: &[&[&[u32]]]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), pci_id).unwrap();
    for (address, words) in memory {
        writer.write((*address).into(), &bytes(words)).unwrap();
    }
    for commands in batches {
        writer.write(0x1000, &bytes(&[&commands.concat()[..], &[0x0500_0000]].concat())).unwrap();
        writer.submit(Engine::Render, 0x1000).unwrap();
    }
    writer.finish().unwrap()
}

fn listed(trace: Vec<u8>) -> Vec<Vec<Value>> {
    states(&["aub", "commands", "-"], trace)
}

#[test]
fn structures_lie_where_mesa_finds_them() {
    for capture in ["anv-tgl-compute", "crocus-ivb-scene", "iris-dg2-scene"] {
        let got = states(&["aub", "commands", &format!("aub/{capture}.aub.zst")], []).concat();
        let got: HashSet<_> = places(&got).into_iter().collect();
        let table = String::from_utf8(sample_bytes(&format!("aub/{capture}.state.tsv"))).unwrap();
        let missing = Vec::from_iter(table.lines().skip(1).filter(|row| !got.contains(&row.replace('\t', " "))));
        // Mesa also lists what is pointed at and replaced before any draw.
        assert!(missing.len() * 10 < table.lines().count(), "{capture}: {missing:?}");
    }
}

#[test]
fn unchanged_state_is_given_once_for_each_submission_and_selection() {
    let scissor = |offset| [0x780f_0000, offset];
    let first: &[&[u32]] = &[&bases(SKYLAKE), &scissor(0), DRAW, DRAW, &scissor(0x20), DRAW, &scissor(0), DRAW];
    let trace = trace(SKYLAKE, &[(DYNAMIC, &[0, 0x0007_0009]), (DYNAMIC + 0x20, &[0, 5])], &[first, &[DRAW]]);
    let all = listed(trace.clone());
    assert_eq!(Vec::from_iter(all.iter().map(Vec::len)), [1, 0, 1, 1, 1]);
    assert_eq!(all[0][0]["fields"]["scissor_rectangle_y_max"], 7);
    assert_eq!((&all[3][0]["repeat"], &all[3][0]["fields"]), (&json!(true), &Value::Null));
    assert_eq!(all[4], all[0]);
    for selection in [["--submission", "1"], ["--draws", "1"]] {
        assert_eq!(states(&[&["aub", "commands", "-"], &selection[..]].concat(), trace.clone()), all[..1]);
    }
}

#[test]
fn a_table_is_as_long_as_its_stage_says_or_is_marked() {
    let shader = |entries: u32| [0x7820_000a, 0, 0, entries << 18, 0, 0, 0, 0, 0, 0, 0, 0];
    let memory: &[(u32, &[u32])] = &[(SURFACES + 0x20, &[0x1000, 0x1040, 0, 0x1000]), (SURFACES + 0x1000, &[0; 32])];
    let state = |entries| {
        let commands: &[&[u32]] = &[&bases(SKYLAKE), &shader(entries), &[0x782a_0000, 0x20], DRAW];
        listed(trace(SKYLAKE, memory, &[commands])).remove(0)
    };
    let (counted, uncounted) = (state(1), state(0));
    assert_eq!(places(&counted), ["BINDING_TABLE_STATE 0x100020", "RENDER_SURFACE_STATE 0x101000"]);
    assert!(counted.iter().all(|item| item["count_known"].is_null() && item["certainty"].is_null()));
    assert_eq!(places(&uncounted)[2..], ["BINDING_TABLE_STATE 0x100024", "RENDER_SURFACE_STATE 0x101040"]);
    assert_eq!((&uncounted[2]["count_known"], &uncounted[3]["certainty"]), (&json!(false), &json!("possible")));
}

#[test]
fn registers_change_where_tables_and_constants_lie() {
    let pool = [0x7919_0002, 0x40_0800, 0, 0x1000];
    let pointers = [[0x782a_0000, 0x20].as_slice(), &[0x7815_0009, 1, 0, 0x40, 0, 0, 0, 0, 0, 0, 0]].concat();
    let state = |gt_mode, debug_mode| {
        let load = [0x1100_0003, 0x7008, gt_mode, 0x20d8, debug_mode];
        places(&listed(trace(TIGER_LAKE, &[], &[&[&bases(TIGER_LAKE), &pool, &load, &pointers, DRAW]]))[0])
    };
    assert_eq!(state(0x0400_0400, 0x0010_0010), ["PUSH_CONSTANTS 0x40", "BINDING_TABLE_STATE 0x400100"]);
    // Without its mask, a write changes nothing.
    assert_eq!(state(0x400, 0x10), ["PUSH_CONSTANTS 0x200040", "BINDING_TABLE_STATE 0x400020"]);
}

#[test]
fn each_width_of_a_pixel_shader_has_its_own_pointer() {
    let cases: [(u32, &[(u8, u32)]); 5] = [
        (0b010, &[(16, 0x40)]),
        (0b100, &[(32, 0x40)]),
        (0b011, &[(8, 0x40), (16, 0xc0)]),
        (0b110, &[(32, 0x80), (16, 0xc0)]),
        (0b111, &[(8, 0x40), (32, 0x80), (16, 0xc0)]),
    ];
    for (enables, kernels) in cases {
        let shader = [0x7820_000a, 0x40, 0, 0, 0, 0, enables, 0, 0x80, 0, 0xc0, 0];
        let state = listed(trace(SKYLAKE, &[], &[&[&bases(SKYLAKE), &shader, DRAW]])).remove(0);
        let want = kernels.iter().map(|(simd, offset)| json!([simd, format!("{:#x}", INSTRUCTIONS + offset)]));
        assert!(state.iter().map(|item| json!([item["simd"], item["address"]])).eq(want), "{enables}: {state:?}");
    }
}

#[test]
fn a_pointer_with_no_base_or_no_memory_says_so() {
    let scissor = [0x780f_0000, 0x20];
    let all = listed(trace(SKYLAKE, &[], &[&[&scissor, DRAW, &bases(SKYLAKE), DRAW]]));
    assert_eq!(all[0][0]["address"], Value::Null);
    assert_eq!(all[0][0]["note"], "no command has set the base `dynamic_state`");
    assert_eq!(all[1][0]["note"], "PPGTT address 0x200020 is unmapped");
}

#[test]
fn diff_sees_a_changed_kernel_argument() {
    let (original, factor) = ("aub/neo-skl-saxpy.aub.zst", [0x5616, 1.5_f32.to_bits()]);
    let mut changed = sample_bytes(original);
    let at = changed.windows(8).rposition(|window| window == bytes(&factor)).unwrap();
    changed[at + 4..][..4].copy_from_slice(&2.5_f32.to_le_bytes());
    gpuspec(&["diff", "--commands", original, "-"], changed.clone()).exits(0);
    let diff = gpuspec(&["diff", "--commands", "--state", original, "-"], changed).exits(1);
    assert!(
        diff.text().contains("GPGPU_WALKER") && diff.text().contains("0x3fc00000 -> 0x40200000"),
        "{}",
        diff.text()
    );
}

/// The sizes are those at which iga64 shows the end of the thread.
#[test]
fn kernels_are_written_up_to_their_ends() {
    for (capture, name, size) in
        [("neo-skl-saxpy", "cs-8001fffed000.bin", 272), ("iris-dg2-scene", "ps-simd16-0000ffe00100.bin", 232)]
    {
        let (folder, trace) = (tempfile::tempdir().unwrap(), format!("aub/{capture}.aub.zst"));
        let kernels = folder.path().join("kernels");
        gpuspec(&["aub", "commands", &trace, "--headers", "--extract-kernels", kernels.to_str().unwrap()], []).exits(0);
        assert_eq!(fs::read(kernels.join(name)).unwrap().len(), size);
    }
}

/// The dump was made from the trace's memory.
#[test]
fn a_hang_dump_has_the_state_that_its_trace_has() {
    let trace = states(&["aub", "commands", "aub/anv-tgl-compute.aub.zst", "--only", "GPGPU_WALKER"], []);
    let dump = states(&["dump", "intel-hangs/constructed-gen12-tgl-5.15.error.txt", "--only", "GPGPU_WALKER"], []);
    assert!(dump[0].iter().any(|item| item["name"] == "KERNEL"));
    assert_eq!(dump[0], trace[0]);
}
