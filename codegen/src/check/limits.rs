//! Limits on specs, all far above what real formats need.

/// The bytes of a record's fixed part, and so the elements of an array.
pub(super) const FIXED_SIZE: u32 = 64 << 10;
/// The bytes of the shortest record of a kind, its sequence included.
pub(super) const LEAST_SIZE: u32 = 1 << 20;
/// The layouts of a record across its generations and variants. One short of a full set, which stands for "all".
pub(super) const LAYOUTS: usize = gpuspec_core::Shapes::CAPACITY - 1;
/// The fields of a record once its groups are expanded, the groups among them, and its members.
pub(super) const FIELDS: usize = 4096;
/// Records within records, and groups within groups.
pub(super) const DEPTH: usize = 16;
/// The combinations of ranges in a `when`.
pub(super) const CONDITIONS: usize = 256;
/// The characters of a name or a sum.
pub(super) const TEXT: usize = 200;

/// Whether a field ends within the largest fixed part.
pub(super) fn holds(field: &gpuspec_core::Field) -> bool {
    let last = u64::from(field.count.unwrap_or(1) - 1);
    field.parts().all(|part| u64::from(part.byte + part.size) + last * u64::from(part.stride) <= FIXED_SIZE.into())
}
