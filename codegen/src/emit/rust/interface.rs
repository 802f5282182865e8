//! What programs see of the generated types, in words. Snapshots show it, and `spec diff` compares it.

use std::fmt;

use gpuspec_core::{Enum, Field, Record, describe};
use proc_macro2::TokenStream;

use super::slots::{Definition, Slot};
use super::target::{Ownership, Target};
use super::{enums, value};
use crate::model::Spec;
use crate::names;
use crate::rust_type::LeftoversType;

/// The Rust interface of a format, with all generations and owned values.
pub struct Interface<'s>(Target<'s>);

/// The Rust interface of a record.
pub struct RecordInterface {
    type_names: Vec<String>,
    /// The fields in bit order, then the members.
    pub parts: Vec<PartInterface>,
    /// The type of the owned value's `leftovers` field, if it has one.
    pub leftovers: Option<LeftoversType>,
}

/// The Rust interface of a field or member.
pub struct PartInterface {
    /// Its name in the spec.
    pub name: &'static str,
    ident: String,
    /// Its type in the owned value, unless encoding always works it out.
    pub value_type: Option<String>,
    /// The type that the view gives.
    pub getter_type: String,
}

/// The Rust interface of an enum.
pub struct EnumInterface {
    type_name: String,
    /// Whether it is a tuple struct, which a pattern can take apart.
    pub is_plain: bool,
    /// Whether its values combine with `|`.
    pub is_flags: bool,
}

impl<'s> Interface<'s> {
    /// The interface that `spec` generates.
    pub fn of(spec: &'s Spec) -> Self {
        Self(Target::new(spec, Ownership::ViewsAndValues.into()))
    }

    /// That of a record, if it gets types.
    pub fn record(&self, record: &'static Record) -> Option<RecordInterface> {
        let target = &self.0;
        if !target.is_typed(record) {
            return None;
        }
        let values = value::values(target, record);
        let mut type_names = vec![names::camel(record.name)];
        type_names.extend(values.iter().map(|value| value.name().to_string()));
        type_names.extend([names::view(record.name), target.companion(record.name, "view_mut").to_string()]);
        type_names.dedup();
        let mut fields = target.fields(record);
        let order = |field: &Field| {
            (describe::bit_order(field), describe::gens_of(record, field.shapes).lowest(), field.width())
        };
        fields.sort_by_cached_key(|slot| slot.definitions().map(order).min());
        let members = target.members(record);
        let parts = fields.iter().filter_map(part).chain(members.iter().filter_map(part)).collect();
        Some(RecordInterface { type_names, parts, leftovers: values.iter().find_map(|value| value.leftovers()) })
    }

    /// That of an enum, if it gets a type.
    pub fn labels(&self, labels: &'static Enum) -> Option<EnumInterface> {
        self.0.is_typed_enum(labels).then(|| EnumInterface {
            type_name: names::camel(labels.name),
            is_plain: !enums::is_marked(&self.0, labels),
            is_flags: self.0.enum_usage(labels.name).is_flags,
        })
    }
}

fn part<T: Definition>(slot: &Slot<T>) -> Option<PartInterface> {
    slot.definitions().any(T::is_shown).then(|| PartInterface {
        name: slot.name,
        ident: slot.ident().to_string(),
        value_type: slot.definitions().any(T::is_given).then(|| type_text(slot.value_type())),
        getter_type: type_text(slot.getter_type()),
    })
}

/// A type as rustfmt would space it, without its paths and lifetimes.
fn type_text(tokens: TokenStream) -> String {
    let dense = tokens.to_string().replace(' ', "");
    ["rt::", "<'a>", "'a,", "'a"].iter().fold(dense, |text, noise| text.replace(noise, "")).replace(';', "; ")
}

/// The last section of a record's snapshot.
impl fmt::Display for RecordInterface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nin Rust: {}", self.type_names.join(", "))?;
        for PartInterface { ident, value_type, getter_type, .. } in &self.parts {
            match value_type {
                Some(own) if own == getter_type => writeln!(f, "    {ident}: {own}")?,
                Some(own) => writeln!(f, "    {ident}: {own}, read as {getter_type}")?,
                None => writeln!(f, "    {ident}: only read, as {getter_type}")?,
            }
        }
        self.leftovers.map_or(Ok(()), |leftovers| writeln!(f, "    leftovers: {}", leftovers.name()))
    }
}

/// The last section of an enum's snapshot.
impl fmt::Display for EnumInterface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = if self.is_plain { "" } else { "whose constants know their generations" };
        let flags = if self.is_flags { "as flags" } else { "" };
        writeln!(f, "\nin Rust: {}", describe::listed(&[&self.type_name, marks, flags]))
    }
}
