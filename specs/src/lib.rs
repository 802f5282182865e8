//! Carries the YAML specs to build scripts, which cannot reach outside their own package.

#[cfg(feature = "version-1")]
mod version_1;

#[cfg(feature = "version-1")]
pub use version_1::version_1;

/// The folder that holds a folder of specs for each format.
pub const DIR: &str = env!("CARGO_MANIFEST_DIR");
