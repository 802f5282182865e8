//! The pieces that all pages use.

use gpuspec_core::{Enum, Format, Gens, Record, describe};
use maud::{Markup, html};

pub(super) fn record_file(record: &Record) -> String {
    format!("record.{}.html", record.name)
}

pub(super) fn enum_file(labels: &Enum) -> String {
    format!("enum.{}.html", labels.name)
}

/// The id of the first row of a field or label. No other id has a `-`.
pub(super) fn anchor(name: &str) -> String {
    format!("at-{name}")
}

pub(super) fn record_link(record: &Record) -> Markup {
    html! { a href=(record_file(record)) { (record.name) } }
}

/// A spec's `doc`, in which `code` stays code.
pub(super) fn prose(doc: &str) -> Markup {
    let has_code = doc.matches('`').count().is_multiple_of(2) && !doc.contains("``");
    html! {
        @if has_code {
            @for (index, piece) in doc.split('`').enumerate() {
                @if index % 2 == 1 { code { (piece) } } @else { (piece) }
            }
        } @else { (doc) }
    }
}

/// The `data-gens` of an element, by which the script hides it. What every generation has needs none.
pub(super) fn only_in(format: &Format, gens: Gens) -> Option<String> {
    let names = (gens & format.gens()).iter().filter_map(|generation| format.generation_name(generation));
    (!(format.gens() - gens).is_empty()).then(|| names.collect::<Vec<_>>().join(" "))
}

/// The heading of a column that [`generations_cell`] fills.
pub(super) fn generations_heading(format: &Format) -> Markup {
    html! { @if !format.generations.is_empty() { th { "Generations" } } }
}

pub(super) fn generations_cell(format: &Format, gens: Gens) -> Markup {
    html! { @if !format.generations.is_empty() { td.gens { (describe::span(format, gens, Gens::ALL)) } } }
}

/// The box that filters the rows of every `section`. The script shows it.
pub(super) fn filter(hint: &str) -> Markup {
    html! {
        input #filter type="search" placeholder=(hint) aria-label="Search" hidden;
        p #nothing hidden { "Nothing matches." }
    }
}
