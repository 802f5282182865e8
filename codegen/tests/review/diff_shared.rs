//! A change to a header or a group is reported once, however many records have it.

use crate::support::reports;

const SPEC: &str = "
generations: [g1, g2, g3]
stream: { header: Main }
headers:
  Main:
    key: op
    length: 4 * (count + 1)
    fields: { op: { bits: 7:0 }, count: { bits: 15:8 }, flag: { bits: 16 }, kind: { bits: 31:30, const: 3 } }
groups:
  Cache: { flush: { bits: 0 }, clean: { bits: 1 }, level: { bits: 5:4 } }
packets:
  WAIT: { opcode: 1, words: 4, fields: { cache: { word: 1, group: Cache } } }
  SIGNAL: { opcode: 2, since: g2, fields: { cache: { word: 2, group: Cache, prefix: end_ } } }
  NAMED: { opcode: 3 }
  SHORT: { opcode: 3, when: { flag: 1 }, words: 2 }
";

#[track_caller]
fn edit(from: &str, to: &str, expected: &[&str]) {
    reports(SPEC, from, to, expected);
}

#[test]
fn a_header_changes() {
    let all = "affects WAIT, SIGNAL, NAMED and 2 more";
    edit("flag", "wait", &[&format!("api header Main.wait: renamed from flag; {all}")]);
    edit("const: 3", "const: 2", &[&format!("wire header Main.kind: value changed from 0x3 to 0x2; {all}")]);
    edit(
        "count + 1",
        "count + 2",
        &[&format!("wire header Main: length changed from 4 * count + 4 to 4 * count + 8; {all}")],
    );
    edit(
        "flag: {",
        "sync: { bits: 17 }, flag: {",
        &[&format!("compatible header Main.sync: added at word 0, bit 17 as bool; {all}")],
    );
}

#[test]
fn an_opcode_is_the_packets_own() {
    let changed = |name| format!("wire {name}.op: value changed from 0x3 to 0x4");
    edit("opcode: 3", "opcode: 4", &[&changed("NAMED"), &changed("SHORT")]);
}

#[test]
fn a_group_changes() {
    edit("flush", "drain", &["api group Cache.drain: renamed from flush; affects WAIT, SIGNAL"]);
    edit(
        "bits: 5:4",
        "bits: 7:6",
        &["wire group Cache.level: moved from word 0, bits 5:4 to word 0, bits 7:6; affects WAIT, SIGNAL"],
    );
    edit(
        "bits: 1 }",
        "bits: 1, until: g2 }",
        &[
            "api group Cache.clean: removed (g3); affects WAIT, SIGNAL",
            "api group Cache.clean: Rust type changed from bool to Option<bool>; affects WAIT, SIGNAL",
        ],
    );
    edit("Cache", "Caches", &[]);
}

#[test]
fn a_record_places_a_group_anew() {
    edit(
        "word: 1, group",
        "word: 3, group",
        &["wire group Cache in WAIT: moved from word 1 to word 3; affects flush, clean, level"],
    );
    edit("end_", "last_", &["api group Cache in SIGNAL: fields renamed; affects last_flush, last_clean, last_level"]);
    edit(
        "word: 1, group: Cache",
        "word: 1, group: Cache, until: g2",
        &[
            "api group Cache in WAIT: fields removed (g3); affects flush, clean, level",
            "api group Cache in WAIT: Rust types changed; affects flush, clean, level",
        ],
    );
}
