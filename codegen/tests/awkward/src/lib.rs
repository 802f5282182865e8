//! The code and tests of random and imported specs. A warning in either is an error.
//!
//! `AWKWARD_SEED` gives other specs, and `AWKWARD_FORMATS` more. They are in `specs` under `OUT_DIR`.

#![cfg(any(test, doc, doctest))]
#![deny(warnings)]

include!(concat!(env!("OUT_DIR"), "/modules.rs"));

#[cfg(test)]
mod construct_tests;
#[cfg(test)]
mod serde_tests;

#[cfg(test)]
mod tests {
    include!(concat!(env!("OUT_DIR"), "/tests.rs"));

    #[test]
    fn an_imported_command_packs_as_its_table_says() {
        use crate::intel::{Gen, MiToyStore};
        let mut bytes = Vec::new();
        MiToyStore { data: 7, ..Default::default() }.encode(Gen::Gen9, &mut bytes).unwrap();
        assert_eq!(bytes, [63 << 23, 7u32].map(u32::to_le_bytes).concat());
    }

    /// Random specs have no snapshots to match, but their text must be fit for a terminal.
    fn snapshot(name: &str, text: &str) {
        assert!(!text.contains(|character: char| character.is_control() && character != '\n'), "{name}: {text:?}");
    }
}
