//! Limits on specs, all far above what real formats need.

/// The bytes of a record's fixed part, and so the elements of an array.
pub(super) const FIXED_SIZE: u32 = 64 << 10;
/// The fields of a record, once its groups are expanded.
pub(super) const FIELDS: usize = 4096;
/// Records within records, and groups within groups.
pub(super) const DEPTH: usize = 16;
/// The combinations of ranges in a `when`.
pub(super) const CONDITIONS: usize = 256;
/// The characters of a name or a sum.
pub(super) const TEXT: usize = 200;
