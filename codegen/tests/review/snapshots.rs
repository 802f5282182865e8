//! An edit changes only the lines of snapshots that it concerns.

use std::collections::BTreeMap;

use gpuspec_codegen::emit::Interface;
use gpuspec_core::{Generation, Gens, ShapeId, View, describe, testing};
use similar::{ChangeTag, TextDiff};

use crate::support::{CONSTRUCTS, compiled, edited};

const SPEC: &str = include_str!("specs/packets.yaml");

/// The most lines that a rename or a narrower generation may remove from one snapshot, or add to it.
const FEW: usize = 10;

/// The lines that an edit removes from one snapshot, and those that it adds.
#[derive(Debug, Default)]
struct Difference {
    removed: Vec<String>,
    added: Vec<String>,
}

/// Every snapshot of a spec, by name.
fn snapshots(yaml: &str) -> BTreeMap<&'static str, String> {
    let spec = compiled(yaml);
    let (format, interface) = (spec.format, Interface::of(&spec));
    let records = format.records.iter().map(|record| {
        let in_rust = interface.record(record).map(|own| own.to_string()).unwrap_or_default();
        (record.name, testing::record_snapshot(format, record) + &in_rust)
    });
    let enums = format.enums.iter().map(|labels| {
        let in_rust = interface.labels(labels).map(|own| own.to_string()).unwrap_or_default();
        (labels.name, testing::enum_snapshot(format, labels) + &in_rust)
    });
    let whole = [("format", testing::format_snapshot(format)), ("registers", testing::registers_snapshot(format))];
    records.chain(enums).chain(whole).collect()
}

/// The snapshots that replacing every `from` with `to` changes.
#[track_caller]
fn differences(from: &str, to: &str) -> BTreeMap<&'static str, Difference> {
    let (before, after) = (snapshots(SPEC), snapshots(&edited(SPEC, from, to)));
    let mut differences: BTreeMap<_, Difference> = BTreeMap::new();
    for (name, old) in before {
        let new = after.get(name).unwrap_or_else(|| &after[to]);
        for change in TextDiff::from_lines(&old, new).iter_all_changes() {
            let line = change.value().split_whitespace().collect::<Vec<_>>().join(" ");
            match change.tag() {
                ChangeTag::Delete => differences.entry(name).or_default().removed.push(line),
                ChangeTag::Insert => differences.entry(name).or_default().added.push(line),
                ChangeTag::Equal => {}
            }
        }
    }
    differences
}

#[track_caller]
fn touches(from: &str, to: &str, expected: &[&str]) {
    let differences = differences(from, to);
    assert_eq!(differences.keys().copied().collect::<Vec<_>>(), expected, "{differences:#?}");
    assert!(differences.values().all(|own| own.removed.len() + own.added.len() <= FEW), "{differences:#?}");
}

#[test]
fn a_snapshot_reads_as_the_spec_does() {
    insta::assert_snapshot!(snapshots(SPEC).into_values().collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn a_rename_changes_only_the_lines_that_have_the_name() {
    let spec = compiled(SPEC);
    let records = spec.format.records.iter();
    let fields = records.clone().flat_map(|record| record.fields).map(|field| field.name);
    let members = records.flat_map(|record| record.members).map(|member| member.name);
    let mut names: Vec<_> = fields.chain(members).chain(["SHADE", "RETIRE:", "STATUS"]).collect();
    names.retain(|name| !["op", "body"].contains(name));
    names.sort_unstable();
    names.dedup();
    for from in names {
        // One sorts first and one last, and one overflows its column.
        for prefix in ["a", "z_name_that_is_far_too_long_for_any_column_"] {
            let prefix = if from.starts_with(char::is_uppercase) { prefix.to_uppercase() } else { prefix.into() };
            let (to, name) = (format!("{prefix}{from}"), from.trim_end_matches(':'));
            let differences = differences(from, &to);
            assert!(!differences.is_empty(), "{from}");
            for Difference { removed, added } in differences.into_values() {
                assert!(removed.len() <= FEW, "{removed:#?}");
                let renamed = removed.iter().map(|line| line.replace(name, &format!("{prefix}{name}")));
                assert_eq!(renamed.collect::<Vec<_>>(), added);
                assert!(removed.iter().all(|line| line.contains(name)), "{removed:#?}");
            }
        }
    }
}

#[test]
fn renaming_a_record_or_an_enum_changes_no_sample() {
    for (from, to) in [("ACQUIRE", "OBTAIN"), ("Pair", "Duo"), ("Stage", "Step")] {
        for Difference { removed, .. } in differences(from, to).into_values() {
            assert!(removed.iter().all(|line| line.to_lowercase().contains(&from.to_lowercase())), "{removed:#?}");
        }
    }
}

#[test]
fn a_narrower_generation_changes_a_few_lines() {
    touches("bits: 1, until: g3", "bits: 1, until: g2", &["ACQUIRE", "RELEASE"]);
    touches("bits: 5:4, since: g2", "bits: 5:4, since: g3", &["ACQUIRE", "RELEASE"]);
    touches("bits: 9:8,", "bits: 9:8, until: g3,", &["ACQUIRE", "RELEASE"]);
    touches("extent: { word: 3", "extent: { word: 3, until: g1", &["ACQUIRE"]);
    touches("opcode: 2\n", "opcode: 2\n    until: g3\n", &["RELEASE"]);
    touches("opcode: 4, until: g2", "opcode: 4, until: g1", &["RETIRED"]);
}

#[test]
fn a_new_generation_touches_only_the_records_that_change_in_it() {
    touches("g3, g4]", "g3, g4, g5]", &["format"]);
    touches("[g1, g2", "[g0, g1, g2", &["format"]);
    touches("g1, g2,", "g1, g15, g2,", &["format"]);
    // `clean` lasts until g3, so the sample that has it set loses it in the new generation.
    touches("g3, g4]", "g3, g35, g4]", &["RELEASE", "format"]);
}

#[test]
fn a_new_field_leaves_the_other_values_as_they_were() {
    let differences = differences("      extent:", "      spare: { word: 2, bits: 23:16 }\n          extent:");
    assert_eq!(differences.keys().copied().collect::<Vec<_>>(), ["ACQUIRE"]);
    let Difference { removed, added } = &differences["ACQUIRE"];
    assert!(removed.iter().all(|line| line.starts_with("word 0-")), "{removed:#?}");
    assert!(added.iter().all(|line| line.starts_with("word 0-") || line.contains("spare")), "{added:#?}");
}

#[test]
fn a_change_to_the_rust_types_shows() {
    let added = |from, to, record| differences(from, to).remove(record).unwrap().added;
    assert!(added("bits: 9:8,", "bits: 9:8, until: g3,", "RELEASE").contains(&"policy: Option<u8>".into()));
    assert!(added("bits: 27:16", "bits: 23:16", "RELEASE").contains(&"width: u8".into()));
    assert!(added("start:", "type:", "UPLOAD").contains(&"r#type: u32".into()));
    let untyped = differences("enums:", "typed: false\nenums:");
    assert!(untyped["Pair"].removed.iter().any(|line| line.starts_with("in Rust: Pair, ")), "{untyped:#?}");
}

#[test]
fn every_construct_shows() {
    insta::assert_snapshot!(snapshots(CONSTRUCTS).into_values().collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn samples_of_every_construct_are_valid_and_round_trip() {
    let format = compiled(CONSTRUCTS).format;
    for &record in format.records {
        testing::round_trip(record, None);
        for (shape, seed) in
            describe::shapes(record, Gens::ALL).into_iter().flat_map(|own| (0..20).map(move |seed| (own, seed)))
        {
            let generation = record.shape(shape).gens.lowest().unwrap();
            let bytes = testing::sample(record, shape, generation, seed).unwrap();
            assert_eq!(View::parse(record, &bytes, generation).unwrap().first_invalid(), None, "{}", record.name);
        }
    }
}

#[test]
fn a_sample_avoids_another_header_in_a_field_of_the_packets_own() {
    // Whichever value the first try gives, one of these headers claims it.
    for mark in 0..=255 {
        let spec = compiled(&format!(
            "
stream: {{ header: Main }}
headers:
  Main: {{ size: 1, fields: {{ op: {{ byte: 0 }} }} }}
  Other: {{ fields: {{ mark: {{ byte: 0, const: {mark} }} }} }}
packets:
  ANY: {{ fields: {{ own: {{ byte: 0, overlaps: true }} }} }}
  MARKED: {{ header: Other, size: 1 }}
"
        ));
        let bytes = testing::sample(spec.format.record("ANY").unwrap(), ShapeId(0), Generation(0), 0).unwrap();
        assert_ne!(bytes, [mark]);
    }
}

#[test]
fn docs_and_the_order_of_fields_change_nothing() {
    touches("How lines are kept.", "What the cache keeps.", &[]);
    let (flush, clean) = ("    flush:  { bits: 0 }\n", "    clean:  { bits: 1, until: g3 }\n");
    touches(&format!("{flush}{clean}"), &format!("{clean}{flush}"), &[]);
}
