//! The generated C, compiled and held to what Rust makes of the same bytes.

mod compiler;
mod expected;
mod one_truth;
mod programs;
mod show;
mod text;

// The maker of random specs.
#[path = "../awkward/build/fields.rs"]
mod fields;
#[path = "../awkward/build/format.rs"]
mod format;
#[path = "../awkward/build/records.rs"]
mod records;
#[path = "../awkward/build/words.rs"]
mod words;
