//! Gives each field an enum that fits it, and each type a name of its own.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use heck::ToUpperCamelCase;

use super::spelling::Distinct;
use super::table::{Kind, Labels, Table};
use crate::names;

/// The labels that a field has, by generation.
type History = BTreeMap<usize, Labels>;

pub(super) fn settle(tables: &mut [Table]) {
    tables.iter_mut().for_each(narrow);
    let mut taken = separate_types(tables);
    name_own_labels(tables, &mut taken);
}

/// A field that is too narrow for some labels of its enum gets an enum of those that fit.
fn narrow(table: &mut Table) {
    let mut enums = std::mem::take(&mut table.enums);
    for field in table.layouts_mut().flat_map(|(_, layout)| &mut layout.fields) {
        let Kind::Enum(name) = &field.kind else { continue };
        let labels = enums.get(name).into_iter().flatten();
        if labels.clone().any(|(_, value)| !field.holds((*value).into())) {
            let fitting = labels.filter(|(_, value)| field.holds((*value).into())).cloned().collect();
            let name = format!("{name}_{}BIT", field.width);
            enums.insert(name.clone(), fitting);
            field.kind = Kind::Enum(name);
        }
    }
    table.enums = enums;
}

/// Packets, records and enums share one Rust module, and come first in that order.
fn separate_types(tables: &mut [Table]) -> Distinct {
    let mut taken = Distinct::new(names::camel);
    let mut claim = |names: BTreeSet<&String>, has_views: bool| {
        let mut spelt = HashMap::new();
        for name in names {
            let own = taken.claim(name.clone());
            if has_views {
                taken.take(&format!("{own}_view"));
            }
            spelt.insert(name.clone(), own);
        }
        spelt
    };
    let packets = claim(tables.iter().flat_map(|table| table.packets.keys()).collect(), true);
    let records = claim(tables.iter().flat_map(|table| table.records.keys()).collect(), true);
    let enums = claim(tables.iter().flat_map(|table| table.enums.keys()).collect(), false);
    let follow = |name: &mut String, spelt: &HashMap<String, String>| *name = spelt.get(name).unwrap_or(name).clone();
    for table in tables {
        rekey(&mut table.packets, &packets);
        rekey(&mut table.records, &records);
        rekey(&mut table.enums, &enums);
        table.registers.values_mut().flat_map(|register| &mut register.layout).for_each(|name| follow(name, &records));
        for (_, layout) in table.layouts_mut() {
            let tail = layout.tail.iter_mut().map(|(_, kind)| kind);
            for kind in layout.fields.iter_mut().map(|field| &mut field.kind).chain(tail) {
                match kind {
                    Kind::Enum(name) => follow(name, &enums),
                    Kind::Record(name) => follow(name, &records),
                    _ => {}
                }
            }
        }
    }
    taken
}

fn rekey<T>(map: &mut BTreeMap<String, T>, spelt: &HashMap<String, String>) {
    *map = std::mem::take(map).into_iter().map(|(name, value)| (spelt[&name].clone(), value)).collect();
}

/// Labels that stand in a field become an enum with the field's name. Fields share it where they agree.
fn name_own_labels(tables: &mut [Table], taken: &mut Distinct) {
    let mut pool: BTreeMap<String, Vec<(String, History)>> = BTreeMap::new();
    let mut chosen = HashMap::new();
    for ((record, field), history) in histories(tables) {
        let namesakes = pool.entry(field.clone()).or_default();
        let agrees = |known: &History| {
            let mut shared =
                history.iter().filter_map(|(generation, labels)| Some(known.get(generation)? == labels)).peekable();
            shared.peek().is_some() && shared.all(|is_same| is_same)
        };
        let index = namesakes.iter().position(|(_, known)| agrees(known)).unwrap_or_else(|| {
            let short = field.to_upper_camel_case();
            let name = if taken.take(&short) { short } else { taken.claim(record.to_upper_camel_case() + &short) };
            namesakes.push((name, History::new()));
            namesakes.len() - 1
        });
        namesakes[index].1.extend(history);
        chosen.insert((record, field), namesakes[index].0.clone());
    }
    for (name, history) in pool.into_values().flatten() {
        for (generation, labels) in history {
            tables[generation].enums.insert(name.clone(), labels);
        }
    }
    for (record, layout) in tables.iter_mut().flat_map(Table::layouts_mut) {
        for field in layout.fields.iter_mut().filter(|field| matches!(field.kind, Kind::Labelled(_))) {
            field.kind = Kind::Enum(chosen[&(record.clone(), field.name.clone())].clone());
        }
    }
}

/// By record and field.
fn histories(tables: &mut [Table]) -> BTreeMap<(String, String), History> {
    let mut histories: BTreeMap<_, History> = BTreeMap::new();
    for (generation, table) in tables.iter_mut().enumerate() {
        for (record, layout) in table.layouts_mut() {
            for field in &layout.fields {
                if let Kind::Labelled(labels) = &field.kind {
                    histories
                        .entry((record.clone(), field.name.clone()))
                        .or_default()
                        .insert(generation, labels.clone());
                }
            }
        }
    }
    histories
}
