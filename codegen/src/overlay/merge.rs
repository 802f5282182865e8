//! Lays one layer over the format so far.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use gpuspec_core::{Gens, text};

use super::axes::Axes;
use super::layer::{Entry, Labels, Layer, is_true};
use super::narrow::Narrow;
use super::packets::Winners;
use super::rename::Renamed;
use crate::Diagnostics;
use crate::syntax::{Many, Named, RecordSpec, RegisterSpec, Span, Text, VariantSpec};

type Registers = Vec<Entry<Many<RegisterSpec>>>;

pub(super) struct Merger<'a> {
    axes: &'a Axes,
    errors: &'a mut Diagnostics,
    renamed: Renamed,
}

impl<'a> Merger<'a> {
    pub(super) fn new(axes: &'a Axes, errors: &'a mut Diagnostics) -> Self {
        Self { axes, errors, renamed: Renamed::default() }
    }

    pub(super) fn finish(mut self, merged: &mut Layer) -> Renamed {
        self.renamed.rust_twins(merged);
        self.renamed
    }

    pub(super) fn lay(&mut self, mut upper: Layer, lower: &mut Layer) {
        self.keep_to_own_generations(&mut upper);
        lower.drop_examples();
        let header = lower.head.stream.as_ref().and_then(|stream| stream.header);
        if upper.is_import {
            self.keep_corrections(&mut upper, lower, header);
        }
        self.free_type_names(&upper, lower);
        inherit_docs(&mut upper, lower);
        Winners::new(&upper.packets, header, self.axes).displace(&mut lower.packets, &mut self.renamed);
        lower.packets.extend(upper.packets);
        self.displace_registers(each_register(&upper.registers), &mut lower.registers);
        join(upper.registers, &mut lower.registers, |upper, lower| upper.0.extend(lower.0));
        join(upper.enums, &mut lower.enums, |upper, lower| add_labels(upper, lower, self.axes));
        join(upper.records, &mut lower.records, |upper, lower| self.cover_record(upper, lower));
        join(upper.groups, &mut lower.groups, |_, _| {});
        join(upper.headers, &mut lower.headers, |_, _| {});
    }

    /// A layer that lists generations says nothing of the others, whatever its `since` and `until` leave open.
    fn keep_to_own_generations(&mut self, layer: &mut Layer) {
        let own = self.axes.gens(Span { gens: layer.head.generations.as_deref(), ..Span::default() });
        if own == self.axes.all_gens {
            return;
        }
        let mut outside = Vec::new();
        for entry in layer.records.iter_mut().chain(&mut layer.packets) {
            let gens = own & self.axes.gens_of(&entry.spec);
            outside.extend((!entry.spec.narrow(gens, self.axes)).then_some(entry.name));
        }
        for spec in layer.registers.iter_mut().flat_map(|entry| &mut entry.spec.0) {
            outside.extend((!spec.narrow(own, self.axes)).then_some(spec.at));
        }
        outside
            .into_iter()
            .for_each(|at| self.errors.report(at, "this has none of the `generations` that its folder lists"));
    }

    /// Takes from an import what would undo a correction, and the headers that it needs only to stand alone.
    fn keep_corrections(&mut self, import: &mut Layer, lower: &mut Layer, header: Option<Text>) {
        import.headers.retain(|theirs| lower.headers.iter().all(|ours| ours.name != theirs.name));
        let packets = lower.packets.iter().filter(|entry| is_true(entry.spec.correction));
        Winners::new(packets, header, self.axes).displace(&mut import.packets, &mut self.renamed);
        let registers = each_register(&lower.registers).filter(|(_, spec)| is_true(spec.correction));
        self.displace_registers(registers, &mut import.registers);
        for ours in lower.records.iter_mut().filter(|entry| is_true(entry.spec.correction)) {
            if let Some(index) = import.records.iter().position(|theirs| theirs.name == ours.name) {
                self.cover_record(&mut ours.spec, import.records.remove(index).spec);
            }
        }
    }

    /// An enum adds to an enum, and a record replaces a record. But an import shares a name with ours by
    /// chance, and what is left of ours must keep its meaning.
    fn free_type_names(&mut self, upper: &Layer, lower: &mut Layer) {
        let (enums, records) = (names(&upper.enums), names(&upper.records));
        let (our_enums, our_records) = (names(&lower.enums), names(&lower.records));
        self.renamed.types(lower, |name, _| match (enums.contains(name), records.contains(name)) {
            (false, false) => false,
            _ if upper.is_import => true,
            (true, _) => !our_enums.contains(name),
            (_, true) => !our_records.contains(name),
        });
    }

    fn displace_registers<'r>(&self, winners: impl Iterator<Item = (Text, &'r RegisterSpec)>, losers: &mut Registers) {
        let address = |spec: &RegisterSpec| text::integer(&spec.address?);
        let (mut by_name, mut by_address) = (HashMap::<_, Gens>::new(), HashMap::<_, Gens>::new());
        for (name, spec) in winners {
            let gens = self.axes.gens(spec.span());
            for taken in [by_name.entry(name.as_str()).or_default(), by_address.entry(address(spec)).or_default()] {
                *taken = *taken | gens;
            }
        }
        losers.retain_mut(|Entry { name, spec: specs, .. }| {
            let named = by_name.get(name.as_str()).copied().unwrap_or_default();
            specs.0.retain_mut(|spec| {
                let taken = named | by_address.get(&address(spec)).copied().unwrap_or_default();
                spec.narrow(self.axes.all_gens - taken, self.axes)
            });
            !specs.is_empty()
        });
    }

    /// Fills the generations that `winner` leaves with `loser`. Both become variants of one record, so that
    /// whatever holds it needs no change.
    fn cover_record(&mut self, winner: &mut RecordSpec, mut loser: RecordSpec) {
        let (won, all) = (self.axes.gens(winner.span()), self.axes.gens(loser.span()));
        if won.is_empty() || !loser.narrow(all - won, self.axes) {
            return;
        }
        let spelt = |length: Option<Text>| length.map(|length| length.replace(' ', ""));
        if spelt(winner.length) != spelt(loser.length) {
            let message = "this record replaces another in some generations only, so it needs the same `length`";
            return self.errors.clash(winner.length.unwrap_or(winner.at), message, loser.at, "the other is here");
        }
        let mut variants = as_variants(winner, self.axes);
        variants.extend(as_variants(&mut loser, self.axes));
        winner.variants = Some(variants);
        winner.set_gens(won | all, self.axes);
    }
}

/// Moves the whole layout of a record into variants.
fn as_variants(record: &mut RecordSpec, axes: &Axes) -> Vec<VariantSpec> {
    let (when, size, words) = (take(&mut record.when), record.size.take(), record.words.take());
    let (fields, sequence) = (record.fields.take().unwrap_or_default(), record.sequence.take().unwrap_or_default());
    let mut variants =
        record.variants.take().unwrap_or_else(|| vec![VariantSpec { at: record.at, ..Default::default() }]);
    for variant in &mut variants {
        variant.when.0.splice(..0, when.iter().copied());
        variant.fields.0.splice(..0, fields.iter().cloned());
        variant.sequence.0.splice(..0, sequence.iter().cloned());
        if variant.size.or(variant.words).is_none() {
            (variant.size, variant.words) = (size, words);
        }
        let gens = axes.gens(variant.span()) & axes.gens(record.span());
        variant.set_gens(gens, axes);
        variant.prune(gens, axes);
    }
    variants
}

/// The first label of a value is the one shown, so ours stay behind theirs, and can still be encoded.
fn add_labels(theirs: &mut Labels, ours: Labels, axes: &Axes) {
    let mut rest = Vec::new();
    for (name, mut values) in ours.0 {
        let Some((_, own)) = theirs.0.iter_mut().find(|(own, _)| *own == name) else {
            rest.push((name, values));
            continue;
        };
        let left = own.iter().fold(axes.all_gens, |left, value| left - axes.gens(value.span()));
        values.0.retain_mut(|value| value.narrow(left, axes));
        own.0.extend(values.0);
    }
    *theirs = Named(take(&mut theirs.0).into_iter().chain(rest).collect());
}

/// Vendor tables say nothing of what an entry is for.
fn inherit_docs(upper: &mut Layer, lower: &Layer) {
    let packets: HashMap<_, _> = lower.packets.iter().map(|entry| (entry.written, entry.spec.doc)).collect();
    for entry in &mut upper.packets {
        entry.spec.doc = entry.spec.doc.or_else(|| *packets.get(entry.written)?);
    }
    let registers = each_register(&lower.registers).filter_map(|(name, spec)| Some((name.as_str(), spec.doc?)));
    let registers: HashMap<_, _> = registers.collect();
    for Entry { written, spec: specs, .. } in &mut upper.registers {
        specs.0.iter_mut().for_each(|spec| spec.doc = spec.doc.or_else(|| registers.get(written).copied()));
    }
}

/// Adds `upper` to `lower`. An entry takes the place of one with its name, and `keep` saves what it can of that.
fn join<T>(upper: Vec<Entry<T>>, lower: &mut Vec<Entry<T>>, mut keep: impl FnMut(&mut T, T)) {
    let mut places: HashMap<_, _> =
        lower.iter().enumerate().map(|(index, entry)| (entry.name.as_str(), index)).collect();
    for entry in upper {
        match places.remove(entry.name.as_str()) {
            Some(index) => {
                let old = std::mem::replace(&mut lower[index], entry);
                keep(&mut lower[index].spec, old.spec);
            }
            None => lower.push(entry),
        }
    }
}

fn each_register(registers: &Registers) -> impl Iterator<Item = (Text, &RegisterSpec)> {
    registers.iter().flat_map(|entry| entry.spec.iter().map(|spec| (entry.name, spec)))
}

fn names<T>(entries: &[Entry<T>]) -> HashSet<&'static str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}
