//! Checks what is sound of a record that has an error, so that one mistake hides no other.

use std::collections::HashSet;

use gpuspec_core::{Field, Kind, Record};

use super::dispatch::Packet;
use super::groups::Expansion;
use super::positions::Origin;
use super::records::Draft;
use super::stream::HeaderDraft;
use super::{Checker, limits, naming};
use crate::names;
use crate::syntax::{RecordSpec, Text};

impl<'a> Checker<'a> {
    /// Looks for clashes among the fields that have no error of their own.
    pub(super) fn check_sound_fields(&mut self, spec: &RecordSpec, origin: Origin) {
        let Some(specs) = &spec.fields else { return };
        let gens = self.gens(spec.span(), self.all_gens, spec.at).unwrap_or(self.all_gens);
        let (declared, _) = self.sound_fields(specs, origin, gens, &mut Expansion::default());
        let mut seen = HashSet::new();
        let spellings = declared.iter().map(|field| field.name).filter(|name| seen.insert(name.as_str()));
        naming::unique(spellings.map(|name| (name, names::snake(&name))), self.errors);
        for generation in gens.iter() {
            let present = declared.iter().filter(|own| own.gens.has(generation) && has_known_extent(&own.field));
            let mut fields: Vec<_> = present.map(|own| (own.name, own.field)).collect();
            let size = fields.iter().map(|(_, field)| field.end()).max().unwrap_or(0);
            self.cover(&mut fields, size as u32);
        }
    }

    /// A packet with only its opcode, if nothing else could tell it from another.
    pub(super) fn stand_in(&mut self, name: Text, spec: &RecordSpec, header: &HeaderDraft) -> Option<Packet<'a>> {
        let mut fields = spec.fields.iter().flat_map(|fields| fields.iter()).flat_map(|(_, field)| field.iter());
        if !spec.when.is_empty() || fields.any(|field| field.r#const.or(field.group).is_some()) {
            return None;
        }
        let gens = self.gens(spec.span(), self.all_gens, name)?;
        let opcodes = self.opcodes(name, spec, header, gens)?;
        let gens = opcodes.iter().map(|key| key.gens).reduce(|all, next| all | next)?;
        let engines = self.engine_set(spec.engines.as_deref(), spec.at)?;
        let record = Record { name: name.as_str(), label: name.as_str(), engines, ..Record::PLAIN };
        let draft = Draft::bare(name, record, gens, header, opcodes);
        Some(Packet { layouts: self.layouts(&draft)?, draft, typed: false, examples: &[] })
    }
}

fn has_known_extent(field: &Field) -> bool {
    !matches!(field.kind, Kind::Record(_)) && limits::holds(field)
}
