//! The fields of a record, with groups expanded where they are placed.

use gpuspec_core::Gens;

use super::context::Lowering;
use super::{fields, text_constants};
use crate::check::parts::collect::all;
use crate::check::parts::drafts::{DeclaredChecksum, DeclaredField, FromGroup};
use crate::check::read::names;
use crate::check::read::positions::{Anchor, PlacementKeys};
use crate::check::read::scalars::{self, refuse};
use crate::syntax::{FieldSpec, Fields, Text};
use crate::{Diagnostics, limits};

/// How far the expansion of one record's fields has come.
#[derive(Default)]
struct Expansion {
    /// The groups around the field at hand.
    open: Vec<Text>,
    /// The fields and groups so far.
    names: usize,
}

impl Expansion {
    /// Counts a field or a group against the limit, which is reported once.
    fn admits(&mut self, name: Text, errors: &mut Diagnostics) -> bool {
        if self.names == limits::FIELDS {
            let at = self.open.first().copied().unwrap_or(name);
            errors.report(at, format_args!("a record can have at most {} fields and groups", limits::FIELDS));
        }
        self.names += 1;
        self.names <= limits::FIELDS
    }
}

/// The fields that exist within the generations `outer`.
pub fn all_fields(cx: &mut Lowering<'_>, specs: &Fields, anchor: Anchor, outer: Gens) -> Option<Vec<DeclaredField>> {
    let (declared, valid) = expand(cx, specs, anchor, outer, &mut Expansion::default());
    valid.then_some(declared)
}

/// Those of them that have no error.
pub fn sound_fields(cx: &mut Lowering<'_>, specs: &Fields, anchor: Anchor, outer: Gens) -> Vec<DeclaredField> {
    expand(cx, specs, anchor, outer, &mut Expansion::default()).0
}

/// Expands each group by itself, so that the errors of an unused one are found too.
pub fn alone(cx: &mut Lowering<'_>) {
    for group in cx.definitions.groups.iter() {
        let mut expansion = Expansion { open: vec![group.name], names: 0 };
        expand(cx, group.spec, Anchor::of_record(group.file.big_endian), cx.lineup.all, &mut expansion);
    }
}

/// The fields that have no error, and whether that is all of them.
fn expand(
    cx: &mut Lowering<'_>,
    specs: &Fields,
    anchor: Anchor,
    outer: Gens,
    expansion: &mut Expansion,
) -> (Vec<DeclaredField>, bool) {
    let (mut declared, mut valid) = (Vec::with_capacity(specs.len()), true);
    for (name, definitions) in specs.iter() {
        if !expansion.admits(*name, cx.errors) || cx.spend(definitions.len(), *name).is_none() {
            return (Vec::new(), false);
        }
        let is_name = names::is_name(*name, cx.errors);
        let gens = all(definitions.iter().map(|spec| cx.gens(spec.span(), outer, spec.at)));
        let places = definitions.iter().map(|spec| spec.at);
        let gens = gens.filter(|gens| cx.exclusive(*name, places.zip(gens.iter().copied())).is_some());
        let is_placed = is_name && gens.is_some();
        // A field whose generations are wrong may have more wrong with it.
        for (index, spec) in definitions.iter().enumerate() {
            let gens = gens.as_ref().map_or(Gens::NONE, |gens| gens[index]);
            let fields = match spec.group {
                Some(name) => group(cx, name, spec, anchor, gens, expansion),
                None if text_constants::is_one(spec) => text_constants::declare(cx, *name, spec, anchor, gens),
                None => fields::declare(cx, *name, spec, anchor, gens).map(|field| vec![field]),
            };
            match fields {
                Some(fields) if is_placed => declared.extend(fields),
                _ => valid = false,
            }
        }
    }
    (declared, valid)
}

/// The members of the group `name`, where `spec` places it.
fn group(
    cx: &mut Lowering<'_>,
    name: Text,
    spec: &FieldSpec,
    anchor: Anchor,
    gens: Gens,
    expansion: &mut Expansion,
) -> Option<Vec<DeclaredField>> {
    refuse(&keys_of_one_field(spec), "`group`", cx.errors)?;
    let groups = &cx.definitions.groups;
    let Some(group) = groups.get(&name) else {
        let hint = cx.errors.hint(&name, groups.names());
        return cx.errors.error(name, format_args!("unknown group `{name}`{hint}"));
    };
    if expansion.open.contains(&name) {
        return cx.errors.error(name, format_args!("`{name}` holds itself, so it could never end"));
    }
    if expansion.open.len() >= limits::DEPTH {
        return cx.errors.error(name, format_args!("groups nest over {} deep here", limits::DEPTH));
    }
    let byte = PlacementKeys::of_field(spec).holder(Anchor { implies_word: true, ..anchor }, cx.errors)?.byte;
    let big_endian = scalars::big_endian(spec.endian, group.file.big_endian, cx.errors);
    expansion.open.push(name);
    let anchor = Anchor { byte, big_endian, implies_word: true };
    let (mut members, valid) = expand(cx, group.spec, anchor, cx.lineup.all, expansion);
    expansion.open.pop();
    for member in &mut members {
        member.from_group.get_or_insert(FromGroup { group: name.as_str(), member: member.field.name, byte });
    }
    placed(cx, members, spec, gens).filter(|_| valid)
}

/// Gives the members what the placement says for all of them.
fn placed(
    cx: &mut Lowering<'_>,
    mut members: Vec<DeclaredField>,
    spec: &FieldSpec,
    gens: Gens,
) -> Option<Vec<DeclaredField>> {
    let [optional, overlaps] = [spec.optional, spec.overlaps].map(|flag| scalars::flag(flag, cx.errors));
    members.retain(|member| member.gens.meets(gens));
    let own_names = Vec::from_iter(members.iter().map(|member| member.field.name));
    for member in &mut members {
        if let Some(prefix) = spec.prefix {
            member.name = prefix.with(format!("{}{}", prefix.as_str(), member.name.as_str()));
            member.field.name = member.name.as_str();
            if !names::is_name(member.name, cx.errors) {
                return None;
            }
        }
        if let (Some(prefix), Some(DeclaredChecksum { of: Some(of), .. })) = (spec.prefix, &mut member.checksum)
            && own_names.contains(&of.as_str())
        {
            *of = of.with(format!("{}{}", prefix.as_str(), of.as_str()));
        }
        member.gens = member.gens & gens;
        member.optional |= optional;
        member.field.overlaps |= overlaps;
    }
    Some(members)
}

fn keys_of_one_field(spec: &FieldSpec) -> [(&'static str, Option<Text>); 17] {
    [
        ("bits", spec.bits),
        ("type", spec.r#type),
        ("size", spec.size),
        ("shift", spec.shift),
        ("stored", spec.stored),
        ("valid", spec.valid),
        ("show", spec.show),
        ("count", spec.count),
        ("stride", spec.stride),
        ("const", spec.r#const),
        ("default", spec.default),
        ("computed", spec.computed),
        ("checksum", spec.checksum),
        ("of", spec.of),
        ("counter", spec.counter),
        ("first", spec.first),
        ("parts", spec.parts.as_ref().map(|_| spec.at)),
    ]
}
