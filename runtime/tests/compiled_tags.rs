//! `--specs` refuses changes to the records that are tagged `compiled`. So each that our code reads must be.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use gpuspec::{Format, intel, pm4};

/// The code in and below `path`, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// A record's name and those of its Rust items are equal in this form.
fn squashed(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

/// The records that `folders` name as a view, a descriptor or a kind of packet.
fn names_read(folders: &[&str]) -> HashSet<String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let code: String = folders.iter().map(|folder| code(&source.join(folder))).collect();
    // These only check a name, and leave the record's layout free to change.
    let code = code.replace("field(&layout::", "field(").replace("tag(&layout::", "tag(").replace(".name", "_name");
    let mut names = HashSet::new();
    for path in code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)) {
        let segments: Vec<_> = path.trim_matches(':').split("::").collect();
        names.extend(segments.iter().filter_map(|segment| segment.strip_suffix("View")).map(squashed));
        names.extend(
            segments.windows(2).filter(|pair| ["layout", "Packet"].contains(&pair[0])).map(|pair| squashed(pair[1])),
        );
    }
    names
}

#[test]
fn each_record_that_code_reads_by_its_generated_type_is_tagged() {
    let formats: [(&Format, &[&str]); 2] = [(&pm4::FORMAT, &["pm4"]), (&intel::FORMAT, &["intel", "aub"])];
    for (format, folders) in formats {
        let names = names_read(folders);
        let read: Vec<_> = format.records.iter().filter(|record| names.contains(&squashed(record.name))).collect();
        assert!(!read.is_empty(), "the code of {} was not found", format.name);
        let untagged: Vec<_> = read.iter().filter(|record| !record.has_tag("compiled")).collect();
        assert!(untagged.is_empty(), "give these records of {} the tag `compiled`: {untagged:?}", format.name);
    }
}
