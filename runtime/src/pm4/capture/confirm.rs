//! Keeps `encode` from dropping an edit to `registers`, or words that a listing omits.

use super::annotator::OMITTED;
use crate::json::{Json, JsonError, integer};
use crate::pm4::show::{DIGEST, REGISTERS, digest};
use crate::pm4::{Seen, SeenWrite};
use crate::{Format, Frame, Generation, Key, Value, View};

/// Checks a dump's line against the packet that its `fields` gave.
pub(crate) fn confirm(spec: &'static Format, line: &Json<'_>, frame: &Frame<'_>) -> Result<(), JsonError> {
    if let Some(key) = OMITTED.into_iter().find(|&key| !line.get(key).is_null()) {
        let problem = "the listing omits packets here, so the stream would be incomplete";
        return Err(JsonError::new(problem).within(Key::Name(key)));
    }
    let Some(registers) = line.get(REGISTERS).as_array() else { return Ok(()) };
    let listed = Vec::from_iter(registers.iter().map(write_of));
    let edited = if integer(line.get(DIGEST)) == Some(digest(&listed).into()) {
        // The writes are as they were dumped, so they may be stale. What is derived from them must still agree with them.
        registers.iter().position(|register| !is_consistent(spec, frame.view.generation(), register))
    } else {
        let mut written = Vec::new();
        Seen::from(*frame).writes(&mut written);
        (0..listed.len().max(written.len())).find(|&index| listed.get(index) != written.get(index))
    };
    edited.map_or(Ok(()), |index| {
        let problem =
            JsonError::new("differs from what `fields` writes; edit `fields`, from which `registers` is derived");
        Err(problem.within(Key::Index(index)).within(Key::Name(REGISTERS)))
    })
}

fn write_of(register: &Json<'_>) -> SeenWrite {
    let word = |key| integer(register.get(key)).and_then(|number| number.try_into().ok());
    SeenWrite { address: word("address"), value: word("value") }
}

/// Names that `spec` lacks pass, as the dump may have been made with more tables.
fn is_consistent(spec: &Format, generation: Generation, register: &Json<'_>) -> bool {
    let SeenWrite { address: Some(address), value: Some(value) } = write_of(register) else { return true };
    let known = spec.register(address, generation);
    if let Some(name) = register.get("name").as_str().filter(|&name| known.is_none_or(|known| known.name != name)) {
        return spec.register_named(name, generation).is_none_or(|named| named.address == address);
    }
    let bytes = value.to_le_bytes();
    let view = known.and_then(|known| View::parse(known.layout?, &bytes, generation).ok());
    let (Some(view), Some(fields)) = (view, register.get("fields").as_object()) else { return true };
    fields.iter().all(|(name, given)| view.value(name).is_none_or(|value| agrees(value, given)))
}

fn agrees(value: Value<'_>, given: &Json<'_>) -> bool {
    match (value, given) {
        (Value::Single(number), _) => !number.is_finite() || given.as_f64().is_some_and(|given| given as f32 == number),
        (_, Json::Bool(flag)) => value.number() == Some((*flag).into()),
        (_, _) if let Some(number) = integer(given) => value.number().is_none_or(|own| number == own.into()),
        (Value::Label(_, label), _) => given.as_str().is_some_and(|given| given.ends_with(label)),
        _ => true,
    }
}
