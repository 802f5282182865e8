//! `pm4 hang`.

use serde_json::{Value, json};

use crate::common::gpuspec;
use crate::{COREDUMP, bytes, list, number, outline};

const TRACE_LOG: &str = "pm4/gfx103-radv-hang.trace.log.zst";

/// A simulated listing of Mesa's, with trace point 1 both in the main buffer and in the one that it calls.
pub const NESTED: &str = "\
Trace ID: 1
------------------ main IB begin ------------------
c0017900 SET_UCONFIG_REG:
00000242
00000004         VGT_PRIMITIVE_TYPE <- PRIM_TYPE = DI_PT_TRILIST
c0001000 NOP:
                 Trace point ID: 1
                 !!!!! This is the last trace point that was reached by the CP !!!!!
cafe0001
c0023f00 INDIRECT_BUFFER:
00015000         IB_BASE_LO <- 0x00015000
ffff8001         IB_BASE_HI <- 0xffff8001
0000000d         IB_CONTROL <- IB_SIZE = 13 (0x0000d)
         ------------------ nested begin ------------------
    c0012d00 DRAW_INDEX_AUTO:
    00000003         VGT_NUM_INDICES <- 3
    00000002         VGT_DRAW_INITIATOR <- SOURCE_SELECT = DI_SRC_SEL_AUTO_INDEX
    c0001000 NOP:
                     Trace point ID: 1
                     !!!!! This is the last trace point that was reached by the CP !!!!!
    cafe0001
    c0012d00 DRAW_INDEX_AUTO:
    00000009         VGT_NUM_INDICES <- 9
    00000002         VGT_DRAW_INITIATOR <- SOURCE_SELECT = DI_SRC_SEL_AUTO_INDEX
    c0017900 SET_UCONFIG_REG:
    00000242
    00000006         VGT_PRIMITIVE_TYPE <- PRIM_TYPE = DI_PT_TRISTRIP
    c0001000 NOP:
                     Trace point ID: 2
                     !!!!! This trace point was NOT reached by the CP !!!!!
    cafe0002
         ------------------- nested end -------------------
c0012d00 DRAW_INDEX_AUTO:
00000005         VGT_NUM_INDICES <- 5
00000002         VGT_DRAW_INITIATOR <- SOURCE_SELECT = DI_SRC_SEL_AUTO_INDEX
------------------- main IB end -------------------
";

fn hangs(args: &[&str], input: &str) -> Vec<Value> {
    gpuspec(&[&["pm4", "hang", "--json"], args].concat(), input).exits(0).lines()
}

#[test]
fn a_coredump_leads_from_the_read_pointer_into_the_buffer() {
    let [hang, _sdma] = &hangs(&[COREDUMP], "")[..] else { panic!("the idle ring is left out") };
    assert_eq!((&hang["timed_out"], &hang["read_pointer"]), (&true.into(), &96.into()));
    assert_eq!(outline([&hang["last_call"], &hang["at_read_pointer"]]), "48 INDIRECT_BUFFER, 96 INDIRECT_BUFFER");
    assert_eq!(outline(list(&hang["pending"])), "96 INDIRECT_BUFFER, 32 WAIT_REG_MEM, 60 DISPATCH_DIRECT");
    assert_eq!(hang["waits"][0]["waits"], "until (memory[0xffff800000041004] & 0xffffffff) == 0x1");
    let shader = list(&hang["work"]["state"]).iter().find(|register| register["name"] == "COMPUTE_PGM_LO").unwrap();
    assert_eq!((number(&shader["fields"]["mem_base"]), &shader["certain"]), (Some(0x1800), &true.into()));
}

#[test]
fn the_text_in_the_docs_is_what_the_program_prints() {
    let run = gpuspec(&["pm4", "hang", "pm4/hangs/fault.devcoredump.txt"], "").exits(0);
    let start = run.text().split("\n\n").next().unwrap();
    assert!(include_str!("../../../docs/amd-hangs.md").contains(start), "{start}");
}

#[test]
fn a_trace_log_gives_the_packets_between_two_trace_points() {
    let unreached = &hangs(&[TRACE_LOG, "--gen", "gfx103"], "")[0];
    assert_eq!(
        (&unreached["last_trace_point"], &unreached["next_trace_point"]["trace_point"]),
        (&Value::Null, &1.into())
    );
    let second = &hangs(&[TRACE_LOG, "--gen", "gfx103", "--trace-id", "2"], "")[0];
    assert_eq!(outline(list(&second["pending"])), "304 DISPATCH_DIRECT, 324 DMA_DATA");
    gpuspec(&["pm4", "hang", TRACE_LOG, "--gen", "gfx103", "--trace-id", "999"], "").exits(2);
}

#[test]
fn the_innermost_mark_counts_and_the_callers_state_is_in_force() {
    let [hang] = &hangs(&["-", "--gen", "gfx103"], NESTED)[..] else { panic!("the nested buffer is no root") };
    assert_eq!(hang["last_trace_point"]["section"], "nested");
    assert_eq!(outline(list(&hang["pending"])), "20 DRAW_INDEX_AUTO");
    assert_eq!(hang["work"]["state"][0]["fields"]["prim_type"], "TRILIST");
}

#[test]
fn a_buffer_that_calls_itself_is_entered_once() {
    let words = ["0xc0023f00] Opcode [PKT3_INDIRECT_BUFFER", "0x00001000", "0x00000000", "0x00000004"];
    let listing: String =
        words.iter().zip(0..).map(|(word, at)| format!("[1@0x1000 + {:#x}] [{word}]\n", 4 * at)).collect();
    let hang = &hangs(&["-", "--gen", "gfx9"], &listing)[0];
    assert_eq!(
        (outline(list(&hang["pending"])), &hang["pending"][0]["calls"]),
        ("0 INDIRECT_BUFFER".into(), &"1@0x1000".into())
    );
}

/// The verdict's work, as `certainty NAME offset`.
fn blamed(args: &[&str], input: &str) -> String {
    let work = &hangs(args, input)[0]["verdict"]["work"];
    format!("{} {}", work["certainty"].as_str().unwrap(), outline([&work["packet"]]))
}

#[test]
fn the_pieces_of_mesas_listing_are_one_stream() {
    assert_eq!(blamed(&["pm4/hangs/radeonsi-unflushed.log", "--gen", "gfx11"], ""), "likely 108 DISPATCH_DIRECT");
    let [hang] = &hangs(&["pm4/hangs/radv-chunks.log", "--gen", "gfx11"], "")[..] else { panic!("three roots") };
    let work = &hang["verdict"]["work"];
    assert_eq!((&work["packet"]["fields"]["dim_x"], &work["shaders"][0]["address"]), (&33.into(), &"0x300000".into()));
    assert_eq!(work["shaders"][0]["is_whole"], false);
}

#[test]
fn a_pending_flush_names_the_draw_that_it_waits_for() {
    let args = [TRACE_LOG, "--gen", "gfx103", "--trace-id", "19"];
    assert_eq!(blamed(&args, ""), format!("likely {} DRAW_INDEX_2", 0x1150));
    assert_eq!(hangs(&args, "")[0]["verdict"]["work"]["flush"]["fields"]["event_type"], "PS_PARTIAL_FLUSH");
}

#[test]
fn work_has_the_name_of_its_command_and_its_markers() {
    let labels = |args: &[&str], input: &str| hangs(args, input)[0]["verdict"]["work"]["labels"].clone();
    assert_eq!(labels(&["pm4/hangs/mesa26.trace.log", "--gen", "gfx11"], ""), json!(["CmdDraw"]));
    let marker = |words: &[&str]| String::from_iter(words.iter().map(|word| format!("c0017900 00000342 {word}\n")));
    let (sky, old) = (marker(&["00002005", "00000004", "00796b73"]), marker(&["00002005", "00000004", "00646c6f"]));
    let stream = format!("{sky}{old}{}c0012d00 00000003 00000002", marker(&["00001005"]));
    assert_eq!(labels(&["-", "--gen", "gfx103"], &stream), json!(["sky"]));
}

#[test]
fn a_trace_id_that_a_copied_secondary_repeats_is_the_primarys() {
    // The secondary counts from 1 again, between the primary's 2 and 3.
    let pieces = [1, 2, 1, 2, 3].iter().zip(1..);
    let piece = |(id, size): (&u32, u32)| {
        format!("c0001000 NOP:\ncafe000{id}\nc0031502 D:\n{size:08x}\n00000001\n00000001\n00000001\n")
    };
    let listing = format!("Trace ID: 2\n--- main IB begin ---\n{}", String::from_iter(pieces.map(piece)));
    assert_eq!(hangs(&["-", "--gen", "gfx103"], &listing)[0]["verdict"]["work"]["packet"]["fields"]["dim_x"], 2);
}

#[test]
fn a_listing_with_no_words_still_names_the_draw() {
    let run = gpuspec(&["pm4", "hang", "pm4/hangs/trace-no-words.txt"], "").exits(1);
    assert!(run.text().contains("likely: DRAW_INDEX_AUTO on line 6"), "{}", run.text());
}

#[test]
fn the_kernels_flush_writes_one_register_and_waits_for_the_mask_in_another() {
    let hang = &hangs(&["-", "--gen", "gfx11"], "c0053c00 00000143 0000291b 0000292d 00f80008 00000008 00000020")[0];
    assert_eq!(
        hang["waits"][0]["waits"],
        "until (register[0xa4b4] & 0x8) == 0x8, after writing 0xf80008 to register[0xa46c]"
    );
}

#[test]
fn zeros_and_unknown_packets_are_reported() {
    let run =
        gpuspec(&["pm4", "hang", "-", "--gen", "gfx9"], bytes(&[0xc000_0100, 0, 0, 0, 0xc001_2d00, 3, 2])).exits(1);
    assert!(run.text().contains("DRAW_INDEX_AUTO"));
    assert!(run.stderr.contains("offset 8 (0x8)") && run.stderr.contains("unknown packets: 1"), "{}", run.stderr);
}

#[test]
fn a_users_packet_joins_in_by_its_tag() {
    let folder = tempfile::tempdir().unwrap();
    let spec = "format: pm4\npackets:\n  TRACE_RAYS: { opcode: 1, tags: [dispatch], fields: { rays: { word: 1 } } }\n";
    std::fs::write(folder.path().join("rays.yaml"), spec).unwrap();
    let args = ["-", "--gen", "gfx11", "--specs", folder.path().to_str().unwrap()];
    assert_eq!(blamed(&args, "c0000100 00000007"), "possible 0 TRACE_RAYS");
}
