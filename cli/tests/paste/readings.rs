//! Rows that allow several readings: numbers or bytes in memory's order, and hex or another radix.

use gpuspec::capture::{Capture, Input, Options};
use gpuspec::formats::identify;

use crate::bytes;
use crate::common::{Run, gpuspec, sample_bytes};

const PM4: &[&str] = &["--format", "pm4", "--gen", "gfx9"];
const SDMA: &[&str] = &["--format", "sdma", "--gen", "gfx11"];
const BATCH: &[&str] = &["--format", "batch", "--gen", "gen9", "--engine", "render"];
const AQL: &[&str] = &["--format", "aql"];

fn dump(format: &[&str], input: impl Into<Vec<u8>>) -> Run {
    gpuspec(&[&["dump", "-", "--json"], format].concat(), input)
}

#[test]
fn framing_settles_what_the_rows_leave_open() {
    let write_and_end = &[0x1100_0001, 0x2600, 5, 0x0500_0000][..];
    for (format, text, words) in [
        (BATCH, "11000001 00002600 00000005 05000000", write_and_end),
        (BATCH, "01000011 00260000 05000000 00000005", write_and_end),
        (BATCH, "00000000: 01000011 00260000 05000000 00000005", write_and_end),
        (BATCH, "69040300", &[0x6904_0300]),
        (BATCH, "05000000", &[0x0500_0000]),
        (SDMA, "00000005 00001000 00000000 00000001", &[5, 0x1000, 0, 1]),
        (SDMA, "05000000 00100000 00000000 01000000", &[5, 0x1000, 0, 1]),
        (SDMA, "0000100000000005 0000000100000000", &[5, 0x1000, 0, 1]),
        (SDMA, "0500000000100000 0000000001000000", &[5, 0x1000, 0, 1]),
        (PM4, "002f00c0 40000000", &[0xc000_2f00, 0x40]),
        (PM4, "006901c0 ca020000 00000000", &[0xc001_6900, 0x2ca, 0]),
        (PM4, "c000e500 00000001", &[0xc000_e500, 1]),
        (PM4, " 1000 ffff 1000 ffff", &[0xffff_1000; 2]),
        (PM4, "80000000", &[0x8000_0000]),
    ] {
        assert_eq!(dump(format, text).exits(0).text(), dump(format, bytes(words)).exits(0).text(), "{text}");
    }
}

#[test]
fn what_neither_rows_nor_framing_settle_is_refused() {
    let (order, radix) = ("line 1: nothing settles whether", "line 1: these values may be in decimal");
    for (format, text, cause) in [
        // MI_BATCH_BUFFER_END, from `xxd -p`, `od -An -tu4`, and gdb's `x/d`, `x/o` and `x/t`.
        (BATCH, "00000005", order),
        (BATCH, "   83886080          0", radix),
        (BATCH, "0x7f00 <ib>:\t83886080\t0", radix),
        (BATCH, "0x7f00 <ib>:\t0500000000\t0", radix),
        (BATCH, "0x7f00 <ib>:\t00000000\t00000000\t00000000\t00000101", radix),
        (BATCH, "0x7f00 <ib>:\t00000101000000000000000000000000", radix),
        // `od --endian=big -tx4`, and words with nothing between them.
        (BATCH, "0000000 00000005\n0000004", order),
        (BATCH, "0000000 01000011 00260000 05000000 00000005\n0000020", order),
        (BATCH, "11000001000026000000000505000000", order),
        (PM4, "c0002f0000000040", order),
        (BATCH, "0280000005000000", order),
        // An unknown packet in memory's order, or NUM_INSTANCES at an address.
        (PM4, "00e501c0 c0002f00 00000040", order),
        (PM4, "00001000 c0002f00 00000040", "line 1: the first column could be offsets"),
        (AQL, "13107200 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", radix),
        (&["--format", "oa", "--layout", "A45_B8_C8"], "00000001 0000abcd", order),
    ] {
        let run = dump(format, text).exits(1);
        assert!(run.stderr.contains(cause) && !run.text().contains("\"offset\":"), "{text}\n{}", run.stderr);
    }
}

#[test]
fn words_of_sdma_are_kept_beside_a_log() {
    let text = "ring sdma0 timeout, signaled seq=1, emitted seq=2\n00000005 00001000 00000000 00000001";
    assert_eq!(dump(SDMA, text).exits(0).lines()[1]["name"], "FENCE");
}

#[test]
fn zeros_settle_nothing_for_the_rows_after_them() {
    let bare = "00000000\n".repeat(8000) + "00000005";
    assert!(dump(BATCH, bare).exits(1).stderr.contains("line 8001: `00000005` could be a number or bytes"));

    let zeros = String::from_iter((0..4000).map(|row| format!("{:08x}: 0000 0000  ....\n", 4 * row)));
    let run = dump(BATCH, zeros + "00003e80: 0300 6904  ...i").exits(1);
    assert!(run.stderr.contains("line 4001: the characters show another order"), "{}", run.stderr);
}

/// The bytes that a paste gives, unless it is refused.
fn read(text: String, options: &Options) -> Option<Vec<u8>> {
    let input = Input::new("-", std::io::Cursor::new(text)).unwrap();
    let opened = identify(input, options, &[]).unwrap().open(options);
    records(opened.ok()?).map(|records| records.concat())
}

fn records(mut capture: Capture) -> Option<Vec<Vec<u8>>> {
    let mut records = Vec::new();
    capture.sections[0].for_each(|frame| records.push(frame.view.bytes().to_vec())).ok()?;
    capture.finish([]).ok().map(|()| records)
}

#[test]
fn no_excerpt_of_a_sample_is_misread() {
    let mut failures = Vec::new();
    for (name, format, generation) in [
        ("pm4/gfx9-radv-compute.pm4", "pm4", Some("gfx9")),
        ("sdma/gfx11-linux-jobs.sdma", "sdma", Some("gfx11")),
        ("sdma/gfx103-radv-copies.sdma", "sdma", Some("gfx103")),
        ("sdma/constructed.aql", "aql", None),
    ] {
        let options =
            Options { format: Some(format.into()), generation: generation.map(Into::into), ..Options::default() };
        let file = Input::new("-", std::io::Cursor::new(sample_bytes(name))).unwrap();
        let mut packets = records(Capture::open(file, &options).unwrap()).unwrap();
        packets.truncate(60);
        if format == "aql" {
            // One is a vendor's own, which has no layout in either order.
            packets.retain(|slot| slot[2] != 0xc8);
        }
        for excerpt in [1, 3].into_iter().flat_map(|count| packets.windows(count)).map(<[_]>::concat) {
            let paste = |spell: fn(u32) -> String| {
                let words = excerpt.as_chunks().0.iter().map(|&word| spell(u32::from_le_bytes(word)));
                Vec::from_iter(words).join(" ")
            };
            let words = paste(|word| format!("{word:08x}"));
            if read(words.clone(), &options).as_ref() != Some(&excerpt) {
                failures.push(format!("{name} refuses or misreads {words}"));
            }
            for text in [paste(|word| format!("{:08x}", word.swap_bytes())), paste(|word| word.to_string())] {
                if read(text.clone(), &options).is_some_and(|bytes| bytes != excerpt) {
                    failures.push(format!("{name} misreads {text}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
