//! Users' entries that add fields to the entries of their names, and do not replace them.

use gpuspec_core::{Format, Gens, Record, Shapes, describe, text};

use super::axes::Axes;
use super::free_bits::{self, Room};
use super::layer::{Entry, Layer};
use super::narrow::{Narrow, prune_named};
use super::{examples, packets, registers};
use crate::Diagnostics;
use crate::syntax::{Fields, Many, Named, RecordSpec, RegisterSpec, Text};

/// Moves to `lower` the entries of `upper` that only add: those that leave out their opcode or address, and those
/// whose fields are all new and lie where the built-in entry has none.
pub(super) fn apply(
    upper: &mut Layer,
    lower: &mut Layer,
    format: Option<&Format>,
    axes: &Axes,
    errors: &mut Diagnostics,
) {
    let built_in = |name: &str| format?.records.iter().copied().find(|record| record.name == name);
    for (theirs, ours) in [(&mut upper.packets, &mut lower.packets), (&mut upper.records, &mut lower.records)] {
        theirs.retain(|entry| !extend_record(entry, ours, built_in(entry.written), axes, errors));
    }
    upper.registers.retain_mut(|entry| {
        entry.spec.0.retain(|spec| !extend_register(entry.name, spec, lower, format, axes, errors));
        !entry.spec.is_empty()
    });
}

fn extend_record(
    entry: &Entry<RecordSpec>,
    lower: &mut [Entry<RecordSpec>],
    built_in: Option<&Record>,
    axes: &Axes,
    errors: &mut Diagnostics,
) -> bool {
    let (theirs, gens) = (&entry.spec, axes.gens_of(&entry.spec));
    let namesakes = lower.iter_mut().filter(|ours| ours.written == entry.written).map(|ours| &mut ours.spec);
    let mut namesakes: Vec<_> = namesakes.collect();
    let lacks_opcode = theirs.opcode.is_none() && namesakes.iter().any(|ours| ours.opcode.is_some());
    let added_gens = namesakes.iter().fold(gens, |left, ours| left - axes.gens_of(ours));
    namesakes.retain(|ours| axes.gens_of(ours).meets(gens));
    let is_only_fields =
        has_only_fields(theirs) && namesakes.iter().all(|ours| same_header_and_engines(theirs, ours, axes));
    if lacks_opcode && (namesakes.is_empty() || !is_only_fields) {
        let message = format!(
            "with no `opcode`, this can only add fields, tags, rules and a `doc` to `{}`, in the generations \
             that have it. To replace it, give its opcode",
            entry.name
        );
        errors.report(entry.name, message);
        return true;
    }
    let is_limited = theirs.since.or(theirs.until).is_some() || theirs.gens.is_some();
    let only_adds = || {
        let is_same_packet = namesakes.iter().all(|ours| same_opcode(theirs, ours, axes));
        let fits = built_in.zip(theirs.fields.as_ref()).is_some_and(|(ours, fields)| all_fit(ours, fields, gens, axes));
        let is_as_long = built_in.is_some_and(|ours| examples::are_long_enough(theirs, ours, axes));
        is_only_fields && is_same_packet && fits && is_as_long && (added_gens.is_empty() || !is_limited)
    };
    if namesakes.is_empty() || !(lacks_opcode || only_adds()) {
        return false;
    }
    for ours in &mut namesakes {
        add_keys(ours, theirs, gens & axes.gens_of(ours), axes);
        ours.correction = theirs.correction.or(Some(entry.name.with("true")));
    }
    examples::hand_over(theirs, &mut namesakes, axes);
    true
}

/// In `gens`, what `theirs` says takes the place of what `ours` said.
fn add_keys(ours: &mut RecordSpec, theirs: &RecordSpec, gens: Gens, axes: &Axes) {
    if let Some(fields) = &theirs.fields {
        add_named(ours.fields.get_or_insert_default(), fields.clone(), gens, axes);
    }
    if let Some(writes) = &theirs.writes {
        put_over(&mut ours.writes.get_or_insert(Many(Vec::new())).0, writes.0.clone(), gens, axes);
    }
    add_named(&mut ours.register_fields, theirs.register_fields.clone(), gens, axes);
    add_named(&mut ours.pointers, theirs.pointers.clone(), gens, axes);
    add_named(&mut ours.bases, theirs.bases.clone(), gens, axes);
    // What gave way may be left with only generations that the record lacks.
    ours.prune(axes.gens_of(ours), axes);
    (ours.doc, ours.evidence) = (theirs.doc.or(ours.doc), theirs.evidence.or(ours.evidence));
    for tag in &theirs.tags {
        if !ours.tags.contains(tag) {
            ours.tags.push(*tag);
        }
    }
}

fn has_only_fields(record: &RecordSpec) -> bool {
    let has_layout = record.sequence.is_some() || record.variants.is_some() || !record.when.is_empty();
    !has_layout && record.length.or(record.size).or(record.words).or(record.name).is_none()
}

/// Whether `theirs` gives no header or engines but those of `ours`.
fn same_header_and_engines(theirs: &RecordSpec, ours: &RecordSpec, axes: &Axes) -> bool {
    theirs.header.is_none_or(|header| ours.header.is_none_or(|own| own == header))
        && (theirs.engines.is_none() || axes.engines_of(theirs) == axes.engines_of(ours))
}

/// In the generations that they share.
fn same_opcode(theirs: &RecordSpec, ours: &RecordSpec, axes: &Axes) -> bool {
    let opcode = |record: &RecordSpec, generation| {
        packets::keys(record.opcode.as_ref()?.iter().find(|value| axes.gens(value.span()).has(generation))?)
    };
    let mut shared = (axes.gens_of(theirs) & axes.gens_of(ours)).iter();
    shared.all(|generation| opcode(theirs, generation) == opcode(ours, generation))
}

fn all_fit(record: &Record, fields: &Fields, gens: Gens, axes: &Axes) -> bool {
    let known = describe::gens_of(record, Shapes::ALL);
    let fit = fields.iter().all(|(name, specs)| {
        let lacks_room = |spec| (gens & known) - free_bits::gens_with_room(record, spec, Room::ReservedOrAfter);
        !record.has_name(name) && specs.iter().all(|spec| !lacks_room(spec).meets(axes.gens(spec.span())))
    });
    fit && !fields.is_empty() && free_bits::is_described(record)
}

fn extend_register(
    name: Text,
    theirs: &RegisterSpec,
    lower: &mut Layer,
    format: Option<&Format>,
    axes: &Axes,
    errors: &mut Diagnostics,
) -> bool {
    let Some(entry) = lower.registers.iter_mut().find(|ours| ours.name == name) else { return false };
    let gens = axes.gens(theirs.span());
    let mut namesakes: Vec<_> = entry.spec.0.iter_mut().filter(|ours| axes.gens(ours.span()).meets(gens)).collect();
    namesakes.retain(|ours| theirs.engines.is_none() || registers::engines(ours) == registers::engines(theirs));
    let built_in = format.map(|format| format.registers).unwrap_or_default().iter();
    let built_in: Vec<_> = built_in.filter(|ours| ours.name == &*name && ours.gens.meets(gens)).collect();
    let only_adds = || {
        let fits = |layout| theirs.fields.as_ref().is_some_and(|fields| all_fit(layout, fields, gens, axes));
        namesakes.iter().all(|ours| registers::place(ours) == registers::place(theirs))
            && !built_in.is_empty()
            && built_in.iter().all(|ours| ours.layout.is_some_and(fits))
    };
    let agrees = |given: Option<Text>, own: Option<Text>, default: u8| {
        given.is_none_or(|given| text::integer(&given) == own.map_or(Some(default.into()), |own| text::integer(&own)))
    };
    let words = built_in.first().map_or(1, |ours| ours.words);
    let is_only_fields = theirs.r#type.is_none()
        && (namesakes.iter())
            .all(|ours| agrees(theirs.write_index, ours.write_index, 0) && agrees(theirs.words, ours.words, words));
    let (lacks_address, can_add) =
        (theirs.address.or(theirs.offset).is_none(), !namesakes.is_empty() && is_only_fields);
    if lacks_address && !can_add {
        let message = format!(
            "with no `address`, this can only add fields and a `doc` to `{name}`, in its generations and with its \
             `engines` and `words`. To replace it, give its address"
        );
        errors.report(name, message);
        return true;
    }
    if !can_add || !(lacks_address || only_adds()) {
        return false;
    }
    for ours in &mut namesakes {
        ours.doc = theirs.doc.or(ours.doc);
        if let Some(fields) = &theirs.fields {
            add_register_fields(ours, fields.clone(), gens, &lower.records, axes);
        }
        ours.correction = theirs.correction.or(Some(name.with("true")));
    }
    true
}

/// Other registers may have the same `type`, so this one gets a copy of its fields first.
pub(super) fn add_register_fields(
    register: &mut RegisterSpec,
    fields: Fields,
    gens: Gens,
    records: &[Entry<RecordSpec>],
    axes: &Axes,
) {
    let own_gens = axes.gens(register.span());
    let layout = records.iter().find(|record| Some(record.name) == register.r#type).map(|record| &record.spec);
    if let Some(layout) = layout {
        (register.r#type, register.fields, register.doc) = (None, layout.fields.clone(), register.doc.or(layout.doc));
        register.words = register.words.or(layout.words);
        register.prune(own_gens, axes);
    }
    add_named(register.fields.get_or_insert_default(), fields, gens & own_gens, axes);
    register.prune(own_gens, axes);
}

/// In `gens`, each of `added` takes the place of any field or rule of its name.
pub(super) fn add_named<T: Narrow>(named: &mut Named<Many<T>>, mut added: Named<Many<T>>, gens: Gens, axes: &Axes) {
    prune_named(&mut added, gens, axes);
    for (name, Many(specs)) in added.0 {
        let index = named.iter().position(|(own, _)| *own == name).unwrap_or(named.len());
        if index == named.len() {
            named.0.push((name, Many(Vec::new())));
        }
        put_over(&mut named.0[index].1.0, specs, gens, axes);
    }
}

/// Limits `added` to `gens`, and leaves `own` the generations that they then lack.
fn put_over<T: Narrow>(own: &mut Vec<T>, mut added: Vec<T>, gens: Gens, axes: &Axes) {
    added.retain_mut(|spec| spec.narrow(gens, axes));
    let left = added.iter().fold(axes.all_gens(), |left, spec| left - axes.gens(spec.own_span()));
    own.retain_mut(|spec| spec.narrow(left, axes));
    own.extend(added);
}
