//! Entries that add to a built-in one.

use crate::{assert_refused, by_generation, load, outline, register_outlines};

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
    assert_refused("registers:\n  BARE: { write_index: 3 }", &["`address` is missing"]);
    let format = load("registers:\n  SIZE: { address: 0x10, until: g2, write_index: 3, fields: { on: { bits: 31 } } }");
    assert_eq!(format.register(0x10, Default::default()).unwrap().write_index, 3);
}
