//! Finding records in `dump` and `aub commands`, and how the text is laid out.

mod common;

use common::{Run, gpuspec, sample_bytes};

const COMPUTE: &str = "pm4/gfx9-radv-compute.pm4";
const TRACE: &str = "aub/neo-skl-saxpy.aub.zst";

/// Offsets 0, 8, 20, 32, 44, 68 and 80.
const STREAM: &str = "c0002f00 00000005
    c0016900 00000200 00000026
    c0012d00 00000003 00000002
    c0016900 00000200 00000056
    c0043700 00000500 00001000 ffff8001 00000001 00000002
    c0012d00 00000006 00000002
    c0027600 00000240 00345600 00008002";

fn dump(words: &str, more: &[&str]) -> Run {
    gpuspec(&[&["dump", "-", "--format", "pm4", "--gen", "gfx9"], more].concat(), words)
}

fn offsets(more: &[&str]) -> Vec<u64> {
    dump(STREAM, &[more, &["--json"]].concat())
        .exits(0)
        .lines()
        .iter()
        .filter_map(|line| line["offset"].as_u64())
        .collect()
}

#[test]
fn names_are_globs_in_any_case() {
    assert_eq!(offsets(&["--only", "set_*,NUM_INSTANCE?"]), [0, 8, 32, 80]);
    assert_eq!(offsets(&["--only", "SET_*", "--except", "*_SH_*"]), [8, 32]);
    assert!(dump(STREAM, &["--except", "NUM_INSTNCES"]).exits(2).stderr.contains("did you mean `NUM_INSTANCES`?"));
}

#[test]
fn a_condition_tests_fields_registers_and_their_fields() {
    let cases: [(&str, &[u64]); 9] = [
        ("index_count > 3", &[68]),
        ("index_count<=0x6", &[20, 68]),
        ("DRAW_INDEX_AUTO.index_count != 6", &[20]),
        ("DB_DEPTH_CONTROL.zfunc == notequal", &[32]),
        ("zfunc = 2", &[8]),
        ("DB_DEPTH_CONTROL == 0x56", &[32]),
        ("DB_DEPTH_CONTROL & 0x40", &[32]),
        ("z_enable == true", &[8, 32]),
        ("data == 2", &[44]),
    ];
    for (condition, wanted) in cases {
        assert_eq!(offsets(&["--where", condition]), wanted, "{condition}");
    }
    assert_eq!(offsets(&["--where", "z_enable == 1", "--where", "zfunc != EQUAL"]), [32]);
}

#[test]
fn a_condition_tests_the_fields_of_a_register_of_two_words() {
    // MI_LOAD_REGISTER_IMM of both words at 0xceb8: bits 35:0 are a page, and bit 36 is `in_ggtt`.
    let words = "0x11000003 0x0000ceb8 0x00012345 0x0000cebc 0x00000011";
    let finds = |condition| {
        let call = ["dump", "-", "--format", "batch", "--gen", "gen12", "--where", condition];
        gpuspec(&call, words).text().contains("MI_LOAD_REGISTER_IMM")
    };
    assert!(finds("in_ggtt == 1") && finds("address == 0x100012345000"));
    assert!(!finds("in_ggtt == 0") && !finds("address == 0x12345000"));
}

#[test]
fn a_slip_in_a_condition_is_an_error() {
    let cases = [
        ("index_cuont > 3", "did you mean `index_count`?"),
        ("DB_DEPTH_CONTRL.zfunc == 1", "did you mean `DB_DEPTH_CONTROL`?"),
        ("DB_DEPTH_CONTROL.index_count == 1", "no field is called"),
        ("zfunc == NOTEQAL", "did you mean `NOTEQUAL`?"),
        ("zfunc < LESS", "only with == and !="),
        ("zfunc", "FIELD OP VALUE"),
    ];
    for (condition, message) in cases {
        let run = dump(STREAM, &["--where", condition]).exits(2);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn an_address_finds_what_points_there() {
    assert_eq!(offsets(&["--address", "0x800100001000"]), [44]);
    assert_eq!(offsets(&["--address", "0xffff800100001004"]), [44], "the second word of the data");
    assert_eq!(offsets(&["--address", "0x800100001008"]), [0; 0]);
    assert_eq!(offsets(&["--address", "0x800200345000+0x1000"]), [80], "a pair of user data registers");
}

#[test]
fn ranges_pick_by_offset_or_by_draw() {
    assert_eq!(offsets(&["--offsets", "10..32"]), [8, 20, 32]);
    assert_eq!(offsets(&["--offsets", "0x44.."]), [68, 80]);
    assert_eq!(offsets(&["--draws", "0"]), [0, 8, 20]);
    assert_eq!(offsets(&["--draws", "1"]), [32, 44, 68]);
    assert!(dump(STREAM, &["--draws", "1..", "--headers"]).text().contains("DRAW_INDEX_AUTO  (12 bytes)  draw 1\n"));
    dump(STREAM, &["--offsets", "9..1"]).exits(2);
    gpuspec(&["dump", "visa/tiny-tgllp.dbg", "--draws", "0"], "").exits(2);
}

#[test]
fn headers_and_zeros_can_be_left_out() {
    let run = gpuspec(&["dump", COMPUTE, "--gen", "gfx9", "--only", "DISPATCH_*", "--headers"], "").exits(0);
    assert_eq!(run.text().lines().count(), 1 + 26);
    let run = dump("c0016900 00000200 00000026", &["--hide-zeros"]).exits(0);
    assert!(run.text().ends_with("0x00000026 z_enable=1 z_write_enable=1 zfunc=EQUAL\n"), "{}", run.text());
}

#[test]
fn a_traces_commands_are_found_alike() {
    let names = |more: &[&str]| {
        let lines = gpuspec(&[&["aub", "commands", TRACE, "--json"], more].concat(), "").exits(0).lines();
        Vec::from_iter(lines.iter().map(|line| line["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(names(&["--draws", "0"]).last().unwrap(), "GPGPU_WALKER");
    assert_eq!(
        names(&["--only", "*WALKER", "--where", "thread_group_id_x_dimension > 0"]),
        names(&["--only", "GPGPU_WALKER"])
    );
}

#[test]
fn a_run_of_padding_is_folded_in_text_alone() {
    let words = "ffff1000 ffff1000 ffff1000 80000000 c0002f00 00000001 ffff1000 ffff1000";
    let expected = "# format pm4, gen gfx9
0x00000000  NOP  (4 bytes)
    and 2 more of the same, up to 0x0000000c
0x0000000c  NOP  (4 bytes)
0x00000010  NUM_INSTANCES  (8 bytes)
    num_instances  1
0x00000018  NOP  (4 bytes)
    and 1 more of the same, up to 0x00000020
";
    assert_eq!(dump(words, &[]).exits(0).text(), expected);
    assert_eq!(dump(words, &["--json"]).lines().len(), 1 + 7);
}

#[test]
fn no_line_is_very_long() {
    let pm4 = gpuspec(&["dump", "-", "--format", "pm4", "--gen", "gfx103"], sample_bytes("pm4/gfx103-radv-mesh.pm4"));
    for run in [pm4, gpuspec(&["aub", "commands", "aub/neo-tgl-kernels.aub.zst"], "")] {
        assert!(run.exits(0).text().lines().all(|line| line.len() <= 160));
    }
}

#[test]
fn colour_can_be_asked_for() {
    assert!(dump(STREAM, &["--color", "always"]).exits(0).text().contains("\x1b["));
    assert!(!dump(STREAM, &[]).exits(0).text().contains('\x1b'));
}
