//! Which records and enums get Rust types.

use std::collections::HashSet;

use gpuspec_core::{Format, Item, Kind};

use super::lower::definitions::Definitions;
use super::parts::catalog::{Catalog, held_records};
use crate::model::Spec;

/// Whatever a typed record holds gets a type too.
pub fn spec(format: &'static Format, definitions: &Definitions<'_>, catalog: Catalog) -> Spec {
    let mut typed = Vec::from_iter(catalog.iter().map(|built| built.typed));
    let in_typed_files = definitions.enums.iter().filter(|labels| labels.file.typed);
    let mut enums: HashSet<_> = in_typed_files.map(|labels| labels.name.as_str()).collect();
    for record in format.records.iter().rev() {
        if !typed[record.id as usize] {
            continue;
        }
        for held in held_records(record) {
            typed[held.id as usize] = true;
        }
        let numbers = record
            .members
            .iter()
            .filter_map(|member| if let Item::Number(field) = member.item { Some(field) } else { None });
        for field in record.fields.iter().chain(numbers) {
            if let Kind::Enum(labels) = field.kind {
                enums.insert(labels.name);
            }
        }
    }
    Spec {
        format,
        typed_records: format.records.iter().copied().filter(|record| typed[record.id as usize]).collect(),
        typed_enums: format.enums.iter().copied().filter(|labels| enums.contains(labels.name)).collect(),
        examples: catalog.examples,
        group_fields: catalog.group_fields,
    }
}
