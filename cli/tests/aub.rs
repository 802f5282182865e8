//! `aub commands`, `aub read` and `stats` on real traces.

mod common;

use std::collections::HashMap;

use common::{Run, gpuspec, sample_bytes};
use gpuspec::aub::Writer;
use gpuspec::intel::Engine;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const CAPTURES: [&str; 8] = [
    "anv-tgl-compute",
    "aubstream-dg2-engines",
    "aubstream-tgl-tiny",
    "crocus-ivb-scene",
    "iris-dg2-scene",
    "neo-dg2-copy",
    "neo-skl-saxpy",
    "neo-tgl-kernels",
];

/// Runs a command line whose words have no spaces.
fn run(line: &str) -> Run {
    gpuspec(&Vec::from_iter(line.split(' ')), [])
}

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let bytes = sample_bytes(&format!("aub/{name}"));
    csv::ReaderBuilder::new().delimiter(b'\t').from_reader(&bytes[..]).deserialize().map(Result::unwrap).collect()
}

fn number(value: impl Into<Value>) -> u64 {
    let value = value.into();
    value.as_u64().unwrap_or_else(|| gpuspec::text::integer(value.as_str().unwrap()).unwrap() as u64)
}

#[test]
fn records_lie_where_mesa_finds_them() {
    for capture in CAPTURES {
        let bytes = sample_bytes(&format!("aub/{capture}.aub.zst"));
        let offsets = Vec::from_iter(gpuspec::aub::packets(&bytes).map(|packet| packet.unwrap().0 as u64));
        let rows = table(&format!("{capture}.records.tsv.zst"));
        assert_eq!(offsets, Vec::from_iter(rows.iter().map(|row| number(&*row["offset"]))), "{capture}");
    }
}

#[test]
fn commands_are_those_of_mesa_s_decoder() {
    for capture in CAPTURES {
        let got = run(&format!("aub commands aub/{capture}.aub.zst --json")).exits(0).lines();
        let want = table(&format!("{capture}.batches.tsv.zst"));
        assert_eq!(got.len(), want.len(), "{capture}");
        for (got, want) in got.iter().zip(&want) {
            // Mesa lists a legacy ring from address 0.
            let keys = ["submission", "header", "dwords", "address"];
            for key in keys.into_iter().filter(|&key| want[key] != "0x0") {
                assert_eq!(number(got[key].clone()), number(&*want[key]), "{capture}: {got}");
            }
            assert_eq!(got["engine"], want["engine"]);
            assert!(got["name"] == want["name"] || (want["name"] == "unknown" && got["name"] != "unknown"), "{got}");
            assert!(got["fields"].get("_undecoded").is_none(), "{capture}: {got}");
        }
    }
}

#[test]
fn memory_is_that_of_mesa_s_model() {
    for capture in CAPTURES {
        for probe in table(&format!("{capture}.memory.tsv")) {
            let range = format!("--space {} --address {} --size {}", probe["space"], probe["address"], probe["size"]);
            let bytes = run(&format!("aub read aub/{capture}.aub.zst {range}")).exits(0).bytes;
            let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(digest, probe["sha256"], "{capture} {range}");
        }
    }
}

/// samples/aub/README.md says what aubstream was given to write.
#[test]
fn every_kind_of_page_table_leads_to_what_aubstream_was_given() {
    let cases: [(&str, u64, &[&str]); 8] = [
        ("tgl-32bit", 0x7fc0_0000, &["render", "copy", "video", "video"]),
        ("tgl-64k", 0x8000_0000_0000, &["render", "compute"]),
        ("pvc-48", 0x1000_0000, &["compute", "compute", "copy"]),
        ("pvc-tiles", 0xf_f000_0000_0000, &["compute", "copy", "compute", "copy"]),
        ("bmg", 0x1000_0000, &["render", "compute"]),
        ("lnl", 0x8000_0000_0000, &["render", "copy", "video"]),
        ("lnl-group", 0x1000_0000, &["compute", "compute"]),
        ("cri-2m", 0x1000_0000, &["compute", "compute"]),
    ];
    for (name, base, engines) in cases {
        let file = format!("aub/paging/{name}.aub.zst");
        let mut loads = run(&format!("aub commands {file} --json --only MI_LOAD_REGISTER_IMM")).exits(0).lines();
        loads.retain(|load| load["depth"] == 2);
        assert_eq!(loads.len(), 2 * engines.len(), "{name}");
        for (n, load) in (0..).zip(&loads) {
            assert_eq!((&load["submission"], &load["engine"]), (&json!(n), &json!(engines[n as usize / 2])), "{name}");
            assert_eq!(number(load["fields"]["writes"][0]["data_dword"].clone()), u64::from(n), "{name}");
            let address = base + u64::from(n) * 0x40_0000 + 0x1f_ff00;
            let read = run(&format!("aub read {file} --submission {n} --space ppgtt --address {address} --size 512"));
            let pattern = (0..128_u32).flat_map(|word| (n << 16 | word).to_le_bytes());
            assert_eq!(read.exits(0).bytes, Vec::from_iter(pattern), "{name} {n}");
        }
    }
}

#[test]
fn a_gpu_with_no_table_needs_a_generation() {
    let mut trace = common::sample_bytes("aub/paging/cri-2m.aub.zst");
    let product = trace.windows(3).position(|name| name == b"cri").unwrap();
    trace[product..][..3].copy_from_slice(b"xyz");
    let stderr = common::gpuspec(&["aub", "commands", "-"], trace).exits(2).stderr;
    assert!(stderr.contains("(xyz)") && stderr.contains("--gen with one of gen7, gen75"), "{stderr}");
}

#[test]
fn an_unmapped_jump_is_reported_in_place() {
    let note = "the batch ends here: PPGTT address 0x0 is unmapped";
    let text = run("aub commands aub/anv-tgl-compute.aub.zst --headers --submission 1").exits(0);
    let last = Vec::from_iter(text.text().lines().rev().take(3));
    assert!(last[2].ends_with("MI_BATCH_BUFFER_START") && last[0].ends_with("MI_NOOP"), "{last:?}");
    assert_eq!(last[1], format!("! {note}"));

    let json = run("aub commands aub/anv-tgl-compute.aub.zst --json --submission 1").exits(0);
    assert!(json.stderr.contains(&format!("submission 1: {note}")), "{}", json.stderr);
    assert_eq!(json.lines().iter().rev().nth(1).unwrap()["note"], note);
}

#[test]
fn comments_stand_in_place_and_cannot_steer_a_terminal() {
    let mut writer = Writer::new(Vec::new(), 0x1912).unwrap();
    writer.write(0x5000, &0x0500_0000_u32.to_le_bytes()).unwrap();
    for comment in ["one", "two\n\x1b[2J"] {
        writer.comment(comment).unwrap();
        writer.submit(Engine::Copy, 0x5000).unwrap();
    }
    let args = ["aub", "commands", "-", "--submission", "1", "--headers"];
    let listing = gpuspec(&args, writer.finish().unwrap()).exits(0);
    let lines = Vec::from_iter(listing.text().lines());
    assert_eq!(lines[..2], ["# two", "# \\u{1b}[2J"]);
    assert!(lines[2].starts_with("== submission 1: copy (BCS0), gen9"), "{lines:?}");
    assert_eq!(lines[4], "0x000000005000  0x05000000    MI_BATCH_BUFFER_END");
}

#[test]
fn a_walk_that_meets_a_limit_fails_after_listing_the_rest() {
    let mut writer = Writer::new(Vec::new(), 0x1912).unwrap();
    writer.write(0x5000, &[0x18c0_0101_u32, 0x5000, 0, 0x0500_0000].map(u32::to_le_bytes).concat()).unwrap();
    writer.submit(Engine::Render, 0x5000).unwrap();
    writer.submit(Engine::Render, 0x500c).unwrap();
    let listing = gpuspec(&["aub", "commands", "-", "--headers"], writer.finish().unwrap()).exits(1);
    assert!(listing.stderr.contains("limit of 16"), "{}", listing.stderr);
    assert!(listing.text().contains("MI_BATCH_BUFFER_END"));
}

#[test]
fn a_read_says_why_it_has_no_bytes() {
    let read = |range: &str| run(&format!("aub read aub/neo-dg2-copy.aub.zst {range}"));
    for (range, status, why) in [
        ("--space ppgtt --address 0x1000 --size 4", 1, "PPGTT address 0x1000 is unmapped"),
        ("--space ggtt --address 0x100000000 --size 4", 1, "GGTT address 0x100000000 is unmapped"),
        ("--space local --address 0xffffffffffffffff --size 0xffffffffffffffff", 1, "was never written"),
        ("--space ppgtt --address 0x5592a0fa1000 --size 0x10000000", 1, "PPGTT address 0x5592a0fb1000 is unmapped"),
        ("--space phys --address 0 --size 4 --submission 20", 2, "no submission 20: the trace has 0 to 19"),
    ] {
        let run = read(range).exits(status);
        assert!(run.bytes.is_empty() && run.stderr.contains(why), "{range}: {}", run.stderr);
    }
}

#[test]
fn a_partly_written_range_is_listed_and_read() {
    let mut writer = Writer::new(Vec::new(), 0x1912).unwrap();
    writer.write(0x5000, &0x0500_0000_u32.to_le_bytes()).unwrap();
    writer.write(0x5ffe, b"abcd").unwrap();
    writer.submit(Engine::Render, 0x5000).unwrap();
    let trace = writer.finish().unwrap();
    let read = |args: &str| gpuspec(&Vec::from_iter(format!("aub read - {args}").split(' ')), trace.clone());

    let ranges = read("--json").exits(0).lines();
    let expected = [("0x5000", 4, true), ("0x5004", 4090, false), ("0x5ffe", 4, true), ("0x6002", 4094, false)];
    assert_eq!(
        ranges,
        expected.map(|(address, size, written)| json!({"address": address, "size": size, "written": written}))
    );
    let raw = read("--address 0x5ffc --size 8").exits(0);
    assert_eq!(raw.bytes, b"\0\0abcd\0\0");
    assert!(raw.stderr.contains("4 bytes that were never written, the first at 0x5ffc"), "{}", raw.stderr);
    assert_eq!(read("--address 0x5ffc --size 8 --hex").exits(0).text(), "0x000000005ffc: 6261---- ----6463\n");
    assert_eq!(read("--address 0x5ffe").exits(0).bytes, b"abcd");
    assert!(read("--address 0x5004 --size 8").exits(1).stderr.contains("0x5004 was never written"));

    let entry = &read("--address 0x5000 --as binding_table_state --json").exits(0).lines()[0];
    assert_eq!(number(entry["fields"]["surface_state_pointer"].clone()), 0x0500_0000);
    read("--address 0x5000 --as SCISSOR_RECT").exits(1);
    assert!(read("--address 0x5000 --as SCISSOR_RECK").exits(2).stderr.contains("SCISSOR_RECT"));
}

#[test]
fn a_saved_submission_has_the_same_commands() {
    let picks = [
        ("crocus-ivb-scene", 1),
        ("neo-skl-saxpy", 0),
        ("neo-tgl-kernels", 3),
        ("aubstream-dg2-engines", 150),
        ("paging/pvc-tiles", 5),
        ("paging/pvc-48", 3),
        ("paging/cri-2m", 2),
    ];
    for (capture, index) in picks {
        let saved = run(&format!("aub extract aub/{capture}.aub.zst --submission {index} -o -")).exits(0).bytes;
        let mut want = run(&format!("aub commands aub/{capture}.aub.zst --submission {index} --json")).exits(0).lines();
        want.iter_mut().for_each(|command| command["submission"] = json!(0));
        assert!(want.len() > 2);
        assert_eq!(gpuspec(&["aub", "commands", "-", "--json"], saved).exits(0).lines(), want, "{capture}");
    }
    assert!(run("aub extract aub/neo-skl-saxpy.aub.zst --submission 1 -o -").exits(2).bytes.is_empty());
}

#[test]
fn a_cut_trace_gives_all_before_the_cut() {
    let mut bytes = sample_bytes("aub/neo-tgl-kernels.aub.zst");
    // The last record starts submission 7.
    bytes.truncate(bytes.len() - 3);
    let cut = gpuspec(&["aub", "commands", "-", "--json"], bytes.clone()).exits(1);
    assert!(cut.stderr.contains("offset"), "{}", cut.stderr);
    let rows = table("neo-tgl-kernels.batches.tsv.zst");
    assert_eq!(cut.lines().len(), rows.iter().filter(|row| row["submission"] != "7").count());

    let (address, header) = (&rows[0]["address"], number(&*rows[0]["header"]) as u32);
    let args = ["aub", "read", "-", "--space", "ggtt", "--address", address, "--size", "4", "--submission", "0"];
    assert_eq!(gpuspec(&args, bytes.clone()).exits(0).bytes, header.to_le_bytes());
    // Nothing after the submission that is asked for is read.
    gpuspec(&["aub", "commands", "-", "--submission", "6"], bytes.clone()).exits(0);
    assert_eq!(gpuspec(&args[..9], bytes).exits(1).bytes, header.to_le_bytes());
    assert!(gpuspec(&["stats", "-", "--format", "aub"], []).exits(1).stderr.contains("the file is empty"));
}

#[test]
fn stats_name_the_producer_and_count_by_engine() {
    for (capture, producer, device, generation) in [
        ("aubstream-dg2-engines", "aubstream", "DG2", "gen125"),
        ("crocus-ivb-scene", "Mesa", "PCI id 0x016a", "gen7"),
        ("iris-dg2-scene", "Mesa", "PCI id 0x5690", "gen125"),
        ("neo-skl-saxpy", "NEO", "SKL", "gen9"),
    ] {
        let stats = &run(&format!("stats aub/{capture}.aub.zst --json")).exits(0).lines()[0];
        assert_eq!([&stats["producer"], &stats["device"], &stats["gen"]], [producer, device, generation]);
        let records = table(&format!("{capture}.records.tsv.zst"));
        assert_eq!(stats["comments"], records.iter().filter(|row| number(&*row["subopcode"]) == 8).count());
        let mut submissions = table(&format!("{capture}.batches.tsv.zst"));
        submissions.dedup_by_key(|row| row["submission"].clone());
        for engine in ["render", "copy", "video", "compute"] {
            assert_eq!(stats["by_engine"][engine], submissions.iter().filter(|row| row["engine"] == engine).count());
        }
    }
}
