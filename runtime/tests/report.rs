//! Reports spell records and numbers as JSON dumps do.

use gpuspec::dump::{JsonWriter, TextWriter};
use gpuspec::report::{Count, Fields, Hex, RawText};
use gpuspec::{Key, Nest, Value, View, Visitor, visa};
use serde_json::json;

fn show_every_kind(visitor: &mut impl Visitor) {
    let values = [
        Value::Unsigned(7),
        Value::Wide(7),
        Value::Hex(0xa, 4),
        Value::Signed(-7),
        Value::WideSigned(-16),
        Value::WideSigned(16),
        Value::Bool(true),
        Value::Single(0.1),
        Value::Single(f32::NAN),
        Value::Double(1.5),
        Value::Double(f64::INFINITY),
        Value::Label(1, "ONE"),
        Value::Bytes(&[0, 0xff]),
        Value::Text(b"a\"\n"),
        Value::Text(&[0xff]),
        Value::Unknown,
    ];
    visitor.begin(Key::Name("values"), Nest::Values);
    for (index, value) in values.into_iter().enumerate() {
        visitor.value(Key::Index(index), value);
    }
    visitor.end();
    visitor.begin(Key::Name("map"), Nest::Map);
    visitor.value(Key::Reserved(4), Value::Hex(1, 8));
    visitor.end();
}

#[test]
fn every_kind_of_value_is_spelt_as_in_a_dump() {
    let fields = Fields::collect(show_every_kind);
    let dumped = JsonWriter::to_string(|json| show_every_kind(json));
    assert_eq!(serde_json::to_string(&fields).unwrap(), dumped.trim_end());
    assert_eq!(TextWriter::to_string(|text| fields.walk(text)), TextWriter::to_string(|text| show_every_kind(text)));
}

#[test]
fn a_records_fields_are_found_by_name() {
    let view = View::parse(&visa::layout::INDEX_PAIR, &[27, 0, 0, 0, 64, 0, 0, 0], visa::Gen::R1.into()).unwrap();
    let fields = Fields::from(view);
    assert_eq!(fields.value("gen_offset"), Some(Value::Unsigned(64)));
    assert_eq!(json!(fields), json!({ "index": 27, "gen_offset": 64 }));
}

#[test]
fn numbers_that_a_double_cannot_hold_are_strings() {
    let spelt = json!([Count((1 << 53) - 1), Count(1 << 53), Hex(0), RawText(b"\xff")]);
    assert_eq!(spelt, json!([9_007_199_254_740_991_u64, "0x20000000000000", "0x0", { "hex": "ff" }]));
}
