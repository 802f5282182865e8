//! Changes to Rust types, which follow from all of a record's layouts together.

use std::collections::HashMap;

use gpuspec_core::{Enum, Gens, Record};

use super::change::Impact;
use super::comparison::{Comparison, changed};

impl Comparison<'_> {
    pub(super) fn enum_type(&mut self, old: &'static Enum, new: &'static Enum) {
        let (before, after) = (self.interfaces[0].labels(old), self.interfaces[1].labels(new));
        self.typedness(new.name, [before.is_some(), after.is_some()]);
        let Some((before, after)) = before.zip(after) else { return };
        if before.is_plain && !after.is_plain {
            self.note(
                Impact::Api,
                new.name,
                "a label is now limited to generations, so no pattern can take a value apart",
            );
        }
        if before.is_flags && !after.is_flags {
            self.note(Impact::Api, new.name, "values no longer combine with `|`");
        }
    }

    pub(super) fn record_types(&mut self, old: &'static Record, new: &'static Record) {
        let (before, after) = (self.interfaces[0].record(old), self.interfaces[1].record(new));
        if old.has_layout == new.has_layout {
            self.typedness(new.name, [before.is_some(), after.is_some()]);
        }
        let Some((before, after)) = before.zip(after) else { return };
        if before.leftovers.is_some() && after.leftovers.is_none() {
            self.note(Impact::Api, &format!("{}.leftovers", new.name), "removed, as fields cover every bit");
        }
        let earlier: HashMap<_, _> = before.parts.iter().map(|part| (part.name, part)).collect();
        for part in &after.parts {
            let Some(&was) = earlier.get(part.name) else { continue };
            let values = [was, part].map(|own| own.value_type.as_deref().unwrap_or("none"));
            let getters = [was, part].map(|own| own.getter_type.as_str());
            // A type that only changes its name has an entry of its own.
            let differing = [values, getters].into_iter().find(|[from, to]| !self.say_the_same(from, to));
            if let Some(what) = differing.and_then(|texts| changed("Rust type", texts)) {
                self.retyped(new, part.name, what);
            }
        }
    }

    fn retyped(&mut self, record: &Record, name: &str, what: String) {
        let field = record.fields.iter().find(|field| field.name == name);
        let causes = match field.and_then(|field| Some((field, self.origins[1].find(record, field, Gens::ALL)?))) {
            Some((field, origin)) => [
                Some(origin.has_changed(record, field, what.clone())),
                origin.is_placed_anew(record, field, "Rust types changed".into()),
            ],
            None => [None, None],
        };
        self.note_with(Impact::Api, &format!("{}.{name}", record.name), what, causes);
    }

    fn typedness(&mut self, subject: &str, typed: [bool; 2]) {
        match typed {
            [true, false] => self.note(Impact::Api, subject, "Rust types removed"),
            [false, true] => self.note(Impact::Compatible, subject, "Rust types added"),
            _ => {}
        }
    }
}
