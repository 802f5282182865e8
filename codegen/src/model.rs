//! Checked specs: all that the emitters see.

use gpuspec_core::{Enum, Format, Generation, Record};

/// One format.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Its descriptors.
    pub format: &'static Format,
    /// The records that get Rust types, in the format's order.
    pub typed_records: Vec<&'static Record>,
    /// The enums that get Rust types.
    pub typed_enums: Vec<&'static Enum>,
    /// The examples of all its records.
    pub examples: Vec<Example>,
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
