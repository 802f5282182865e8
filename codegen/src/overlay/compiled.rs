//! Refuses changes that the program's own code would not follow.

use gpuspec_core::{Field, Format, Generation, Item, Kind, Member, Record, ShapeId};

use super::layer::Layer;
use super::rename::Renamed;
use super::{BUILD_IT_IN, BuiltIn, Reliance};
use crate::Diagnostics;
use crate::syntax::Text;

/// The names that the layers define.
pub(super) struct Edits {
    written: Vec<Text>,
    imported: Vec<Text>,
}

impl Edits {
    pub(super) fn of(layers: &[Layer]) -> Self {
        let names = |imported: bool| {
            let layers = layers.iter().filter(|layer| layer.is_import == imported);
            let own = |layer: &Layer| {
                let records = layer.packets.iter().chain(&layer.records).map(|entry| entry.name);
                let others = layer.groups.iter().map(|entry| entry.name);
                records.chain(others).chain(layer.headers.iter().map(|entry| entry.name)).collect::<Vec<_>>()
            };
            layers.flat_map(own).collect()
        };
        Self { written: names(false), imported: names(true) }
    }

    /// An import is trusted to describe the same hardware as our records of the same names.
    pub(super) fn keep_compiled_fields(
        &self,
        built_in: &BuiltIn,
        loaded: &Format,
        renamed: &Renamed,
        errors: &mut Diagnostics,
    ) {
        let Some(&first) = self.written.first() else { return };
        let find = |names: &[Text], record: &Record| names.iter().copied().find(|name| **name == *record.name);
        let records = built_in
            .format
            .records
            .iter()
            .filter(|record| record.has_layout && (built_in.reliance)(record) != Reliance::None);
        for ours in records.filter(|ours| find(&self.written, ours).is_some() || find(&self.imported, ours).is_none()) {
            let theirs: Vec<_> =
                loaded.records.iter().copied().filter(|record| renamed.written(record.name) == ours.name).collect();
            let mut generations = (ours.gens & loaded.gens()).iter();
            if let Some(change) =
                generations.find_map(|generation| change(ours, &theirs, generation, (built_in.reliance)(ours)))
            {
                let message = format!(
                    "this {change} `{}`, which gpuspec's own code reads as it was compiled; to change it, {BUILD_IT_IN}",
                    ours.name
                );
                errors.report(find(&self.written, ours).unwrap_or(first), message);
            }
        }
    }
}

/// What keeps `theirs` from standing in for `ours` in one generation.
fn change(ours: &Record, theirs: &[&Record], generation: Generation, reliance: Reliance) -> Option<String> {
    let Some(theirs) = theirs.iter().find(|theirs| theirs.gens.has(generation)) else {
        return (reliance == Reliance::Layout).then(|| "replaces".into());
    };
    if reliance == Reliance::Places {
        return first_moved(ours, theirs, generation).map(|name| format!("moves `{name}` of"));
    }
    if ours.length_rule(generation).map(|rule| rule.sum) != theirs.length_rule(generation).map(|rule| rule.sum) {
        return Some("changes the length of".into());
    }
    let shapes = theirs.shapes_in(generation);
    let lost = ours.shapes_in(generation).iter().find_map(|shape| {
        let in_each: Option<Vec<_>> = shapes.iter().map(|other| first_lost(ours, shape, theirs, other)).collect();
        in_each?.first().copied()
    })?;
    Some(format!("moves or drops `{lost}` of"))
}

fn first_moved(ours: &Record, theirs: &Record, generation: Generation) -> Option<&'static str> {
    let fields = |record: &Record| {
        let shapes = record.shapes_in(generation);
        record.fields.iter().filter(move |field| field.shapes.meets(shapes))
    };
    let is_moved = |field: &&Field| {
        fields(ours).any(|own| own.name == field.name) && !fields(ours).any(|own| same_field(own, field))
    };
    fields(theirs).find(is_moved).map(|field| field.name)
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
    let essence =
        |field: &Field| (field.name, field.bits, field.high, field.shift, field.count, field.preset, is_signed(field));
    essence(ours) == essence(theirs)
}

fn same_member(ours: &Member, theirs: &Member) -> bool {
    let holds_records = |member: &Member| matches!(member.item, Item::Record(_));
    let essence = |member: &Member| (member.name, member.length, member.stride, member.align, holds_records(member));
    essence(ours) == essence(theirs)
}
