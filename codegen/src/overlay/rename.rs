//! Moves entries out of the way of others that need their names.

use std::collections::HashMap;

use gpuspec_core::{Format, Header, Record, Stream};

use super::layer::{Entry, Layer, definitions};
use crate::names;
use crate::syntax::{RecordSpec, Text};

/// The new names so far, each with the name that its entry was written with.
#[derive(Default)]
pub(super) struct Renamed(HashMap<&'static str, &'static str>);

/// Old names, with the new ones.
type Changes = HashMap<&'static str, &'static str>;

impl Renamed {
    fn entry<T>(&mut self, entry: &mut Entry<T>) -> (&'static str, &'static str) {
        let old = entry.name.as_str();
        entry.name = entry.name.with(format!("{}_ALT{}", entry.written, self.0.len() + 1));
        self.0.insert(entry.name.as_str(), entry.written);
        (old, entry.name.as_str())
    }

    /// Renames a record or packet, which dumps go on showing as before.
    pub(super) fn record(&mut self, entry: &mut Entry<RecordSpec>) -> (&'static str, &'static str) {
        entry.spec.name.get_or_insert(entry.name);
        self.entry(entry)
    }

    /// Renames the enums and records that `is_taken` picks by name and rank, and all uses of them.
    pub(super) fn types(&mut self, layer: &mut Layer, is_taken: impl Fn(&str, usize) -> bool) {
        let mut changes = Changes::new();
        let enums = layer.enums.iter_mut().filter(|entry| is_taken(&entry.name, entry.rank));
        changes.extend(enums.map(|entry| self.entry(entry)));
        let records = layer.records.iter_mut().filter(|entry| is_taken(&entry.name, entry.rank));
        changes.extend(records.map(|entry| self.record(entry)));
        if !changes.is_empty() {
            redirect(layer, &changes);
        }
    }

    /// Gives packets their own names back, by which the program's code knows them. Namesakes then differ
    /// in their generations or engines.
    pub(super) fn restore_packets(&self, format: &'static Format) -> &'static Format {
        let Some(stream) = format.stream else { return format };
        let mut records = format.records.to_vec();
        for packet in stream.headers.iter().flat_map(|header| header.entries).map(|entry| entry.record) {
            if let Some(&name) = self.0.get(packet.name) {
                records[packet.id as usize] = Box::leak(Box::new(Record { name, ..*packet }));
            }
        }
        let restored =
            |entry: &gpuspec_core::Entry| gpuspec_core::Entry { record: records[entry.record.id as usize], ..*entry };
        let headers = stream
            .headers
            .iter()
            .map(|header| Header { entries: Vec::leak(header.entries.iter().map(restored).collect()), ..*header });
        let stream = Some(Stream { headers: Vec::leak(headers.collect()), ..stream });
        Box::leak(Box::new(Format { records: records.leak(), stream, ..*format }))
    }

    /// The checks want all names to differ in Rust, but one layer need not know what another uses. The
    /// lowest keeps its names, by which code may know them.
    pub(super) fn rust_twins(&mut self, layer: &mut Layer) {
        let types = layer.enums.iter().map(|entry| (entry.name, entry.rank));
        let records = layer.records.iter().chain(&layer.packets).map(|entry| (entry.name, entry.rank));
        let mut owners: HashMap<String, usize> = HashMap::new();
        for (name, rank) in types.chain(records) {
            owners.entry(names::camel(&name)).and_modify(|owner| *owner = rank.min(*owner)).or_insert(rank);
        }
        // A register cannot be renamed, as dumps show its name.
        let with_fields = layer.registers.iter().filter(|entry| entry.spec.iter().any(|spec| spec.fields.is_some()));
        owners.extend(with_fields.map(|entry| (names::camel(&entry.name), usize::MAX)));
        let is_taken = |name: &str, rank| owners.get(&names::camel(name)).is_some_and(|&owner| owner != rank);
        for packet in layer.packets.iter_mut().filter(|entry| is_taken(&entry.name, entry.rank)) {
            self.record(packet);
        }
        self.types(layer, is_taken);
    }
}

fn redirect(layer: &mut Layer, changes: &Changes) {
    let follow = |name: &mut Option<Text>| {
        if let Some((old, &new)) = name.and_then(|old| Some((old, changes.get(old.as_str())?))) {
            *name = Some(old.with(new));
        }
    };
    let (fields, members) = layer.parts();
    for field in fields.into_iter().flat_map(definitions) {
        follow(&mut field.r#type);
    }
    for member in members.into_iter().flat_map(definitions) {
        follow(&mut member.r#type);
        follow(&mut member.list);
    }
    let records = layer.records.iter_mut().chain(&mut layer.packets);
    for pointer in records.flat_map(|entry| definitions(&mut entry.spec.pointers)) {
        follow(&mut pointer.to);
    }
    for register in layer.registers.iter_mut().flat_map(|entry| &mut entry.spec.0) {
        follow(&mut register.r#type);
    }
    if let Some(stream) = &mut layer.head.stream {
        follow(&mut stream.first);
        follow(&mut stream.record);
    }
}
