//! `explain`. The values follow Linux's `nvd.h` and Mesa's tables.

mod common;

use common::gpuspec;
use serde_json::{Value, json};

fn readings(query: &str) -> Vec<Value> {
    let args = Vec::from_iter(["explain", "--json"].into_iter().chain(query.split(' ')));
    gpuspec(&args, "").exits(0).lines()
}

/// Each reading's name and what the query is of it.
fn matches(query: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    readings(query).iter().map(|reading| format!("{} {}", text(&reading["name"]), text(&reading["matched"]))).collect()
}

#[test]
fn a_header_word_is_explained_with_the_words_that_are_given() {
    let lines = gpuspec(&["explain", "c0064900", "0x06603514", "--gen", "gfx10", "--json"], "").exits(0).lines();
    let fields = &lines[0]["fields"];
    assert_eq!((&lines[0]["name"], &lines[0]["size"]), (&json!("RELEASE_MEM"), &json!(32)));
    assert_eq!(
        [&fields["event_index"], &fields["glm_wb"], &fields["address"]],
        [&json!(5), &json!(true), &json!(null)]
    );
}

#[test]
fn a_register_is_found_as_any_tool_names_it() {
    for query in
        ["vgt_primitive_type", "gfx900.mmVGT_PRIMITIVE_TYPE", "R_030908_VGT_PRIMITIVE_TYPE", "0x30908", "0xc242"]
    {
        let lines = gpuspec(&["explain", query, "4", "--gen", "gfx9", "--json"], "").exits(0).lines();
        assert_eq!(
            (&lines[0]["address"], &lines[0]["fields"]["prim_type"]),
            (&json!("0x30908"), &json!("TRILIST")),
            "{query}"
        );
    }
}

#[test]
fn what_is_not_known_is_said() {
    assert!(
        gpuspec(&["explain", "RELEASE_MEM", "--gen", "gfx6"], "").exits(1).stderr.contains("only in gfx7 to gfx12")
    );
    assert!(gpuspec(&["explain", "0x30908"], "").exits(2).stderr.contains("--gen"));
    assert!(gpuspec(&["explain", "0x2fffc", "--gen", "gfx9"], "").exits(1).stderr.contains("no known register"));
}

#[test]
fn a_value_can_follow_the_name_as_in_a_log() {
    for query in ["VGT_PRIMITIVE_TYPE:0x00000004", "regVGT_PRIMITIVE_TYPE=4", "VGT_PRIMITIVE_TYPE: 4"] {
        assert_eq!(readings(&format!("{query} --gen gfx9"))[0]["fields"]["prim_type"], "TRILIST", "{query}");
    }
    assert!(gpuspec(&["explain", "VGT_PRIMITIVE_TYPE=four"], "").exits(2).stderr.contains("`four`"));
}

#[test]
fn each_engine_has_its_reading_of_a_header() {
    let found = readings("0x70020002 --gen gen9");
    let found = Vec::from_iter(found.iter().map(|reading| (reading["name"].clone(), reading["engines"][0].clone())));
    let media = (json!("MEDIA_INTERFACE_DESCRIPTOR_LOAD"), json!("render"));
    assert_eq!(found, [media, (json!("MFX_PIPE_BUF_ADDR_STATE"), json!("video"))]);
    assert_eq!(matches("0x70020002 --gen gen9 --engine video"), ["MFX_PIPE_BUF_ADDR_STATE header"]);
}

#[test]
fn a_number_can_be_an_opcode_or_the_top_of_a_header() {
    assert_eq!(matches("0x59 --gen gfx7 --format pm4"), ["REWIND opcode"]);
    assert_eq!(readings("0x2f 3 --gen gfx7 --format pm4")[0]["fields"]["num_instances"], 3);
    assert_eq!(matches("0x7a00 --gen gen12"), ["PIPE_CONTROL header_top"]);
}

#[test]
fn an_unknown_address_is_not_taken_for_a_header() {
    gpuspec(&["explain", "0x1ffff4", "--gen", "gen9"], "").exits(1);
    assert!(matches("0 --gen gen9").contains(&"MI_NOOP header".into()));
}

#[test]
fn a_label_gives_its_value() {
    let label = &readings("CS_PARTIAL_FLUSH --gen gfx9")[0];
    assert_eq!((&label["label_of"], &label["value"]), (&json!("EventType"), &json!("0x7")));
}

#[test]
fn the_value_comes_first_and_a_missing_layout_is_said() {
    let run = gpuspec(&["explain", "VGT_PRIMITIVE_TYPE", "4", "--gen", "gfx9"], "").exits(0);
    assert!(run.text().find("TRILIST").unwrap() < run.text().find("bits 5:0").unwrap(), "{}", run.text());
    for name in ["CB_COLOR0_BASE_EXT", "DRAW_PREAMBLE"] {
        assert!(
            gpuspec(&["explain", name, "--gen", "gfx9"], "").exits(0).text().contains("has no layout here"),
            "{name}"
        );
    }
}

#[test]
fn readings_that_share_a_name_list_it_once() {
    let run = gpuspec(&["explain", "INSTDONE", "--gen", "gen12"], []).exits(0);
    assert_eq!(run.text().lines().next(), Some("4 readings: INSTDONE"));
}
