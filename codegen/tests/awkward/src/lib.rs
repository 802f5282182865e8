//! The code and tests of random specs. A warning in either is an error.
//!
//! `AWKWARD_SEED` gives other specs, and `AWKWARD_FORMATS` more. They are in `specs` under `OUT_DIR`.

#![cfg(any(test, doc, doctest))]
#![deny(warnings)]

include!(concat!(env!("OUT_DIR"), "/modules.rs"));

#[cfg(test)]
mod tests {
    include!(concat!(env!("OUT_DIR"), "/tests.rs"));

    /// Random specs have no snapshots to match, but their text must be fit for a terminal.
    fn snapshot(name: &str, text: &str) {
        assert!(!text.contains(|character: char| character.is_control() && character != '\n'), "{name}: {text:?}");
    }
}
