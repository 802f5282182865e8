//! Carries the YAML specs to build scripts, which cannot reach outside their own package.

/// The folder that holds a folder of specs for each format.
pub const DIR: &str = env!("CARGO_MANIFEST_DIR");
