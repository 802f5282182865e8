//! The Rust that a few tiny specs give, so that a change to an emitter can be read.

use gpuspec_codegen::emit::{self, Ownership};

use crate::support::compiled;

fn source(yaml: &str) -> String {
    emit::formatted(emit::codecs(&compiled(yaml), Ownership::ViewsAndValues))
}

#[test]
fn fields() {
    insta::assert_snapshot!(source(
        "
enums:
  Mode: { OFF: 0, ON: 1 }
records:
  Target:
    fields:
      mode:    { word: 0, bits: 1:0, type: Mode }
      address: { word: 0-1, bits: 47:2, type: address }
"
    ));
}

#[test]
fn a_sequence() {
    insta::assert_snapshot!(source(
        "
records:
  Note:
    sequence:
      title: { type: string, length: u8 }
      marks: { list: u16, length: u8 }
"
    ));
}

#[test]
fn a_packet_with_generations_and_variants() {
    insta::assert_snapshot!(source(
        "
generations: [old, new]
stream: { header: Main }
headers:
  Main: { key: op, length: 4 * (count + 1), fields: { op: { bits: 31:24 }, count: { bits: 7:0 } } }
packets:
  WAIT:
    opcode: 1
    fields:
      on_pixels: { word: 1, bits: 31, since: new }
    variants:
      - { when: { on_pixels: 1 }, since: new, fields: { stage: { word: 1, bits: 2:0 } } }
      - { fields: { interval: { word: 1, bits: 15:0 } } }
"
    ));
}
