//! Keeps what a spec says of a packet's behaviour, when another entry gives its layout.

use std::collections::HashMap;

use super::axes::Axes;
use super::layer::{Entry, Layer};
use super::narrow::Narrow;
use super::packets::Winners;
use crate::syntax::{FileSpec, RecordSpec, Text};

/// Gives each of `upper`'s packets the tags and register writes of those that it replaces. Rules for writes name
/// fields, so the checks then refuse a packet that has dropped those. An import has field names of its own.
pub(super) fn pass_on(upper: &mut Layer, lower: &Layer, header: Option<Text>, axes: &Axes) {
    for ours in lower.packets.iter().filter(|entry| !entry.spec.tags.is_empty() || entry.spec.writes.is_some()) {
        let claims = Winners::new([ours], header, axes);
        for theirs in upper.packets.iter_mut().filter(|theirs| !claims.gens_taken(theirs).is_empty()) {
            take_tags(&mut theirs.spec, &ours.spec);
            if !upper.is_import {
                take_writes(&mut theirs.spec, &ours.spec, axes);
            }
        }
    }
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
