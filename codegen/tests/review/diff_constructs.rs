//! How `spec diff` classes changes to stored and valid values, registers, rules and kinds of file.

use crate::support::{CONSTRUCTS, reports};

#[track_caller]
fn edit(from: &str, to: &str, expected: &[&str]) {
    reports(CONSTRUCTS, from, to, expected);
}

#[test]
fn values() {
    edit(", stored: minus_one", "", &["wire COPY.extent: type changed from (u12, stored minus one) to (u12)"]);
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
    edit("type: address", "shift: 2", &["compatible COPY.source: type changed from (address, u30 << 2) to (u30 << 2)"]);
    edit(
        ", type: f16",
        "",
        &["wire COPY.scale: type changed from (f16) to (u16)", "api COPY.scale: Rust type changed from f32 to u16"],
    );
    edit("PT01", "PT02", &[r#"wire Point.magic: value changed from 0x31305450 ("PT01") to 0x32305450 ("PT02")"#]);
    edit("1/5", "1/6", &["wire COPY.sub_op: value changed from 0x5 to 0x6"]);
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
    edit("words: 1", "words: 2", &["wire register STATUS: `words` changed from 1 to 2"]);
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
