//! The header or group from which a record has a field.

use std::collections::HashMap;

use gpuspec_core::{Bits, Entry, Field, Generation, Gens, Header, Record, Test};

use super::findings::CommonCause;
use crate::model::{GroupField, Spec};

/// Where the fields of one format's records come from.
#[derive(Default)]
pub(super) struct Origins {
    /// By record, with the header's entries for it.
    headers: HashMap<u32, (&'static Header, Vec<&'static Entry>)>,
    /// By record and field.
    grouped: HashMap<(u32, &'static str), Vec<GroupField>>,
    /// The generations in which any record has a member, by group and member.
    used: HashMap<(&'static str, &'static str), Gens>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Header(&'static Header),
    Group(GroupField),
}

impl Origins {
    pub(super) fn of(spec: &Spec) -> Self {
        let mut origins = Self::default();
        for header in spec.format.stream.iter().flat_map(|stream| stream.headers) {
            for entry in header.entries {
                origins.headers.entry(entry.record.id).or_insert((header, Vec::new())).1.push(entry);
            }
        }
        for &field in &spec.group_fields {
            origins.grouped.entry((field.record, field.field)).or_default().push(field);
            let used = origins.used.entry((field.group, field.member)).or_default();
            *used |= field.gens;
        }
        origins
    }

    pub(super) fn header(&self, record: &Record) -> Option<&'static Header> {
        self.headers.get(&record.id).map(|&(header, _)| header)
    }

    /// What must hold of a header for it to start `record`.
    pub(super) fn claims(&self, record: &Record, generation: Generation) -> impl Iterator<Item = &'static Test> {
        let entries = self.headers.get(&record.id).map_or(&[][..], |(_, entries)| entries);
        entries.iter().filter(move |entry| entry.gens.has(generation)).flat_map(|entry| entry.tests)
    }

    /// Where a field of `record` comes from in any of `gens`.
    pub(super) fn find(&self, record: &Record, field: &Field, gens: Gens) -> Option<Origin> {
        if field.in_header {
            return self.header(record).map(Origin::Header);
        }
        // Variants can place one group at different words, and the field lies in the last that starts before it.
        let start = field.parts().map(|part| part.byte).min()?;
        let placed = self.grouped.get(&(record.id, field.name))?.iter();
        let fitting = placed.filter(|own| own.gens.meets(gens) && own.byte <= start);
        fitting.max_by_key(|own| own.byte).copied().map(Origin::Group)
    }

    /// Whether any record has the same member of the same group in this generation.
    pub(super) fn has_member(&self, origin: Origin, generation: Generation) -> bool {
        let Origin::Group(GroupField { group, member, .. }) = origin else { return false };
        self.used.get(&(group, member)).is_some_and(|gens| gens.has(generation))
    }
}

impl Origin {
    /// The field as its header or group declares it.
    pub(super) fn declared(self, field: &Field) -> Field {
        let Self::Group(GroupField { member, byte, .. }) = self else { return *field };
        let within = |bits: &Bits| Bits { byte: bits.byte - byte, ..*bits };
        Field {
            name: member,
            bits: within(&field.bits),
            high: Vec::from_iter(field.high.iter().map(within)).leak(),
            ..*field
        }
    }

    /// That the header or group has changed its field in this way, in every record that uses it.
    pub(super) fn has_changed(self, record: &Record, field: &Field, what: String) -> CommonCause {
        let subject = match self {
            Self::Header(header) => format!("header {}.{}", header.name, field.name),
            Self::Group(GroupField { group, member, .. }) => format!("group {group}.{member}"),
        };
        CommonCause { subject, what, instance: record.name }
    }

    /// That the record has changed how it places the group, and so all its fields.
    pub(super) fn is_placed_anew(self, record: &Record, field: &Field, what: String) -> Option<CommonCause> {
        let Self::Group(GroupField { group, .. }) = self else { return None };
        Some(CommonCause { subject: format!("group {group} in {}", record.name), what, instance: field.name })
    }
}
