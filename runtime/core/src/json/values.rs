//! Reads single JSON values as a field's bits or bytes.

use std::borrow::Cow;
use std::string::{String, ToString};
use std::vec::Vec;

use super::{Json, JsonError};
use crate::text::{self, did_you_mean};
use crate::{Cause, Enum, Field, Generation, Key, Kind, Scalar};

/// The integer that a JSON number, a flag or a string such as `"0x10"` stands for.
pub fn integer(json: &Json<'_>) -> Option<i128> {
    match json {
        Json::Number(number) => number.as_u64().map(i128::from).or(number.as_i64().map(i128::from)).or_else(|| {
            // Some tools write 4 as 4.0. Beyond 2^53 such a number may have been rounded.
            let float = number.as_f64()?;
            (float.fract() == 0.0 && float.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64).then_some(float as i128)
        }),
        Json::Bool(flag) => Some((*flag).into()),
        Json::Str(digits) => text::integer(digits.trim_ascii()),
        _ => None,
    }
}

/// The bits that give a numeric field this value.
#[inline]
pub fn raw(field: &Field, json: &Json<'_>, generation: Generation) -> Result<u64, JsonError> {
    let plain = json.as_u64().filter(|_| matches!(field.kind, Kind::Unsigned));
    plain.and_then(|number| number.to_raw(field).ok()).map_or_else(|| raw_of_any(field, json, generation), Ok)
}

fn raw_of_any(field: &Field, json: &Json<'_>, generation: Generation) -> Result<u64, JsonError> {
    let too_wide = Cause::TooWide { bits: field.value_bits() };
    let raw = match (field.kind, json, integer(json)) {
        (Kind::Float | Kind::Fixed { .. }, Json::Number(number), _) => real(field, number.as_f64().unwrap_or(f64::NAN)),
        (Kind::Fixed { .. }, ..) => return Err(expected("a number", json)),
        (Kind::Enum(labels), Json::Str(names), None) if field.flags => flags(labels, names, generation)?.to_raw(field),
        (Kind::Signed, _, Some(number)) => i64::try_from(number).map_or(Err(too_wide), |number| number.to_raw(field)),
        (_, _, Some(number)) => u64::try_from(number).map_or(Err(too_wide), |number| number.to_raw(field)),
        (Kind::Enum(labels), Json::Str(name), None) => label(labels, name, generation)?.to_raw(field),
        _ => return Err(expected("an integer of up to 64 bits", json)),
    };
    raw.map_err(|cause| JsonError::new(format_args!("{} {cause}", brief(json))))
}

fn real(field: &Field, number: f64) -> Result<u64, Cause> {
    match (field.kind, field.width(), number as f32) {
        (Kind::Float, 16 | 32, single) if single.is_finite() => single.to_raw(field),
        (Kind::Float, bits @ (16 | 32), _) => Err(Cause::TooWide { bits }),
        _ => number.to_raw(field),
    }
}

/// The bits of labels and numbers that `|` joins.
fn flags(labels: &Enum, names: &str, generation: Generation) -> Result<u64, JsonError> {
    names.split('|').map(str::trim_ascii).try_fold(0, |bits, name| match text::integer(name).map(u64::try_from) {
        Some(Ok(number)) => Ok(bits | number),
        _ => Ok(bits | u64::from(label(labels, name, generation)?)),
    })
}

fn label(labels: &Enum, name: &str, generation: Generation) -> Result<u32, JsonError> {
    let names = || labels.labels.iter().map(|label| label.name);
    let respelt = || labels.value(text::respelt(name, names())?, generation);
    labels.value(name, generation).or_else(respelt).ok_or_else(|| {
        if names().any(|known| known == name) {
            return JsonError::new(format_args!("`{name}` {}", Cause::NotInGeneration));
        }
        let hint = did_you_mean(name, names());
        JsonError::new(format_args!("{} has no value {}{hint}", labels.name, brief(&Json::Str(name.into()))))
    })
}

/// Bytes, written as two hex digits each.
pub(super) fn bytes(json: &Json<'_>) -> Result<Vec<u8>, JsonError> {
    let digits = json.as_str().ok_or_else(|| expected("a string of hex digits", json))?;
    const_hex::decode(digits).map_err(|error| JsonError::new(format_args!("is not hex bytes: {error}")))
}

/// Text: a string or, where it is not UTF-8, `{"hex": "..."}`.
pub(super) fn string<'j>(json: &'j Json<'_>) -> Result<Cow<'j, [u8]>, JsonError> {
    match json {
        Json::Str(text) => Ok(text.as_bytes().into()),
        Json::Object(object) if let (1, Some(digits)) = (object.len(), object.get("hex")) => Ok(bytes(digits)?.into()),
        _ => Err(expected("a string", json)),
    }
}

/// Content with no layout: bytes, or a list of words.
pub(super) fn blob(json: &Json<'_>) -> Result<Vec<u8>, JsonError> {
    let Json::Array(words) = json else { return bytes(json) };
    let mut blob = Vec::with_capacity(4 * words.len());
    for (index, word) in words.iter().enumerate() {
        let word = raw(&Field::WORD, word, Generation::default()).map_err(|error| error.within(Key::Index(index)))?;
        blob.extend((word as u32).to_le_bytes());
    }
    Ok(blob)
}

pub(super) fn array<'j, 't>(json: &'j Json<'t>) -> Result<&'j [Json<'t>], JsonError> {
    json.as_array().ok_or_else(|| expected("a list", json))
}

/// Refuses an object with a key that is not `known`, or that it has twice.
pub fn check_keys(object: &Json<'_>, known: &[&str]) -> Result<(), JsonError> {
    let object = object.as_object().ok_or_else(|| expected("an object", object))?;
    for (index, key) in object.keys().enumerate() {
        let problem = if !known.contains(&key) {
            format!("does not belong here{}", did_you_mean(key, known.iter().copied()))
        } else if object.keys().take(index).any(|earlier| earlier == key) {
            "is given twice".to_string()
        } else {
            continue;
        };
        return Err(JsonError::new(problem).within(Key::Name(key)));
    }
    Ok(())
}

pub(super) fn expected(what: &str, json: &Json<'_>) -> JsonError {
    match json {
        Json::Null => JsonError::new("is null: the dump does not hold this value, so it cannot be encoded"),
        _ => JsonError::new(format_args!("expected {what}, found {}", brief(json))),
    }
}

fn brief(json: &Json<'_>) -> String {
    const MOST: usize = 60;
    let text = serde_json::Value::from(json).to_string();
    match text.char_indices().nth(MOST) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}
