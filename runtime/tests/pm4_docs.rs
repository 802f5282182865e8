//! Keeps the coverage in docs/pm4.md equal to the specs. `UPDATE_DOCS=1` rewrites it.

use std::collections::{BTreeMap, BTreeSet};

use gpuspec::descriptors::{Entry, Evidence};
use gpuspec::pm4::{FORMAT, Gen};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/pm4.md");
const MARK: &str =
    "<!-- The rest of this page is generated: UPDATE_DOCS=1 cargo test -p gpuspec --test pm4_docs -- --ignored -->\n";

/// By opcode and name, the entries of type-3 packets.
fn opcodes() -> BTreeMap<(u64, &'static str), Vec<&'static Entry>> {
    let mut opcodes = BTreeMap::<_, Vec<_>>::new();
    for entry in FORMAT.stream.unwrap().headers.iter().flat_map(|header| header.entries) {
        entry.key.into_iter().for_each(|key| opcodes.entry((key, entry.record.label)).or_default().push(entry));
    }
    opcodes
}

/// The generations of the entries that have or lack a layout, as `6-8, 10.3`.
fn generations(entries: &[&Entry], has_layout: bool) -> String {
    let has = |generation: &Gen| {
        entries.iter().any(|entry| entry.record.has_layout == has_layout && entry.gens.has((*generation).into()))
    };
    let number = |generation: &Gen| match &generation.name()[3..] {
        digits if digits.len() == 3 => format!("{}.{}", &digits[..2], &digits[2..]),
        digits => digits.to_owned(),
    };
    let run = |run: &[Gen]| match run {
        [] => None,
        [only] => Some(number(only)),
        [first, .., last] => Some(format!("{}-{}", number(first), number(last))),
    };
    Gen::ALL.split(|generation| !has(generation)).filter_map(run).collect::<Vec<_>>().join(", ")
}

fn names_where(holds: impl Fn(&Entry) -> bool) -> usize {
    let opcodes = opcodes().into_iter().filter(|(_, entries)| entries.iter().any(|entry| holds(entry)));
    BTreeSet::from_iter(opcodes.map(|((_, name), _)| name)).len()
}

fn is_captured(entry: &Entry) -> bool {
    entry.record.evidence == Some(Evidence::Capture)
}

fn coverage() -> String {
    let registers = |with_fields: bool| {
        let chosen = FORMAT.registers.iter().filter(|register| !with_fields || register.layout.is_some());
        BTreeSet::from_iter(chosen.map(|register| register.name)).len()
    };
    let mut text = format!(
        "\nThe specs name {} type-3 packets and give the fields of {}. Captures confirm {} of those layouts.\n\
         They name {} registers and give the fields of {}.\n\n\
         | Opcode | Name | Fields on | Name only on | In a capture |\n|---|---|---|---|---|\n",
        names_where(|_| true),
        names_where(|entry| entry.record.has_layout),
        names_where(is_captured),
        registers(false),
        registers(true),
    );
    for ((opcode, name), entries) in opcodes() {
        let captured = if entries.iter().any(|entry| is_captured(entry)) { "yes" } else { "" };
        let (decoded, named) = (generations(&entries, true), generations(&entries, false));
        text += &format!("| {opcode:#04x} | {name} | {decoded} | {named} | {captured} |\n");
    }
    text
}

#[test]
#[ignore = "CI checks this, so that adding a packet fails only its snapshot"]
fn the_coverage_in_the_docs_is_current() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let current = format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, coverage());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(PAGE, current).unwrap();
    }
    assert!(page == current, "docs/pm4.md is stale: UPDATE_DOCS=1 cargo test -p gpuspec --test pm4_docs -- --ignored");
}

#[test]
fn over_a_hundred_opcodes_have_fields() {
    assert!(names_where(|entry| entry.record.has_layout) > 100);
}
