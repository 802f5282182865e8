//! Takes a record through its steps: declared, laid out for each generation, joined, and checked after each.

use std::collections::HashSet;

use gpuspec_core::{Kind, Record};

use super::lower::context::Lowering;
use super::lower::definitions::Defined;
use super::lower::{assemble, drafts, groups, layouts, order, writes};
use super::parts::catalog::Built;
use super::parts::collect::all;
use super::parts::drafts::{Draft, ShapeDraft};
use super::read::positions::Anchor;
use super::read::scalars::refuse;
use super::rules;
use crate::limits;
use crate::syntax::{ExampleSpec, RecordSpec};

/// Builds each of `records` after those that it holds.
pub fn build_all(cx: &mut Lowering<'_>) {
    for defined in order::records(cx.definitions, cx.errors) {
        match build(cx, defined) {
            Some(record) => {
                cx.catalog.name(record);
                examples(cx, record, &defined.spec.examples);
            }
            None => salvage(cx, defined.spec, Anchor::of_record(defined.file.big_endian)),
        }
    }
}

fn build<'a>(cx: &mut Lowering<'a>, defined: &Defined<'a, RecordSpec>) -> Option<&'static Record> {
    let Defined { name, spec, file } = *defined;
    let keys = [
        ("header", spec.header),
        ("opcode", spec.opcode.as_ref().map(|values| values[0].at)),
        ("engines", spec.engines.as_ref().map(|_| spec.at)),
    ];
    refuse(&keys, "a record; move it to `packets`", cx.errors)?;
    let draft = drafts::record(cx, name, spec, file)?;
    let layouts = lay_out(cx, &draft)?;
    add(cx, &draft, &layouts, file.typed)
}

/// Every layout of a record, in the order in which decoding tries them.
pub fn lay_out(cx: &mut Lowering<'_>, draft: &Draft<'_>) -> Option<Vec<ShapeDraft>> {
    let layouts = layouts::all_of(cx, draft)?;
    let (catalog, errors) = (&cx.catalog, &mut *cx.errors);
    all(layouts.iter().map(|layout| {
        rules::names_unique::in_layout(layout, errors)?;
        rules::nested_records_fit::check(layout, catalog, errors)?;
        rules::rest_comes_last::check(layout, catalog, errors)?;
        rules::size_bounded::layout(draft.name, layout, catalog, errors)?;
        rules::checksums_settle::check(layout, errors)?;
        rules::bits_disjoint::check(&layout.fields, errors)
    }))?;
    all(layouts.iter().map(|layout| rules::length_reaches::check(layout, errors)))?;
    rules::variants_distinct::check(&layouts, catalog, errors)?;
    Some(layouts)
}

/// Joins a draft's layouts into a record of the format.
pub fn add(cx: &mut Lowering<'_>, draft: &Draft<'_>, layouts: &[ShapeDraft], typed: bool) -> Option<&'static Record> {
    let joined = assemble::join(layouts);
    rules::names_unique::in_record(joined.names(), cx.errors);
    rules::member_order_agrees::check(layouts, &joined.members, cx.errors)?;
    rules::types_agree::check(&joined, cx.errors)?;
    let record = assemble::record(draft, layouts, &joined, &cx.lineup);
    let measures = Vec::from_iter(cx.lineup.all.iter().map(|generation| cx.catalog.measure_any(layouts, generation)));
    let depth = cx.catalog.depth_of(&record);
    rules::size_bounded::record(draft.name, &measures, depth, cx.errors)?;
    let writes = writes::rules(cx, &record, draft).unwrap_or_default();
    let mentions = writes::mentions(cx, &record, draft).unwrap_or_default();
    let record = Box::leak(Box::new(Record { id: cx.catalog.len() as u32, writes, mentions, ..record }));
    cx.catalog.group_fields.extend(draft.group_fields(record.id));
    cx.catalog.push(Built { name: draft.name, record, typed: typed && record.has_layout, measures, depth });
    Some(record)
}

pub fn examples(cx: &mut Lowering<'_>, record: &'static Record, specs: &[ExampleSpec]) {
    for spec in specs {
        let generation = spec.r#gen.map_or(record.gens.lowest(), |name| cx.generation(name));
        let example = generation.and_then(|at| rules::examples_decode::check(record, at, spec, cx.errors));
        cx.catalog.examples.extend(example);
    }
}

/// Looks for clashes among the fields of a failed record that have no error of their own, so that one mistake
/// hides no other.
pub fn salvage(cx: &mut Lowering<'_>, spec: &RecordSpec, anchor: Anchor) {
    let Some(specs) = &spec.fields else { return };
    let gens = cx.gens(spec.span(), cx.lineup.all, spec.at).unwrap_or(cx.lineup.all);
    let declared = groups::sound_fields(cx, specs, anchor, gens);
    let mut seen = HashSet::new();
    let names = declared.iter().map(|field| field.name).filter(|name| seen.insert(name.as_str()));
    rules::names_unique::in_record(names, cx.errors);
    for generation in gens.iter() {
        let present = declared.iter().filter(|own| own.gens.has(generation));
        let placed = present.filter(|own| !matches!(own.field.kind, Kind::Record(_)) && limits::holds(&own.field));
        let fields = Vec::from_iter(placed.map(|own| (own.name, own.field)));
        let elements: i64 = fields.iter().map(|(_, field)| i64::from(field.count.unwrap_or(1))).sum();
        if elements <= limits::SPARE_VALUES + limits::FIXED_SIZE as i64 {
            rules::bits_disjoint::check(&fields, cx.errors);
        }
    }
}
