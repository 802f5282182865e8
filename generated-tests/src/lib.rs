//! A snapshot, a round trip and the examples of every record in the shipped specs.

#![cfg(test)]

include!(concat!(env!("OUT_DIR"), "/tests.rs"));

/// Insta keeps snapshots beside the file that asserts them, so this must be in the source tree.
fn snapshot(name: &str, text: &str) {
    let (format, name) = name.split_once('.').unwrap_or(("", name));
    insta::with_settings!({ snapshot_path => format!("../snapshots/{format}"), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
