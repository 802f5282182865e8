//! Rings and text forms. The inputs are simulated, in each tool's print format.

use serde_json::Value;

use crate::common::{Run, gpuspec, sample_bytes};
use crate::{COREDUMP, bytes, dump, encode, outline, packets};

const WORDS: [u32; 5] = [0xc000_4600, 0x407, 0xc001_2d00, 3, 2];

const UMR: &str = "\
Decoding IB at 0x3@0x8000 from 0x0@0x28 of 14 words (type 4)
[0x3@0x00008000 + 0x0000]\t[        0xc0027600]\tOpcode 0x76 [PKT3_SET_SH_REG] (3 words, type: 3, hdr: 0xc0027600)
[0x3@0x00008000 + 0x0008]\t[        0x00000040]\t|---> <unknown>=0x40
[0x3@0x00008000 + 0x000c]\t[        0x00000001]\t|---> gfx1033.mmCOMPUTE_NUM_THREAD_Y=0x1
[0x3@0x00008000 + 0x0024]\t[        0xc0031500]\tOpcode 0x15 [PKT3_DISPATCH_DIRECT] (4 words, type: 3, hdr: 0xc0031500)
[0x3@0x00008000 + 0x0028]\t[        0x00000007]\t|---> DIM_X=7
Done decoding IB

Shader program:
    pgm[3@0x800000600400 + 0x0   ] = 0xbe84047e\t\ts_mov_b64 s[4:5], exec
";

const UMR_OLD: &str = "\
polaris11.gfx.rptr == 2046
polaris11.gfx.wptr == 2
polaris11.gfx.drv_wptr == 2
polaris11.gfx.ring[2045] == 0xffff1000    ...
polaris11.gfx.ring[2046] == 0xc0023f00    r.. PKT3, COUNT:3, PREDICATE:0, SHADER_TYPE:0, OPCODE:3f[PKT3_INDIRECT_BUFFER]
polaris11.gfx.ring[2047] == 0x00001000    ... |---+ PKT3 OPCODE 0x3f, word 0
polaris11.gfx.ring[   0] == 0x00000001    ... |---+ PKT3 OPCODE 0x3f, word 1
polaris11.gfx.ring[   1] == 0x05000002    ... |---+ PKT3 OPCODE 0x3f, word 2
polaris11.gfx.ring[   2] == 0xc0032200    .wD
Dumping IB at (gfxhub) VMID:5 0x100001000 of 2 words from ring[2046]
IB[5@0x100001000 + 0x0   ] = 0xc0004600 ... PKT3, COUNT:1, PREDICATE:0, SHADER_TYPE:0, OPCODE:46[PKT3_EVENT_WRITE]
IB[5@0x100001000 + 0x4   ] = 0x00000407 ... |---+ PKT3 OPCODE 0x46, word 0
End of IB
";

/// A debugfs file of a ring of 64 words, with `words` from index `start` on.
fn ring(read: u32, write: u32, start: usize, words: &[u32]) -> Vec<u8> {
    let mut ring = [0; 64];
    words.iter().zip(start..).for_each(|(&word, index)| ring[index % 64] = word);
    bytes(&[&[read, write, write], &ring[..]].concat())
}

#[test]
fn hex_as_pasted_gives_the_same_words() {
    let utf16 = "\u{feff}c0004600 407\r\nc0012d00 3 2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "0xc0004600\n0x00000407\n0xc0012d00\n0x00000003\n0x00000002\n",
        "C0004600 00000407\r\n\r\n  C0012D00\t00000003 00000002",
        "\u{feff}IB from 2024, 5 words\naddress: 0x00401000\n\n0XC0004600, 0x407,\n0xc0012d00,0x3,0x2\n\nThanks",
        "uint32_t ib[] = {\n  0xc0004600u, 0x407u, // 0x1\n  0xc0012d00, /* count */ 0x3, 0x2,\n};",
        "> 0x7ff0: 0xc0004600 0x00000407\n> 0x7ff8: 0xc0012d00 0x00000003 0x00000002",
        "[drm] ib[0]=0xC0004600\r[drm] ib[1]=0x00000407\r[drm] ib[2]=0xC0012D00\r[drm] ib[3]=0x00000003\r[drm] ib[4]=0x00000002",
    ];
    for text in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([utf16]) {
        let lines = dump("gfx9", text.clone(), &[]).exits(0).lines();
        assert_eq!(encode(&lines, &[]).exits(0).bytes, bytes(&WORDS), "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn hex_that_may_lack_words_is_damage_at_its_line() {
    for (text, message) in [
        ("c0004600 00000407\n...\nc0012d00 3 2", "offset 8 (0x8): line 2: `...`"),
        ("c0004600 00000407\n0xc001zd00", "offset 8 (0x8): line 2: `0xc001zd00`"),
        ("c0004600 00000407\n0x1c0012d00", "offset 8 (0x8): line 2: `0x1c0012d00`"),
    ] {
        let run = dump("gfx9", text, &[]).exits(1);
        assert_eq!(outline(&packets(&run)), "0 EVENT_WRITE");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
    assert!(dump("gfx9", "00000000 c0004600 00000407", &[]).exits(1).stderr.contains("offsets"));
    assert!(dump("gfx9", "no words here", &[]).exits(1).stderr.contains("no words"));
}

fn dump_ring(file: Vec<u8>, more: &[&str]) -> Run {
    gpuspec(&[&["dump", "-", "--format", "ring", "--json", "--gen", "gfx9"], more].concat(), file)
}

#[test]
fn a_ring_is_read_between_its_pointers_and_across_its_end() {
    let file = ring(64 + 60, 640 + 1, 58, &[&[0xc000_4200, 0], &WORDS[..]].concat());
    let run = dump_ring(file.clone(), &[]).exits(0);
    assert_eq!(outline(&packets(&run)), "240 EVENT_WRITE, 248 DRAW_INDEX_AUTO");
    assert_eq!(encode(&run.lines(), &[]).exits(0).bytes, bytes(&WORDS));
    let history = packets(&dump_ring(file, &["--history"]).exits(0));
    assert_eq!(outline(&history), "232 PFP_SYNC_ME, 240 EVENT_WRITE, 248 DRAW_INDEX_AUTO");
    assert_eq!(Vec::from_iter(history.iter().map(|packet| packet["consumed"] == true)), [true, false, false]);
}

#[test]
fn a_read_pointer_within_a_packet_keeps_the_framing() {
    assert_eq!(outline(&packets(&dump_ring(ring(1, 5, 0, &WORDS), &[]).exits(0))), "0 EVENT_WRITE, 8 DRAW_INDEX_AUTO");
}

#[test]
fn an_idle_ring_has_only_history_which_starts_after_a_half_overwritten_packet() {
    let file = ring(7, 7, 0, &[&[0x41004, 0xffff_8000], &WORDS[..]].concat());
    let run = dump_ring(file.clone(), &[]).exits(0);
    assert!(packets(&run).is_empty() && run.stderr.contains("--history"));
    assert_eq!(outline(&packets(&dump_ring(file, &["--history"]).exits(0))), "8 EVENT_WRITE, 16 DRAW_INDEX_AUTO");
}

#[test]
fn a_cut_ring_gives_what_it_has() {
    let run =
        gpuspec(&["dump", "-", "--format", "ring", "--gen", "gfx9", "--json"], &ring(0, 9, 0, &WORDS)[..32]).exits(1);
    assert_eq!(outline(&packets(&run)), "0 EVENT_WRITE, 8 DRAW_INDEX_AUTO");
    assert!(run.stderr.contains("offset 20"), "{}", run.stderr);
}

#[test]
fn a_coredump_gives_its_generation_and_each_rings_format() {
    let run = gpuspec(&["dump", COREDUMP, "--json"], "").exits(0);
    assert_eq!(run.lines()[0]["gen"], "gfx103");
    let video = String::from_utf8(sample_bytes(COREDUMP)).unwrap().replace("sdma0", "vcn_dec");
    assert!(dump("gfx103", video, &[]).exits(0).stderr.contains("skipped (not PM4 or SDMA): vcn_dec"));
    let in_section = |name: &str| outline(packets(&run).iter().filter(|packet| packet["section"] == name));
    assert_eq!(in_section("sdma0"), "0 TRAP");
    assert_eq!(in_section("gfx_0.0.0"), "96 INDIRECT_BUFFER, 112 RELEASE_MEM");
    assert_eq!(in_section("0xffff800100015000"), "0 SET_SH_REG, 12 SET_SH_REG, 32 WAIT_REG_MEM, 60 DISPATCH_DIRECT");
    assert_eq!(encode(&run.lines(), &["--section", "0xffff800100015000"]).exits(0).bytes.len(), 80);
    assert!(gpuspec(&["dump", COREDUMP, "--gen", "gfx9"], "").exits(2).stderr.contains("gfx103"));
}

#[test]
fn a_coredump_that_lacks_rows_is_damage() {
    let text = String::from_utf8(sample_bytes(COREDUMP)).unwrap();
    let cut = dump("gfx103", &text[..text.find("0xc0031502").unwrap()], &[]).exits(1);
    assert!(cut.stderr.contains("has 15 of its 20 words") && packets(&cut).len() == 6, "{}", cut.stderr);
    assert!(dump("gfx103", text.replace("0x14 \t 0x0\n", ""), &[]).exits(1).stderr.contains("line 25: `0x18"));
}

#[test]
fn words_that_umr_omits_are_unknown_and_do_not_encode() {
    for text in [UMR.to_owned(), UMR.replace('\t', "  ").replace("0x3@", "3@").replace("        0x", "0x")] {
        let run = dump("gfx103", text, &[]).exits(0);
        let [set, dispatch] = &packets(&run)[..] else { panic!("{}", run.text()) };
        assert_eq!((&set["fields"]["reg_offset"], &set["omitted_after"]), (&Value::Null, &20.into()));
        assert_eq!(set["registers"][0]["name"], "COMPUTE_NUM_THREAD_X");
        assert_eq!((&dispatch["fields"]["dim_x"], dispatch["fields"].get("dim_y")), (&7.into(), Some(&Value::Null)));
        assert!(encode(&run.lines(), &[]).exits(1).bytes.is_empty());
    }
}

#[test]
fn packets_that_umr_omits_stop_encoding_and_omitted_words_pick_no_layout() {
    let row = |offset, word| format!("[0x0@0x0 + {offset:#x}] [{word:#010x}] Opcode 0x10 [PKT3_NOP]\n");
    let lines = dump("gfx11", row(0, 0xffff_1000_u32) + &row(8, 0xffff_1000), &[]).exits(0).lines();
    assert!(encode(&lines, &[]).exits(1).stderr.contains("omitted_after"));
    let acquire = packets(&dump("gfx11", row(0, 0xc006_5800), &[]).exits(0));
    assert_eq!(Vec::from_iter(acquire[0]["fields"].as_object().unwrap().keys()), ["_undecoded"]);
}

#[test]
fn a_listing_reads_alike_behind_log_prefixes() {
    let coredump = String::from_utf8(sample_bytes(COREDUMP)).unwrap();
    for text in [UMR, UMR_OLD, &coredump, crate::hang::NESTED] {
        let clean = packets(&dump("gfx103", text, &[]).exits(0));
        for prefix in ["[  12.000345] amdgpu: ", "Jan 04 12:00:01 host app[12]: ", "> 2027-01-04T12:00:01.5Z "] {
            let logged = String::from_iter(text.lines().map(|line| format!("{prefix}{line}\r\n")));
            let run = gpuspec(&["dump", "-", "--gen", "gfx103", "--json"], logged).exits(0);
            assert_eq!(packets(&run), clean, "{prefix}{text}");
        }
    }
}

#[test]
fn a_wrapped_umr_listing_gives_its_packets() {
    let clean = packets(&dump("gfx103", UMR, &[]).exits(0));
    for width in [24, 37, 50, 60, 64, 72, 80] {
        let pieces = UMR.lines().flat_map(|line| line.as_bytes().chunks(width));
        let wrapped = pieces.collect::<Vec<_>>().join(&b'\n');
        assert_eq!(packets(&dump("gfx103", wrapped, &[]).exits(0)), clean, "at {width}");
    }
    let joined = UMR.replace("\n[", " [");
    assert_eq!(packets(&dump("gfx103", joined, &[]).exits(0)), clean);
}

#[test]
fn a_listing_that_has_lost_rows_is_damage() {
    let without = |text: &str, part| String::from_iter(text.split_inclusive('\n').filter(|line| !line.contains(part)));
    for (text, message) in [
        (without(UMR, "Opcode"), "no row with a packet's header"),
        (UMR.replace("[0x3@0x00008000 + 0x0024]", "0x0024]"), "line 5: "),
        (without(UMR_OLD, "[   1]"), "line 8: the rows do not run on"),
        (crate::hang::NESTED.replace("TRILIST\n", "TRILIST "), "line 5: "),
        (String::from_utf8(sample_bytes(COREDUMP)).unwrap().replacen("ring name", "name", 1), "row of no ring"),
    ] {
        let run = dump("gfx103", text, &[]).exits(1);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_value_that_wraps_in_mesas_listing_is_no_word() {
    let text = "c0012d00 DRAW_INDEX_AUTO:\n01000000 VGT_NUM_INDICES <-\n16777216\n00000002 A <- B\n0x00000002";
    let lines = dump("gfx9", text, &[]).exits(0).lines();
    assert_eq!(encode(&lines, &[]).exits(0).bytes, bytes(&[0xc001_2d00, 1 << 24, 2]));
}

#[test]
fn a_ring_can_be_pasted_under_a_title() {
    let text = "My ring\n000000 00000002 00000005 00000005 c0004600\n000010 00000407 c0012d00 00000003 00000002\n\
                000020 00000000 00000000 00000000\n00002c";
    let run = gpuspec(&["dump", "-", "--format", "ring", "--gen", "gfx9", "--json"], text).exits(0);
    assert_eq!(outline(&packets(&run)), "8 DRAW_INDEX_AUTO");
    assert!(run.stderr.contains("passed over the text in line 1 (`My ring`)"), "{}", run.stderr);
}

#[test]
fn a_coredump_gives_the_nearest_generation_below_its_version() {
    let text = String::from_utf8(sample_bytes(COREDUMP)).unwrap();
    for (version, name) in
        [("v9.4", "gfx9"), ("v10.1", "gfx10"), ("v11.0", "gfx11"), ("v11.7", "gfx115"), ("v12.1", "gfx121")]
    {
        assert_eq!(gpuspec(&["dump", "-", "--json"], text.replace("v10.3", version)).lines()[0]["gen"], name);
    }
}

#[test]
fn the_old_umr_listing_wraps_and_stops_at_its_write_pointer() {
    let packets = packets(&dump("gfx8", UMR_OLD, &[]).exits(0));
    assert_eq!(outline(&packets), "8184 INDIRECT_BUFFER, 0 EVENT_WRITE");
    assert_eq!(
        (&packets[0]["fields"]["ib_base"], &packets[1]["section"]),
        (&"0x100001000".into(), &"5@0x100001000".into())
    );
}

#[test]
fn mangled_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(4);
    for text in [UMR.as_bytes(), UMR_OLD.as_bytes(), &sample_bytes(COREDUMP), crate::hang::NESTED.as_bytes()] {
        for _ in 0..60 {
            let mut text = text.to_vec();
            for _ in 0..random.usize(1..6) {
                let at = random.usize(..text.len());
                match random.u8(..3) {
                    0 => text[at] = random.choice(*b"0123456789cf[]@ \n\xc3").unwrap(),
                    1 => drop(text.drain(at..text.len().min(at + random.usize(..90)))),
                    _ => drop(text.splice(at..at, *b"99999999")),
                }
            }
            read_in_every_way(text);
        }
    }
}

fn read_in_every_way(text: Vec<u8>) {
    use gpuspec::capture::{Capture, Input, Options, Wanted};
    use gpuspec::pm4::forms::Opened;
    use gpuspec::pm4::hang::{HangOptions, HangReport};
    let input = || Input::new("-", std::io::Cursor::new(text.clone())).unwrap();
    let (format, generation) = (Some("pm4".to_owned()), Some("gfx103".to_owned()));
    let options = Options { format, generation, history: true, state: true, ..Options::default() };
    let Ok(mut capture) = Capture::open(input(), &options) else { return };
    let dump = gpuspec::dump::TextWriter::to_string(|text| drop(capture.dump_text(&Wanted::default(), text)));
    assert!(dump.starts_with("# format pm4"));
    let contents = Opened::new(input(), false).and_then(Opened::into_contents).unwrap();
    let hangs = HangReport::new(contents, &options, HangOptions { trace_id: None, limit: 5 }).unwrap().queues;
    assert!(hangs.iter().all(|hang| hang.pending.len() <= 5));
}

#[test]
fn a_rings_name_gives_its_engine() {
    let name_on = |ring: &str, more: &[&str]| {
        let rows = String::from_iter(
            [0xc004_8d00_u32, 0, 0, 0, 0, 0, 0, 0]
                .iter()
                .zip(0..)
                .map(|(word, at)| format!("{:#x} {word:#x}\n", 4 * at)),
        );
        let text = format!("ring name: {ring}\nRptr: 0x0 Wptr: 0x6\nRing size in dwords: 8\n{rows}");
        outline(&packets(&dump("gfx9", text, more).exits(0)))
    };
    assert_eq!(name_on("gfx", &[]), "0 DISPATCH_DRAW_GFX");
    assert_eq!(name_on("comp_1.0.0", &[]), "0 DISPATCH_DRAW_ACE");
    assert_eq!(name_on("gfx", &["--engine", "compute"]), "0 DISPATCH_DRAW_ACE");
}

#[test]
fn a_write_pointer_within_a_packet_is_damage_only_if_the_packet_has_a_length_to_doubt() {
    let read =
        |words: &[u32]| gpuspec(&["dump", "-", "--format", "ring", "--gen", "gfx9", "--json"], ring(0, 4, 0, words));
    let run = read(&WORDS).exits(0);
    assert_eq!(outline(&packets(&run)), "0 EVENT_WRITE, 8 DRAW_INDEX_AUTO");
    assert!(run.stderr.contains("lies within a packet"), "{}", run.stderr);
    read(&[0xc000_4600, 0x407, 0xc002_7600, 0x20c, 1, 2]).exits(1);
}
