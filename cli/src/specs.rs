//! Specs that are loaded at run time.

use gpuspec::capture::Specs;

/// More specs to decode with.
#[derive(clap::Args)]
pub struct SpecArgs {}

impl SpecArgs {
    pub fn specs(&self) -> anyhow::Result<Specs> {
        Ok(Specs::default())
    }
}
