//! Lays one layer over the format so far.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use gpuspec_core::{Format, Gens};

use super::axes::Axes;
use super::built_in::BUILD_IT_IN;
use super::layer::{Entry, Labels, Layer};
use super::narrow::Narrow;
use super::packets::Winners;
use super::rename::Renamed;
use super::{behaviour, examples, extend, generations, registers, tables};
use crate::model::Spec;
use crate::syntax::{FileKindSpec, RecordSpec, Span, Text, VariantSpec, is_true};
use crate::{Diagnostics, check};

/// What becomes of an entry that a higher layer has too.
#[derive(Clone, Copy)]
pub(super) enum Rules<'a> {
    /// It can gain fields, and one of this built-in format loses nothing to an import.
    Extending(&'a Format),
    /// It can gain fields.
    NewFormat,
    /// It is replaced, unless it is a correction and the layer is an import.
    Version1,
}

/// Lays `layers` over `base`, lowest first, and checks the result as the format `name`.
pub(super) fn all(
    name: &str,
    mut base: Layer,
    mut layers: Vec<Layer>,
    rules: Rules<'_>,
    errors: &mut Diagnostics,
) -> Option<Spec> {
    for layer in layers.iter_mut().filter(|layer| !layer.is_import) {
        base.head.doc = layer.head.doc.or(base.head.doc);
        match (layer.head.file.take(), rules) {
            (Some(theirs), Rules::NewFormat) => base.head.file = Some(theirs),
            (Some(theirs), _) => refuse_new_marks(&theirs, base.head.file.as_ref(), errors),
            (None, _) => {}
        }
    }
    let mut axes = Axes::of(&base.head);
    let new: Vec<_> =
        layers.iter_mut().map(|layer| generations::admit(layer, &mut base.head, &mut axes, errors)).collect();
    if !errors.is_empty() {
        return None;
    }
    let mut merger = Merger { axes: &axes, rules, errors, renamed: Renamed::default() };
    for (layer, new) in layers.into_iter().zip(new) {
        merger.lay(layer, new, &mut base);
    }
    let mut renamed = merger.renamed;
    if !errors.is_empty() {
        return None;
    }
    renamed.rust_twins(&mut base);
    generations::spell_out(&mut base, &axes);
    let mut spec = check::formats(&[base.into_file(name)], errors).pop()?;
    spec.format = renamed.restore_packets(spec.format);
    Some(spec)
}

/// A file is told from those of other formats before any specs are laid over a built-in one.
fn refuse_new_marks(theirs: &FileKindSpec, ours: Option<&FileKindSpec>, errors: &mut Diagnostics) {
    let marks = |kind: &FileKindSpec| {
        let magics = kind.magic.iter().flat_map(|magics| magics.iter().map(|own| (own.byte, own.bytes, own.text)));
        (kind.extensions.clone(), Vec::from_iter(magics))
    };
    if ours.map(marks) != Some(marks(theirs)) {
        let message = "`file` cannot change how a built-in format's files are known; give `--format` instead, or";
        errors.report(theirs.at, format_args!("{message} {BUILD_IT_IN}"));
    }
}

struct Merger<'a> {
    axes: &'a Axes,
    rules: Rules<'a>,
    errors: &'a mut Diagnostics,
    renamed: Renamed,
}

impl Merger<'_> {
    /// `new` are the generations that `upper` brings.
    fn lay(&mut self, mut upper: Layer, new: Gens, lower: &mut Layer) {
        self.keep_to_own_generations(&mut upper);
        lower.drop_examples();
        let header = lower.head.stream.as_ref().and_then(|stream| stream.header);
        behaviour::pass_on_docs(&mut upper, lower);
        if upper.is_import {
            behaviour::pass_on(&mut upper, lower, header, self.axes);
            self.take_import(&mut upper, new, lower, header);
        } else {
            self.free_type_names(&upper, lower);
            match self.rules {
                Rules::Extending(format) => extend::apply(&mut upper, lower, Some(format), self.axes, self.errors),
                Rules::NewFormat => extend::apply(&mut upper, lower, None, self.axes, self.errors),
                Rules::Version1 => {}
            }
            behaviour::pass_on(&mut upper, lower, header, self.axes);
        }
        for entry in upper.records.iter_mut().chain(&mut upper.packets) {
            examples::pin(&mut entry.spec, self.axes);
        }
        Winners::new(&upper.packets, header, self.axes).displace(&mut lower.packets, &mut self.renamed);
        lower.packets.extend(upper.packets);
        registers::displace(registers::each(&upper.registers), &mut lower.registers, self.axes);
        join(upper.registers, &mut lower.registers, |upper, lower| upper.0.extend(lower.0));
        join(upper.enums, &mut lower.enums, |upper, lower| add_labels(upper, lower, self.axes));
        join(upper.records, &mut lower.records, |upper, lower| self.cover_record(upper, lower));
        join(upper.groups, &mut lower.groups, |_, _| {});
        join(upper.headers, &mut lower.headers, |_, _| {});
    }

    /// A layer that lists generations says nothing of the others, whatever its `since` and `until` leave open.
    fn keep_to_own_generations(&mut self, layer: &mut Layer) {
        let own = self.axes.gens(Span { gens: layer.head.generations.as_deref(), ..Span::default() });
        if own == self.axes.all_gens() {
            return;
        }
        let message = "this has none of the `generations` that its folder lists";
        for entry in layer.records.iter_mut().chain(&mut layer.packets) {
            let gens = own & self.axes.gens_of(&entry.spec);
            if !entry.spec.narrow(gens, self.axes) {
                self.errors.report(entry.name, message);
            }
        }
        for spec in layer.registers.iter_mut().flat_map(|entry| &mut entry.spec.0) {
            if !spec.narrow(own, self.axes) {
                self.errors.report(spec.at, message);
            }
        }
    }

    /// Takes from an import what would undo a correction, and the headers that it needs only to stand alone.
    fn take_import(&mut self, import: &mut Layer, new: Gens, lower: &mut Layer, header: Option<Text>) {
        import.headers.retain(|theirs| lower.headers.iter().all(|ours| ours.name != theirs.name));
        for ours in lower.records.iter_mut().filter(|entry| is_true(entry.spec.correction)) {
            if let Some(index) = import.records.iter().position(|theirs| theirs.name == ours.name) {
                self.cover_record(&mut ours.spec, import.records.remove(index).spec);
            }
        }
        if let Rules::Extending(_) = self.rules {
            // Code knows the built-in types by their names.
            let (mut ours, is_built_in) = (HashSet::new(), |rank| rank == Layer::BUILT_IN);
            ours.extend(lower.enums.iter().filter(|entry| is_built_in(entry.rank)).map(|entry| entry.name.as_str()));
            ours.extend(lower.records.iter().filter(|entry| is_built_in(entry.rank)).map(|entry| entry.name.as_str()));
            self.renamed.types(import, |name, _| ours.contains(name));
        }
        self.free_type_names(import, lower);
        tables::clear_generations(import, lower, new, header, self.axes);
        if let Rules::Extending(format) = self.rules {
            tables::complete_packets(import, lower, format, self.axes);
            tables::complete_registers(import, lower, format, self.axes);
        }
        let packets = lower.packets.iter().filter(|entry| is_true(entry.spec.correction));
        Winners::new(packets, header, self.axes).displace(&mut import.packets, &mut self.renamed);
        let corrections = registers::each(&lower.registers).filter(|(_, spec)| is_true(spec.correction));
        registers::displace(corrections, &mut import.registers, self.axes);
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
        let left = own.iter().fold(axes.all_gens(), |left, value| left - axes.gens(value.span()));
        values.0.retain_mut(|value| value.narrow(left, axes));
        own.0.extend(values.0);
    }
    theirs.0.extend(rest);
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

fn names<T>(entries: &[Entry<T>]) -> HashSet<&'static str> {
    entries.iter().map(|entry| entry.name.as_str()).collect()
}
