//! The samples against their expected values.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::common::gpuspec;
use crate::{DG2, IVB, TGL, XE, assert_has, hang, report, small_xe, text_of};

fn beside(name: &str, ending: &str) -> String {
    text_of(&format!("{}.{ending}", name.split(".txt").next().unwrap()))
}

#[test]
fn each_stop_is_the_labelled_one() {
    for name in [IVB, TGL, DG2, XE] {
        let (found, expected) = (report(&text_of(name)), beside(name, "hang.json").parse::<Value>().unwrap());
        let command = &found["command"];
        assert_eq!(
            [&found["gpu"]["gen"], &found["engine"], &found["read_to"], &command["name"], &command["address"]],
            ["gen", "engine", "acthd", "command", "command_address"].map(|key| &expected[key]),
        );
        assert_eq!([&found["hung"], &found["certainty"]], ["known"; 2], "{name}");
    }
}

#[test]
fn each_buffer_is_extracted_as_python_decodes_it() {
    for name in [IVB, TGL, DG2, XE] {
        let folder = tempfile::tempdir().unwrap();
        let args = ["intel", "buffers", "-", "--json", "--extract", folder.path().to_str().unwrap()];
        let row = |line: &Value| {
            let bytes = std::fs::read(line["file"].as_str()?).unwrap();
            let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
            let [engine, name, address] = ["engine", "name", "address"].map(|key| line[key].as_str().unwrap_or("-"));
            Some(format!("{engine}\t{name}\t{address}\t{}\t{digest}", line["size"]))
        };
        let rows = Vec::from_iter(gpuspec(&args, text_of(name)).exits(0).lines().iter().filter_map(row));
        assert_eq!(rows, Vec::from_iter(beside(name, "buffers.tsv").lines().skip(1)));
    }
}

#[test]
fn the_verdict_comes_first() {
    insta::assert_snapshot!(hang(&text_of("zlib.error.txt")).exits(0).text());
}

#[test]
fn a_flush_waits_for_the_dispatch_before_it() {
    let work = &report(&text_of(TGL))["work"];
    assert_eq!([&work["name"], &work["address"], &work["certainty"]], ["GPGPU_WALKER", "0xfffeffff4040", "likely"]);
}

#[test]
fn the_work_has_its_kernels() {
    // The dispatch's kernel is at the start of the instruction heap.
    assert_has(hang(&text_of(TGL)).exits(0).text(), "Shaders   cs 0x200000000\n");
    let kernel = &report(&text_of(DG2))["work"]["kernels"][0];
    assert_eq!([&kernel["stage"], &kernel["address"]], ["ps", "0xffe00400"]);
}

#[test]
fn an_innocent_engine_comes_second_and_reads_its_own_buffers() {
    let lines = gpuspec(&["intel", "hang", "-", "--json"], text_of(TGL)).exits(0).lines();
    let found = ["engine", "hung", "process"].map(|key| lines[1][key].clone());
    assert_eq!(found, [json!("bcs0"), Value::Null, json!("copier [4107]")]);
    assert_eq!(lines[1]["command"]["name"], "MI_SEMAPHORE_WAIT");
}

#[test]
fn registers_alone_name_the_command() {
    let found = report(&text_of("no-vm.devcoredump.txt"));
    assert_eq!((&found["command"], &found["header"]["name"]), (&Value::Null, &json!("COMPUTE_WALKER")));
    assert_eq!(found["faults"], json!([{ "kind": "instruction_error" }]));
    assert_has(&found["evidence"].to_string(), "a copy engine cannot run COMPUTE_WALKER");

    let found = report(&text_of("register-excerpt.txt"));
    assert_eq!([&found["header"]["name"], &found["place"], &found["class"]], ["PIPE_CONTROL", "ring", "render"]);
    assert_eq!(found["busy"][0]["units"], json!(["VS", "CS"]));
}

#[test]
fn several_files_get_a_line_each_and_a_bad_one_stops_nothing() {
    let files = [TGL, "no-vm.devcoredump.txt"].map(|name| format!("intel-hangs/{name}"));
    let run = gpuspec(&["intel", "hang", &files[0], "missing.txt", &files[1]], "").exits(1);
    let expected = format!(
        "{}\tgen12\trcs0\tPIPE_CONTROL\tbatch\tGPGPU_WALKER\tCS\t-\tcompute [4102]\n\
         {}\tgen20\tbcs0\tCOMPUTE_WALKER\tbatch\t-\t-\tinstruction_error\tdemo [700]\n",
        files[0], files[1]
    );
    assert_eq!(run.text(), expected);
    assert_has(&run.stderr, "missing.txt: cannot open it");
}

#[test]
fn dump_lists_the_commands_as_they_run_and_marks_the_stop() {
    let lines = gpuspec(&["dump", "-", "--json"], text_of("zlib.error.txt")).exits(0).lines();
    let records = Vec::from_iter(lines.iter().filter(|line| line.get("offset").is_some()));
    let names = Vec::from_iter(records.iter().map(|record| record["name"].as_str().unwrap()));
    let batch = ["3DSTATE_VF_TOPOLOGY", "3DPRIMITIVE", "3DPRIMITIVE", "PIPE_CONTROL", "MI_BATCH_BUFFER_END"];
    assert_eq!(names, [&["MI_BATCH_BUFFER_START"], &batch[..], &["MI_NOOP"]].concat());
    assert_eq!(records.iter().position(|record| record["stopped"] == true), Some(3));
}

#[test]
fn stats_and_diff_see_the_lines_and_the_data() {
    let stats = gpuspec(&["stats", "-", "--json"], text_of(TGL)).exits(0).lines().remove(0);
    assert_eq!([&stats["Platform"], &stats["sections"][0]["IPEHR"]], ["TIGERLAKE", "0x7a000204"]);

    let (file, text) = (tempfile::NamedTempFile::new().unwrap(), small_xe());
    std::fs::write(&file, &text).unwrap();
    let original = file.path().to_str().unwrap();
    gpuspec(&["diff", original, "-"], text.clone()).exits(0);
    for (old, new, shown) in [
        ("RING_ESR: 0x00000000", "RING_ESR: 0x00000001", "RING_ESR: 0x00000000 -> 0x00000001"),
        ("kernel: 6.12.0", "kernel: 6.13.0", "6.13.0"),
        ("Schedule State: 0x241", "Schedule State: 0x41", "Schedule State"),
        ("[1c0000000].data: j'48<", "[1c0000000].data: j'48=", "crc32"),
    ] {
        assert_has(gpuspec(&["diff", original, "-"], text.replace(old, new)).exits(1).text(), shown);
    }
}
