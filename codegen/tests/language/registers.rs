//! Arrays of registers, those of two words, and those of one engine.

use gpuspec_core::dump::{JsonWriter, TextWriter};
use gpuspec_core::{Engine, Generation};

use crate::support::{bytes, format, view};

const SPEC: &str = "
generations: [old, new]
engines: [render, copy]
engine_bases:
  render: 0x2000
  copy: [{ value: 0x12000, until: old }, { value: 0x22000, since: new }]
registers:
  COLOR#_BASE:
    - { address: 0x100, count: 2, stride: 0x3c, until: old, fields: { page: {} } }
    - { address: 0x100, count: 8, stride: 0x20, since: new, write_index: 3 }
  GPR#:
    offset: 0x600
    count: 16
    words: 2
    fields: { low: { word: 0 }, high: { word: 1 } }
  DONE:
    - { offset: 0x6c, engines: [render], fields: { shader: { bits: 1 } } }
    - { offset: 0x6c, engines: [copy], fields: { blitter: { bits: 1 } } }
  SCRATCH: 0x40
  COPY_SCRATCH: { address: 0x40, engines: [copy] }
records:
  Load:
    fields:
      address: { word: 0, bits: 22:2, type: address }
      own:     { word: 0, bits: 31 }
      value:   { word: 1 }
      source:  { word: 2 }
    writes:
      - { to: address, value: value, when: { own: false } }
      - { to: address, value: value, when: { own: true }, relative: true }
    register_fields: { source: 4 * source }
";

const OLD: Generation = Generation(0);
const NEW: Generation = Generation(1);
const RENDER: Option<Engine> = Some(Engine(0));
const COPY: Option<Engine> = Some(Engine(1));

fn name(address: u32, generation: Generation, engine: Option<Engine>) -> Option<&'static str> {
    format(SPEC).register_on(address, generation, engine).map(|register| register.name)
}

#[test]
fn an_array_is_a_register_for_each_index() {
    assert_eq!([name(0x13c, OLD, None), name(0x120, NEW, None)], [Some("COLOR1_BASE"); 2]);
    assert_eq!([name(0x1e0, OLD, None), name(0x1e0, NEW, None)], [None, Some("COLOR7_BASE")]);
    let format = format(SPEC);
    assert_eq!(format.register(0x13c, OLD).unwrap().layout.unwrap().name, "COLOR_BASE");
    assert_eq!(format.register(0x120, NEW).unwrap().write_index, 3);
}

#[test]
fn an_engine_has_its_own_registers() {
    assert_eq!([name(0x40, OLD, RENDER), name(0x40, OLD, COPY)], [Some("SCRATCH"), Some("COPY_SCRATCH")]);
    assert_eq!([name(0x1206c, OLD, COPY), name(0x2206c, NEW, COPY)], [Some("DONE"); 2]);
    assert_eq!([name(0x1206c, NEW, COPY), name(0x2206c, NEW, RENDER)], [None; 2]);
    let field = |address| format(SPEC).register(address, NEW).unwrap().layout.unwrap().fields[0].name;
    assert_eq!([field(0x206c), field(0x2206c)], ["shader", "blitter"]);
}

#[test]
fn a_register_of_two_words_shows_the_fields_of_those_that_are_known() {
    assert_eq!([name(0x2678, NEW, RENDER), name(0x267c, NEW, RENDER)], [Some("GPR15"), None]);
    assert_eq!([name(0x2680, NEW, RENDER), name(0x44, NEW, RENDER)], [None; 2]);
    let register = format(SPEC).register(0x2600, NEW).unwrap();
    let shown = |words| JsonWriter::to_string(|json| assert!(register.walk(words, NEW, json))).trim_end().to_owned();
    assert_eq!(shown([Some(1), Some(2)]), r#"{"low":1,"high":2}"#);
    assert_eq!(shown([None, Some(2)]), r#"{"high":2}"#);
}

#[test]
fn a_longer_layout_is_accepted_but_its_register_shows_no_fields() {
    let format = format("registers:\n  WIDE: { address: 0x40, fields: { first: { word: 0 }, third: { word: 2 } } }");
    let register = format.register(0x40, OLD).unwrap();
    assert_eq!((register.words, format.record("WIDE").unwrap().shapes[0].size), (2, 12));
    assert_eq!(TextWriter::to_string(|text| assert!(!register.walk([Some(1), Some(2)], OLD, text))), "");
}

#[test]
fn hiding_zeros_reaches_a_register_of_two_words() {
    let register = format(SPEC).register(0x2600, NEW).unwrap();
    let shown = TextWriter::to_string(|text| {
        text.hide_zeros();
        text.in_line(1, 0, |text| assert!(register.walk([Some(0), Some(2)], NEW, text)));
    });
    assert_eq!(shown, " high=2");
}

#[test]
fn a_relative_write_needs_its_engine() {
    let (format, mut found) = (format(SPEC), Vec::new());
    for word in [0x8000_0600, 0x600] {
        let load = view(format, "Load", bytes(&[word, 0, 0]));
        load.for_each_write(|write| found.push([COPY, None].map(|engine| write.address_on(format, OLD, engine))));
    }
    assert_eq!(found, [[Some(0x12600), None], [Some(0x600); 2]]);
}

#[test]
fn a_field_can_name_a_register() {
    let mut found = Vec::new();
    view(format(SPEC), "Load", bytes(&[0, 0, 0x10])).for_each_mention(|named| found.push((named.field, named.address)));
    assert_eq!(found, [("source", 0x40)]);
}
