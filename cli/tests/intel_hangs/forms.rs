//! Dumps as mail, logs and other tools leave them, and cut ones.

use std::io::Write;

use serde_json::Value;

use crate::common::gpuspec;
use crate::made::{BATCH, END, STALL, ascii85, buffer, draw, stopped};
use crate::{DG2, TGL, XE, assert_has, hang, report, small_xe, text_of};

fn folded(text: &str, width: usize) -> String {
    let pieces = text.lines().flat_map(|line| line.as_bytes().chunks(width));
    pieces.map(|piece| format!("{}\n", str::from_utf8(piece).unwrap())).collect()
}

fn prefixed(text: &str, prefix: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

/// As i915 writes an error state to the kernel's log.
fn logged(text: &str) -> String {
    let mut log = String::new();
    for line in text.lines() {
        let pieces = Vec::from_iter(line.as_bytes().chunks(800));
        for (index, piece) in pieces.iter().enumerate() {
            let (open, close) = (if index == 0 { '>' } else { '}' }, if index + 1 == pieces.len() { '<' } else { '{' });
            let piece = str::from_utf8(piece).unwrap();
            log += &format!("[   12.500000] i915 0000:00:02.0: [drm] [Capture/1.{index}] {open}{piece}{close}\n");
        }
    }
    log
}

#[test]
fn mail_and_logs_change_nothing() {
    for text in [text_of(TGL), small_xe(), text_of("no-vm.devcoredump.txt")] {
        let forms = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("Kernel: mine\nIt hangs:\n```\n{text}```\nThanks\n"),
            folded(&text, 64),
            folded(&text, 72).replace('\n', "\n\n"),
            folded(&prefixed(&text, "> "), 78),
            prefixed(&folded(&text, 76), "> "),
            prefixed(&folded(&text, 76), ">>"),
            prefixed(&folded(&text, 100), "<3>"),
            prefixed(&folded(&text, 100), "Jan 04 12:00:01 host kernel: "),
            prefixed(&folded(&text, 800), "[   12.500000] xe 0000:03:00.0: [drm] *ERROR* GT0: Capture 1.2: "),
            logged(&text),
        ];
        for command in ["hang", "buffers"] {
            let clean = gpuspec(&["intel", command, "-"], text.clone()).exits(0);
            for (index, form) in forms.iter().enumerate() {
                assert_eq!(
                    gpuspec(&["intel", command, "-"], form.clone()).exits(0).text(),
                    clean.text(),
                    "form {index}"
                );
            }
        }
    }
}

#[test]
fn data_that_looks_like_a_prefix_is_data() {
    let lines = [">>!!!", "<3>!!", "E/a:!", "[1.2]", "*!:!!"];
    let text = format!("rcs0 --- user = 0x00000000 00001000\n~\n{}\n{}\n", lines.join("\n"), "z".repeat(1019));
    for text in [text.clone(), prefixed(&text, "> "), prefixed(&text, ">")] {
        assert_eq!(gpuspec(&["intel", "buffers", "-", "--json"], text).exits(0).lines()[0]["size"], 4096);
    }
}

#[test]
fn a_wrapped_heading_is_joined() {
    let whole = stopped(BATCH + 28, 0x7b00_0005, &buffer("gtt_offset", BATCH, &draw(3)));
    let submitter = "rcs0 (submitted by a long name [2140], ctx 1 [2], score 0)";
    for heading in
        ["\n--- gtt_offset = 0x00007000 ", " --- gtt_offset = 0x00007000\n", " --- gtt_offset = 0x000\n07000 "]
    {
        let text = whole.replace("rcs0 --- gtt_offset = 0x00007000 ", &format!("{submitter}{heading}"));
        assert_eq!(report(&text)["command"]["address"], "0x700000200000", "{heading}");
    }
}

#[test]
fn registers_are_found_within_other_text() {
    let lines = text_of("register-excerpt.txt");
    let clean = hang(&lines).exits(0);
    for text in
        [lines.replace('\n', " "), lines.replace("\n  ", "\nerror.txt:12:  "), lines.replace("\n  ", "\nheartbeat \t")]
    {
        assert_eq!(hang(&text).exits(0).text(), clean.text());
    }
    assert_eq!(report("It stops with `IPEHR: 0x7b000005`, every time.")["header"]["name"], "3DPRIMITIVE");
}

#[test]
fn reading_ends_at_the_limit_on_sections() {
    let text = text_of("register-excerpt.txt") + &"**** More ****\n".repeat(200);
    let run = hang(&text).exits(1);
    assert_has(run.text(), "PIPE_CONTROL");
    assert_has(&run.stderr, "line 133: reading ends here");
}

#[test]
fn a_cut_file_gives_its_verdict_and_says_where_it_is_cut() {
    let text = text_of(DG2);
    let run = hang(&text[..text.find("rcs0 --- user").unwrap() + 100]).exits(1);
    assert_has(run.text(), "3DPRIMITIVE at 0xfffeffa00be4");
    assert_has(&run.stderr, "rcs0's user at 0xffc00000 is cut short");

    let run = hang(&text[..text.find("\n:g?kDT").unwrap()]).exits(1);
    assert_has(run.text(), "3DPRIMITIVE, header 0x7b000005");
    assert_has(&run.stderr, "the text ends before the data of rcs0's batch");

    let run = hang(&text[..text.find("IPEHR:  0x7b00").unwrap() + 14]).exits(1);
    assert_has(&run.stderr, "the value of IPEHR lacks some digits");

    let text = text_of(XE);
    assert_has(&hang(text.trim_end().trim_end_matches('z')).exits(1).stderr, "and not the 4096 that the file states");
}

#[test]
fn a_buffer_that_the_verdict_does_not_need_is_not_decoded() {
    let spoilt = text_of(TGL).replace(":bjCpF+92_Q+", ":bjCpF+92~Q+");
    assert_eq!(report(&spoilt)["command"]["name"], "PIPE_CONTROL");
    for command in [&["intel", "buffers", "-"][..], &["stats", "-"]] {
        let run = gpuspec(command, spoilt.clone()).exits(1);
        assert_has(&run.stderr, "rcs0's user at 0x100000000 is not ascii85 from its character 9 on");
    }
}

#[test]
fn inflating_stops_at_its_limit() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).and_then(|()| packer.flush()).unwrap();
    let first = packer.get_ref().len();
    packer.write_all(&vec![0; 1 << 20]).and_then(|()| packer.flush()).unwrap();
    // After a flush, each further MiB of zeros can be the same block.
    let mut packed = [&packer.get_ref()[..first], &packer.get_ref()[first..].repeat(300)].concat();
    packed.resize(packed.len().next_multiple_of(4), 0);
    let words = Vec::from_iter(packed.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    let run =
        gpuspec(&["intel", "buffers", "-"], format!("rcs0 --- user = 0x00000000 00001000\n:{}\n", ascii85(&words)));
    assert_has(&run.exits(1).stderr, "is past the limit on decoding: 256 MiB a buffer");
}

#[test]
fn a_listing_is_read_for_its_words_and_its_gaps_stay_unknown() {
    let text = stopped(0xfffe_0020_0058, 0x7a00_0004, &text_of("igt-listing.txt"));
    let without_heading = text.replace("batch (rcs0) at 0x0000fffe_00200000\n", "");
    for text in [text, without_heading] {
        let found = report(&text);
        assert_eq!(found["command"]["address"], "0xfffe00200040");
        assert_eq!(found["command"]["fields"]["immediate_data"], Value::Null);
        assert_eq!(found["work"]["fields"]["vertex_count_per_instance"], 36);
    }
}

#[test]
fn a_mistyped_address_gives_no_commands_from_parts_of_words() {
    let far = "0x00300000:      0x05000000: MI_BATCH_BUFFER_END\n";
    let dump = |text: &str| gpuspec(&["dump", "-", "--headers"], stopped(0x20_0058, 0x7a00_0004, text));

    let run = dump(&format!("0x00200021:      0x00000000: MI_NOOP\n{far}")).exits(1);
    assert_has(&run.stderr, "no word can start at 0x200021");
    assert!(!run.text().contains("MI_NOOP"));

    let run = dump("rcs0 --- batch = 0x00000000 00200000\n[0002] 00000000 00000000 00000000 00000000\n").exits(1);
    assert_has(&run.stderr, "no word can start at 0x2");
    assert!(!run.text().contains("MI_NOOP"));

    let run = dump(&format!("batch (rcs0) at 0x00000000_00200001\n0x00200004:      0x00000000: MI_NOOP\n{far}"));
    assert!(!run.text().contains("MI_NOOP"));
    assert_has(&run.stderr, "no command can start at 0x200001");
    assert_has(&run.exits(1).stderr, "no word can start at 0x200001");
}

#[test]
fn hex_lines_with_a_gap_are_damaged() {
    let words = [&draw(3)[..], &STALL, &END, &[0; 1010]].concat();
    let rows = words.iter().enumerate().map(|(index, word)| format!("{:08x} :  {word:08x}\n", 4 * index));
    let text = stopped(0x1034, STALL[0], &format!("rcs0 --- gtt_offset = 0x00001000\n{}", String::from_iter(rows)));
    assert_eq!(report(&text)["work"]["address"], "0x1000");
    let run = hang(&text.replace("00000100 :  00000000\n", "")).exits(1);
    assert_has(&run.stderr, "the words go on at offset 0x104, and not at 0x100");
}

#[test]
fn of_two_dumps_the_first_is_read() {
    let run = hang(&(text_of(TGL) + &text_of(DG2))).exits(0);
    assert_eq!(run.text(), hang(&text_of(TGL)).text());
    assert_has(&run.stderr, "only the first is read");
}

#[test]
fn a_text_with_no_hang_says_why() {
    assert_has(&hang("No error state collected\n").exits(1).stderr, "the kernel has collected no error state");
    assert_has(&hang("Dear all,\n").exits(1).stderr, "no line of an i915 error state");
    assert_has(&gpuspec(&["intel", "hang", "aub/aubstream-tgl-tiny.aub.zst"], "").exits(2).stderr, "its format is aub");
}
