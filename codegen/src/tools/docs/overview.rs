//! The pages that list things.

use std::collections::{BTreeMap, HashSet};

use gpuspec_core::describe::{self, gens_of};
use gpuspec_core::{Entry, Enum, Format, Gens, Header, Record, Role, Test};
use maud::{Markup, html};

use super::markup::{anchor, enum_file, filter, generations_cell, generations_heading, only_in};
use super::markup::{prose, record_file, record_link};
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
    let facts = describe::format_facts(format);
    html! {
        p { (prose(format.doc)) }
        @if !facts.is_empty() {
            details {
                summary { "Generations, engines and files" }
                dl { @for alike in facts.chunk_by(|(a, _), (b, _)| a == b) {
                    dt { (alike[0].0) }
                    @for (_, text) in alike { dd { (text) } }
                } }
            }
        }
        (filter("Search packets, registers, fields and labels"))
        @for header in format.stream.iter().flat_map(|stream| stream.headers) { (packets(format, header)) }
        (records(format))
        (enums(format))
        (registers(format))
    }
}

/// A table that the filter applies to, unless it would be empty.
fn listing(format: &Format, title: &str, doc: &str, headings: Markup, rows: Vec<(Gens, Markup)>) -> Markup {
    html! {
        @if !rows.is_empty() {
            section {
                h2 { (title) }
                @if !doc.is_empty() { p { (prose(doc)) } }
                table {
                    thead { tr { (headings) th {} } }
                    tbody { @for (gens, cells) in rows { tr data-gens=[only_in(format, gens)] { (cells) } } }
                }
            }
        }
    }
}

fn packets(format: &Format, header: &Header) -> Markup {
    let mut entries = header.entries.to_vec();
    entries.dedup_by_key(|entry| (entry.key, entry.gens, entry.record.id));
    let rows = entries.iter().map(|entry| {
        let cells = html! {
            td.number { (opcode(header, entry)) }
            td.name { (record_link(entry.record)) }
            (generations_cell(format, entry.gens))
            td { (prose(entry.record.doc)) (field_links(format, entry.record)) }
        };
        (entry.gens, cells)
    });
    let headings = html! { th { "Opcode" } th { "Packet" } (generations_heading(format)) };
    listing(format, &format!("{} packets", header.name), header.doc, headings, rows.collect())
}

/// A packet's key, and after it any other constants that tell it from packets with the same key.
fn opcode(header: &Header, entry: &Entry) -> String {
    let is_constant = |test: &&Test| {
        let mut fields = entry.record.fields.iter();
        !header.tests.contains(test)
            && fields.any(|field| field.name == test.name && field.in_header && field.role == Role::Constant)
    };
    let keys = entry.key.into_iter().chain(entry.tests.iter().filter(is_constant).map(|test| test.low));
    keys.map(|key| format!("{key:#04x}")).collect::<Vec<_>>().join("/")
}

fn records(format: &Format) -> Markup {
    let headers = format.stream.iter().flat_map(|stream| stream.headers);
    let packets: HashSet<_> = headers.flat_map(|header| header.entries).map(|entry| entry.record.id).collect();
    let mut records: Vec<_> = format.records.iter().filter(|record| !packets.contains(&record.id)).collect();
    records.sort_by_key(|record| record.name);
    let rows = records.iter().map(|record| {
        let cells = html! {
            td.name { (record_link(record)) }
            (generations_cell(format, record.gens))
            td { (prose(record.doc)) (field_links(format, record)) }
        };
        (record.gens, cells)
    });
    listing(format, "Records", "", html! { th { "Record" } (generations_heading(format)) }, rows.collect())
}

fn enums(format: &Format) -> Markup {
    const SHOWN: usize = 4;
    let mut enums = format.enums.to_vec();
    enums.sort_by_key(|labels| labels.name);
    let rows = enums.iter().map(|labels| {
        let first: Vec<_> = labels.labels.iter().take(SHOWN).map(|label| label.name).collect();
        let all = labels.labels.iter().map(|label| (label.name, label.gens));
        let cells = html! {
            td.name { a href=(enum_file(labels)) { (labels.name) } }
            td {
                span.unsearched {
                    (first.join(", ")) @if labels.labels.len() > SHOWN { " and " (labels.labels.len() - SHOWN) " more" }
                }
                (hits(format, &enum_file(labels), all))
            }
        };
        (Gens::ALL, cells)
    });
    listing(format, "Enums", "", html! { th { "Enum" } }, rows.collect())
}

fn registers(format: &Format) -> Markup {
    let rows = format.registers.iter().map(|register| {
        let cells = html! {
            td.number { (format!("{:#07x}", register.address)) }
            td.name { (register.name) " " small { (describe::register_traits(format, register)) } }
            td.name { @if let Some(layout) = register.layout { (record_link(layout)) } }
            (generations_cell(format, register.gens))
            td { (prose(register.doc)) @if let Some(layout) = register.layout { (field_links(format, layout)) } }
        };
        (register.gens, cells)
    });
    let headings = html! { th { "Address" } th { "Register" } th { "Layout" } (generations_heading(format)) };
    listing(format, "Registers", "", headings, rows.collect())
}

/// A header's fields are left out, or every packet would match them.
fn field_links(format: &Format, record: &Record) -> Markup {
    let fields = record.fields.iter().filter(|field| !field.in_header).map(|field| (field.name, field.shapes));
    let parts = fields.chain(record.members.iter().map(|member| (member.name, member.shapes)));
    hits(format, &record_file(record), parts.map(|(name, shapes)| (name, gens_of(record, shapes))))
}

/// Links to the names on a page, which show when a search finds them.
fn hits(format: &Format, file: &str, names: impl Iterator<Item = (&'static str, Gens)>) -> Markup {
    let mut merged = BTreeMap::<&str, Gens>::new();
    for (name, gens) in names {
        let all = merged.entry(name).or_default();
        *all |= gens;
    }
    html! {
        span.hits { @for (name, gens) in merged {
            a href={ (file) "#" (anchor(name)) } data-gens=[only_in(format, gens)] hidden { (name) }
        } }
    }
}

pub(super) fn labels(format: &Format, labels: &'static Enum) -> Markup {
    let users: Vec<_> = format.records.iter().filter(|record| record.enums().any(|used| used == labels)).collect();
    let mut anchored = HashSet::new();
    html! {
        (filter("Search labels and values"))
        section { table {
            thead { tr { th { "Value" } th { "Hex" } th { "Label" } (generations_heading(format)) th {} } }
            tbody { @for label in labels.labels {
                @let id = anchored.insert(label.name).then(|| anchor(label.name));
                tr id=[id] data-name=(anchor(label.name)) data-gens=[only_in(format, label.gens)] {
                    td.number { (label.value) }
                    td.number { (format!("{:#x}", label.value)) }
                    td.name { (label.name) }
                    (generations_cell(format, label.gens))
                    td { (prose(label.doc)) }
                }
            } }
        } }
        @if !users.is_empty() {
            h2 { "Used in" }
            ul.links { @for user in users { li data-gens=[only_in(format, user.gens)] { (record_link(user)) } } }
        }
    }
}
