//! Which records C gets, and why the others are left out.

use gpuspec_core::{Field, Generation, Item, Kind, Length, Member, Record, Scalar, Shapes};

/// A record that a header lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Its name in the spec.
    pub record: &'static str,
    /// Why, as a clause.
    pub reason: String,
}

/// Why a record cannot be emitted. `is_covered` tells of the records that it holds.
pub(super) fn obstacle(
    record: &Record,
    generation: Generation,
    is_covered: impl Fn(&Record) -> bool,
) -> Option<String> {
    let shapes = record.shapes_in(generation);
    let fields = record.fields.iter().filter(|field| field.shapes.meets(shapes));
    let members = record.members.iter().filter(|member| member.shapes.meets(shapes));
    if members.clone().next().is_none() && shapes.iter().all(|shape| record.shape(shape).size == 0) {
        return Some("it has no bytes".to_owned());
    }
    let own = members.clone().find_map(|member| Some((member.name, in_member(record, member, shapes)?)));
    if let Some((name, problem)) = own.or_else(|| fields.clone().find_map(|field| Some((field.name, in_field(field)?))))
    {
        return Some(format!("`{name}` {problem}"));
    }
    let lacking = held_records(record, shapes).find(|held| !is_covered(held))?;
    Some(format!("it holds {}, which is left out", lacking.name))
}

/// The records that these shapes hold themselves.
pub(super) fn held_records(record: &Record, shapes: Shapes) -> impl Iterator<Item = &'static Record> + use<> {
    let in_fields = record.fields.iter().filter_map(move |field| match field.kind {
        Kind::Record(held) if field.shapes.meets(shapes) => Some(held),
        _ => None,
    });
    in_fields.chain(record.members.iter().filter_map(move |member| match member.item {
        Item::Record(held) if member.shapes.meets(shapes) => Some(held),
        _ => None,
    }))
}

fn in_field(field: &Field) -> Option<&'static str> {
    let is_finite = match field.kind {
        Kind::Float if field.width() == 64 => f64::from_raw(field.preset, field).is_finite(),
        Kind::Float => f32::from_raw(field.preset, field).is_finite(),
        _ => true,
    };
    (!is_finite).then_some("has a default that C has no literal for")
}

fn in_member(record: &Record, member: &Member, shapes: Shapes) -> Option<&'static str> {
    match member.length {
        Length::Leb128 => return Some("has a count in LEB128"),
        Length::Sentinel(_) => return Some("ends at a sentinel"),
        Length::UpTo(_) => return Some("runs up to an offset"),
        Length::Single | Length::Prefix(_) | Length::Sum(_) | Length::Rest => {}
    }
    let mut namesakes = record.members.iter().filter(|other| other.name == member.name && other.shapes.meets(shapes));
    match member.item {
        Item::Leb128(_) => Some("is in LEB128"),
        _ if member.capacity.is_some() => Some("is a list with a capacity"),
        _ if member.stride.is_none_or(|stride| stride == 0) => Some("holds records that vary in size"),
        _ if member.is_list() && namesakes.any(|other| other.item != member.item) => {
            Some("is stored differently in each variant")
        }
        Item::Bytes | Item::Text | Item::NulText | Item::Number(_) | Item::Record(_) => None,
    }
}
