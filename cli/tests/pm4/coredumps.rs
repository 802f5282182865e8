//! `pm4 hang` on simulated coredumps, in the kernel's print format.

use serde_json::{Value, json};

use crate::common::{gpuspec, sample_bytes};
use crate::{list, number, outline};

const FAULT: &str = "pm4/hangs/fault.devcoredump.txt";
const FLUSH: [u32; 2] = [0xc000_4600, 0x407];
const SAVED_AT_TIMEOUT: &str = "pasid: 7\nvmid: 3\n";

fn dispatch(size: u32) -> [u32; 5] {
    [0xc003_1502, size, 1, 1, 1]
}

fn call(address: u32, vmid: u32, words: u32) -> Vec<u32> {
    vec![0xc002_3f00, address, 0xffff_8001, vmid << 24 | words]
}

fn fence(number: u32) -> Vec<u32> {
    vec![0xc006_4900, 0x0660_3514, 0x2200_0000, 0x40_1080, 0x7fff, number, 0, 0]
}

fn wait_for(number: u32) -> Vec<u32> {
    vec![0xc005_3c00, 0x113, 0x40_1080, 0x7fff, number, u32::MAX, 4]
}

/// Jobs with the fences 10, 11 and 12. The last is another process's, at the second's address, from word 24.
fn three_jobs() -> Vec<u32> {
    let jobs =
        [call(0x1000, 3, 8), fence(10), call(0x2000, 3, 21), fence(11), wait_for(11), call(0x2000, 5, 64), fence(12)];
    jobs.concat()
}

fn head(kind: &str, ring: &str, registers: &str) -> String {
    format!(
        "**** AMDGPU Device Coredump ****\nkernel: 6.17.7\n{kind}HWIP: GC[1][0]: v11.0.0.0.0\n\
         IP Type: 0 Ring Name: {ring}\nIP Dump\nIP: gfx_v11_0\n{registers}\nRing buffer information\n"
    )
}

fn ring(name: &str, read: usize, words: &[u32]) -> String {
    let padded = words.iter().chain(&[0xffff_1000; 64]).take(64);
    let rows = String::from_iter(padded.enumerate().map(|(index, word)| format!("{:#x} \t {word:#x}\n", 4 * index)));
    format!("ring name: {name}\nRptr: {read:#x} Wptr: {:#x} RB mask: 3f\nRing size in dwords: 64\n{rows}", words.len())
}

/// The second job's buffer: three dispatches of 7 words each with their flushes.
fn buffer() -> String {
    let words = [1, 2, 3].map(|size| [&dispatch(size)[..], &FLUSH].concat()).concat();
    format!(
        "\nIB #0 0xffff800100002000 21 dw\n{}",
        String::from_iter(words.iter().map(|word| format!("{word:#010x}\n")))
    )
}

fn in_buffer(address: u32, words: u32, left: u32) -> String {
    format!(
        "regCP_IB1_BASE_LO {address:#x}\nregCP_IB1_BASE_HI 0x8001\nregCP_IB1_CMD_BUFSZ {words:#x}\nregCP_IB1_BUFSZ {left:#x}\n"
    )
}

fn hang(dump: &str, status: i32) -> Value {
    gpuspec(&["pm4", "hang", "-", "--json"], dump).exits(status).lines().remove(0)
}

/// The verdict's buffer, as `certainty address vmid`.
fn blamed(hang: &Value) -> String {
    let buffer = &hang["verdict"]["buffer"];
    format!("{} {} {}", buffer["certainty"], buffer["address"], buffer["vmid"]).replace('"', "")
}

fn blamed_size(hang: &Value) -> Option<u64> {
    number(&hang["verdict"]["work"]["packet"]["fields"]["dim_x"])
}

#[test]
fn the_registers_bound_the_place_in_the_saved_buffer() {
    let dump = head(SAVED_AT_TIMEOUT, "gfx_0.0.0", &in_buffer(0x2000, 21, 7))
        + &ring("gfx_0.0.0", 0, &three_jobs())
        + &buffer();
    let hang = hang(&dump, 0);
    assert_eq!((blamed(&hang), blamed_size(&hang)), ("known 0xffff800100002000 3".into(), Some(2)));
    let verdict = &hang["verdict"];
    assert_eq!((&verdict["stopped"]["relation"], &verdict["work"]["others"]), (&"at or before".into(), &1.into()));
    let later = list(&hang["pending"]).last().unwrap();
    assert_eq!((&later["fields"]["vmid"], later.get("calls")), (&5.into(), Some(&Value::Null)));
}

#[test]
fn header_dumps_narrow_the_place_and_the_fault_is_traced_to_a_register() {
    let verdict = &gpuspec(&["pm4", "hang", FAULT, "--json"], "").exits(0).lines()[0]["verdict"];
    assert_eq!(verdict["process"], json!({"name": "game", "pid": 1000, "thread": "render"}));
    assert_eq!(
        (&verdict["stopped"]["relation"], outline([&verdict["stopped"]["packet"]])),
        (&"at".into(), "104 EVENT_WRITE".into())
    );
    let work = &verdict["work"];
    assert_eq!((&work["packet"]["fields"]["dim_x"], &work["others"]), (&128.into(), &0.into()));
    // The high bits come from the job's first buffer.
    assert_eq!(work["shaders"], json!([{"stage": "CS", "address": "0x800100002000", "is_whole": true}]));
    let fault = &verdict["faults"][0];
    assert_eq!(
        (&fault["client"], &fault["vmid"], &fault["matches_job"]),
        (&"SQC_DATA".into(), &3.into(), &true.into())
    );
    let [pointer] = list(&fault["pointers"]) else { panic!("{fault}") };
    assert_eq!((&pointer["holder"], &pointer["packet"]["offset"]), (&"COMPUTE_USER_DATA_0".into(), &68.into()));
}

#[test]
fn a_ring_that_was_read_after_the_reset_does_not_clear_the_hang() {
    let jobs = three_jobs();
    let late = |registers: &str| head("", "gfx_0.0.0", registers) + &ring("gfx_0.0.0", jobs.len(), &jobs);
    assert_eq!(blamed(&hang(&late(&in_buffer(0x2000, 21, 7)), 0)), "likely 0xffff800100002000 3");
    let bare = hang(&late(""), 0);
    assert_eq!((&bare["progress"], &bare["verdict"]["buffer"]), (&Value::Null, &Value::Null));
    let log = "[ 9.1] amdgpu 0000:03:00.0: amdgpu: ring gfx_0.0.0 timeout, signaled seq=9, emitted seq=12\n";
    for joined in [format!("{log}{}", late("")), format!("{}{log}", late(""))] {
        assert_eq!(blamed(&hang(&joined, 0)), "likely 0xffff800100001000 3");
    }
}

#[test]
fn the_log_can_be_a_file_of_its_own() {
    let dump = head("", "gfx_0.0.0", "") + &ring("gfx_0.0.0", 0, &three_jobs());
    let run = gpuspec(&["pm4", "hang", "-", "--json", "--log", "pm4/hangs/dmesg-fault.txt"], dump.clone()).exits(0);
    assert_eq!(blamed(&run.lines()[0]), "likely 0xffff800100002000 3");
    gpuspec(&["pm4", "hang", "-", "--log", "pm4/gfx9-radv-compute.pm4"], dump).exits(2);
}

#[test]
fn a_wait_for_the_previous_fence_is_the_victim() {
    let hang = hang(&ring("gfx", 24, &three_jobs()).replace("ring name", "HWIP: GC[1][0]: v9.0.1.0.0\nring name"), 0);
    assert_eq!((blamed(&hang), &hang["verdict"]["wait"]), ("likely 0xffff800100002000 3".into(), &Value::Null));
}

#[test]
fn a_torn_row_hides_only_its_own_word() {
    let dump = head("", "gfx_0.0.0", &in_buffer(0x2000, 21, 7)) + &ring("gfx_0.0.0", 0, &three_jobs());
    for (row, torn) in
        [("0x24 \t 0xa\n", "0x24 \t 0x0x24 \t 0xa\n"), ("0x54 \t 0xb\n", ""), ("0x8 \t", "0x4 \t 0x1000\n0x8 \t")]
    {
        assert_eq!(blamed(&hang(&dump.replacen(row, torn, 1), 1)), "likely 0xffff800100002000 3");
    }
    let lines =
        gpuspec(&["dump", "-", "--json"], dump.replacen("0x24 \t 0xa\n", "0x24 \t 0x0x2\n", 1)).exits(1).lines();
    let fence = lines.iter().find(|line| line["offset"] == 16).unwrap();
    assert_eq!((&fence["fields"]["data"], &fence["fields"]["address"]), (&Value::Null, &"0x7fff00401080".into()));
}

#[test]
fn a_compute_ring_goes_by_its_own_queue_and_not_the_graphics_one() {
    let queue = |pipe, address| {
        format!(
            "\nmec 0, pipe {pipe}, queue 0\nregCP_HQD_VMID 0x300\nregCP_HQD_IB_BASE_ADDR {address}\n\
             regCP_HQD_IB_BASE_ADDR_HI 0x8001\nregCP_HQD_IB_RPTR 0x5\nregCP_HQD_IB_CONTROL 0x80300015\n"
        )
    };
    let graphics = in_buffer(0x9000, 100, 50);
    let registers = graphics.clone() + &queue(0, "0x1000") + &queue(3, "0x2000");
    let whole = hang(&(head(SAVED_AT_TIMEOUT, "comp_1.3.0", &registers) + &buffer()), 0);
    assert_eq!((blamed(&whole), blamed_size(&whole)), ("known 0xffff800100002000 3".into(), Some(1)));
    assert_eq!(hang(&head("", "comp_1.3.0", &graphics), 0)["verdict"]["buffer"], Value::Null);
}

#[test]
fn a_zeroed_or_cut_buffer_blames_no_packet() {
    let start = head(SAVED_AT_TIMEOUT, "gfx_0.0.0", &in_buffer(0x2000, 21, 2));
    let zeroed = format!("{start}IB #0 0xffff800100002000 21 dw\n{}", "0x00000000\n".repeat(21));
    let cut = start + &String::from_iter(buffer().split_inclusive('\n').take(9));
    for (dump, content) in [(zeroed, "zeros"), (cut, "cut")] {
        let verdict = &hang(&dump, 1)["verdict"];
        assert_eq!((&verdict["buffer"]["content"], &verdict["work"]), (&content.into(), &Value::Null));
    }
}

#[test]
fn the_head_alone_gives_the_fault_from_its_register_and_the_last_headers() {
    let text = String::from_utf8(sample_bytes("pm4/hangs/head-only.devcoredump.txt")).unwrap();
    let verdict = &hang(&text, 1)["verdict"];
    assert_eq!((&verdict["faults"][0]["vmid"], &verdict["faults"][0]["client"]), (&5.into(), &"TCP".into()));
    assert_eq!(verdict["last_headers"], json!([{"engine": "PFP", "packets": ["DISPATCH_DIRECT", "SET_SH_REG"]}]));
    assert_eq!(hang(&text.replace("0x00501031", "0x3ffffffc"), 1)["verdict"]["faults"], json!([]));
}

#[test]
fn a_coredump_that_is_cut_at_any_line_is_never_whole() {
    let text = String::from_utf8(sample_bytes(FAULT)).unwrap();
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let within_a_block = |end: &usize| {
        ["0x", "reg"].iter().any(|start| lines[end - 1].starts_with(start) && lines[*end].starts_with(start))
    };
    for end in (1..lines.len()).filter(within_a_block).step_by(5) {
        assert_eq!(hang(&lines[..end].concat(), 1)["verdict"]["timeout"]["ring"], "gfx_0.0.0");
    }
}

#[test]
fn diff_and_dump_see_every_line_of_the_head() {
    let text = String::from_utf8(sample_bytes(FAULT)).unwrap();
    for (from, to) in
        [("game", "other"), ("module: amdgpu", "module: x"), ("0x301430", "0x301031"), ("0xa840300c", "0xa800300c")]
    {
        gpuspec(&["diff", FAULT, "-"], text.replace(from, to)).exits(1);
    }
    gpuspec(&["diff", FAULT, "-", "--ignore", "time"], text.replace("100.000", "200.000")).exits(0);
    let first = &gpuspec(&["dump", FAULT, "--json"], "").exits(0).text().lines().next().unwrap().to_owned();
    assert!(first.contains("GRBM_STATUS") && first.contains("\"spi_busy\":true"), "{first}");
}
