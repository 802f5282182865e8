//! Examples agree with the layout.

use gpuspec_core::dump::JsonWriter;
use gpuspec_core::json::first_difference;
use gpuspec_core::{Generation, Record, View};
use serde_json::Value;

use crate::Diagnostics;
use crate::check::parts::collect::all;
use crate::check::read::scalars;
use crate::model::Example;
use crate::syntax::{ExampleSpec, Tree};

pub fn check(
    record: &'static Record,
    generation: Generation,
    spec: &ExampleSpec,
    errors: &mut Diagnostics,
) -> Option<Example> {
    let bytes = example_bytes(spec, errors)?;
    let at = spec.bytes.or(spec.words.as_ref().and_then(|words| words.first().copied())).unwrap_or(spec.at);
    let view = match View::parse(record, &bytes, generation) {
        Ok(view) if view.bytes().len() == bytes.len() => view,
        Ok(view) => {
            return errors.error(
                at,
                format_args!("the example has {} bytes, but the record ends after {}", bytes.len(), view.bytes().len()),
            );
        }
        Err(error) => return errors.error(at, format_args!("the example does not decode: {error}")),
    };
    if record.is_claimed(&bytes) {
        return errors.error(at, "the example would decode as another packet");
    }
    let dump: Value = serde_json::from_str(&JsonWriter::to_string(|json| view.at(0).walk(json))).ok()?;
    let values = all(spec.values.iter().map(|(name, Tree(value))| {
        let entry = (name.as_str(), as_typed(value, &dump[name.as_str()]));
        match first_difference(&view, &(&Value::from_iter([entry.clone()])).into()) {
            Some(error) => errors.error(*name, error),
            None => Some(entry),
        }
    }))?;
    Some(Example { record, generation, values: Value::from_iter(values).to_string(), bytes })
}

fn example_bytes(spec: &ExampleSpec, errors: &mut Diagnostics) -> Option<Vec<u8>> {
    match (&spec.words, spec.bytes) {
        (Some(words), None) => {
            let words = all(words.iter().map(|&word| scalars::number(word, 0..=u32::MAX, errors)))?;
            Some(words.into_iter().flat_map(u32::to_le_bytes).collect())
        }
        (None, Some(text)) => scalars::hex_bytes(text, errors),
        _ => errors.error(spec.at, "an example has either `words` or `bytes`"),
    }
}

/// YAML reads the label `NULL` or the bytes `1234` as other things than text. The dump says where text is meant.
fn as_typed(given: &Value, dumped: &Value) -> Value {
    match (given, dumped) {
        (Value::Object(fields), _) => {
            fields.iter().map(|(name, value)| (name, as_typed(value, &dumped[name]))).collect()
        }
        (Value::Array(items), _) => items.iter().enumerate().map(|(at, item)| as_typed(item, &dumped[at])).collect(),
        (Value::String(_), _) => given.clone(),
        (_, Value::String(text)) if text.eq_ignore_ascii_case(&given.to_string()) => dumped.clone(),
        _ => given.clone(),
    }
}
