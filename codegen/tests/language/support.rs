//! What the tests of the constructs share.

use gpuspec_codegen::{Source, compile};
use gpuspec_core::{Format, Generation, View};

pub fn format(yaml: &'static str) -> &'static Format {
    compile(&[Source::new("demo/spec.yaml", yaml)]).unwrap()[0].format
}

pub fn bytes(words: &[u32]) -> &'static [u8] {
    Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())).leak()
}

/// The record `name` in the format's oldest generation.
pub fn view(format: &Format, name: &str, bytes: &'static [u8]) -> View<'static> {
    View::parse(format.record(name).unwrap(), bytes, Generation(0)).unwrap()
}
