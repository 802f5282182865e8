//! `pm4 hang`.

use serde_json::Value;

use crate::common::gpuspec;
use crate::{COREDUMP, list, number, outline};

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
    let [hang] = &hangs(&[COREDUMP], "")[..] else { panic!("only the ring that timed out has work") };
    assert_eq!((&hang["timed_out"], &hang["read_pointer"]), (&true.into(), &96.into()));
    assert_eq!(outline([&hang["last_call"], &hang["at_read_pointer"]]), "48 INDIRECT_BUFFER, 96 INDIRECT_BUFFER");
    assert_eq!(outline(list(&hang["pending"])), "96 INDIRECT_BUFFER, 32 WAIT_REG_MEM, 60 DISPATCH_DIRECT");
    assert_eq!(hang["waits"][0]["waits"], "until (memory[0xffff800000041004] & 0xffffffff) == 0x1");
    let shader = list(&hang["work"]["state"]).iter().find(|register| register["name"] == "COMPUTE_PGM_LO").unwrap();
    assert_eq!((number(&shader["fields"]["mem_base"]), &shader["certain"]), (Some(0x1800), &true.into()));
}

#[test]
fn the_text_in_the_docs_is_what_the_program_prints() {
    let run = gpuspec(&["pm4", "hang", COREDUMP], "").exits(0);
    let start = run.text().split("\nFirst pending wait").next().unwrap();
    assert!(include_str!("../../../docs/pm4.md").contains(start), "{start}");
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
