//! Names are distinct, and stay so in Rust.

use std::collections::HashMap;

use crate::Diagnostics;
use crate::check::parts::catalog::Catalog;
use crate::check::parts::drafts::ShapeDraft;
use crate::check::read::names::unique;
use crate::names::{camel, shouty, snake, view};
use crate::syntax::{Text, keywords};

pub fn in_layout(layout: &ShapeDraft, errors: &mut Diagnostics) -> Option<()> {
    let mut seen = HashMap::new();
    for &name in layout.fields.iter().map(|(name, _)| name).chain(layout.members.iter().map(|(name, _)| name)) {
        if let Some(first) = seen.insert(name.as_str(), name) {
            errors.clash(name, format_args!("the record has `{name}` twice"), first, "the other is here");
            return None;
        }
    }
    Some(())
}

/// The fields and members of all a record's layouts.
pub fn in_record(names: impl Iterator<Item = Text>, errors: &mut Diagnostics) {
    unique(names.map(|name| (name, snake(&name))), errors);
}

/// Enums, records and their views share a module, and so do the descriptors of each kind.
pub fn types(
    enums: impl Iterator<Item = Text> + Clone,
    plain_records: impl Iterator<Item = Text>,
    catalog: &Catalog,
    errors: &mut Diagnostics,
) {
    for name in enums.clone().chain(plain_records).filter(|name| keywords::TYPES.contains(&name.as_str())) {
        errors.report(name, format_args!("`{name}` is a built-in type; choose another name"));
    }
    let (errors_before, records) = (errors.count(), catalog.iter().map(|built| built.name));
    let types = enums.clone().chain(records.clone()).map(|name| (name, camel(&name)));
    unique(types.chain(records.clone().map(|name| (name, view(&name)))), errors);
    if errors.count() == errors_before {
        unique(enums.chain(records).map(|name| (name, shouty(&name))), errors);
    }
}
