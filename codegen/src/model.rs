//! Checked specs: all that the emitters see.

use gpuspec_core::{Enum, Format, Generation, Gens, Record, Register};

/// One format.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Its descriptors.
    pub format: &'static Format,
    /// The records that get Rust types, in the format's order.
    pub typed_records: Vec<&'static Record>,
    /// The enums that get Rust types.
    pub typed_enums: Vec<&'static Enum>,
    /// The registers that get Rust types, if their layout does.
    pub typed_registers: Vec<&'static Register>,
    /// The examples of all its records.
    pub examples: Vec<Example>,
    /// Each field that a record has from a group.
    pub group_fields: Vec<GroupField>,
}

/// A field that a record has from a group.
#[derive(Clone, Copy, Debug)]
pub struct GroupField {
    /// The record's id.
    pub record: u32,
    /// The field's name in the record.
    pub field: &'static str,
    /// The generations in which the record has it from this group.
    pub gens: Gens,
    /// The innermost group that holds it.
    pub group: &'static str,
    /// Its name in that group.
    pub member: &'static str,
    /// Where that group is placed in the record.
    pub byte: u32,
}

/// Bytes from outside the generator, and values that they hold.
#[derive(Clone, Debug)]
pub struct Example {
    /// What the bytes are.
    pub record: &'static Record,
    /// The generation to read them as.
    pub generation: Generation,
    /// One whole record.
    pub bytes: Vec<u8>,
    /// A JSON object with some of the fields.
    pub values: String,
}

impl Spec {
    /// Whether a record of this format gets Rust types.
    pub fn is_typed(&self, record: &Record) -> bool {
        self.typed_records.binary_search_by_key(&record.id, |typed| typed.id).is_ok()
    }
}
