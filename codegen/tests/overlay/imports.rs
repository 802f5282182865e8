//! Vendors' tables over the built-in entries.

use gpuspec_core::Kind;

use crate::{IMPORT, by_generation, load, outline, packet, register_outlines, registers, try_load, writes};

#[test]
fn an_import_undoes_no_correction() {
    let format = load(IMPORT);
    assert_eq!(by_generation(format, 2), ["NOTIFY theirs", "SIGNAL event", "SIGNAL event"]);
    assert_eq!(registers(format, 0x20), ["FIXED"; 3]);
}

#[test]
fn an_import_leaves_other_generations_and_our_types_alone() {
    let format = load(IMPORT);
    assert_eq!(by_generation(format, 6), ["PAUSE clocks", "PAUSE clocks", "PAUSE"]);
    let extent = packet(format, 1, "g1", "draw").fields.iter().find(|field| field.name == "extent").unwrap();
    let Kind::Record(extent) = extent.kind else { panic!("not a record") };
    assert_eq!(outline(format, extent, "g1"), "Extent width");
}

#[test]
fn what_is_written_wins_over_a_correction_and_over_an_import_beside_it() {
    let format = try_load(&[&["packets:\n  MINE: { opcode: 2, until: g2 }", IMPORT]]).unwrap();
    assert_eq!(by_generation(format, 2), ["MINE", "MINE", "SIGNAL event"]);
}

#[test]
fn an_import_takes_nothing_and_fills_reserved_bits() {
    let format = load(IMPORT);
    assert_eq!(by_generation(format, 5), ["SET index data posted", "SET index data posted", "SET index data"]);
    assert_eq!(writes(format, &[0x205, 4, 9]), [(0x10, 9)]);
    assert_eq!(packet(format, 6, "g1", "draw").tags, ["wait"]);
    assert_eq!(register_outlines(format, 0x10), ["SIZE width height", "SIZE width height", "SIZE width depth"]);
    assert_eq!(register_outlines(format, 0x18), ["Extent theirs height", "Extent theirs height", ""]);
    assert_eq!(registers(format, 0x18), ["BARE"; 3]);
}

#[test]
fn each_engine_keeps_its_registers() {
    let format = load(IMPORT);
    assert_eq!(registers(format, 0x204), ["HEAD"; 3]);
    assert_eq!(register_outlines(format, 0x204), ["Extent theirs height", "Extent theirs height", ""]);
    assert_eq!(format.register(0x208, Default::default()).unwrap().words, 2);
    let format = load("format: toy\nregisters:\n  MINE: { offset: 4, since: g3 }");
    assert_eq!([registers(format, 0x204), registers(format, 0x208)], [["HEAD", "HEAD", "MINE"], ["TAIL"; 3]]);
}

#[test]
fn an_import_is_the_whole_table_of_a_generation_that_it_brings() {
    let format = load("format: toy\nimported: true\ngenerations: [g0]\npackets:\n  DRAW: { opcode: 7 }");
    let names = [1, 2, 3, 7].map(|header| packet(format, header, "g0", "draw").label);
    assert_eq!(names, ["UNKNOWN", "UNKNOWN", "JUMP", "DRAW"]);
    assert_eq!(outline(format, format.record("Extent").unwrap(), "g0"), "Extent width");
    assert_eq!(by_generation(format, 3), ["JUMP target"; 3]);
}
