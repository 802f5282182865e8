//! The pages that list things.

use gpuspec_core::{Enum, Format, Header, Kind, Record};
use maud::{Markup, html};

use super::{enum_file, generations_cell, generations_heading, prose, record_link};
use crate::model::Spec;

pub(super) fn formats(specs: &[Spec]) -> Markup {
    html! {
        table {
            thead { tr { th { "Format" } th { "Records" } th { "Registers" } th {} } }
            @for Spec { format, .. } in specs {
                tr {
                    td.name { a href={ (format.name) "/index.html" } { (format.name) } }
                    td { (format.records.len()) }
                    td { (format.registers.len()) }
                    td { (prose(format.doc)) }
                }
            }
        }
    }
}

pub(super) fn format(format: &Format) -> Markup {
    let stream = format.stream.as_ref();
    html! {
        p { (prose(format.doc)) }
        dl {
            @if !format.generations.is_empty() { dt { "Generations" } dd { (format.generations.join(", ")) } }
            @if !format.engines.is_empty() { dt { "Engines" } dd { (format.engines.join(", ")) } }
            @if let Some(first) = stream.and_then(|stream| stream.first) { dt { "Starts with" } dd { (record_link(first)) } }
            @if let Some(each) = stream.and_then(|stream| stream.record) { dt { "Repeats" } dd { (record_link(each)) } }
        }
        input #filter type="search" placeholder="Filter by name, number or text" aria-label="Filter" hidden;
        @for header in stream.iter().flat_map(|stream| stream.headers) { (packets(format, header)) }
        (records(format))
        (enums(format))
        (registers(format))
    }
}

/// A table that the filter applies to, unless it would be empty.
fn listing(title: &str, doc: &str, headings: Markup, rows: Vec<Markup>) -> Markup {
    html! {
        @if !rows.is_empty() {
            section {
                h2 { (title) }
                @if !doc.is_empty() { p { (prose(doc)) } }
                table { thead { tr { (headings) th {} } } tbody { @for row in rows { tr { (row) } } } }
            }
        }
    }
}

fn packets(format: &Format, header: &Header) -> Markup {
    let mut entries = header.entries.to_vec();
    entries.dedup_by_key(|entry| (entry.key, entry.gens, entry.record.id));
    let rows = entries.iter().map(|entry| {
        html! {
            td.number { @if let Some(key) = entry.key { (format!("{key:#04x}")) } }
            td.name { (record_link(entry.record)) }
            (generations_cell(format, entry.gens))
            td { (prose(entry.record.doc)) }
        }
    });
    let headings = html! { th { "Opcode" } th { "Packet" } (generations_heading(format)) };
    listing(&format!("{} packets", header.name), header.doc, headings, rows.collect())
}

fn records(format: &Format) -> Markup {
    let mut records: Vec<_> = format.records.iter().copied().map(Some).collect();
    let headers = format.stream.iter().flat_map(|stream| stream.headers);
    headers.flat_map(|header| header.entries).for_each(|entry| records[entry.record.id as usize] = None);
    let mut records: Vec<&Record> = records.into_iter().flatten().collect();
    records.sort_by_key(|record| record.name);
    let rows = records.iter().map(|record| {
        html! { td.name { (record_link(record)) } (generations_cell(format, record.gens)) td { (prose(record.doc)) } }
    });
    listing("Records", "", html! { th { "Record" } (generations_heading(format)) }, rows.collect())
}

fn enums(format: &Format) -> Markup {
    const SHOWN: usize = 4;
    let mut enums = format.enums.to_vec();
    enums.sort_by_key(|labels| labels.name);
    let rows = enums.iter().map(|labels| {
        let first: Vec<_> = labels.labels.iter().take(SHOWN).map(|label| label.name).collect();
        html! {
            td.name { a href=(enum_file(labels)) { (labels.name) } }
            td { (first.join(", ")) @if labels.labels.len() > SHOWN { " and " (labels.labels.len() - SHOWN) " more" } }
        }
    });
    listing("Enums", "", html! { th { "Enum" } }, rows.collect())
}

fn registers(format: &Format) -> Markup {
    let rows = format.registers.iter().map(|register| {
        html! {
            td.number { (format!("{:#07x}", register.address)) }
            td.name { (register.name) }
            td.name { @if let Some(layout) = register.layout { (record_link(layout)) } }
            (generations_cell(format, register.gens))
            td { (prose(register.doc)) }
        }
    });
    let headings = html! { th { "Address" } th { "Register" } th { "Layout" } (generations_heading(format)) };
    listing("Registers", "", headings, rows.collect())
}

pub(super) fn labels(format: &Format, labels: &'static Enum) -> Markup {
    let uses = |record: &&&Record| record.fields.iter().any(|field| field.kind == Kind::Enum(labels));
    let users: Vec<_> = format.records.iter().filter(uses).collect();
    html! {
        table {
            thead { tr { th { "Value" } th { "Hex" } th { "Label" } (generations_heading(format)) th {} } }
            @for label in labels.labels {
                tr {
                    td.number { (label.value) }
                    td.number { (format!("{:#x}", label.value)) }
                    td.name { (label.name) }
                    (generations_cell(format, label.gens))
                    td { (prose(label.doc)) }
                }
            }
        }
        @if !users.is_empty() { h2 { "Used in" } ul.links { @for user in users { li { (record_link(user)) } } } }
    }
}
