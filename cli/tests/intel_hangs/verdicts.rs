//! How the stop, the work, the engine and the fault are found.

use serde_json::{Value, json};

use crate::common::gpuspec;
use crate::made::{BATCH, END, FLUSH, RING, STALL, buffer, draw, jump, ring, stopped};
use crate::{assert_has, hang, report};

const SECOND_LEVEL: u32 = 1 << 22;
const PREDICATED: u32 = 1 << 15;

fn address(offset: u64) -> String {
    format!("{:#x}", BATCH + offset)
}

#[test]
fn a_flush_in_a_wrapped_ring_waits_for_the_last_draws_of_its_batch() {
    let ring_words = [&STALL[..], &[0; 1015], &jump(BATCH + 8, 0)].concat();
    let batch = [&END[..], &END, &draw(1), &STALL, &draw(2), &FLUSH, &draw(3), &END].concat();
    let head = 3 << 21 | 24;
    let more = ring(head, 32) + &buffer("batch", BATCH, &batch) + &buffer("ring", RING, &ring_words);
    let found = report(&stopped(head.into(), STALL[0], &more));
    assert_eq!([&found["place"], &found["command"]["address"]], ["ring", "0x10000"]);
    let work = &found["work"];
    assert_eq!([&work["fields"]["vertex_count_per_instance"], &work["number"], &work["unfinished_before"]], [3, 3, 1]);
    assert_eq!(work["certainty"], "likely");
}

#[test]
fn a_draw_that_a_stall_has_waited_for_is_only_possible() {
    let batch = [&draw(1)[..], &STALL, &FLUSH, &END].concat();
    let found = report(&stopped(BATCH + 76, FLUSH[0], &buffer("batch", BATCH, &batch)));
    assert_eq!([&found["command"]["address"], &found["work"]["certainty"]], [&address(52), "possible"]);
}

#[test]
fn a_stop_in_a_batch_that_is_called_twice_says_so() {
    let call = jump(BATCH + 0x100, SECOND_LEVEL);
    let batch = [&call[..], &call, &END, &[0; 57], &draw(3), &END].concat();
    let found = report(&stopped(BATCH + 0x11c, 0x7b00_0005, &buffer("batch", BATCH, &batch)));
    assert_eq!(found["command"]["depth"], 2);
    assert_has(&found["evidence"].to_string(), "runs this command 2 times");
}

#[test]
fn a_stop_beyond_a_predicated_jump_is_found_from_the_start_of_its_own_batch() {
    let first = buffer("batch", BATCH, &[&jump(BATCH + 0x1004, PREDICATED)[..], &END].concat());
    let second = buffer("user", BATCH + 0x1000, &[&END[..], &draw(9), &STALL, &END].concat());
    let text = stopped(BATCH + 0x1038, STALL[0], &(first + &second));
    let work = &report(&text)["work"];
    assert_eq!((&work["address"], &work["number"]), (&json!(address(0x1004)), &Value::Null));
    assert_has(gpuspec(&["dump", "-"], text).exits(0).text(), "the engine stopped at this command");
}

#[test]
fn a_jump_into_nothing_is_the_stop() {
    let words = jump(0x5000, 0);
    let found = report(&stopped(0x5000, words[0], &buffer("batch", BATCH, &words)));
    assert_eq!([&found["command"]["name"], &found["command"]["address"]], ["MI_BATCH_BUFFER_START", &address(0)]);
}

#[test]
fn a_command_that_only_nearly_fits_is_marked_and_one_that_does_not_is_not_named() {
    let batch = buffer("batch", BATCH, &[&draw(3)[..], &STALL, &END].concat());
    for read_to in [0, 52] {
        let found = report(&stopped(BATCH + read_to, 0x7b00_0005, &batch));
        assert_eq!([&found["command"]["address"], &found["certainty"]], [&address(0), "likely"]);
    }
    let found = report(&stopped(BATCH + 52, 0x7105_000d, &batch));
    assert_eq!((&found["command"], &found["header"]["name"]), (&Value::Null, &json!("GPGPU_WALKER")));
    assert_has(&found["evidence"].to_string(), "memory holds PIPE_CONTROL");
}

#[test]
fn each_kernel_s_way_of_marking_the_engine_counts() {
    let engine =
        |name, tail: u32, more| format!("{name} command stream:\n  HEAD: 0x00000010\n  TAIL: {tail:#010x}\n{more}");
    for (first_line, render_tail, mark, certainty) in [
        ("", 0x20, "  hung: 1\n", "known"),
        ("", 0x20, "  hangcheck: hung [42]\n", "known"),
        ("", 0x20, "  hangcheck stall: yes\n", "known"),
        ("GPU HANG: ecode 9:2:0x12345678, reason: Hang on vcs0, action: reset", 0x20, "", "known"),
        ("GPU HANG: ecode 9:4:12345678", 0x20, "  IPEHR: 0x12345670\n  INSTDONE: 0x00000008\n", "known"),
        ("GPU HANG: ecode 9:4:12345678", 0x20, "", "likely"),
        ("", 0x10, "", "likely"),
    ] {
        let text =
            format!("{first_line}\nPCI ID: 0x1916\n{}{}", engine("render", render_tail, ""), engine("bsd", 0x20, mark));
        let found = report(&text);
        assert_eq!([&found["engine"], &found["hung"]], ["bsd", certainty], "{text}");
    }
}

#[test]
fn a_fault_has_its_address_in_each_layout() {
    let fault = |text: &str| report(text)["faults"][0].clone();
    let expected =
        |address, space, cause| json!({ "kind": "page_fault", "address": address, "space": space, "cause": cause });
    let joined = "  FAULT_REG: 0x00000083\nFAULT_TLB_DATA: 0x00000007 0x00012345\n";
    let halves = "FAULT_REG: 0x00000083\nGEN12_FAULT_TLB_DATA0: 0x00012345\nGEN12_FAULT_TLB_DATA1: 0x00000007\n";
    for lines in [joined, halves] {
        assert_eq!(
            fault(&stopped(BATCH, 0, lines)),
            expected("0x700012345000", "PPGTT", "INVALID_PDE, from source 16")
        );
    }
    let old = "PCI ID: 0x0166\nrender command stream:\n  FAULT_REG: 0x12345801\n";
    assert_eq!(fault(old), expected("0x12345000", "GGTT", "PAGE_FAULT, from source 0"));
    assert_eq!(fault(&stopped(BATCH, 0, &joined.replace("83", "82"))), Value::Null);
}

#[test]
fn an_ecode_gives_what_it_can() {
    let of = |line: &str| report(&format!("[   12.5] i915 0000:00:02.0: [drm] GPU HANG: ecode {line}\n"));
    // 0x7a000004 ^ 0xffdffffb
    let found = of("9:1:85dfffff, in a [b] c [700]");
    assert_eq!([&found["header"]["name"], &found["header"]["certainty"]], ["PIPE_CONTROL", "likely"]);
    assert_eq!((&found["busy"][0]["units"], &found["process"]), (&json!(["VS", "CS"]), &json!("a [b] c [700]")));
    // 0x7b000005 ^ 0xffdffffe
    assert_eq!(of("12:1:84dffffb")["header"]["name"], "3DPRIMITIVE");
    assert_eq!(of("0:0x85dffffb, reason: Ring hung, action: reset")["class"], "render");
    assert_eq!(of("7:0:0x87c3ffff, reason: Ring hung, action: reset")["header"]["certainty"], "possible");
    for line in ["12:0:00000000", "9:2:0xa8dfbffd, reason: hang on vcs0, action: reset"] {
        assert_eq!(of(line)["header"], Value::Null);
    }
}

#[test]
fn a_log_names_the_engine_and_tells_of_further_hangs() {
    let log = "Resetting vcs0 for CS error\nGPU HANG: ecode 11:4:50141414, in a [1]\nGPU HANG: ecode 11:1:85dffffb\n";
    let run = hang(log).exits(0);
    assert_has(run.text(), "vcs0 (video); CS error; ecode 11:4:50141414");
    assert_has(&run.stderr, "line 3 tells of another (ecode 11:1:85dffffb)");
}

#[test]
fn the_generation_comes_from_whatever_the_text_has() {
    for (line, generation, certainty) in [
        ("Platform: ALDERLAKE_P", "gen12", "known"),
        ("IP ver: 12.71.0", "gen125", "known"),
        ("GPU HANG: ecode 12:1:00000001", "gen125", "likely"),
        ("", "gen125", "possible"),
    ] {
        let found = report(&format!("{line}\nIPEHR: 0x72080025\n"));
        assert_eq!([&found["gpu"]["gen"], &found["gpu"]["certainty"]], [generation, certainty], "{line}");
    }
}

#[test]
fn an_old_generation_needs_an_import() {
    // On Ironlake, the kernel sets bit 7 of a call, which is no part of its length.
    let batch = buffer("gtt_offset", 0x1000, &[0x7b00_0004, 3, 0, 1, 0, 0, END[0]]);
    let more = ring(12, 16) + &batch + &buffer("ringbuffer", RING, &[0x1880_0180, 0x1000, 0x0200_0000]);
    let text = stopped(12, 0x0200_0000, &more).replace("0x9a49", "0x0046");
    let run = hang(&text).exits(2);
    assert_has(run.text(), "header 0x02000000");
    assert_has(&run.stderr, "--gen gen5");

    let (tables, specs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let command = |name, length, kind, opcode_start, opcode| {
        format!(
            r#"<instruction name="{name}" bias="{}" length="{length}">{}
               <field name="Opcode" start="{opcode_start}" end="28" type="uint" default="{opcode}"/>
               <field name="Command Type" start="29" end="31" type="uint" default="{kind}"/></instruction>"#,
            if length > 1 { 2 } else { 1 },
            if length > 1 { r#"<field name="DWord Length" start="0" end="7" type="uint" default="4"/>"# } else { "" },
        )
    };
    let commands = command("3DPRIMITIVE", 6, 3, 16, 0x1b00) + &command("MI_FLUSH", 1, 0, 23, 4);
    std::fs::write(tables.path().join("gen5.xml"), format!(r#"<genxml name="ILK" gen="5">{commands}</genxml>"#))
        .unwrap();
    let [tables, specs] = [&tables, &specs].map(|folder| folder.path().to_str().unwrap());
    gpuspec(&["spec", "import", "genxml", tables, "--gen", "gen5", "-o", specs], "").exits(0);
    let found = gpuspec(&["intel", "hang", "-", "--json", "--specs", specs], text).exits(0).lines();
    assert_eq!([&found[0]["command"]["name"], &found[0]["work"]["name"]], ["MI_FLUSH", "3DPRIMITIVE"]);
}
