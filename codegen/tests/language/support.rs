//! What the tests of the constructs share.

use gpuspec_codegen::{Source, compile};
use gpuspec_core::dump::JsonWriter;
use gpuspec_core::json::encode_record;
use gpuspec_core::{Format, Generation, View};

pub fn format(yaml: &'static str) -> &'static Format {
    compile(&[Source::new("demo/spec.yaml", yaml)]).unwrap()[0].format
}

pub fn bytes(words: &[u32]) -> &'static [u8] {
    Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())).leak()
}

/// The record `name` in the format's oldest generation.
pub fn view(format: &Format, name: &str, bytes: &'static [u8]) -> View<'static> {
    View::parse(format.record(name).unwrap(), bytes, Generation(0)).unwrap()
}

/// The fields of a view, as `dump --json` gives them.
pub fn json(view: &View<'_>) -> String {
    JsonWriter::to_string(|json| view.at(0).walk(json)).trim_end().into()
}

/// The bytes of the record `name` with these fields, or the error's message.
pub fn encode(format: &Format, name: &str, fields: &str) -> Result<Vec<u8>, String> {
    let (record, fields, mut out) = (format.record(name).unwrap(), serde_json::from_str(fields).unwrap(), Vec::new());
    encode_record(record, &fields, Generation(0), 0, &mut out).map(|()| out).map_err(|error| error.to_string())
}

/// Checks that `bytes` dump as `fields`, and that those encode to `bytes`.
#[track_caller]
pub fn both_ways(format: &Format, name: &str, bytes: &'static [u8], fields: &str) {
    assert_eq!(json(&view(format, name, bytes)), fields);
    assert_eq!(encode(format, name, fields).as_deref(), Ok(bytes));
}
