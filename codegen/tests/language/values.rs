//! Fields whose bits are not simply their value, or cannot be just anything.

use gpuspec_core::{Generation, View};

use crate::support::{both_ways, bytes, encode, format, json, view};

const SPEC: &str = "
enums:
  Cache: { NONE: 0, L1: 1, L2: 2, BOTH: 3, TLB: 0x10 }
records:
  Copy:
    fields:
      size:  { word: 0, bits: 11:0, stored: minus_one }
      pitch: { word: 0, bits: 19:12, stored: minus_one, shift: 2 }
      tile:  { word: 0, bits: 23:20, stored: log2 }
  Write:
    fields:
      count: { word: 0, stored: minus_one }
    sequence:
      data: { list: u32, length: count }
  Ranged:
    fields:
      threads: { byte: 0, valid: 1..64 | 128 }
      entries: { byte: 1, valid: nonzero }
      bias:    { byte: 2, type: i16, valid: -4..4 }
  Holder:
    sequence:
      items: { list: Ranged }
  Flush:
    fields:
      caches: { word: 0, type: Cache, show: flags }
  Colour:
    fields:
      red:   { byte: 0, type: f16 }
      green: { byte: 2, type: f16 }
  Signed:
    fields:
      magic:   { byte: 0, type: string, const: FIRMWARE_V, size: 11 }
      version: { byte: 11 }
";

#[test]
fn stored_fields_read_as_true_values() {
    let format = format(SPEC);
    both_ways(format, "Copy", bytes(&[0xc3_ffff]), r#"{"size":4096,"pitch":256,"tile":4096}"#);
    both_ways(format, "Copy", bytes(&[0]), r#"{"size":1,"pitch":4,"tile":1}"#);
    let error = |fields| encode(format, "Copy", fields).unwrap_err();
    assert_eq!(error(r#"{"size":0}"#), "size: 0 does not fit: it must be from 1 to 4096");
    assert_eq!(error(r#"{"size":4097}"#), "size: 4097 does not fit: it must be from 1 to 4096");
    assert_eq!(error(r#"{"tile":48}"#), "tile: 48 does not fit: it must be a power of two");
    assert_eq!(error(r#"{"tile":65536}"#), "tile: 65536 does not fit: it must be from 1 to 32768");
}

#[test]
fn a_length_can_be_stored_minus_one() {
    let format = format(SPEC);
    both_ways(format, "Write", bytes(&[1, 7, 8]), r#"{"data":[7,8]}"#);
    assert_eq!(encode(format, "Write", r#"{"data":[]}"#).unwrap_err(), "data: cannot have a length of 0");
}

#[test]
fn an_invalid_value_is_marked_and_kept() {
    let format = format(SPEC);
    both_ways(format, "Ranged", b"\x80\x01\xfc\xff", r#"{"threads":128,"entries":1,"bias":-4}"#);
    both_ways(
        format,
        "Ranged",
        b"\x41\x00\x04\x00",
        r#"{"threads":65,"entries":0,"bias":4,"_invalid":["threads","entries"]}"#,
    );
    let nested = view(format, "Holder", b"\x01\x01\x00\x00\x01\x01\x05\x00");
    let error = nested.first_invalid().unwrap();
    assert_eq!((error.offset, error.record, error.field), (6, "Ranged", "bias"));
}

#[test]
fn encoding_writes_only_valid_values() {
    let format = format(SPEC);
    assert_eq!(encode(format, "Ranged", "{}").unwrap(), [1, 1, 0, 0]);
    assert!(
        encode(format, "Ranged", r#"{"entries":0}"#)
            .unwrap_err()
            .starts_with("entries: is not one of the field's valid")
    );
    assert!(encode(format, "Ranged", r#"{"_invalid":["entires"]}"#).is_err());
}

#[test]
fn flags_are_joined_by_bars() {
    let format = format(SPEC);
    for (word, text) in [(0, "NONE"), (3, "BOTH"), (0x12, "L2|TLB"), (0x151, "L1|TLB|0x140")] {
        both_ways(format, "Flush", bytes(&[word]), &format!(r#"{{"caches":"{text}"}}"#));
    }
    assert_eq!(encode(format, "Flush", r#"{"caches":"tlb | BOTH"}"#).unwrap(), [0x13, 0, 0, 0]);
    assert!(encode(format, "Flush", r#"{"caches":"L1|L3"}"#).unwrap_err().contains("Cache has no value \"L3\""));
}

#[test]
fn half_floats_are_never_rounded() {
    let format = format(SPEC);
    both_ways(format, "Colour", bytes(&[0xc100_3c00]), r#"{"red":1.0,"green":-2.5}"#);
    for word in [0x7c00_7d01, 0x0001_3555] {
        assert_eq!(encode(format, "Colour", &json(&view(format, "Colour", bytes(&[word])))).unwrap(), bytes(&[word]));
    }
    assert!(encode(format, "Colour", r#"{"red":0.1}"#).unwrap_err().contains("exactly"));
}

#[test]
fn a_constant_string_is_checked_and_written() {
    let format = format(SPEC);
    both_ways(format, "Signed", b"FIRMWARE_V\0\x02", r#"{"version":2}"#);
    for wrong in [b"fIRMWARE_V\0\x02", b"FIRMWARE_V!\x02"] {
        assert!(View::parse(format.record("Signed").unwrap(), wrong, Generation(0)).is_err());
    }
}
