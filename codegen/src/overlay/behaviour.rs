//! Keeps what a spec says of a packet's behaviour, when another entry gives its layout.

use std::collections::HashMap;

use gpuspec_core::Gens;

use super::axes::Axes;
use super::layer::{Entry, Layer};
use super::narrow::{Narrow, prune_named};
use super::packets::Winners;
use crate::syntax::{FileSpec, Many, Named, RecordSpec, Text};

/// Gives each of `upper`'s packets the tags and rules of those that it replaces. Rules name fields, so the checks
/// then refuse a packet that has dropped those. An import has field names of its own.
pub(super) fn pass_on(upper: &mut Layer, lower: &Layer, header: Option<Text>, axes: &Axes) {
    for ours in lower.packets.iter().filter(|entry| has_behaviour(&entry.spec)) {
        let claims = Winners::new([ours], header, axes);
        for theirs in upper.packets.iter_mut().filter(|theirs| !claims.gens_taken(theirs).is_empty()) {
            take_tags(&mut theirs.spec, &ours.spec);
            if !upper.is_import {
                take_writes(&mut theirs.spec, &ours.spec, axes);
                take_field_rules(&mut theirs.spec, &ours.spec, axes);
            }
        }
    }
    if upper.is_import {
        return;
    }
    for theirs in &mut upper.records {
        if let Some(ours) = lower.records.iter().find(|ours| ours.name == theirs.name) {
            take_tags(&mut theirs.spec, &ours.spec);
            take_field_rules(&mut theirs.spec, &ours.spec, axes);
        }
    }
}

fn has_behaviour(record: &RecordSpec) -> bool {
    let has_field_rules = !(record.register_fields.is_empty() && record.pointers.is_empty() && record.bases.is_empty());
    !record.tags.is_empty() || record.writes.is_some() || has_field_rules
}

/// Vendor tables say nothing of what an entry is for.
pub(super) fn pass_on_docs(upper: &mut Layer, lower: &Layer) {
    let packets: HashMap<_, _> = lower.packets.iter().map(|entry| (entry.written, entry.spec.doc)).collect();
    for entry in &mut upper.packets {
        entry.spec.doc = entry.spec.doc.or_else(|| *packets.get(entry.written)?);
    }
    let registers = lower.registers.iter();
    let registers: HashMap<_, _> =
        registers.filter_map(|entry| Some((entry.written, entry.spec.iter().find_map(|spec| spec.doc)?))).collect();
    for Entry { written, spec: specs, .. } in &mut upper.registers {
        for spec in &mut specs.0 {
            spec.doc = spec.doc.or_else(|| registers.get(written).copied());
        }
    }
}

/// Gives an earlier release's specs today's generations, engines and behaviour, so that today's code can use them.
pub(super) fn bring_up_to_date(earlier: &mut Layer, today: Layer) {
    let axes = Axes::of(&today.head);
    let by_name: HashMap<_, _> =
        today.packets.iter().chain(&today.records).map(|entry| (entry.written, &entry.spec)).collect();
    for entry in earlier.packets.iter_mut().chain(&mut earlier.records) {
        if let Some(now) = by_name.get(entry.written) {
            take_tags(&mut entry.spec, now);
            take_writes(&mut entry.spec, now, &axes);
        }
    }
    earlier.head = FileSpec { stream: earlier.head.stream.take(), ..today.head };
}

fn take_tags(heir: &mut RecordSpec, from: &RecordSpec) {
    if heir.tags.is_empty() {
        heir.tags.clone_from(&from.tags);
    }
}

/// The rules of each field for which `heir` has none.
fn take_field_rules(heir: &mut RecordSpec, from: &RecordSpec, axes: &Axes) {
    fn take<T: Narrow + Clone>(own: &mut Named<Many<T>>, from: &Named<Many<T>>, gens: Gens, axes: &Axes) {
        let mut new = from.clone();
        new.0.retain(|(field, _)| own.iter().all(|(other, _)| other != field));
        prune_named(&mut new, gens, axes);
        own.0.append(&mut new.0);
    }
    let gens = axes.gens_of(heir);
    take(&mut heir.register_fields, &from.register_fields, gens, axes);
    take(&mut heir.pointers, &from.pointers, gens, axes);
    take(&mut heir.bases, &from.bases, gens, axes);
}

fn take_writes(heir: &mut RecordSpec, from: &RecordSpec, axes: &Axes) {
    if heir.writes.is_none() {
        let gens = axes.gens_of(heir);
        heir.writes.clone_from(&from.writes);
        if let Some(writes) = &mut heir.writes {
            writes.0.retain_mut(|rule| rule.narrow(gens, axes));
        }
        heir.writes.take_if(|writes| writes.is_empty());
    }
}
