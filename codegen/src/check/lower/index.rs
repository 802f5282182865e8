//! The table through which a file's records are found.

use gpuspec_core::{Field, Index, Kind, Length, Record, Role};

use super::uses;
use crate::Diagnostics;
use crate::check::parts::collect::{all, if_given, leak};
use crate::syntax::{IndexSpec, StreamSpec, Text};

/// The role that the stream gives the field `name` of `record`, as it is worked out for the whole file.
pub fn role(stream: &StreamSpec, record: Text, name: Text) -> Option<Role> {
    let (name, index) = (Some(name), stream.index.as_ref());
    if stream.first == Some(record) && stream.count == name {
        return Some(Role::Tally);
    }
    let places_table = stream.first == Some(record) && (index?.offset == name || index?.size == name);
    let places_member = stream.record == Some(record) && index?.offsets.iter().any(|&(_, field)| Some(field) == name);
    (places_table || places_member).then_some(Role::Placement)
}

pub fn lower(
    stream: &StreamSpec,
    spec: &IndexSpec,
    [first, record]: [Option<&'static Record>; 2],
    errors: &mut Diagnostics,
) -> Option<&'static Index> {
    let has_one_size = spec.size.is_some() != stream.count.is_some();
    let Some((first, record)) = first.zip(record).filter(|_| has_one_size) else {
        return errors
            .error(spec.at, "an `index` needs `first`, `record`, and either its own `size` or the stream's `count`");
    };
    let has_one_layout =
        |record: &Record| matches!(record.shapes, [shape] if shape.size > 0) && record.lengths.is_empty();
    if !has_one_layout(first) || !first.members.is_empty() {
        return errors.error(stream.first?, "with an `index`, this record has only fields, in one layout");
    }
    if !has_one_layout(record) {
        return errors.error(stream.record?, "with an `index`, this record has one layout and no `length`");
    }
    let [offset, size] = [spec.offset, spec.size].map(|name| if_given(name, |name| placement(first, name, errors)));
    let offsets = offsets(record, spec, errors);
    let kind = if_given(spec.kind, |name| kind(record, name, errors));
    Some(Box::leak(Box::new(Index {
        first,
        record,
        offset: offset?,
        size: size?,
        offsets: leak(offsets?),
        kind: kind?,
    })))
}

fn offsets(record: &'static Record, spec: &IndexSpec, errors: &mut Diagnostics) -> Option<Vec<&'static Field>> {
    for (index, (name, field)) in spec.offsets.iter().enumerate() {
        uses::has_member(record, *name, errors)?;
        if spec.offsets[..index].iter().any(|(_, earlier)| earlier == field) {
            return errors.error(*field, format_args!("`{field}` gives another offset already"));
        }
    }
    all(record.members.iter().map(|member| {
        let Some(&(at, field)) = spec.offsets.iter().find(|(name, _)| name.as_str() == member.name) else {
            return errors.error(spec.at, format_args!("`offsets` lacks the member `{}`", member.name));
        };
        let is_sized = matches!(member.length, Length::Sum(_) | Length::Single) && member.stride.is_some();
        if !is_sized || member.align > 1 || member.capacity.is_some() {
            return errors.error(at, format_args!("the size of `{at}` must follow from the fields, with no padding"));
        }
        placement(record, field, errors)
    }))
}

fn placement(record: &'static Record, name: Text, errors: &mut Diagnostics) -> Option<&'static Field> {
    let field = record.fields.iter().find(|field| field.name == name.as_str());
    let fits = |field: &&Field| field.role == Role::Placement && field.kind == Kind::Unsigned && field.count.is_none();
    field
        .filter(fits)
        .or_else(|| errors.error(name, format_args!("`{name}` must be a plain unsigned field of `{}`", record.name)))
}

fn kind(record: &'static Record, name: Text, errors: &mut Diagnostics) -> Option<&'static Field> {
    let field = record.fields.iter().find(|field| field.name == name.as_str());
    let fits = |field: &&Field| (field.is_number() || field.kind == Kind::Text) && field.count.is_none();
    field
        .filter(fits)
        .or_else(|| errors.error(name, format_args!("`{name}` must be a number or a string of `{}`", record.name)))
}
