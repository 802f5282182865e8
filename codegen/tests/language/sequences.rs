//! Members that end at a sentinel, vary in size, or lie at an offset.

use gpuspec_core::{Cause, Generation, View};

use crate::support::{both_ways, encode, format};

const SPEC: &str = "
enums:
  Engine: { RENDER: 1, COPY: 2, END: 0xff }
records:
  Named:
    sequence:
      name:    { type: string, sentinel: 0, align: 4 }
      engine:  { type: Engine, size: 2 }
      others:  { list: Engine, size: 1, sentinel: END }
      address: { type: address, size: 8 }
  Setting:
    fields:
      key: { byte: 0, type: u16 }
    sequence:
      value: { type: bytes, length: u8 }
  Settings:
    sequence:
      settings: { list: Setting, sentinel: 0xffff, size: 2 }
  Varying:
    sequence:
      unsigned: { type: uleb128 }
      signed:   { type: sleb128 }
      text:     { type: string, length: uleb128 }
  Firmware:
    fields:
      code_offset: { byte: 0 }
      code_size:   { byte: 1 }
      data_offset: { byte: 2 }
    sequence:
      code: { type: bytes, offset: code_offset, length: code_size }
      data: { type: u16, offset: 2 * data_offset }
";

fn failure(name: &str, bytes: &[u8]) -> Cause {
    View::parse(format(SPEC).record(name).unwrap(), bytes, Generation(0)).unwrap_err().cause
}

#[test]
fn more_can_follow_a_sentinel() {
    let fields = r#"{"name":"guc0","engine":"COPY","others":["RENDER",7],"address":"0x00001000"}"#;
    both_ways(format(SPEC), "Named", b"guc0\0\0\0\0\x02\0\x01\x07\xff\0\x10\0\0\0\0\0\0", fields);
    both_ways(format(SPEC), "Settings", b"\x01\0\x01\xff\xff\xff", r#"{"settings":[{"key":1,"value":"ff"}]}"#);
    assert_eq!(
        [failure("Named", b"guc0"), failure("Settings", b"\x01\0\0\xff")],
        [Cause::Cut { need: 1, have: 0 }, Cause::Cut { need: 2, have: 1 }]
    );
}

#[test]
fn an_item_cannot_be_its_sentinel() {
    for (name, fields) in [
        ("Named", r#"{"name":"a\u0000"}"#),
        ("Named", r#"{"others":["END"]}"#),
        ("Settings", r#"{"settings":[{"key":65535}]}"#),
    ] {
        assert!(encode(format(SPEC), name, fields).unwrap_err().ends_with("the value that would end it"), "{fields}");
    }
}

/// 12857 and -129 are examples in the DWARF standard.
#[test]
fn leb128_takes_the_bytes_that_it_needs() {
    let format = format(SPEC);
    both_ways(format, "Varying", b"\xb9\x64\xff\x7e\x02hi", r#"{"unsigned":"0x3239","signed":"-0x81","text":"hi"}"#);
    let extremes = b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f\0";
    let fields = r#"{"unsigned":"0xffffffffffffffff","signed":"-0x8000000000000000"}"#;
    assert_eq!(encode(format, "Varying", fields).unwrap(), extremes);
    assert_eq!(encode(format, "Varying", r#"{"unsigned":127,"signed":127}"#).unwrap(), b"\x7f\xff\0\0");
}

#[test]
fn leb128_that_would_not_encode_back_is_refused() {
    let too_large = b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02\0\0";
    for bytes in [&b"\x80\0\0\0"[..], b"\0\xff\x7f\0", too_large, &[0x80; 12]] {
        assert_eq!(failure("Varying", bytes), Cause::Leb128, "{bytes:02x?}");
    }
}

#[test]
fn offsets_are_worked_out_and_gaps_are_kept() {
    let format = format(SPEC);
    both_ways(format, "Firmware", b"\x03\x01\x02\xc0\x07\0", r#"{"code":"c0","data":7}"#);
    both_ways(
        format,
        "Firmware",
        b"\x04\x01\x03\xaa\xc0\xbb\x07\0",
        r#"{"before_code":"aa","code":"c0","before_data":"bb","data":7}"#,
    );
    assert_eq!(encode(format, "Firmware", r#"{"code":"c0c1c2"}"#).unwrap(), b"\x03\x03\x03\xc0\xc1\xc2\0\0");
    assert_eq!(failure("Firmware", b"\x02\x01\x02\xc0\x07\0"), Cause::Unexpected(2));
}

#[test]
fn bytes_may_have_show_as_in_version_1() {
    let format = format("records: { Blob: { sequence: { data: { type: bytes, length: 2, show: hex } } } }");
    both_ways(format, "Blob", &[0xab, 0x01], r#"{"data":"ab01"}"#);
}
