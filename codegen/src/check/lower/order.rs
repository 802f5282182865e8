//! The order in which records are built: each after those that it holds.

use std::collections::HashSet;

use super::definitions::{Defined, Definitions};
use crate::syntax::{Fields, Members, RecordSpec, Text};
use crate::{Diagnostics, limits};

struct Search<'e, 'a> {
    definitions: &'a Definitions<'a>,
    errors: &'e mut Diagnostics,
    /// The records around the field at hand.
    open: Vec<Text>,
    done_records: HashSet<&'static str>,
    done_groups: HashSet<&'static str>,
    order: Vec<&'a Defined<'a, RecordSpec>>,
}

/// Every one of `records`. One that holds itself or nests too deep is reported, and comes before what it holds.
pub fn records<'a>(definitions: &'a Definitions<'a>, errors: &mut Diagnostics) -> Vec<&'a Defined<'a, RecordSpec>> {
    let (done_records, done_groups) = Default::default();
    let mut search = Search { definitions, errors, open: Vec::new(), done_records, done_groups, order: Vec::new() };
    for name in definitions.groups.places() {
        search.group(name, &mut Vec::new());
    }
    for name in definitions.records.places() {
        search.record(name);
    }
    search.order
}

impl Search<'_, '_> {
    fn record(&mut self, name: Text) {
        let Some(defined) = self.definitions.records.get(&name) else { return };
        if self.done_records.contains(name.as_str()) {
            return;
        }
        if self.open.contains(&name) {
            return self.errors.report(name, format_args!("`{name}` holds itself, so it could never end"));
        }
        if self.open.len() >= limits::DEPTH {
            return self.errors.report(name, format_args!("records nest over {} deep here", limits::DEPTH));
        }
        self.open.push(name);
        let RecordSpec { fields, sequence, variants, .. } = defined.spec;
        if let Some(fields) = fields {
            self.fields(fields, &mut Vec::new());
        }
        if let Some(sequence) = sequence {
            self.members(sequence);
        }
        for variant in variants.iter().flatten() {
            self.fields(&variant.fields, &mut Vec::new());
            self.members(&variant.sequence);
        }
        self.open.pop();
        self.done_records.insert(name.as_str());
        self.order.push(defined);
    }

    /// `groups` are those around the fields, within the innermost record.
    fn fields(&mut self, fields: &Fields, groups: &mut Vec<Text>) {
        for spec in fields.iter().flat_map(|(_, specs)| specs.iter()) {
            match (spec.group, spec.r#type) {
                (Some(group), _) => self.group(group, groups),
                (None, Some(name)) => self.record(name),
                (None, None) => {}
            }
        }
    }

    /// A group that holds itself is reported where groups are expanded.
    fn group(&mut self, name: Text, around: &mut Vec<Text>) {
        let Some(defined) = self.definitions.groups.get(&name) else { return };
        if !self.done_groups.contains(name.as_str()) && !around.contains(&name) && around.len() <= limits::DEPTH {
            around.push(name);
            self.fields(defined.spec, around);
            around.pop();
            self.done_groups.insert(name.as_str());
        }
    }

    fn members(&mut self, members: &Members) {
        for name in members.iter().flat_map(|(_, specs)| specs.iter()).filter_map(|spec| spec.r#type.or(spec.list)) {
            self.record(name);
        }
    }
}
