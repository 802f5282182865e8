//! Compiles a spec before and after an edit.

use gpuspec_codegen::model::Spec;
use gpuspec_codegen::{Source, compile};

/// A spec with one of each construct.
pub const CONSTRUCTS: &str = include_str!("specs/constructs.yaml");

#[track_caller]
pub fn compiled(yaml: &str) -> Spec {
    let specs = compile(&[Source::new("demo/spec.yaml", yaml.to_owned().leak())]);
    specs.unwrap_or_else(|errors| panic!("{errors}")).remove(0)
}

/// `yaml` with every `from` replaced.
#[track_caller]
pub fn edited(yaml: &str, from: &str, to: &str) -> String {
    assert!(yaml.contains(from), "the spec has no `{from}`");
    yaml.replace(from, to)
}

/// Checks what `spec diff` says of replacing every `from` with `to`.
#[cfg(feature = "tools")]
#[track_caller]
pub fn reports(yaml: &str, from: &str, to: &str, expected: &[&str]) {
    let changes = gpuspec_codegen::tools::diff(&[compiled(yaml)], &[compiled(&edited(yaml, from, to))]);
    let lines = changes.iter().map(|change| format!("{}{}", change.impact, &change.to_string()["demo".len()..]));
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}
