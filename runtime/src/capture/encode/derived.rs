//! Encodes a line so that no edit is lost: one to a key that is derived from `fields` is applied or refused.

use super::heading::Heading;
use super::register_edits;
use crate::capture::dump::{DECODED, OMITTED};
use crate::capture::seal::{REGISTERS, REGISTERS_DIGEST, SEAL, seal};
use crate::json::{Json, JsonError, StreamEncoder, check_keys, encode_record, integer};
use crate::text::did_you_mean;
use crate::{Format, Key};

/// The keys that every format's lines can have. Offsets and sizes are worked out anew.
const KEYS: [&str; 14] = [
    "offset",
    "size",
    "name",
    "fields",
    "section",
    "damaged",
    "consumed",
    "draw",
    OMITTED[0],
    OMITTED[1],
    REGISTERS,
    REGISTERS_DIGEST,
    DECODED,
    SEAL,
];
/// What annotators added in version 1, with no seal.
const UNSEALED_KEYS: [&str; 3] = ["markers", "state", "settings"];

pub(super) fn encode_line(heading: &Heading, encoder: &mut StreamEncoder, line: &Json<'_>) -> Result<(), JsonError> {
    check_added_keys(line, heading.version)?;
    if let Some(key) = OMITTED.into_iter().find(|&key| !line.get(key).is_null()) {
        let problem = "the listing omits packets here, so the stream would be incomplete";
        return Err(JsonError::new(problem).within(Key::Name(key)));
    }
    let view = encoder.record(line)?.view;
    if !line.get(DECODED).is_null() {
        confirm_inner(heading.inner, line.get(DECODED), view.bytes())
            .map_err(|error| error.within(Key::Name(DECODED)))?;
    }
    let edits = register_edits::find(heading, line, &view).map_err(|error| error.within(Key::Name(REGISTERS)))?;
    if edits.is_empty() {
        return Ok(());
    }
    encoder.amend(|bytes| edits.iter().for_each(|edit| edit.bits.set(bytes, edit.value.into())))
}

/// Any other key must be one that an annotator added, as it was dumped.
fn check_added_keys(line: &Json<'_>, version: u64) -> Result<(), JsonError> {
    let Err(stray) = check_keys(line, &KEYS) else { return Ok(()) };
    let entries = || line.as_object().into_iter().flat_map(|object| object.iter());
    let added = || entries().filter(|(key, _)| !KEYS.contains(key));
    let is_unsealed = |(key, _)| version == 1 && UNSEALED_KEYS.contains(&key);
    if added().all(is_unsealed) || integer(line.get(SEAL)) == Some(seal(added()).into()) {
        return check_keys(line, &Vec::from_iter(entries().map(|(key, _)| key)));
    }
    if line.get(SEAL).is_null() {
        return Err(stray);
    }
    let names = Vec::from_iter(added().map(|(key, _)| format!("`{key}`"))).join(", ");
    Err(JsonError::new(format_args!(
        "one of {names} is not as it was dumped; they follow from `fields`, so edit that, and restore or remove them"
    )))
}

/// Refuses an inner record that is not the one which the outer `bytes` end with, as one of them was edited.
fn confirm_inner(spec: Option<&Format>, inner: &Json<'_>, bytes: &[u8]) -> Result<(), JsonError> {
    let spec = spec.ok_or_else(|| JsonError::new("these records hold no others"))?;
    check_keys(inner, &["gen", "name", "fields"])?;
    let [generation, name] = ["gen", "name"].map(|key| inner.get(key).as_str().unwrap_or_default());
    let Some((generation, record)) = spec.generation(generation).zip(spec.record(name)) else {
        let hint = did_you_mean(name, spec.records.iter().map(|record| record.name));
        return Err(JsonError::new(format_args!("{} has no `{name}` in `{generation}`{hint}", spec.name)));
    };
    let mut encoded = Vec::new();
    encode_record(record, inner.get("fields"), generation, 0, &mut encoded)?;
    if bytes.ends_with(&encoded) {
        return Ok(());
    }
    Err(JsonError::new(
        "disagrees with the bytes in `fields`, which are what is encoded; edit those, and remove this key",
    ))
}
