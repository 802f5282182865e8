//! Changes to Rust types, which follow from all of a record's layouts together.

use std::collections::BTreeMap;

use gpuspec_core::{Field, Record, Role, Shapes};

use super::{Comparison, Impact};
use crate::names;
use crate::rust_type::{Element, Repeat, RustType, has_leftovers};

/// How a field or member appears in Rust.
#[derive(Clone, Copy)]
struct Slot {
    rust_type: RustType,
    is_optional: bool,
}

impl Comparison<'_> {
    pub(super) fn typedness(&mut self, subject: &str, typed: [bool; 2]) {
        match typed {
            [true, false] => self.note(Impact::Api, subject, "Rust types removed"),
            [false, true] => self.note(Impact::Compatible, subject, "Rust types added"),
            _ => {}
        }
    }

    pub(super) fn rust_types(&mut self, old: &Record, new: &Record) {
        let typed = [self.old.is_typed(old), self.new.is_typed(new)];
        if old.has_layout == new.has_layout {
            self.typedness(new.name, typed);
        }
        if typed != [true, true] {
            return;
        }
        if has_leftovers(old) && !has_leftovers(new) {
            self.note(Impact::Api, &format!("{}.leftovers", new.name), "removed, as fields cover every bit");
        }
        let before = slots(old);
        for (name, after) in slots(new) {
            let Some(before) = before.get(name) else { continue };
            // A type that only changes its name has an entry of its own.
            let successor = |name: &'static str| self.successors.get(name).copied().unwrap_or(name);
            let texts = [before.text(successor), after.text(|name| name)];
            self.differs(Impact::Api, &format!("{}.{name}", new.name), "Rust type", texts);
        }
    }
}

fn slots(record: &Record) -> BTreeMap<&'static str, Slot> {
    let lacks_some = |shapes: &mut dyn Iterator<Item = Shapes>| {
        !shapes.fold(Shapes::first(record.shapes.len()), |left, own| left - own).is_empty()
    };
    let is_shown = |field: &&Field| !matches!(field.role, Role::Constant | Role::RecordLength);
    let fields = record.fields.chunk_by(|a, b| a.name == b.name).filter_map(|all| {
        let may_be_left_out = all.iter().any(|field| field.overlaps || matches!(field.role, Role::Computed(_)));
        let is_optional = may_be_left_out || lacks_some(&mut all.iter().filter(is_shown).map(|field| field.shapes));
        Some((all.iter().find(is_shown)?.name, Slot { rust_type: RustType::of_fields(all)?, is_optional }))
    });
    let members = record.members.chunk_by(|a, b| a.name == b.name).filter_map(|all| {
        let is_optional = lacks_some(&mut all.iter().map(|member| member.shapes));
        Some((all[0].name, Slot { rust_type: RustType::of_members(all)?, is_optional }))
    });
    fields.chain(members).collect()
}

impl Slot {
    fn text(self, current_name: impl Fn(&'static str) -> &'static str) -> String {
        let element = match self.rust_type.element {
            Element::Bool => "bool".into(),
            Element::Unsigned(bits) => format!("u{bits}"),
            Element::Signed(bits) => format!("i{bits}"),
            Element::Float(bits) => format!("f{bits}"),
            Element::Bytes => "Vec<u8>".into(),
            Element::Text => "BString".into(),
            Element::Enum(labels) => names::camel(current_name(labels.name)),
            Element::Record(record) => names::camel(current_name(record.name)),
        };
        let repeated = match self.rust_type.repeat {
            Repeat::Once => element,
            Repeat::Array(count) => format!("[{element}; {count}]"),
            _ if matches!(self.rust_type.element, Element::Record(_)) => format!("Vec<{element}>"),
            Repeat::List | Repeat::Slots => format!("NumberVec<{element}>"),
        };
        if self.is_optional { format!("Option<{repeated}>") } else { repeated }
    }
}
