//! Records that write registers.

use crate::support::{bytes, format, view};

const SPEC: &str = "
records:
  Run:
    fields:
      offset: { word: 0, bits: 15:0 }
      mode:   { word: 0, bits: 17:16 }
    sequence:
      values: { list: u32 }
    writes:
      - { to: 0x28000 + 4 * offset, values: values, when: { mode: 0 } }
      - { to: 4 * offset, values: values, step: 0, when: { mode: 1 } }
      - { to: 4 * offset, values: values, steps: 1, when: { mode: 2 } }
  Immediate:
    fields:
      address: { word: 0, bits: 15:2, type: address }
      data:    { word: 0, bits: 28:16 }
    writes: { to: address, value: data }
  Packed:
    fields:
      first:  { word: 0, bits: 15:0 }
      second: { word: 0, bits: 31:16 }
      data0:  { word: 1 }
      data1:  { word: 2 }
  Pairs:
    sequence:
      note:  { list: u32, length: u32 }
      pairs: { list: Packed }
    writes:
      - { each: pairs, to: 4 * first, value: data0 }
      - { each: pairs, to: 4 * second, value: data1 }
  Far:
    fields:
      offset: { word: 0-1 }
    sequence:
      values: { list: u32 }
    writes: { to: 4 * offset, values: values }
";

/// The address and value of each write, and the byte at which the value's word starts.
fn writes(name: &str, words: &[u32]) -> Vec<(u32, u32, u32)> {
    let mut writes = Vec::new();
    view(format(SPEC), name, bytes(words))
        .for_each_write(|write| writes.push((write.address, write.value, write.bits.byte)));
    writes
}

#[test]
fn a_run_moves_on_as_its_rule_says() {
    assert_eq!(writes("Run", &[0x10, 7, 8]), [(0x28040, 7, 4), (0x28044, 8, 8)]);
    assert_eq!(writes("Run", &[0x1_0010, 7, 8]), [(0x40, 7, 4), (0x40, 8, 8)]);
    assert_eq!(writes("Run", &[0x2_0010, 7, 8, 9]), [(0x40, 7, 4), (0x44, 8, 8), (0x44, 9, 12)]);
    assert_eq!(writes("Run", &[0x3_0010, 7]), []);
}

#[test]
fn a_field_can_be_the_value() {
    assert_eq!(writes("Immediate", &[0x0123_2358]), [(0x2358, 0x123, 0)]);
}

#[test]
fn the_writes_of_one_element_stay_together() {
    let found = writes("Pairs", &[1, 0xffff, 0x2_0001, 10, 20, 0x4_0003, 30, 40]);
    assert_eq!(found, [(4, 10, 12), (8, 20, 16), (12, 30, 24), (16, 40, 28)]);
}

#[test]
fn addresses_have_32_bits() {
    assert_eq!(writes("Far", &[0x10, 0xdead, 7]), [(0x40, 7, 8)]);
    assert_eq!(writes("Far", &[0x3fff_ffff, 0, 7, 8]), [(0xffff_fffc, 7, 8)]);
    assert_eq!(writes("Far", &[0x4000_0000, 0, 7]), []);
}
