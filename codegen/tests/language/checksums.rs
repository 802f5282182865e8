//! Parities and checksums. The expected values are the published ones of each algorithm.

use crate::support::{both_ways, encode, format, view};

const SPEC: &str = "
records:
  Crc:
    fields:
      crc: { word: 0, checksum: crc32, of: 4.., show: hex }
    sequence:
      text: { type: string, length: 9 }
  Ip:
    fields:
      before: { byte: 0-9, type: bytes }
      sum:    { byte: 10, type: u16, endian: big, checksum: internet }
      after:  { byte: 12-19, type: bytes }
  Small:
    fields:
      zero:  { byte: 0, checksum: zero_sum }
      size:  { byte: 1, computed: size }
      data:  { byte: 2, count: 2 }
      xor:   { byte: 4, checksum: xor, of: 2..3 }
      sum:   { byte: 5, checksum: sum, of: 2..3 }
      low:   { byte: 6, bits: 2:0 }
      even:  { byte: 6, bits: 7, checksum: even_parity, of: low }
";

#[test]
fn a_crc_covers_the_sequence() {
    both_ways(format(SPEC), "Crc", b"\x26\x39\xf4\xcb123456789", r#"{"text":"123456789"}"#);
}

#[test]
fn an_internet_checksum_counts_itself_as_zero() {
    let header = b"\x45\x00\x00\x73\x00\x00\x40\x00\x40\x11\xb8\x61\xc0\xa8\x00\x01\xc0\xa8\x00\xc7";
    both_ways(format(SPEC), "Ip", header, r#"{"before":"45000073000040004011","after":"c0a80001c0a800c7"}"#);
}

#[test]
fn a_checksum_comes_after_all_that_it_covers() {
    // 7 + 0xf0 + 0x3c + 0xcc + 0x2c + 0x84 is 0x2af.
    both_ways(format(SPEC), "Small", b"\x51\x07\xf0\x3c\xcc\x2c\x84", r#"{"data":[240,60],"low":4}"#);
}

#[test]
fn a_wrong_checksum_is_marked_and_kept_only_on_request() {
    let (format, wrong) = (format(SPEC), b"\x01\0\0\x00123456789");
    both_ways(format, "Crc", wrong, r#"{"crc":"0x00000001","text":"123456789","_invalid":["crc"]}"#);
    let error = view(format, "Crc", wrong).first_invalid().unwrap();
    assert_eq!(error.to_string(), "Crc.crc should be 0xcbf43926, going by what it covers");
    assert!(
        encode(format, "Crc", r#"{"crc":1,"text":"123456789"}"#).unwrap_err().starts_with("crc: should be 0xcbf43926")
    );
}
