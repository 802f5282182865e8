//! What an import gives to the built-in entries, which lose nothing to it.

use std::collections::HashMap;

use gpuspec_core::{Format, Gens, Record, text};

use super::axes::Axes;
use super::built_in::Reliance;
use super::extend::{add_named, add_register_fields};
use super::free_bits::{self, Room};
use super::layer::{Entry, Layer};
use super::narrow::Narrow;
use super::packets::Winners;
use crate::syntax::{Fields, Many, Named, RecordSpec, RegisterSpec, Text, is_true};

/// An import that brings a generation is its whole table, so that no other generation's names are shown for it.
/// Only the packets that the program's code needs fill its gaps.
pub(super) fn clear_generations(import: &Layer, lower: &mut Layer, new: Gens, header: Option<Text>, axes: &Axes) {
    let others = axes.all_gens() - new;
    if !import.packets.is_empty() {
        let imported = Winners::new(&import.packets, header, axes);
        lower.packets.retain_mut(|entry| {
            let is_needed = entry.spec.opcode.is_none() || entry.spec.tags.iter().any(|tag| &**tag == Reliance::TAG);
            let gaps = if is_needed { new - imported.gens_taken(entry) } else { Gens::NONE };
            entry.spec.narrow(others | gaps, axes)
        });
    }
    if !import.registers.is_empty() {
        lower.registers.retain_mut(|entry| {
            entry.spec.0.retain_mut(|spec| spec.narrow(others, axes));
            !entry.spec.is_empty()
        });
    }
}

/// Gives each built-in packet that has a layout the import's fields for its reserved bits, and marks it as a
/// correction, which the import's packet then gives way to.
pub(super) fn complete_packets(import: &Layer, lower: &mut Layer, format: &Format, axes: &Axes) {
    let built_in: HashMap<_, _> = format.records.iter().map(|&record| (record.name, record)).collect();
    let imported: HashMap<_, _> = import.packets.iter().map(|entry| (entry.written, &entry.spec)).collect();
    let open =
        lower.packets.iter_mut().filter(|entry| entry.rank == Layer::BUILT_IN && !is_true(entry.spec.correction));
    for Entry { name, written, spec: ours, .. } in open {
        let is_kept = |record: &&&Record| free_bits::is_described(record) || record.has_tag(Reliance::TAG);
        let Some(record) = built_in.get(written).filter(is_kept) else { continue };
        if let Some(theirs) = imported.get(written) {
            let gens = axes.gens_of(ours) & axes.gens_of(theirs);
            add_named(ours.fields.get_or_insert_default(), fields_with_room(record, theirs, axes), gens, axes);
        }
        ours.correction = Some(name.with("true"));
    }
}

/// The same for registers. One that has only a name takes the layout of the import's register at its address,
/// or of its name if each engine has it at another.
pub(super) fn complete_registers(import: &Layer, lower: &mut Layer, format: &Format, axes: &Axes) {
    let address = |spec: &RegisterSpec| u32::try_from(text::integer(&spec.address?)?).ok();
    let layouts: HashMap<_, _> = import.records.iter().map(|entry| (entry.name.as_str(), &entry.spec)).collect();
    let mut imported: HashMap<_, Vec<_>> = HashMap::new();
    for spec in import.registers.iter().flat_map(|entry| entry.spec.iter()) {
        imported.entry(address(spec)).or_default().push(spec);
    }
    let mut built_in: HashMap<_, Vec<_>> = HashMap::new();
    for register in format.registers {
        built_in.entry(register.name).or_default().push(register);
    }
    let by_name: HashMap<_, Vec<_>> =
        import.registers.iter().map(|entry| (entry.written, entry.spec.iter().collect())).collect();
    for entry in lower.registers.iter_mut().filter(|entry| entry.rank == Layer::BUILT_IN) {
        let mut pieces = Vec::new();
        entry.spec.0.retain_mut(|ours| {
            if is_true(ours.correction) {
                return true;
            }
            ours.correction = Some(entry.name.with("true"));
            let mut left = axes.gens(ours.span());
            let matching =
                if ours.offset.is_some() { by_name.get(entry.written) } else { imported.get(&address(ours)) };
            for theirs in matching.map(Vec::as_slice).unwrap_or_default() {
                let gens = left & axes.gens(theirs.span());
                let Some((oldest, layout)) = gens.lowest().zip(theirs.r#type) else { continue };
                let record =
                    built_in.get(entry.written).and_then(|all| all.iter().find(|own| own.gens.has(oldest))?.layout);
                if let Some((record, theirs)) = record.zip(layouts.get(layout.as_str())) {
                    let fields = fields_with_room(record, theirs, axes);
                    if !fields.is_empty() {
                        add_register_fields(ours, fields, gens, &lower.records, axes);
                    }
                } else if ours.r#type.is_none() && ours.fields.is_none() {
                    let mut piece = RegisterSpec { r#type: Some(layout), ..ours.clone() };
                    piece.set_gens(gens, axes);
                    pieces.push(piece);
                    left = left - gens;
                }
            }
            ours.narrow(left, axes)
        });
        entry.spec.0.extend(pieces);
    }
}

/// The fields of `theirs` that `ours` lacks, each in the generations that have room for it.
fn fields_with_room(ours: &Record, theirs: &RecordSpec, axes: &Axes) -> Fields {
    let mut fields = Vec::new();
    for (name, specs) in theirs.fields.as_deref().unwrap_or_default() {
        if ours.has_name(name) {
            continue;
        }
        // A default would change what encoding writes, and an optional field how long the record may be.
        let mut specs: Vec<_> = specs.iter().filter(|spec| spec.default.or(spec.optional).is_none()).cloned().collect();
        specs.retain_mut(|spec| spec.narrow(free_bits::gens_with_room(ours, spec, Room::Reserved), axes));
        if !specs.is_empty() {
            fields.push((*name, Many(specs)));
        }
    }
    Named(fields)
}
