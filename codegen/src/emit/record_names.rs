//! A name for each record of a generation that no other has.

use std::collections::{HashMap, HashSet};

use gpuspec_core::{Engines, Format, Generation, Record};

/// Under additions, a packet that is replaced on only some engines stays on the others, under the same name.
/// The later one keeps it here, and the earlier gets its engines after it.
pub(super) struct RecordNames {
    changed: HashMap<u32, String>,
}

impl RecordNames {
    pub(super) fn new(format: &Format, generation: Generation) -> Self {
        let engines = |record: &Record| (record.engines & Engines::first(format.engines.len())).iter();
        let records = format.records.iter().filter(|record| record.gens.has(generation));
        let (mut taken, mut changed) = (HashSet::new(), HashMap::new());
        for record in records.rev().filter(|record| !taken.insert(record.name)) {
            let own =
                Vec::from_iter(engines(record).map(|engine| format.engines[usize::from(engine.0)].to_uppercase()));
            let suffix = if own.is_empty() { "REPLACED".to_owned() } else { format!("ON_{}", own.join("_")) };
            changed.insert(record.id, format!("{}_{suffix}", record.name));
        }
        Self { changed }
    }

    pub(super) fn of<'a>(&'a self, record: &'a Record) -> &'a str {
        self.changed.get(&record.id).map_or(record.name, String::as_str)
    }
}
