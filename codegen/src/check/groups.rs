//! Groups of fields, expanded where they are placed.

use gpuspec_core::Gens;
use gpuspec_core::text::did_you_mean;

use super::fields::DeclaredField;
use super::positions::{Origin, Position};
use super::scalars::{self, refuse};
use super::{Checker, limits, naming};
use crate::Diagnostics;
use crate::syntax::{FieldSpec, Text};

/// How far the expansion of one record's fields has come.
#[derive(Default)]
pub(super) struct Expansion {
    /// The groups around the field at hand.
    open: Vec<Text>,
    /// The fields and groups so far.
    names: usize,
}

impl Expansion {
    /// Counts a field or a group against the limit, which is reported once.
    pub(super) fn admits(&mut self, name: Text, errors: &mut Diagnostics) -> bool {
        if self.names == limits::FIELDS {
            let at = self.open.first().copied().unwrap_or(name);
            errors.report(at, format_args!("a record can have at most {} fields and groups", limits::FIELDS));
        }
        self.names += 1;
        self.names <= limits::FIELDS
    }
}

impl Checker<'_> {
    /// Checks groups by themselves, so that an unused one is checked too.
    pub(super) fn groups(&mut self) {
        for group in self.definitions.groups.iter() {
            let origin = Origin { byte: 0, big_endian: group.file.big_endian, implies_word: true };
            self.sound_fields(group.spec, origin, self.all_gens, &mut Expansion { open: vec![group.name], names: 0 });
        }
    }

    /// The members of the group `name`, where `spec` places it.
    pub(super) fn group(
        &mut self,
        name: Text,
        spec: &FieldSpec,
        origin: Origin,
        gens: Gens,
        expansion: &mut Expansion,
    ) -> Option<Vec<DeclaredField>> {
        refuse(&keys_of_one_field(spec), "`group`", self.errors)?;
        let groups = &self.definitions.groups;
        let Some(group) = groups.get(&name) else {
            let hint = did_you_mean(&name, groups.names());
            return self.errors.error(name, format_args!("unknown group `{name}`{hint}"));
        };
        if expansion.open.contains(&name) {
            return self.errors.error(name, format_args!("`{name}` holds itself, so it could never end"));
        }
        if expansion.open.len() >= limits::DEPTH {
            return self.errors.error(name, format_args!("groups nest over {} deep here", limits::DEPTH));
        }
        let byte = Position::of_field(spec).holder(Origin { implies_word: true, ..origin }, self.errors)?.byte;
        let big_endian = scalars::big_endian(spec.endian, group.file.big_endian, self.errors);
        expansion.open.push(name);
        let origin = Origin { byte, big_endian, implies_word: true };
        let (members, valid) = self.sound_fields(group.spec, origin, self.all_gens, expansion);
        expansion.open.pop();
        self.placed(members, spec, gens).filter(|_| valid)
    }

    /// Gives the members what the placement says for all of them.
    fn placed(&mut self, mut members: Vec<DeclaredField>, spec: &FieldSpec, gens: Gens) -> Option<Vec<DeclaredField>> {
        let [optional, overlaps] = [spec.optional, spec.overlaps].map(|flag| scalars::flag(flag, self.errors));
        members.retain(|member| member.gens.meets(gens));
        for member in &mut members {
            if let Some(prefix) = spec.prefix {
                member.name = prefix.with(format!("{}{}", prefix.as_str(), member.name.as_str()));
                member.field.name = member.name.as_str();
                naming::is_name(member.name, self.errors).then_some(())?;
            }
            member.gens = member.gens & gens;
            member.optional |= optional;
            member.field.overlaps |= overlaps;
        }
        Some(members)
    }
}

fn keys_of_one_field(spec: &FieldSpec) -> [(&'static str, Option<Text>); 13] {
    [
        ("bits", spec.bits),
        ("type", spec.r#type),
        ("size", spec.size),
        ("shift", spec.shift),
        ("show", spec.show),
        ("count", spec.count),
        ("stride", spec.stride),
        ("const", spec.r#const),
        ("default", spec.default),
        ("computed", spec.computed),
        ("counter", spec.counter),
        ("first", spec.first),
        ("parts", spec.parts.as_ref().map(|_| spec.at)),
    ]
}
