//! Limits on specs, all far above what real formats need.

use gpuspec_core::{Field, Gens, Shapes};

/// The bytes of a record's fixed part, and so the elements of an array.
pub const FIXED_SIZE: u32 = 64 << 10;
/// The bytes of the shortest record of a kind, its sequence included.
pub const LEAST_SIZE: u32 = 1 << 20;
/// The layouts of a record across its generations and variants. One short of a full set, which stands for "all".
pub const LAYOUTS: usize = Shapes::CAPACITY - 1;
/// The generations of a format, and its engines. One short of a full set too.
pub const LINEUP: usize = Gens::CAPACITY - 1;
/// The fields of a record once its groups are expanded, the groups among them, and its members.
pub const FIELDS: usize = 4096;
/// The fields and members of a format, counted where they are declared and again in each layout.
pub const FORMAT_FIELDS: usize = 1 << 21;
/// The values that a dump can have for each byte of a record.
pub const VALUES_PER_BYTE: i64 = 32;
/// The values that it can have beyond those. Only overlaps and empty members take a record there.
pub const SPARE_VALUES: i64 = 8192;
/// Records within records, and groups within groups.
pub const DEPTH: usize = 16;
/// The combinations of ranges in a `when`.
pub const CONDITIONS: usize = 256;
/// The checksums and parities of a record.
pub const CHECKSUMS: usize = 64;
/// The characters of a name or a sum.
pub const TEXT: usize = 200;

/// Whether a field ends within the largest fixed part.
pub fn holds(field: &Field) -> bool {
    let last = u64::from(field.count.unwrap_or(1) - 1);
    field.parts().all(|part| u64::from(part.byte + part.size) + last * u64::from(part.stride) <= FIXED_SIZE.into())
}
