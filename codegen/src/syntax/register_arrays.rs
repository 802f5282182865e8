//! Writes out each array of registers as plain ones that share a layout, so that an addition can replace any one.

use std::ops::RangeInclusive;

use gpuspec_core::text;

use super::{FileSpec, Many, RecordSpec, RegisterSpec, Text};
use crate::Diagnostics;

/// How many registers the arrays of one file can have.
const MOST_ELEMENTS: u32 = 1 << 16;

/// One definition of an array.
struct Array {
    first: RegisterSpec,
    start: u32,
    count: u32,
    stride: u32,
}

pub(super) fn expand(file: &mut FileSpec, errors: &mut Diagnostics) {
    let mut room = MOST_ELEMENTS;
    for (name, specs) in std::mem::take(&mut file.registers.0) {
        if !name.contains('#') {
            for key in specs.iter().filter_map(|spec| spec.count.or(spec.stride)) {
                errors.report(key, format_args!("an array has a `#` in its name for the index, as in `{name}_#`"));
            }
            file.registers.0.push((name, specs));
            continue;
        }
        let mut arrays = Vec::from_iter(specs.0.into_iter().filter_map(|spec| array(spec, &mut room, errors)));
        for (index, array) in arrays.iter_mut().enumerate() {
            file.records.0.extend(shared_layout(name, index, &mut array.first));
        }
        for index in 0..arrays.iter().map(|array| array.count).max().unwrap_or(0) {
            let elements = arrays.iter().filter(|array| index < array.count).map(|array| element(array, index));
            file.registers.0.push((name.with(name.replacen('#', &index.to_string(), 1)), Many(elements.collect())));
        }
    }
}

fn array(first: RegisterSpec, room: &mut u32, errors: &mut Diagnostics) -> Option<Array> {
    let count = first.count.or_else(|| errors.error(first.at, "`count` is missing"))?;
    let start = first.address.or(first.offset).or_else(|| errors.error(first.at, "`address` is missing"))?;
    let (at, count) = (count, number(count, 1..=MOST_ELEMENTS, errors)?);
    let Some(left) = room.checked_sub(count) else {
        return errors.error(at, format_args!("the arrays of a file can have at most {MOST_ELEMENTS} registers"));
    };
    *room = left;
    let stride = match (first.stride, first.words) {
        (Some(stride), _) => number(stride, 1..=u32::MAX, errors)?,
        (None, Some(words)) => 4 * number(words, 1..=2, errors)?,
        (None, None) => 4,
    };
    let start = number(start, 0..=u32::MAX, errors)?;
    if stride.checked_mul(count - 1).and_then(|span| start.checked_add(span)).is_none() {
        return errors.error(at, "this array ends beyond 32 bits of address");
    }
    Some(Array { first, start, count, stride })
}

fn number(at: Text, range: RangeInclusive<u32>, errors: &mut Diagnostics) -> Option<u32> {
    let number = text::integer(at.trim()).and_then(|number| u32::try_from(number).ok());
    number.filter(|number| range.contains(number)).or_else(|| {
        errors.error(at, format_args!("expected a number between {} and {}, found `{at}`", range.start(), range.end()))
    })
}

/// Moves the fields of an array's definition into a record, named as the array without its index.
fn shared_layout(array: Text, definition: usize, spec: &mut RegisterSpec) -> Option<(Text, RecordSpec)> {
    let fields = spec.fields.take_if(|_| spec.r#type.is_none())?;
    let label = array.with(array.replacen("_#_", "_", 1).replacen('#', "", 1).trim_matches('_'));
    let name = match (definition, spec.since) {
        (0, _) => label,
        (_, Some(since)) => label.with(format!("{}_{}", label.as_str(), since.to_uppercase())),
        (_, None) => label.with(format!("{}_{}", label.as_str(), definition + 1)),
    };
    spec.r#type = Some(name);
    let RegisterSpec { at, doc, since, until, words, .. } = *spec;
    let (gens, words) = (spec.gens.clone(), words.or(Some(at.with("1"))));
    let layout = RecordSpec {
        at,
        doc,
        since,
        until,
        gens,
        words,
        name: Some(label),
        fields: Some(fields),
        ..Default::default()
    };
    Some((name, layout))
}

fn element(array: &Array, index: u32) -> RegisterSpec {
    let moved = |start: Text| start.with(format!("{:#x}", array.start + index * array.stride));
    let (address, offset) = (array.first.address.map(moved), array.first.offset.map(moved));
    RegisterSpec { address, offset, count: None, stride: None, ..array.first.clone() }
}
