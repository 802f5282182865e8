//! Whether a field would fit in a built-in record without touching those that it has.

use std::ops::Range;

use gpuspec_core::{Generation, Gens, Item, Record, Role, ShapeId, Shapes, describe, text};

use crate::syntax::{FieldSpec, Text};

/// Where a new field may lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    /// In reserved bits, so that every record that decoded before still does.
    Reserved,
    /// Also past the record's end, if no sequence starts there.
    ReservedOrAfter,
}

/// Whether a spec says more of a record than its name and its length.
pub(super) fn is_described(record: &Record) -> bool {
    let has_fields = record.fields.iter().any(|field| field.role == Role::Plain && !field.in_header);
    let holds_records = record.members.iter().any(|member| matches!(member.item, Item::Record(_)));
    has_fields || holds_records || !record.writes.is_empty()
}

/// The generations of `record` in each of whose layouts there is room for `field`.
pub(super) fn gens_with_room(record: &Record, field: &FieldSpec, room: Room) -> Gens {
    let Some(bits) = bit_range(field) else { return Gens::NONE };
    let is_free = |shape: ShapeId, bit: u32| {
        let (byte, layout) = (bit / 8, record.shape(shape));
        if byte >= layout.size {
            return room == Room::ReservedOrAfter && record.members_of(shape).next().is_none();
        }
        layout
            .reserved
            .iter()
            .any(|&(start, mask)| (start..start + 4).contains(&byte) && mask >> (bit - 8 * start) & 1 == 1)
    };
    let has_room = |&generation: &Generation| {
        record.shapes_in(generation).iter().all(|shape| bits.clone().all(|bit| is_free(shape, bit)))
    };
    describe::gens_of(record, Shapes::ALL).iter().filter(has_room).collect()
}

/// The bits of a plain little-endian number, counted from the record's start.
fn bit_range(field: &FieldSpec) -> Option<Range<u32>> {
    let is_big = field.endian.is_some_and(|endian| endian.eq_ignore_ascii_case("big"));
    if is_big || field.parts.is_some() || field.group.or(field.count).or(field.size).or(field.r#const).is_some() {
        return None;
    }
    let (unit, (first, last)) = match (field.word, field.byte) {
        (Some(word), _) => (32, ends(word, '-')?),
        (None, Some(byte)) => (8, ends(byte, '-')?),
        (None, None) => (32, (0, 0)),
    };
    // Without `bits`, other types may be wider than the position says.
    let fills_position =
        |name: Text| ["uint", "int", "address"].contains(&name.as_str()) || (unit == 32 && name.ends_with("32"));
    match field.bits {
        Some(bits) => ends(bits, ':').map(|(high, low)| first * unit + low..first * unit + high + 1),
        None => field.r#type.is_none_or(fills_position).then(|| first * unit..(last + 1) * unit),
    }
}

/// The two numbers of a range, or one number twice.
fn ends(range: Text, separator: char) -> Option<(u32, u32)> {
    let number = |digits: &str| u16::try_from(text::integer(digits.trim())?).ok().map(u32::from);
    let (first, second) = range.split_once(separator).unwrap_or((&range, &range));
    Some((number(first)?, number(second)?))
}
