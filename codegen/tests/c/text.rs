//! What a header and the JSON say, and what is refused.

use gpuspec_codegen::emit::{CHeader, c_header, layouts_json};
use gpuspec_codegen::{Diagnostics, Source, compile};
use gpuspec_core::Generation;
use serde_json::{Value, json};

use crate::compiler::specs_in;

fn header(text: &'static str) -> Result<CHeader, Diagnostics> {
    let sources = [Source::new("demo/spec.yaml", text)];
    c_header(compile(&sources).unwrap()[0].format, Generation::default(), &sources)
}

#[test]
fn names_that_collide_are_shown_with_both_places() {
    let errors = header("enums:\n  Cache: { LINE_SIZE: 1 }\n  CacheLine: { SIZE: 2 }\n").unwrap_err().to_string();
    assert!(errors.contains("both give `DEMO_CACHE_LINE_SIZE` in C"), "{errors}");
    assert!(errors.contains("2 |   Cache: {") && errors.contains("3 |   CacheLine: {"), "{errors}");

    let text = "records:\n  Run:\n    fields: { data_count: { byte: 0 } }\n    sequence: { data: { type: bytes } }\n";
    let errors = header(text).unwrap_err().to_string();
    assert!(errors.contains("`demo_run.data_count`") && errors.contains("spec.yaml:4:17"), "{errors}");
}

#[test]
fn a_record_that_is_left_out_is_named_with_the_reason() {
    let text = "records:
      Name: { sequence: { text: { type: string, sentinel: 0 } } }
      Names: { sequence: { all: { list: Name, length: u8 } } }
      Point: { fields: { x: { byte: 0 } } }";
    let CHeader { text, left_out } = header(text).unwrap();
    let left_out = Vec::from_iter(left_out.iter().map(|own| (own.record, own.reason.as_str())));
    assert_eq!(left_out, [("Name", "`text` ends at a sentinel"), ("Names", "`all` holds records that vary in size")]);
    assert!(text.contains("/* Name is left out: `text` ends at a sentinel. */"));
    assert!(text.contains("struct demo_point {") && !text.contains("struct demo_name"));
}

#[test]
fn json_has_the_places_of_one_generation() {
    let format = specs_in("codegen/tests/c/specs")[0].format;
    let layouts: Value = serde_json::from_str(&layouts_json(format, Generation(1))).unwrap();
    assert_eq!((&layouts["version"], &layouts["generation"]), (&json!(1), &json!("two")));
    let named = |list: &Value, name: &str| list.as_array().unwrap().iter().find(|own| own["name"] == name).cloned();
    let fields = &named(&layouts["records"], "DRAW").unwrap()["variants"][0]["fields"];
    let address = named(fields, "address").unwrap();
    let bits = json!([
        { "word": 2, "low": 2, "width": 30, "stride": null },
        { "word": 3, "low": 0, "width": 16, "stride": null },
    ]);
    assert_eq!((&address["type"], &address["shift"], &address["bits"]), (&json!("address"), &json!(2), &bits));
    assert_eq!(named(fields, "size_t").unwrap()["width"], 16);
    assert_eq!(named(&named(&layouts["enums"], "Mode").unwrap()["labels"], "3D").unwrap()["value"], u32::MAX);
}
