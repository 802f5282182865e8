//! Bare batch buffers.

mod common;

use common::{Run, gpuspec};
use serde_json::Value;

const WORDS: [u32; 6] = [0, 0x1100_0001, 0x2600, 5, 0x0500_0000, 0];
const NAMES: [&str; 4] = ["MI_NOOP", "MI_LOAD_REGISTER_IMM", "MI_BATCH_BUFFER_END", "MI_NOOP"];

fn raw(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn run(command: &str, batch: impl Into<Vec<u8>>) -> Run {
    let line = format!("{command} - --format batch --gen gen12 --json");
    gpuspec(&Vec::from_iter(line.split(' ')), batch)
}

fn names(run: &Run) -> Vec<Value> {
    run.lines().iter().filter_map(|line| line.get("name").cloned()).collect()
}

#[test]
fn raw_words_and_hex_text_encode_to_the_same_bytes() {
    let plain = "00000000 11000001 00002600\r\n00000005 05000000 00000000\r\n";
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let labelled = "Batch 0 at 0x00010000\n\n0000: 0x00000000\n0004: 0x11000001 0x2600 0x5\n0010: 0x05000000 0x0\n";
    let array = "uint32_t batch[] = {\n  0x0, 0x11000001, 0x2600, 0x5, // load\n  0x05000000, 0x0,\n};\n";
    for batch in [raw(&WORDS), plain.into(), utf16, labelled.into(), array.into()] {
        let dump = run("dump", batch).exits(0);
        assert_eq!(names(&dump), NAMES);
        assert_eq!(gpuspec(&["encode", "-", "-o", "-"], dump.bytes).exits(0).bytes, raw(&WORDS));
    }
}

#[test]
fn text_that_is_not_plainly_words_is_named() {
    let typo = run("dump", "05000000\n1100000g 00002600\n").exits(1);
    assert_eq!(names(&typo), ["MI_BATCH_BUFFER_END"]);
    assert!(typo.stderr.contains("offset 4: line 2: `1100000g`"), "{}", typo.stderr);

    let gap = run("dump", "0000: 05000000\n0008: 05000000\n").exits(1);
    assert!(names(&gap).len() == 1 && gap.stderr.contains("line 2: `0008` does not run on"), "{}", gap.stderr);
    assert!(run("dump", "nothing here\n").exits(1).stderr.contains("no words"));
}

#[test]
fn the_engine_is_the_one_that_fits_unless_it_is_given() {
    let copy = [vec![0x5040_0014], vec![0; 21]].concat();
    let video = [0x7000_0003, 0, 0, 0, 0];
    for (words, engine, name) in [(&copy[..], "copy", "XY_BLOCK_COPY_BLT"), (&video, "video", "MFX_PIPE_MODE_SELECT")] {
        let dump = run("dump", raw(words)).exits(0);
        assert_eq!(dump.lines()[0]["engine"], engine);
        assert_eq!(names(&dump), [name]);
        assert!(dump.stderr.contains(&format!("read as the {engine} engine's")), "{}", dump.stderr);
        assert_eq!(gpuspec(&["encode", "-", "-o", "-"], dump.bytes).exits(0).bytes, raw(words));
    }
    assert_eq!(names(&run("dump --engine render", raw(&copy)).exits(0)), ["unknown"]);
}

#[test]
fn a_listing_stops_at_the_end_of_the_batch() {
    let padded = run("aub commands --engine render", raw(&WORDS)).exits(0);
    assert_eq!(names(&padded), NAMES[..3]);
    assert_eq!((padded.lines()[2]["address"].as_str(), &*padded.stderr), (Some("0x10"), ""));
    let with_state = run("aub commands", raw(&[0x0500_0000, 0x7a00_0004])).exits(0);
    assert!(with_state.stderr.contains("more than padding"), "{}", with_state.stderr);
}

#[test]
fn any_words_survive_dump_and_encode() {
    let mut random = fastrand::Rng::with_seed(3);
    // Short counts and real opcodes, so that most commands are known and many do not fit their layout.
    let mut word = || {
        let top =
            [random.u32(..0x1c00), random.u32(0x5000..0x5800), random.u32(0x6000..0x7400), random.u32(0x7800..0x7880)];
        top[random.usize(..4)] << 16 | random.u32(..12)
    };
    let batch = raw(&[Vec::from_iter((0..6000).map(|_| word())), vec![0; 16]].concat());
    for (generation, engine) in [("gen7", "render"), ("gen9", "video"), ("gen125", "copy"), ("gen20", "render")] {
        let args = ["dump", "-", "--format", "batch", "--gen", generation, "--engine", engine, "--json"];
        let dump = gpuspec(&args, batch.clone()).exits(0);
        assert!(gpuspec(&["encode", "-", "-o", "-"], dump.bytes).exits(0).bytes == batch, "{generation}");
    }
}
