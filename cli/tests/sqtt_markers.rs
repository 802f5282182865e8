//! SQTT markers in a PM4 dump.

mod common;

use common::gpuspec;

#[test]
fn a_marker_shows_at_the_packet_that_completes_it() {
    // A pushed label, "shadow", in two packets.
    let words = [0xc002_7900_u32, 0x342, 0x2005, 8, 0xc002_7900, 0x342, 0x6461_6873, 0x776f];
    let stream = words.map(u32::to_le_bytes).concat();
    let dump = ["dump", "-", "--format", "pm4", "--gen", "gfx9"];
    let run = gpuspec(&dump, stream.clone()).exits(0);
    assert!(run.text().ends_with("marker USER_EVENT data_type=PUSH text_size=8 text=\"shadow\"\n"));

    let run = gpuspec(&[&dump[..], &["--json"]].concat(), stream.clone()).exits(0);
    assert!(run.lines()[1]["markers"].is_null());
    assert_eq!(run.lines()[1]["registers"][0]["name"], "SQ_THREAD_TRACE_USERDATA_2");
    assert_eq!(run.lines()[1]["registers"][1]["name"], "SQ_THREAD_TRACE_USERDATA_3");
    assert_eq!(run.lines()[2]["markers"][0]["fields"]["text"], "shadow");
    assert_eq!(gpuspec(&["encode", "-", "-o", "-"], run.bytes).exits(0).bytes, stream);
}
