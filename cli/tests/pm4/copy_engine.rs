//! SDMA in the forms that it shares with PM4.

use serde_json::Value;

use crate::common::{gpuspec, sample_bytes};
use crate::{bytes, outline, packets};

const TIMEOUT: &str = "pm4/hangs/sdma-timeout.devcoredump.txt";
/// INDIRECT, FENCE and TRAP.
const JOB: [u32; 12] = [0x2_0004, 0x2_0000, 1, 8, 0, 0, 0x3_0005, 0x40_1000, 0, 6, 6, 0];

#[test]
fn a_ring_is_sdma_by_its_name_or_by_the_format() {
    let ring = bytes(&[&[0, 12, 12], &JOB[..], &[0; 4]].concat());
    let folder = tempfile::tempdir().unwrap();
    for (name, more) in [("amdgpu_ring_sdma0", &[][..]), ("sdma1.ring", &[]), ("a.ring", &["--format", "sdma"])] {
        let path = folder.path().join(name);
        std::fs::write(&path, &ring).unwrap();
        let run = gpuspec(&[&["dump", path.to_str().unwrap(), "--gen", "gfx11", "--json"], more].concat(), "").exits(0);
        assert_eq!(outline(&packets(&run)), "0 INDIRECT, 24 FENCE, 40 TRAP", "{name}");
        assert_eq!(crate::encode(&run.lines(), &[]).exits(0).bytes, bytes(&JOB));
    }
}

#[test]
fn a_wait_for_an_earlier_fence_is_where_the_ring_stands() {
    let verdict = &gpuspec(&["pm4", "hang", TIMEOUT, "--json"], "").exits(0).lines()[0]["verdict"];
    assert_eq!(verdict["stopped"]["packet"]["waits"], "until (memory[0x401000] & 0xffffffff) == 0x5");
    assert_eq!((&verdict["buffer"], &verdict["wait"]), (&Value::Null, &Value::Null));
}

#[test]
fn the_saved_buffer_of_a_copy_job_is_sdma() {
    let copy = [1, 4095, 0, 0x1000, 1, 0x7000, 1, 0].map(|word: u32| format!("{word:#010x}\n")).concat();
    let dump = String::from_utf8(sample_bytes(TIMEOUT))
        .unwrap()
        .replace("address: 0x0000000000000000", "address: 0x100007000");
    let dump = format!("{dump}IB #0 0x100020000 8 dw\n{copy}");
    let verdict = &gpuspec(&["pm4", "hang", "-", "--json"], dump).exits(0).lines()[0]["verdict"];
    assert_eq!((&verdict["buffer"]["vmid"], &verdict["work"]["packet"]["name"]), (&2.into(), &"COPY_LINEAR".into()));
    assert_eq!(verdict["faults"][0]["pointers"][0]["packet"]["name"], "COPY_LINEAR");
}

#[test]
fn umr_lists_sdma_with_two_opcodes_and_a_count_in_the_body() {
    let listing = "\
Decoding IB at 0x0@0x0 from 0x0@0x0 of 8 words (type 0)
[0x0@0x00000000 + 0x0000]\t[        0x00000002]\tOpcode 0x2/0x0 [WRITE (LINEAR)] (6 words, type: 0, hdr: 0x2)
[0x0@0x00000000 + 0x0000]\t[        0x00000002]\t|---> ENCRYPT=0, TMZ=0
[0x0@0x00000000 + 0x0004]\t[        0x00001000]\t|---> DST_ADDR_LO=0x1000
[0x0@0x00000000 + 0x0008]\t[        0x00000000]\t|---> DST_ADDR_HI=0x0
[0x0@0x00000000 + 0x000c]\t[        0x00000001]\t|---> COUNT=1, SWAP=0
[0x0@0x00000000 + 0x0010]\t[        0x0000000a]\t|---> DATA_0=0xa
[0x0@0x00000000 + 0x0014]\t[        0x0000000b]\t|---> DATA_1=0xb
[0x0@0x00000000 + 0x0018]\t[        0x00000006]\tOpcode 0x6/0x0 [TRAP] (2 words, type: 0, hdr: 0x6)
[0x0@0x00000000 + 0x001c]\t[        0x00000000]\t|---> TRAP_INT_CONTEXT=0x0
Done decoding IB
";
    let run = gpuspec(&["dump", "-", "--gen", "gfx103", "--json"], listing).exits(0);
    assert_eq!(outline(&packets(&run)), "0 WRITE_UNTILED, 24 TRAP");
    assert_eq!(crate::encode(&run.lines(), &[]).exits(0).bytes, bytes(&[2, 0x1000, 0, 1, 10, 11, 6, 0]));
}

#[test]
fn the_copy_engine_of_gfx6_is_skipped() {
    let dump = String::from_utf8(sample_bytes(TIMEOUT)).unwrap().replace("HWIP: GC", "HWIP: XX");
    assert!(
        gpuspec(&["dump", "-", "--gen", "gfx6"], dump).exits(0).stderr.contains("skipped (not PM4 or SDMA): sdma0")
    );
}
