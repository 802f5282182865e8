//! How `spec diff` classes changes to stored and valid values, registers, rules and kinds of file.

use crate::support::{CONSTRUCTS, reports};

#[track_caller]
fn edit(from: &str, to: &str, expected: &[&str]) {
    reports(CONSTRUCTS, from, to, expected);
}

#[test]
fn values() {
    edit("11:0, stored: minus_one", "11:0", &["wire COPY.extent: type changed from (u12, stored minus one) to (u12)"]);
    let valid =
        |impact, to| format!("{impact} COPY.threads: type changed from (u8, valid 1 to 64, default 0x1) to ({to})");
    edit("1..64", "1..32", &[&valid("wire", "u8, valid 1 to 32, default 0x1")]);
    edit("1..64", "1..64 | 128", &[&valid("compatible", "u8, valid 1 to 64 | 128, default 0x1")]);
    edit(
        ", show: flags",
        "",
        &[
            "api Caches: values no longer combine with `|`",
            "compatible COPY.caches: type changed from (flags of Caches) to (Caches)",
        ],
    );
    edit(
        "31:2, type: address",
        "31:2, shift: 2",
        &["compatible COPY.source: type changed from (address, u30 << 2) to (u30 << 2)"],
    );
    edit(
        ", type: f16",
        "",
        &["wire COPY.scale: type changed from (f16) to (u16)", "api COPY.scale: Rust type changed from f32 to u16"],
    );
    edit("PT01", "PT02", &[r#"wire Point.magic: value changed from 0x31305450 ("PT01") to 0x32305450 ("PT02")"#]);
    edit("1/5", "1/6", &["wire COPY.sub_op: value changed from 0x5 to 0x6"]);
}

#[test]
fn checksums_and_sequences() {
    let retyped = |name: &str, from: &str, to: &str| format!("wire {name}: type changed from ({from}) to ({to})");
    let parity = |kind| format!("bool, computed as the {kind} parity of amount");
    edit("odd_parity", "even_parity", &[&retyped("Checked.parity", &parity("odd"), &parity("even"))]);
    let crc = ["u32, computed as the CRC-32 from byte 8 on", "u32, computed as the CRC-32 from byte 9 on"];
    edit("of: 8..", "of: 9..", &[&retyped("Checked.crc", crc[0], crc[1])]);
    let title = ["string, ended by the bytes 00", "string, ended by the bytes 0a"];
    edit("sentinel: 0 ", "sentinel: 10 ", &[&retyped("Checked.title", title[0], title[1])]);
    let note = ["bytes, after a LEB128 length", "bytes, after a u8 length"];
    edit("length: uleb128", "length: u8", &[&retyped("Checked.note", note[0], note[1])]);
    edit(
        "sleb128",
        "uleb128",
        &[
            &retyped("Checked.delta", "i64 in LEB128", "u64 in LEB128"),
            "api Checked.delta: Rust type changed from i64 to u64",
        ],
    );
    let gap = ["bytes, up to byte code_offset", "bytes, up to byte 4 * code_offset"];
    edit("offset: code_offset", "offset: 4 * code_offset", &[&retyped("Firmware.before_image", gap[0], gap[1])]);
    edit("amount", "total", &["api Checked.total: renamed from amount"]);
    edit("code_offset", "start", &["api Firmware.start: renamed from code_offset"]);
    edit(
        "[unknown]",
        "[copy]",
        &["wire WAIT: no longer stands in where the engine is unknown", "compatible WAIT: added to engine copy"],
    );
}

#[test]
fn an_index() {
    const INDEXED: &str = "
stream:
  first: Opening
  record: Chunk
  index: { offset: table, size: extent, offsets: { data: place }, kind: id }
records:
  Opening: { fields: { table: { word: 0 }, extent: { word: 1 } } }
  Chunk:
    fields: { id: { word: 0 }, place: { word: 1 }, amount: { word: 2 } }
    sequence: { data: { type: bytes, length: amount } }
";
    reports(INDEXED, "place", "start", &["api Chunk.start: renamed from place"]);
    reports(INDEXED, ", kind: id", "", &["compatible stream: the index's `kind` changed from id to none"]);
    reports(
        INDEXED,
        "offset: table, size: extent",
        "offset: extent, size: table",
        &[
            "wire stream: index changed from (at table, extent bytes, data at place) to (at extent, table bytes, data at place)",
        ],
    );
}

#[test]
fn rules() {
    edit(
        "0x100 + 4",
        "0x200 + 4",
        &[
            "wire SET: rule changed from (writes data to 0x100 + 4 * first onwards) to (writes data to 0x200 + 4 * first onwards)",
        ],
    );
    edit(
        "    register_fields: { polled: 4 * polled }\n",
        "",
        &["wire SET: rule removed: register field polled names 4 * polled"],
    );
    edit(
        "    pointers:\n",
        "    pointers:\n      heap: { tags: [kernel] }\n",
        &["compatible COPY: rule added: pointer heap to bytes, tagged kernel"],
    );
    edit(
        "caches: L2",
        "caches: L1",
        &[
            "wire COPY: rule changed from (sets the base dynamic to heap, when caches is L2) to (sets the base dynamic to heap, when caches is L1)",
        ],
    );
    edit("transfer", "blit", &["api COPY: tag transfer removed", "compatible COPY: tag blit added"]);
}

#[test]
fn a_rename_changes_no_rule() {
    edit("first", "start", &["api SET.start: renamed from first"]);
    edit("data", "payload", &["api SET.payload: renamed from data"]);
    edit("Point", "Dot", &["api Dot: renamed from Point"]);
    edit("L2", "LLC", &["api Caches.LLC: renamed from L2"]);
    edit("render", "gfx", &["api engine gfx: renamed from render"]);
    edit("g1", "g0", &["api generation g0: renamed from g1"]);
}

#[test]
fn registers() {
    edit("0x10, words: 1", "0x10, words: 2", &["wire register STATUS: `words` changed from 1 to 2"]);
    let each = |what| ["GPR0", "GPR1"].map(|name| format!("wire register {name}: {what}"));
    let [first, second] = each("`write_index` changed from 1 to 2");
    edit("write_index: 1", "write_index: 2", &[&first, &second]);
    let [first, second] = each("removed from engine copy");
    edit("1, engines: [render, copy]", "1, engines: [render]", &[&first, &second]);
    edit("count: 2", "count: 3", &["compatible register GPR2: added at 0x108"]);
    edit(
        "0x22000",
        "0x23000",
        &[
            "wire engine copy: base changed from 0x22000 to 0x23000",
            "wire register STATUS: address changed from 0x22010 to 0x23010",
        ],
    );
}

#[test]
fn aliases_and_files() {
    edit("[old]", "[first]", &["api generation g1: alias old removed", "compatible generation g1: alias first added"]);
    edit("{ g1: [old]", "{ g2: [old]", &["wire generation g2: alias old taken from g1"]);
    edit("[rcs]", "[rcs, gfx]", &["compatible engine render: alias gfx added"]);
    edit("[cmd]", "[cmd, ib]", &["compatible file: extension ib added"]);
    edit(
        "CMDS",
        "CMDZ",
        &[r#"api file: magic "CMDS" at byte 0 removed"#, r#"compatible file: magic "CMDZ" at byte 0 added"#],
    );
}
