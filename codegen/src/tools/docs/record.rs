//! The page of a record.

use std::collections::HashSet;

use gpuspec_core::describe::{self, Block, Fact, Outline, Part, Row, Variant};
use gpuspec_core::{Format, Gens, Item, Kind, Record, ShapeId, Shapes};
use maud::{Markup, html};

use super::diagram::diagram;
use super::markup::{anchor, enum_file, filter, only_in, prose, record_file};
use crate::model::Spec;
use crate::names;

pub(super) fn page(spec: &Spec, record: &Record) -> Markup {
    let format = spec.format;
    let Outline { facts, blocks } = Outline::of(format, record, Gens::ALL);
    let absent = format.gens() - record.gens;
    html! {
        p { (prose(record.doc)) }
        @if !absent.is_empty() {
            p.absent data-gens=[only_in(format, absent)] hidden { "The chosen generation does not have it." }
        }
        (summary(spec, record, &facts))
        (diagrams(format, record))
        @if !blocks.is_empty() { h2 { "Fields" } (filter("Search fields")) (table(format, &blocks)) }
    }
}

fn summary(spec: &Spec, record: &Record, facts: &[Fact]) -> Markup {
    let format = spec.format;
    let generations = describe::span(format, record.gens, Gens::ALL);
    let registers = format.registers.iter().filter(|own| own.layout.is_some_and(|layout| layout.id == record.id));
    let registers: Vec<_> = registers.collect();
    html! {
        dl {
            @if !generations.is_empty() { dt { "generations" } dd { (generations) } }
            @for alike in facts.chunk_by(|a, b| a.topic == b.topic) {
                dt { (alike[0].topic) }
                @for Fact { text, gens, presence, .. } in alike {
                    dd data-gens=[only_in(format, *gens)] { (text) " " small { (presence) } }
                }
            }
            @if !registers.is_empty() {
                dt { "registers" }
                dd { @for own in registers {
                    span.register data-gens=[only_in(format, own.gens)] {
                        (own.name) " " small {
                            (describe::listed(&[&format!("{:#x}", own.address), &describe::register_traits(format, own)]))
                        }
                    } " "
                } }
            }
            @if let Some(evidence) = record.evidence { dt { "evidence" } dd { (format!("{evidence:?}").to_lowercase()) } }
            @if spec.is_typed(record) {
                dt { "in Rust" } dd { code { (names::view(record.name)) } ", " code { (names::camel(record.name)) } }
            }
            @if !record.has_layout { dt { "content" } dd { "not described" } }
        }
    }
}

/// A diagram for each layout, newest first. Those of the record's newest generation start open.
fn diagrams(format: &Format, record: &Record) -> Markup {
    let variants = describe::variants(format, record, Gens::ALL);
    let mut layouts: Vec<_> = variants.iter().flat_map(longest_shapes).collect();
    layouts.sort_by_key(|&(_, _, gens)| std::cmp::Reverse(gens.iter().last()));
    let newest = (record.gens & format.gens()).iter().last().unwrap_or_default();
    html! {
        @for &(variant, shape, gens) in &layouts {
            @if layouts.len() == 1 { (diagram(record, shape)) } @else {
                details.layout open[gens.has(newest)] data-gens=[only_in(format, gens)] {
                    summary { (describe::listed(&[&variant.heading, &describe::span(format, gens, record.gens)])) }
                    (diagram(record, shape))
                }
            }
        }
    }
}

/// The shapes of a variant that have all their optional fields, each with its generations.
fn longest_shapes(variant: &Variant) -> Vec<(&Variant, ShapeId, Gens)> {
    let mut shapes: Vec<_> = variant.shapes.iter().map(|(_, longest_first)| longest_first[0]).collect();
    shapes.sort();
    shapes.dedup();
    shapes.into_iter().map(|shape| (variant, shape, variant.gens_of(Shapes::only(shape)))).collect()
}

fn table(format: &Format, blocks: &[Block]) -> Markup {
    let mut anchored = HashSet::new();
    html! {
        section { table {
            thead { tr { th { "Position" } th { "Field" } th { "Type" } th { "Present" } th {} } }
            @for Block { heading, rows } in blocks {
                tbody.variant[!heading.is_empty()] {
                    @if !heading.is_empty() { tr.heading { th colspan="5" { (heading) } } }
                    @for Row { part, type_text, gens, presence } in rows {
                        @let id = anchored.insert(part.name()).then(|| anchor(part.name()));
                        tr id=[id] data-name=(anchor(part.name())) data-gens=[only_in(format, *gens)] {
                            td.place { (part.position()) }
                            td.name { (part.name()) }
                            td.kind { @if let Some(page) = page_of_type(*part) { a href=(page) { (type_text) } } @else { (type_text) } }
                            td.gens { (presence) }
                            td { (prose(part.doc())) }
                        }
                    }
                }
            }
        } }
    }
}

fn page_of_type(part: Part) -> Option<String> {
    let kind = match part {
        Part::Field(field) => field.kind,
        Part::Member(member) => match member.item {
            Item::Number(field) => field.kind,
            Item::Record(held) => Kind::Record(held),
            _ => Kind::Bytes,
        },
    };
    match kind {
        Kind::Enum(labels) => Some(enum_file(labels)),
        Kind::Record(held) => Some(record_file(held)),
        _ => None,
    }
}
