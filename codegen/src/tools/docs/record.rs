//! The page of a record.

use gpuspec_core::{Field, Gens, Item, Kind, Member, Record, ShapeId, describe};
use maud::{Markup, html};

use super::{diagram, enum_file, prose, record_file};
use crate::model::Spec;
use crate::names;

pub(super) fn page(spec: &Spec, record: &Record) -> Markup {
    let (format, shapes) = (spec.format, describe::shapes(record, Gens::ALL));
    html! {
        p { (prose(record.doc)) }
        (facts(spec, record))
        @if shapes.len() > 1 { (differences(spec, record, &shapes)) }
        @for (index, &shape) in shapes.iter().enumerate() {
            h2 id={ "layout-" (shape.0) } { "Layout " (describe::letter(index, &shapes, "")) }
            p { (describe::shape_heading(format, record, shape)) }
            (diagram::diagram(record, shape))
            (parts(record, shape))
        }
    }
}

fn facts(spec: &Spec, record: &Record) -> Markup {
    let registers = spec.format.registers.iter().filter(|own| own.layout.is_some_and(|layout| layout.id == record.id));
    let registers: Vec<_> = registers.map(|register| format!("{} ({:#x})", register.name, register.address)).collect();
    html! {
        dl {
            @if record.label != record.name { dt { "Name in dumps" } dd { (record.label) } }
            @if !spec.format.generations.is_empty() {
                dt { "Generations" } dd { (describe::generations(spec.format, record.gens)) }
            }
            @if !registers.is_empty() { dt { "Registers" } dd { (registers.join(", ")) } }
            @if let Some(evidence) = record.evidence { dt { "Evidence" } dd { (format!("{evidence:?}").to_lowercase()) } }
            @if spec.is_typed(record) {
                dt { "Rust" } dd { code { (names::view(record.name)) } ", " code { (names::camel(record.name)) } }
            }
            @if !record.has_layout { dt { "Content" } dd { "not described" } }
        }
    }
}

/// A row for each field and member that is not the same in all layouts.
fn differences(spec: &Spec, record: &Record, shapes: &[ShapeId]) -> Markup {
    let fields = record.fields.chunk_by(|a, b| a.name == b.name).map(|all| {
        let text = |field: &Field| (describe::position(field), describe::field_type(field));
        (all[0].name, Vec::from_iter(shapes.iter().map(|&id| all.iter().find(|own| own.shapes.has(id)).map(text))))
    });
    let members = record.members.chunk_by(|a, b| a.name == b.name).map(|all| {
        let text = |member: &Member| ("then".into(), describe::member_type(member));
        (all[0].name, Vec::from_iter(shapes.iter().map(|&id| all.iter().find(|own| own.shapes.has(id)).map(text))))
    });
    let rows = fields.chain(members).filter(|(_, cells)| cells.iter().any(|cell| *cell != cells[0]));
    html! {
        h2 { "Differences" }
        div.wide { table.differences {
            thead { tr { th {} @for (index, &shape) in shapes.iter().enumerate() {
                th {
                    a href={ "#layout-" (shape.0) } { (describe::letter(index, shapes, "")) }
                    small { (describe::generations(spec.format, record.shape(shape).gens)) }
                    small { (describe::condition(record, shape)) }
                    small { (record.shape(shape).size) " bytes" }
                }
            } } }
            @for (name, cells) in rows {
                tr { td.name { (name) } @for run in cells.chunk_by(|a, b| a == b) {
                    @if let Some((position, kind)) = &run[0] {
                        td.present colspan=(run.len()) { (position) " " small { (kind) } }
                    } @else { td colspan=(run.len()) {} }
                } }
            }
        } }
    }
}

fn parts(record: &Record, shape: ShapeId) -> Markup {
    let fields = record.fields_of(shape).map(|field| {
        let link = match field.kind {
            Kind::Enum(labels) => Some(enum_file(labels)),
            Kind::Record(held) => Some(record_file(held)),
            _ => None,
        };
        let overlaps = if field.overlaps { ", shares bits" } else { "" };
        (field.name, describe::position(field), describe::field_type(field) + overlaps, link, field.doc)
    });
    let members = record.members_of(shape).map(|member| {
        let link = if let Item::Record(held) = member.item { Some(record_file(held)) } else { None };
        (member.name, "then".into(), describe::member_type(member), link, member.doc)
    });
    html! {
        table {
            thead { tr { th { "Field" } th { "Position" } th { "Type" } th {} } }
            @for (name, position, kind, link, doc) in fields.chain(members) {
                tr id=(diagram::anchor(shape, name)) {
                    td.name { (name) }
                    td.place { (position) }
                    td { @if let Some(link) = link { a href=(link) { (kind) } } @else { (kind) } }
                    td { (prose(doc)) }
                }
            }
        }
    }
}
