//! The words that keys take, with their meanings. The checks and the schema share them.

use gpuspec_core::{Algorithm, Evidence, Stored};

pub(crate) type Keywords<T> = &'static [(&'static str, T)];

/// How dumps show a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Show {
    Hex,
    Decimal,
    Flags,
}

pub(crate) const FLAG: Keywords<bool> = &[("true", true), ("false", false)];
/// Whether the order is big-endian.
pub(crate) const ENDIAN: Keywords<bool> = &[("little", false), ("big", true)];
pub(crate) const SHOW: Keywords<Show> = &[("hex", Show::Hex), ("decimal", Show::Decimal), ("flags", Show::Flags)];
pub(crate) const STORED: Keywords<Stored> =
    &[("plain", Stored::Plain), ("minus_one", Stored::MinusOne), ("log2", Stored::Log2)];
/// Whether to show words.
pub(crate) const BODY: Keywords<bool> = &[("bytes", false), ("words", true)];
/// Whether to keep them.
pub(crate) const MISFITS: Keywords<bool> = &[("damage", false), ("keep", true)];
pub(crate) const EVIDENCE: Keywords<Evidence> = &[
    ("capture", Evidence::Capture),
    ("source", Evidence::Source),
    ("table", Evidence::Table),
    ("size", Evidence::Size),
];
pub(crate) const CHECKSUMS: Keywords<Algorithm> = &[
    ("odd_parity", Algorithm::OddParity),
    ("even_parity", Algorithm::EvenParity),
    ("sum", Algorithm::Sum),
    ("zero_sum", Algorithm::ZeroSum),
    ("xor", Algorithm::Xor),
    ("internet", Algorithm::Internet),
    ("crc32", Algorithm::Crc32),
];
/// Their widths.
pub(crate) const PART_TYPES: Keywords<u32> = &[("u8", 8), ("u16", 16), ("u32", 32)];

/// The built-in types, apart from fixed point.
pub(crate) const TYPES: &[&str] = &[
    "uint", "int", "bool", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f16", "f32", "f64", "address",
    "bytes", "string", "uleb128", "sleb128",
];
