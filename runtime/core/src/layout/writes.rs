//! How a record writes or names registers.

use super::{Bits, Gens, ShapeId, Sum, Test};

/// The records that a rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// Their shape.
    pub shape: ShapeId,
    /// Their generations.
    pub gens: Gens,
    /// What must hold of their fields.
    pub tests: &'static [Test],
}

/// Some of the register writes of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteRule {
    /// When the record makes them.
    pub condition: Condition,
    /// Where their addresses and values lie.
    pub form: WriteForm,
    /// Whether the addresses count from the base of the engine that runs the record.
    pub is_relative: bool,
}

/// Where the addresses and values of some writes lie. A `list` is an index in [`Record::members`](super::Record::members).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteForm {
    /// The fixed part holds one write.
    One(FieldWrite),
    /// A list of numbers goes to a run of registers.
    Run {
        /// The values.
        list: usize,
        /// The byte address of the first register.
        first: Sum,
        /// The bytes from one register to the next.
        step: u32,
        /// How often the address moves on. Later values go to the last register.
        steps: u32,
    },
    /// Each record of a list holds the same writes.
    Each {
        /// The records, which have one size.
        list: usize,
        /// The writes, over an element's fields.
        writes: &'static [FieldWrite],
    },
}

/// A write whose address and value are fields of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldWrite {
    /// The register's byte address.
    pub address: Sum,
    /// The value.
    pub value: Bits,
}

/// A field that names a register, whose value the record does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MentionRule {
    /// When the field names a register.
    pub condition: Condition,
    /// The field's name.
    pub field: &'static str,
    /// The register's byte address.
    pub address: Sum,
    /// Whether the address counts from the base of the engine that runs the record.
    pub is_relative: bool,
}
