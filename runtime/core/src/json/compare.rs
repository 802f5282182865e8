//! Compares a record with the values that someone expects of it.

use super::{Json, JsonError, integer};
use crate::dump::{JsonWriter, WithDerived};
use crate::text::did_you_mean;
use crate::{Key, View};

/// The first of the `expected` values that the record does not hold. They are written as in a dump,
/// and may leave out any field.
pub fn first_difference(view: &View<'_>, expected: &Json<'_>) -> Option<JsonError> {
    let line = JsonWriter::to_string(|json| view.at(0).walk(&mut WithDerived(json)));
    compare(&serde_json::from_str(&line).expect("a dump is JSON"), expected).err()
}

fn compare(actual: &Json<'_>, expected: &Json<'_>) -> Result<(), JsonError> {
    match (actual, expected) {
        (Json::Object(actual), Json::Object(expected)) => expected.iter().try_for_each(|(key, expected)| {
            let missing = || JsonError::new(format_args!("is not in these bytes{}", did_you_mean(key, actual.keys())));
            let found = actual.get(key).ok_or_else(missing).and_then(|actual| compare(actual, expected));
            found.map_err(|error| error.within(Key::Name(key)))
        }),
        (Json::Array(actual), Json::Array(expected)) if actual.len() == expected.len() => {
            let mut pairs = actual.iter().zip(expected).enumerate();
            pairs.try_for_each(|(index, (a, e))| compare(a, e).map_err(|error| error.within(Key::Index(index))))
        }
        _ if same_value(actual, expected) => Ok(()),
        _ => {
            let [actual, expected] = [actual, expected].map(serde_json::Value::from);
            Err(JsonError::new(format_args!("is {actual} in these bytes, not {expected}")))
        }
    }
}

fn same_value(actual: &Json<'_>, expected: &Json<'_>) -> bool {
    match (actual, expected) {
        _ if actual == expected => true,
        // A label that YAML takes for a value of its own.
        (Json::Str(label), Json::Null) => label.eq_ignore_ascii_case("null"),
        (Json::Str(label), Json::Bool(flag)) => label.eq_ignore_ascii_case(if *flag { "true" } else { "false" }),
        // A 32-bit float is written with the digits that it needs, and dumped with those of a double.
        (Json::Number(a), Json::Number(e)) if a.is_f64() => {
            a.as_f64() == e.as_f64() || a.as_f64() == e.as_f64().map(|e| f64::from(e as f32))
        }
        _ => integer(actual).is_some() && integer(actual) == integer(expected),
    }
}
