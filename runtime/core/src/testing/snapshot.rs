//! The text of snapshots.

use std::string::String;

use super::sample;
use crate::dump::TextWriter;
use crate::{Enum, Format, Gens, Record, Register, View, describe};

/// A record's layout, then sample bytes of each shape with their dump.
pub fn record_snapshot(format: &Format, record: &'static Record) -> String {
    let shapes = describe::shapes(record, Gens::ALL);
    let samples = shapes.iter().enumerate().map(|(index, &shape)| {
        let generation = record.shape(shape).gens.lowest().expect("a shape has a generation");
        let bytes = sample(record, shape, generation, 0);
        let bytes =
            bytes.unwrap_or_else(|| panic!("no bytes decode as {}", describe::shape_heading(format, record, shape)));
        let view = View::parse(record, &bytes, generation).expect("a sample decodes");
        let dump = TextWriter::to_string(|text| text.fields(&view.at(0), 4));
        let letter = describe::letter(index, &shapes, " ");
        format!("\n{letter}bytes\n{}{letter}dump\n{dump}", rows(record, &bytes))
    });
    format!("{}\n{}{}", record.label, describe::layouts(format, record, Gens::ALL), samples.collect::<String>())
}

/// Words as a driver would write them, or else bytes in the order of the file.
fn rows(record: &Record, bytes: &[u8]) -> String {
    let group = |group: &[u8]| match <[u8; 4]>::try_from(group) {
        Ok(word) if record.words => format!(" {:#010x}", u32::from_le_bytes(word)),
        _ => format!(" {}", const_hex::encode(group)),
    };
    bytes.chunks(32).map(|row| format!("   {}\n", row.chunks(4).map(group).collect::<String>())).collect()
}

/// An enum's labels.
pub fn enum_snapshot(format: &Format, labels: &Enum) -> String {
    describe::labels(format, labels.labels)
}

/// The address, name and layout of each register.
pub fn registers_snapshot(format: &Format) -> String {
    let row = |register: &Register| {
        let layout = register.layout.map(|layout| format!(": {}", layout.name)).unwrap_or_default();
        format!("{:#07x} {}{layout}{}\n", register.address, register.name, describe::only(format, register.gens))
    };
    format.registers.iter().map(row).collect()
}
