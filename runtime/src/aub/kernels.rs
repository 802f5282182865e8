//! The kernels that a trace runs, as files.

use std::collections::BTreeMap;

use crate::intel::state::StateReader;

/// Each kernel that the listed draws and dispatches run, once.
#[derive(Debug, Default)]
pub struct KernelFiles {
    /// The different kernels that a stage has had at an address, each with its number among them.
    by_stem: BTreeMap<String, BTreeMap<Vec<u8>, usize>>,
    /// What kept a kernel from being read whole, by its stem.
    flaws: BTreeMap<String, String>,
}

impl KernelFiles {
    pub(super) fn add(&mut self, state: &StateReader) {
        for item in state.items().iter().filter(|item| item.is_kernel) {
            let stage = item.stage.map_or("kernel", |stage| stage.name());
            let simd = item.simd.map(|simd| format!("-simd{simd}")).unwrap_or_default();
            let address = item.address.map(|address| format!("-{address:012x}")).unwrap_or_default();
            let (stem, code) = (format!("{stage}{simd}{address}"), state.bytes(item));
            if let Some(note) = &item.note {
                self.flaws.insert(stem.clone(), note.clone());
            }
            if !code.is_empty() {
                let versions = self.by_stem.entry(stem).or_default();
                if !versions.contains_key(code) {
                    versions.insert(code.into(), versions.len() + 1);
                }
            }
        }
    }

    /// The name and the content of each file.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.by_stem.iter().flat_map(|(stem, versions)| {
            versions.iter().map(move |(code, number)| match number {
                1 => (format!("{stem}.bin"), &code[..]),
                _ => (format!("{stem}-{number}.bin"), &code[..]),
            })
        })
    }

    /// Which kernels are cut short or missing, and why.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.flaws.iter().map(|(stem, flaw)| format!("kernel {stem} is not whole: {flaw}"))
    }
}
