//! Refuses changes that the program's own code would not follow.

use gpuspec_core::{Field, Format, Generation, Gens, Item, Kind, Member, Record, Role, ShapeId};

use super::built_in::{BUILD_IT_IN, BuiltIn, Reliance};
use super::layer::Layer;
use crate::Diagnostics;
use crate::syntax::Text;

/// The names that the layers define: what users wrote, then what they imported.
pub(super) struct Edits(Vec<Text>);

impl Edits {
    pub(super) fn of(layers: &[Layer]) -> Self {
        let (imported, written): (Vec<_>, Vec<_>) = layers.iter().partition(|layer| layer.is_import);
        let mut names = Vec::new();
        for layer in written.into_iter().chain(imported) {
            names.extend(layer.packets.iter().chain(&layer.records).map(|entry| entry.name));
            names.extend(layer.groups.iter().map(|entry| entry.name));
            names.extend(layer.headers.iter().map(|entry| entry.name));
        }
        Self(names)
    }

    /// Reports each record that the program's code reads, and that `loaded` has otherwise.
    pub(super) fn refuse_changes(&self, built_in: &BuiltIn, loaded: &Format, errors: &mut Diagnostics) {
        let Some(&first) = self.0.first() else { return };
        for &ours in built_in.format.records {
            let is_compiled = built_in.reliance == Reliance::Whole || ours.has_tag(Reliance::TAG);
            if !is_compiled && (ours.tags.is_empty() || own_fields(ours, Gens::ALL).next().is_none()) {
                continue;
            }
            let compare = if is_compiled { change } else { dropped_name };
            // A record that gave way to a namesake in Rust has kept only its label.
            let is_namesake = |theirs: &&Record| theirs.label == ours.label && theirs.name.starts_with(ours.name);
            let theirs: Vec<_> = loaded.records.iter().copied().filter(is_namesake).collect();
            let change_in = |generation| {
                let mut rivals = theirs.iter().filter(|theirs| theirs.gens.has(generation)).peekable();
                if rivals.peek().is_none() {
                    return Some(Change { what: "replaces".into(), record: ours.name });
                }
                let changes: Option<Vec<_>> = rivals.map(|theirs| compare(ours, theirs, generation)).collect();
                changes?.into_iter().next()
            };
            if let Some(Change { what, record }) = (ours.gens & built_in.format.gens()).iter().find_map(change_in) {
                let message =
                    format!("this {what} `{record}`, which gpuspec's own code reads; to change it, {BUILD_IT_IN}");
                errors.report(self.0.iter().copied().find(|name| **name == *record).unwrap_or(first), message);
            }
        }
    }
}

struct Change {
    /// Such as "changes the length of".
    what: String,
    record: &'static str,
}

/// Code that finds a record by a tag reads its fields by name, so they can move but must stay.
fn dropped_name(ours: &'static Record, theirs: &Record, generation: Generation) -> Option<Change> {
    let gens = Gens::only(generation);
    let dropped = own_fields(ours, gens).find(|&name| own_fields(theirs, gens).all(|other| other != name))?;
    Some(Change { what: format!("drops `{dropped}` of"), record: ours.name })
}

/// The names of the fields that a record has in any of `gens`, besides those of its header.
fn own_fields(record: &Record, gens: Gens) -> impl Iterator<Item = &'static str> {
    let is_in_gens =
        move |field: &Field| gens.iter().any(|generation| field.shapes.meets(record.shapes_in(generation)));
    let fields =
        record.fields.iter().filter(move |field| field.role == Role::Plain && !field.in_header && is_in_gens(field));
    fields.map(|field| field.name)
}

/// What keeps `theirs` from standing in for `ours` in one generation, in it or in a record that it holds.
fn change(ours: &'static Record, theirs: &Record, generation: Generation) -> Option<Change> {
    if !ours.has_layout {
        return None;
    }
    let in_ours = |what| Some(Change { what, record: ours.name });
    if ours.length_rule(generation).map(|rule| rule.sum) != theirs.length_rule(generation).map(|rule| rule.sum) {
        return in_ours("changes the length of".into());
    }
    let shapes = theirs.shapes_in(generation);
    let lost = ours.shapes_in(generation).iter().find_map(|shape| {
        let in_each: Option<Vec<_>> = shapes.iter().map(|other| first_lost(ours, shape, theirs, other)).collect();
        in_each?.first().copied()
    });
    if let Some(lost) = lost {
        return in_ours(format!("moves or drops `{lost}` of"));
    }
    held(ours, generation).find_map(|(name, own)| {
        let (_, other) = held(theirs, generation).find(|(other, _)| *other == name)?;
        change(own, other, generation)
    })
}

/// The records in a record's fields and members, by the names of those.
fn held(record: &Record, generation: Generation) -> impl Iterator<Item = (&'static str, &'static Record)> + use<> {
    let shapes = record.shapes_in(generation);
    let fields = record.fields.iter().filter_map(move |field| match field.kind {
        Kind::Record(held) if field.shapes.meets(shapes) => Some((field.name, held)),
        _ => None,
    });
    fields.chain(record.members.iter().filter_map(move |member| match member.item {
        Item::Record(held) if member.shapes.meets(shapes) => Some((member.name, held)),
        _ => None,
    }))
}

fn first_lost(ours: &Record, shape: ShapeId, theirs: &Record, other: ShapeId) -> Option<&'static str> {
    let field = ours.fields_of(shape).find(|own| !theirs.fields_of(other).any(|field| same_field(own, field)));
    let mut members = theirs.members_of(other);
    let has_grown = ours.shape(shape).size != theirs.shape(other).size;
    let is_lost = |own: &&Member| has_grown || !members.next().is_some_and(|member| same_member(own, member));
    field.map(|field| field.name).or_else(|| ours.members_of(shape).find(is_lost).map(|member| member.name))
}

/// A field may gain labels or be shown otherwise.
fn same_field(ours: &Field, theirs: &Field) -> bool {
    let is_signed = |field: &Field| field.kind == Kind::Signed;
    let essence = |field: &Field| {
        (field.name, field.bits, field.high, field.shift, field.stored, field.count, field.preset, is_signed(field))
    };
    essence(ours) == essence(theirs)
}

fn same_member(ours: &Member, theirs: &Member) -> bool {
    let holds_records = |member: &Member| matches!(member.item, Item::Record(_));
    let essence = |member: &Member| (member.name, member.length, member.stride, member.align, holds_records(member));
    essence(ours) == essence(theirs)
}
