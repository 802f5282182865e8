//! A format or a generation that is only a folder of YAML, loaded at run time.

mod common;

use std::fs;

use common::gpuspec;
use serde_json::json;

const SPEC: &str = "
format: toy
generations: [v1, v2]
file: { extensions: [tcs], magic: [{ bytes: 00 00 00 7e }] }
stream: { header: Header, body: words }
headers:
  Header:
    key: opcode
    length: 4 * (count + 1)
    fields:
      count:  { word: 0, bits: 15:0 }
      opcode: { word: 0, bits: 31:24 }
packets:
  BEGIN: { opcode: 0x7e, words: 1 }
  SET:
    opcode: 1
    fields:
      first: { word: 1 }
    sequence:
      values: { list: u32 }
    writes: { to: 4 * first, values: values }
registers:
  MODE:
    address: 0x10
    fields:
      speed: { bits: 7:4 }
";
const WORDS: [u32; 4] = [0x7e00_0000, 0x0100_0002, 4, 0x30];

#[test]
fn every_command_works_on_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("toy.yaml"), SPEC).unwrap();
    let run = |args: &[&str], input: &[u8]| gpuspec(&[args, &["--specs", &path(""), "--gen", "v2"]].concat(), input);
    let bytes = WORDS.map(u32::to_le_bytes).concat();

    let by_magic = run(&["dump", "-", "--json"], &bytes).exits(0);
    assert_eq!(by_magic.lines()[2]["registers"][0]["fields"], json!({ "speed": 3 }));
    let pasted = run(&["dump", "-", "--json", "--format", "toy"], b"7e000000 01000002 00000004 00000030").exits(0);
    assert_eq!(pasted.lines(), by_magic.lines());
    fs::write(path("a.TCS"), &bytes[4..]).unwrap();
    assert_eq!(run(&["stats", &path("a.TCS"), "--json"], b"").exits(0).lines()[0]["records"], 1);

    let edited = by_magic.text().replace(r#""speed":3"#, r#""speed":5"#);
    let encoded = run(&["encode", "-", "-o", "-"], edited.as_bytes()).exits(0).bytes;
    assert_eq!(encoded, [&bytes[..12], &[0x50, 0, 0, 0]].concat());
    assert!(run(&["diff", &path("a.TCS"), "-"], &encoded).exits(1).text().contains("MODE.speed: 3 -> 5"));
    assert!(run(&["explain", "MODE", "0x70"], b"").exits(0).text().contains('7'));
}

/// Since gen12.5, genxml has the kernel's address in bits 31:6 of a descriptor's first word.
#[test]
fn a_later_generation_keeps_the_fields_of_the_last() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("next.yaml"), "format: intel\ngenerations: [gen99]").unwrap();
    let specs = ["--gen", "gen99", "--specs", folder.path().to_str().unwrap()];
    let run = gpuspec(&[&["explain", "INTERFACE_DESCRIPTOR_DATA", "0x12340"], &specs[..]].concat(), b"").exits(0);
    assert!(run.text().lines().any(|line| line.contains("kernel_start_pointer") && line.ends_with("12340")));
}
