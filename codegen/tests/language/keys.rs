//! Headers with several keys, and packets that reuse their bits.

use gpuspec_core::{Cause, Engine, Framer, Generation};

use crate::support::{both_ways, bytes, format};

const SPEC: &str = "
generations: [old, new]
stream: { header: Header, body: words }
headers:
  Header:
    key: op/sub_op
    size: 4
    fields:
      op:     { bits: 7:0 }
      sub_op: { bits: 15:8 }
packets:
  COPY: { opcode: 1/0, words: 2 }
  COPY_TILED:
    opcode: [{ value: 1/1, until: old }, { value: 1/5, since: new }]
    words: 3
  COPY_OTHER: { opcode: 1, words: 1 }
  WAIT:
    opcode: 8
    fields:
      cycles: { word: 0, bits: 23:12 }
";

fn framed(word: u32, generation: u8) -> Result<(&'static str, usize), Cause> {
    let framer = Framer::new(format(SPEC).stream.unwrap(), Generation(generation), None);
    let view = framer.frame(bytes(&[word, 0, 0])).map_err(|error| error.cause)?;
    Ok((view.record().name, view.bytes().len()))
}

#[test]
fn every_key_that_a_packet_gives_must_match() {
    assert_eq!(framed(0x0001, 0), Ok(("COPY", 8)));
    assert_eq!([framed(0x0101, 0), framed(0x0501, 1)], [Ok(("COPY_TILED", 12)); 2]);
    assert_eq!([framed(0x0501, 0), framed(0x0101, 1)], [Ok(("COPY_OTHER", 4)); 2]);
    assert_eq!(framed(0x0002, 0), Err(Cause::NoHeader(2)));
}

#[test]
fn encoding_fills_in_the_keys() {
    both_ways(format(SPEC), "COPY_TILED", bytes(&[0x0101, 0, 0]), "{}");
    both_ways(format(SPEC), "COPY_OTHER", bytes(&[0x0701]), r#"{"sub_op":7}"#);
}

#[test]
fn a_packet_can_use_the_bits_of_a_key_that_it_leaves_open() {
    assert_eq!(framed(0xab_c008, 0), Ok(("WAIT", 4)));
    both_ways(format(SPEC), "WAIT", bytes(&[0xab_c008]), r#"{"cycles":2748}"#);
}

#[test]
fn a_packet_can_stand_in_where_the_engine_is_not_known() {
    let stream = format(
        "engines: [graphics, compute]
stream: { header: Header }
headers: { Header: { key: op, length: 4, fields: { op: {} } } }
packets:
  DRAW: { opcode: 1, engines: [graphics] }
  DISPATCH: { opcode: 1, engines: [compute] }
  EITHER: { opcode: 1, engines: [unknown] }",
    )
    .stream;
    let name =
        |engine| Framer::new(stream.unwrap(), Generation(0), engine).frame(bytes(&[1, 0])).unwrap().record().name;
    assert_eq!([Some(Engine(0)), Some(Engine(1)), None].map(name), ["DRAW", "DISPATCH", "EITHER"]);
}
