//! Entries that add to a built-in one.

use gpuspec_core::Evidence;

use crate::{assert_refused, by_generation, load, outline, register_outlines, try_load, writes};

#[test]
fn an_enum_adds_labels() {
    let format = load("enums:\n  Event: { NEW: 3, BETTER: { value: 1, since: g3 }, SYNC: { value: 5, until: g1 } }");
    let label = |value, name| format.enums[0].label(value, format.generation(name).unwrap());
    assert_eq!([label(3, "g1"), label(1, "g2"), label(1, "g3")], [Some("NEW"), Some("FLUSH"), Some("BETTER")]);
    assert_eq!([label(5, "g1"), label(2, "g1"), label(2, "g2")], [Some("SYNC"), None, Some("SYNC")]);
}

#[test]
fn an_entry_with_no_opcode_or_address_adds_and_corrects_fields() {
    let format = load(
        "packets:\n  SET: { since: g2, fields: { posted: { word: 1, bits: 9 }, index: { word: 1, bits: 8:0 } } }\n\
         registers:\n  SIZE: { until: g1, fields: { tiled: { bits: 31 } } }",
    );
    assert_eq!(by_generation(format, 5), ["SET index data", "SET index data posted", "SET index data posted"]);
    assert_eq!(by_generation(format, 9), ["UNKNOWN"; 3]);
    assert_eq!(register_outlines(format, 0x10), ["SIZE width tiled", "SIZE width", "SIZE width depth"]);
    assert_eq!(by_generation(format, 1)[0], "DRAW vertices extent");
    assert_refused("packets:\n  SET: { sequence: { more: { list: u32 } } }", &["give its opcode"]);
    assert_refused("packets:\n  SET: { fields: { clash: { word: 1, bits: 0 } } }", &["`index`"]);
}

#[test]
fn an_entry_whose_fields_are_all_new_and_in_free_bits_adds_them() {
    let format = load(
        "packets:\n  SET: { opcode: 5, fields: { posted: { word: 1, bits: 9 } } }\n\
         records:\n  Target: { fields: { far: { bits: 31 } } }\n\
         registers:\n  SIZE: { address: 0x10, until: g2, fields: { tiled: { bits: 31 } } }",
    );
    assert_eq!(by_generation(format, 5), ["SET index data posted"; 3]);
    assert_eq!(outline(format, format.record("Target").unwrap(), "g1"), "Target address far");
    assert_eq!(register_outlines(format, 0x10), ["SIZE width tiled", "SIZE width tiled", "SIZE width depth"]);
}

#[test]
fn an_entry_that_adds_has_no_key_that_would_be_lost() {
    assert_refused("packets:\n  SET: { engines: [copy], fields: { posted: { word: 1, bits: 9 } } }", &["its opcode"]);
    assert_refused("registers:\n  BARE: { write_index: 3 }", &["give its address"]);
    let format = load("registers:\n  SIZE: { address: 0x10, until: g2, write_index: 3, fields: { on: { bits: 31 } } }");
    assert_eq!(format.register(0x10, Default::default()).unwrap().write_index, 3);
}

#[test]
fn a_field_is_corrected_in_a_packet_that_some_generations_lack() {
    let format = load("packets:\n  SIGNAL: { fields: { event: { word: 1, bits: 4:0 } } }");
    assert_eq!(format.record("SIGNAL").unwrap().fields.last().unwrap().width(), 5);
}

#[test]
fn an_entry_that_adds_brings_its_evidence_and_examples() {
    let entry = |keys: &str, value: u32| {
        let example = format!("{{ words: [0x102, 0x13], values: {{ late: true, event: {value} }} }}");
        let keys = format!("{keys} evidence: capture, fields: {{ late: {{ word: 1, bits: 4 }} }}");
        &*format!("packets:\n  SIGNAL: {{ {keys}, examples: [{example}] }}").leak()
    };
    for keys in ["", "opcode: 2,"] {
        assert_eq!(load(entry(keys, 3)).record("SIGNAL").unwrap().evidence, Some(Evidence::Capture));
        assert_refused(entry(keys, 4), &["is 3 in these bytes, not 4"]);
    }
}

#[test]
fn an_entry_whose_example_is_shorter_than_the_built_in_layout_replaces_it() {
    let format = load("records:\n  Target: { fields: { far: { byte: 3 } }, examples: [{ bytes: 00 00 00 01 }] }");
    assert_eq!(outline(format, format.record("Target").unwrap(), "g1"), "Target address far");
    let format =
        load("packets:\n  DRAW: { opcode: 1, fields: { on: { word: 0, bits: 31 } }, examples: [{ words: [1] }] }");
    assert_eq!(by_generation(format, 1), ["DRAW on"; 3]);
}

#[test]
fn examples_are_checked_in_the_generations_of_their_entry() {
    let packet = "packets:\n  NEW: { opcode: 9, fields: { a: { word: 1 } }, examples: [{ words: [9] }] }";
    assert_refused(format!("format: toy\ngenerations: [g2]\n{packet}").leak(), &["does not decode"]);
    load("records:\n  Extent: { since: g3, fields: { all: {} }, examples: [{ words: [7], values: { all: 7 } }] }");
}

#[test]
fn an_added_rule_wins_in_its_own_generations() {
    let written = |text| writes(load(text), &[0x205, 4, 9]);
    assert_eq!(written("packets:\n  SET: { until: g1, writes: { to: 8 * index, value: data } }"), [(32, 9)]);
    assert_eq!(written("packets:\n  SET: { since: g2, writes: { to: 8 * index, value: data } }"), [(16, 9)]);
    let [first, second] = ["4", "8"].map(|unit| {
        &*format!("format: toy\npackets:\n  CALL: {{ register_fields: {{ base: {unit} * base }} }}").leak()
    });
    let (stream, mut named) = (try_load(&[&[first], &[second]]).unwrap().stream.unwrap(), Vec::new());
    let call = stream.frame(&[8, 2, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0], Default::default(), None).unwrap();
    call.for_each_mention(|register| named.push(register.address));
    assert_eq!(named, [24]);
}

#[test]
fn a_register_that_adds_keeps_to_the_engines_and_words_of_its_namesake() {
    assert_refused("registers:\n  HEAD: { engines: [copy], fields: { wrap: { bits: 31 } } }", &["give its address"]);
    assert_refused("registers:\n  BARE: { words: 2 }", &["give its address"]);
    let format = load("registers:\n  TAIL: { words: 2, fields: { wrap: { word: 1, bits: 31 } } }");
    assert_eq!(register_outlines(format, 0x108), ["TAIL wrap"; 3]);
    let format = load("registers:\n  SIZE: { address: 0x10, until: g2, words: 2, fields: { on: { bits: 31 } } }");
    assert_eq!(format.register(0x10, Default::default()).unwrap().words, 2);

    let both = "registers:\n  DONE: [{ offset: 12, engines: [draw] }, { offset: 12, engines: [copy] }]";
    let format = try_load(&[&[both], &["registers:\n  DONE: { engines: [copy], fields: { idle: { bits: 0 } } }"]]);
    let outlines = [0x10c, 0x20c].map(|address| register_outlines(format.as_ref().unwrap(), address));
    assert_eq!(outlines, [[""; 3], ["DONE idle"; 3]]);
}
