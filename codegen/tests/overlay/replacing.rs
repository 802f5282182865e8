//! Entries that take the place of a built-in one, and those that may not.

use gpuspec_codegen::{Source, compile};

use crate::{TOY, assert_refused, by_generation, load, outline, packet, registers, try_load, writes};

#[test]
fn a_packet_wins_only_in_its_generations() {
    let format = load("packets:\n  DRAW: { opcode: 1, since: g3, fields: { mine: { word: 1 } } }");
    assert_eq!(by_generation(format, 1), ["DRAW vertices extent", "DRAW vertices extent", "DRAW mine"]);
    assert_eq!(packet(format, 1, "g1", "draw").name, "DRAW");
    assert_eq!(packet(format, 1, "g3", "draw").doc, "Draws.");
}

#[test]
fn a_packet_wins_by_opcode_and_by_name() {
    let format = load("packets:\n  PAINT: { opcode: 1, gens: [g2] }\n  SIGNAL: { opcode: 9, since: g3 }");
    assert_eq!(by_generation(format, 1), ["DRAW vertices extent", "PAINT", "DRAW vertices extent late"]);
    assert_eq!(by_generation(format, 2), ["UNKNOWN", "SIGNAL event", "UNKNOWN"]);
    assert_eq!(packet(format, 0xff01, "g2", "draw").name, "DRAW_PAD");
}

#[test]
fn a_packet_wins_only_on_its_engines() {
    let format = load("packets:\n  DRAW: { opcode: 1, until: g2, engines: [copy], fields: { mine: { word: 1 } } }");
    let on = |generation, engine| outline(format, packet(format, 1, generation, engine), generation);
    assert_eq!(on("g1", "copy"), "DRAW mine");
    assert_eq!(on("g1", "draw"), "DRAW vertices extent");
    assert_eq!(on("g3", "copy"), "DRAW vertices extent late");
}

#[test]
fn a_register_wins_by_address_and_by_name() {
    let format = load("registers:\n  AREA: { address: 0x10, until: g1 }\n  SIZE: { address: 0x14, since: g3 }");
    assert_eq!(registers(format, 0x10), ["AREA", "SIZE", ""]);
    assert_eq!(registers(format, 0x14), ["", "", "SIZE"]);
}

#[test]
fn a_record_changes_wherever_it_is_used() {
    let format = load("endian: big\nrecords:\n  Extent: { gens: [g2], fields: { area: { word: 0 } } }");
    let layout = format.registers[0].layout.unwrap();
    let outlines = ["g1", "g2", "g3"].map(|generation| outline(format, layout, generation));
    assert_eq!(outlines, ["Extent width", "Extent area", "Extent width depth"]);
    assert!(layout.fields.iter().all(|field| field.bits.big_endian == (field.name == "area")));
}

#[test]
fn names_need_not_differ_from_ours_in_rust() {
    let format = load("registers:\n  EXTENT: { address: 0x30, until: g2, fields: { mine: { bits: 3:0 } } }");
    assert_eq!(registers(format, 0x30), ["EXTENT", "EXTENT", ""]);
    assert_eq!(outline(format, format.registers[0].layout.unwrap(), "g1"), "Extent width");
}

#[test]
fn a_later_folder_wins() {
    let first = "registers:\n  A: { address: 0x10, since: g2 }";
    let second = "registers:\n  B: { address: 0x10, since: g3 }";
    assert_eq!(registers(try_load(&[&[first], &[second]]).unwrap(), 0x10), ["SIZE", "A", "B"]);
    assert_eq!(registers(try_load(&[&[second], &[first]]).unwrap(), 0x10), ["SIZE", "A", "A"]);
    assert!(try_load(&[&[first, second]]).unwrap_err().contains("both at 0x10"));
}

#[test]
fn a_copy_of_the_built_in_specs_changes_nothing() {
    let format = load(TOY);
    assert_eq!(by_generation(format, 3), ["JUMP target"; 3]);
    assert_eq!(format.records.len(), compile(&[Source::new("toy/all.yaml", TOY)]).unwrap()[0].format.records.len());
}

#[test]
fn a_record_that_compiled_code_reads_keeps_its_fields() {
    let grown =
        "packets:\n  JUMP: { opcode: 3, fields: { target: { word: 1, bits: 23:0 }, far: { word: 1, bits: 31 } } }";
    assert_eq!(by_generation(load(grown), 3), ["JUMP target far"; 3]);
    assert_refused("packets:\n  JUMP: { opcode: 3, fields: { target: { word: 2 } } }", &["`target`", "build it in"]);
    assert_refused("packets:\n  LEAP: { opcode: 3, since: g3 }", &["`JUMP`", "build it in"]);
    assert_refused("packets:\n  JUMP: { fields: { target: { word: 2 } } }", &["`target`", "build it in"]);
    assert_refused("records:\n  Target: { fields: { place: { bits: 23:0 } } }", &["`address` of `Target`"]);
}

#[test]
fn the_fields_of_a_tagged_packet_can_move_but_keep_their_names() {
    let moved = load("packets:\n  CALL: { opcode: 8, fields: { size: { word: 1 }, base: { word: 2 } } }");
    assert_eq!(packet(moved, 8, "g1", "draw").tags, ["call"]);
    assert_refused("packets:\n  CALL: { opcode: 8, fields: { target: { word: 1 }, size: { word: 2 } } }", &["`base`"]);
    assert_refused("packets:\n  INVOKE: { opcode: 8, since: g2 }", &["replaces `CALL`"]);
}

#[test]
fn a_packet_takes_on_the_behaviour_of_the_one_that_it_replaces() {
    let format = load(
        "packets:\n  REST: { opcode: 6 }\n  SET: { opcode: 5, fields: { data: { word: 1 }, index: { word: 2 } } }",
    );
    assert_eq!(packet(format, 6, "g1", "draw").tags, ["wait"]);
    assert_eq!(writes(format, &[0x205, 9, 4]), [(0x10, 9)]);
    let renamed = "packets:\n  SET: { opcode: 5, fields: { slot: { word: 1 }, data: { word: 2 } } }";
    assert!(try_load(&[&[renamed]]).unwrap_err().contains("`index`"));
}

#[test]
fn a_mistake_is_shown_in_the_users_file() {
    assert_refused("format: toy\npackets:\n  NEW: { opcode: 9, fields: { a: { wrod: 1 } } }", &["`wrod`", ":3:"]);
    assert_refused("format: toy\npackets:\n  NEW: { opcode: 9, since: g3, until: g1 }", &["empty"]);
    assert_refused("generations: [g1]\npackets:\n  NEW: { opcode: 9, since: g3 }", &["none of the `generations`"]);
    assert_refused("format: toy\nregisters:\n  NEW: { address: 0x40, type: Extnet }", &["did you mean `Extent`"]);
}
