//! Which records, enums and registers get Rust types.

use std::collections::HashSet;

use gpuspec_core::{Enum, Format, Record, Register};

use super::lower::definitions::Definitions;
use super::parts::catalog::{Catalog, held_records};
use crate::model::Spec;
use crate::names;

pub fn spec(format: &'static Format, definitions: &Definitions<'_>, catalog: Catalog) -> Spec {
    let records = Vec::from_iter(catalog.iter().map(|built| built.typed));
    let enums = definitions.enums.iter().filter(|labels| labels.file.typed).map(|labels| labels.name.as_str());
    let (typed_records, typed_enums) = with_all_that_they_hold(format, records, enums.collect());
    Spec {
        format,
        typed_records,
        typed_enums,
        typed_registers: format.registers.iter().collect(),
        examples: catalog.examples,
        group_fields: catalog.group_fields,
    }
}

impl Spec {
    /// The same spec with types only for what `is_wanted` takes, by its name in `UpperCamelCase`.
    #[must_use]
    pub fn with_types_for(self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let is_wanted = |name: &str| is_wanted(&names::camel(name));
        let mut registers: Vec<&Register> = self.typed_registers.clone();
        registers.retain(|register| is_wanted(register.name));
        let layouts: HashSet<_> = registers.iter().filter_map(|register| Some(register.layout?.id)).collect();
        let is_kept =
            |record: &&Record| self.is_typed(record) && (is_wanted(record.name) || layouts.contains(&record.id));
        let records = self.format.records.iter().map(is_kept).collect();
        let enums = self.typed_enums.iter().map(|labels| labels.name).filter(|name| is_wanted(name)).collect();
        let (typed_records, typed_enums) = with_all_that_they_hold(self.format, records, enums);
        Self { typed_records, typed_enums, typed_registers: registers, ..self }
    }
}

/// Whatever a typed record holds gets a type too. `typed` is by record id.
fn with_all_that_they_hold(
    format: &Format,
    mut typed: Vec<bool>,
    mut enums: HashSet<&str>,
) -> (Vec<&'static Record>, Vec<&'static Enum>) {
    for record in format.records.iter().rev() {
        if !typed[record.id as usize] {
            continue;
        }
        for held in held_records(record) {
            typed[held.id as usize] = true;
        }
        enums.extend(record.enums().map(|labels| labels.name));
    }
    (
        format.records.iter().copied().filter(|record| typed[record.id as usize]).collect(),
        format.enums.iter().copied().filter(|labels| enums.contains(labels.name)).collect(),
    )
}
