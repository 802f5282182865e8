//! The text of snapshots. An edit to a spec should change only the lines that it concerns.

use std::string::String;

use super::specimens;
use crate::describe::{self, columns, listed};
use crate::{Enum, Format, Gens, Record, Register};

/// A record's layout, then sample bytes with their dump.
pub fn record_snapshot(format: &Format, record: &'static Record) -> String {
    let title = listed(&[record.name, &describe::span(format, record.gens, Gens::ALL)]);
    format!("{title}\n{}{}", describe::layouts(format, record, Gens::ALL), specimens::text(format, record))
}

/// What holds of the format as a whole.
pub fn format_snapshot(format: &Format) -> String {
    let facts = describe::format_facts(format).into_iter().map(|(topic, text)| format!("{topic}: {text}\n"));
    format!("{}\n{}", format.name, facts.collect::<String>())
}

/// An enum's labels.
pub fn enum_snapshot(format: &Format, labels: &Enum) -> String {
    describe::labels(format, labels.labels)
}

/// The address, name and layout of each register.
pub fn registers_snapshot(format: &Format) -> String {
    let row = |register: &Register| {
        let (address, layout) = (format!("{:#07x}", register.address), register.layout.map_or("", |own| own.name));
        let span = describe::span(format, register.gens, Gens::ALL);
        let traits = listed(&[&describe::register_traits(format, register), &span]);
        columns(&[(&address, 8), (register.name, 40), (layout, 24), (&traits, 0)])
    };
    format.registers.iter().map(row).collect()
}
