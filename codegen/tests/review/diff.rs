//! Each kind of edit to a spec, and how it is classed.

use crate::support::reports;

const SPEC: &str = "
generations: [g1, g2, g3]
engines: [render, copy]
stream: { header: Main }
enums:
  Mode: { OFF: 0, ON: 1 }
headers:
  Main: { key: op, length: 4 * (count + 1), fields: { op: { bits: 7:0 }, count: { bits: 15:8 }, flag: { bits: 16 } } }
packets:
  DRAW:
    opcode: 1
    fields:
      mode: { word: 1, bits: 1:0, type: Mode }
      index: { word: 1, bits: 15:8 }
      address: { word: 2 }
  NAMED: { opcode: 2 }
records:
  Point: { fields: { x: { byte: 0 } } }
  Path:
    sequence: { name: { type: string, length: u8 }, points: { list: Point, length: u16 } }
  Place:
    fields: { kind: { byte: 0 } }
    variants: [{ when: { kind: 1 }, fields: { slot: { byte: 1 } } }, {}]
  Flags: { fields: { low: { byte: 0, bits: 3:0 } } }
registers:
  CONTROL: { address: 0x10, type: Point }
";

#[track_caller]
fn edit(from: &str, to: &str, expected: &[&str]) {
    reports(SPEC, from, to, expected);
}

#[test]
fn another_spelling_is_no_change() {
    edit("{ word: 1, bits: 15:8 }", "{ byte: 5, type: u8 }", &[]);
    edit("4 * (count + 1)", "4 + count * 4", &[]);
    edit("OFF: 0, ON: 1", "ON: 0x1, OFF: 0", &[]);
}

#[test]
fn a_value_loses_its_leftovers_with_its_last_reserved_bit() {
    edit(
        "bits: 3:0 }",
        "bits: 3:0 }, high: { byte: 0, bits: 7:4 }",
        &[
            "api Flags.leftovers: removed, as fields cover every bit",
            "compatible Flags.high: added at byte 0, bits 7:4 as u4",
        ],
    );
}

#[test]
fn fields_move_and_change_type() {
    edit("1, bits: 15:8", "1, bits: 23:16", &["wire DRAW.index: moved from word 1, bits 15:8 to word 1, bits 23:16"]);
    edit("{ word: 2 }", "{ word: 2, endian: big }", &["wire DRAW.address: moved from word 2 to word 2, big-endian"]);
    edit(
        "{ word: 2 }",
        "{ word: 2, type: f32 }",
        &["wire DRAW.address: type changed from (u32) to (f32)", "api DRAW.address: Rust type changed from u32 to f32"],
    );
    edit(
        ", type: Mode",
        "",
        &["api DRAW.mode: type changed from (Mode) to (u2)", "api DRAW.mode: Rust type changed from Mode to u8"],
    );
    edit(
        "{ word: 2 }",
        "{ word: 2, default: 4 }",
        &["wire DRAW.address: type changed from (u32) to (u32, default 0x4)"],
    );
    edit("{ word: 2 }", "{ word: 2, doc: Where. }", &["compatible DRAW.address: doc changed"]);
}

#[test]
fn fields_come_and_go() {
    let index = "      index: { word: 1, bits: 15:8 }\n";
    let with = |line: &str| format!("{index}      {line}\n");
    edit(index, "", &["api DRAW.index: removed"]);
    edit(index, &with("wait: { word: 1, bits: 31 }"), &["compatible DRAW.wait: added at word 1, bit 31 as bool"]);
    edit(
        index,
        &with("more: { word: 3, since: g2 }"),
        &[
            "wire DRAW: fixed size changed from 12 bytes to 16 bytes (g2 to g3)",
            "compatible DRAW.more: added at word 3 as u32 (g2 to g3)",
        ],
    );
    edit(index, &with("more: { word: 3, optional: true }"), &["compatible DRAW: variant added: 16 bytes, always"]);
    edit(
        "1, bits: 15:8",
        "1, bits: 15:8, until: g2",
        &["api DRAW.index: removed (g3)", "api DRAW.index: Rust type changed from u8 to Option<u8>"],
    );
}

#[test]
fn a_rename_is_one_change() {
    edit("index", "first", &["api DRAW.first: renamed from index"]);
    edit("DRAW", "PAINT", &["api PAINT: renamed from DRAW"]);
    edit("Point", "Dot", &["api Dot: renamed from Point"]);
    edit("Mode", "State", &["api State: renamed from Mode"]);
    edit("OFF", "IDLE", &["api Mode.IDLE: renamed from OFF"]);
    edit("CONTROL", "CNTL", &["api register CNTL: renamed from CONTROL"]);
    edit("kind", "tag", &["api Place.tag: renamed from kind"]);
    edit("points", "dots", &["api Path.dots: renamed from points"]);
    edit("g3", "g4", &["api generation g4: renamed from g3"]);
}

#[test]
fn what_is_renamed_and_moved_changes_the_wire() {
    let moved =
        |to| format!("wire DRAW.first: renamed from index, and moved from word 1, bits 15:8 to word 1, bits {to}");
    edit("index: { word: 1, bits: 15:8", "first: { word: 1, bits: 23:16", &[&moved("23:16")]);
    edit("index: { word: 1, bits: 15:8", "first: { word: 1, bits: 19:16", &[&moved("19:16")]);
    edit(
        "index: { word: 1, bits: 15:8 }",
        "low: { word: 1, bits: 11:8 }\n      high: { word: 1, bits: 15:12 }",
        &[
            "wire DRAW.low: added at word 1, bits 11:8 as u4",
            "wire DRAW.high: added at word 1, bits 15:12 as u4",
            "api DRAW.index: removed",
        ],
    );
    edit("ON: 1", "AUTO: 2", &["wire Mode.AUTO: value changed from 1 to 2", "api Mode.AUTO: renamed from ON"]);
    edit(
        "CONTROL: { address: 0x10",
        "CNTL: { address: 0x14",
        &["wire register CNTL: address changed from 0x10 to 0x14", "api register CNTL: renamed from CONTROL"],
    );
}

#[test]
fn any_first_layout_is_compatible() {
    for layout in [
        "fields: { x: { word: 1, default: 3 }, y: { word: 2, optional: true } }",
        "fields: { x: { word: 1 } }, when: { x: 1 }",
        "fields: { x: { word: 1 } }, variants: [{ when: { x: 1 }, fields: { y: { word: 2 } } }, { words: 4 }]",
        "fields: { count: { bits: 15:8, word: 0 }, x: { word: 0, bits: 20 } }, sequence: { data: { list: u32 } }",
    ] {
        edit("opcode: 2", &format!("opcode: 2, {layout}"), &["compatible NAMED: layout added"]);
    }
    edit(
        "opcode: 2",
        "opcode: 3, words: 2",
        &["wire NAMED.op: value changed from 0x2 to 0x3", "compatible NAMED: layout added"],
    );
    edit(
        "opcode: 2",
        "opcode: 2, words: 2, when: { flag: 1 }",
        &["wire NAMED: `when` changed from (always) to (flag)", "compatible NAMED: layout added"],
    );
}

#[test]
fn packets() {
    let named = "  NAMED: { opcode: 2 }\n";
    edit("opcode: 1", "opcode: 3", &["wire DRAW.op: value changed from 0x1 to 0x3"]);
    edit(named, "", &["wire NAMED: removed"]);
    edit(named, &format!("{named}  NEW: {{ opcode: 9 }}\n"), &["compatible NEW: added"]);
    edit("opcode: 2", "opcode: 2, since: g2", &["wire NAMED: removed (g1)"]);
    edit("opcode: 2", "opcode: 2, engines: [copy]", &["wire NAMED: removed from engine render"]);
    edit("opcode: 2", "opcode: 2, fields: { x: { word: 1 } }", &["compatible NAMED: layout added"]);
    edit("opcode: 2", "opcode: 2, length: 4 * count", &["wire NAMED: length changed from 4 * count + 4 to 4 * count"]);
    edit(
        named,
        &format!("{named}  FLAGGED: {{ opcode: 1, when: {{ flag: 1 }} }}\n"),
        &["wire DRAW: some of its headers now start another packet", "compatible FLAGGED: added"],
    );
}

#[test]
fn sequences_and_variants() {
    edit(
        "length: u16",
        "length: u32",
        &[
            "wire Path.points: type changed from (list of Point, after a u16 length) to (list of Point, after a u32 length)",
        ],
    );
    edit("u16 } }", "u16 }, end: { type: u8 } }", &["wire Path.end: added as u8"]);
    edit("kind: 1 }", "kind: 1..2 }", &["wire Place: `when` changed from (kind is 1) to (kind is 1 to 2)"]);
    edit(
        ", {}]",
        "]",
        &["wire Place: variant removed: 1 bytes, always", "api Place.slot: Rust type changed from Option<u8> to u8"],
    );
    edit(", {}]", ", { when: { kind: 2 }, size: 4 }, {}]", &["wire Place: variant added: 4 bytes, kind is 2"]);
}

#[test]
fn enums_registers_and_generations() {
    edit("ON: 1", "ON: 2", &["wire Mode.ON: value changed from 1 to 2"]);
    edit(
        "ON: 1",
        "ON: 1, AUTO: { value: 2, since: g3 }",
        &[
            "api Mode: a label is now limited to generations, so no pattern can take a value apart",
            "compatible Mode.AUTO: added as 2 (g3)",
        ],
    );
    edit(", ON: 1", "", &["api Mode.ON: removed"]);
    edit("0x10", "0x14", &["wire register CONTROL: address changed from 0x10 to 0x14"]);
    edit("0x10, type: Point", "0x10", &["api register CONTROL: layout removed"]);
    edit("g1, g2", "g2", &["wire generation g1: removed"]);
    edit("g1, g2", "g0, g1, g2", &["api generation g0: added, so a match on `Gen` needs another arm"]);
}
