//! Fields that point to other data, and fields that set what those count from.

use super::{Condition, Record, Sum};

/// A field that holds an address, or an offset from a base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerRule {
    /// The [`Record::id`] of the record that has the field.
    pub holder: u32,
    /// When the field points to something.
    pub condition: Condition,
    /// The field's index in [`Record::fields`].
    pub field: usize,
    /// The name of the base that it counts from.
    pub base: Option<&'static str>,
    /// What it points to, unless that is plain bytes.
    pub target: Option<&'static Record>,
    /// How much it points to.
    pub extent: Extent,
    /// Names that say what it points to, such as `kernel`.
    pub tags: &'static [&'static str],
}

/// How much a field points to. For an array of pointers, a term's stride leads to its value for each element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// So many records, one after another.
    Records(Sum),
    /// So many bytes.
    Bytes(Sum),
    /// The record does not say.
    Unknown,
}

/// A field that sets a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BaseRule {
    /// The [`Record::id`] of the record that has the field.
    pub holder: u32,
    /// When the field sets the base.
    pub condition: Condition,
    /// The field's index in [`Record::fields`].
    pub field: usize,
    /// The name of the base.
    pub base: &'static str,
}
