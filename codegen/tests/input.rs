//! YAML as people save it, and the limits on it.

use std::fmt::Write;
use std::{fs, io};

use gpuspec_codegen::model::Spec;
use gpuspec_codegen::{Diagnostics, Source, compile};

fn compiled(text: impl Into<String>) -> Result<Spec, Diagnostics> {
    Ok(compile(&[Source::new("demo/spec.yaml", text.into().leak())])?.remove(0))
}

fn read(bytes: &[u8]) -> io::Result<Vec<Source>> {
    let dir = tempfile::tempdir()?;
    fs::write(dir.path().join("spec.YML"), bytes)?;
    Source::read_dir(dir.path())
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn unicode_encodings_give_the_same_text() {
    let text = "doc: Größe\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read(&bytes).unwrap()[0].text, text);
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    let error = read(b"# Fine\ndoc: Gr\xf6\xdfe\n").unwrap_err().to_string();
    assert!(error.ends_with("spec.YML: line 2 is not valid UTF-8; save the file as UTF-8"), "{error}");
}

#[test]
fn yaml_retypes_nothing() {
    let spec = compiled(
        "---\n# A comment\nenums:\n  E: { NULL: 0, TRUE: 1, no: 0b10, 1e3: 010, ALL: 0xFFFF_FFFF }  # Another\n\
         records:\n  R:\n    fields: { e: { word: 0, type: E, count: 2 }, data: { byte: 8-9, type: bytes } }\n    \
         examples: [{ bytes: 00000000 01000000 1234, values: { e: [NULL, TRUE], data: 1234 } }]\n",
    );
    let labels: Vec<_> = spec.unwrap().format.enums[0].labels.iter().map(|label| (label.name, label.value)).collect();
    assert_eq!(labels, [("NULL", 0), ("TRUE", 1), ("no", 2), ("1e3", 10), ("ALL", u32::MAX)]);
}

#[test]
fn a_sum_can_name_any_field() {
    for name in ["type", "self", "3d_count"] {
        let spec =
            compiled(format!("records: {{ R: {{ length: 2*({name} + 0x3) - 1, fields: {{ {name}: {{}} }} }} }}"));
        let sum = spec.unwrap().format.records[0].lengths[0].sum;
        assert_eq!((sum.terms[0].name, sum.terms[0].factor, sum.constant), (name, 2, 5));
    }
}

#[test]
fn a_folder_names_the_format_as_a_module() {
    assert_eq!(compile(&[Source::new("My-Format 2/spec.yaml", "")]).unwrap()[0].format.name, "my_format_2");
}

#[test]
fn a_file_of_comments_is_empty() {
    assert!(compiled("# Nothing yet.\n").unwrap().format.records.is_empty());
}

#[test]
fn a_file_past_the_limit_is_refused() {
    assert_eq!(read(&vec![b' '; 16 << 20]).unwrap()[0].text.len(), 16 << 20);
    assert!(read(&vec![b' '; (16 << 20) + 1]).unwrap_err().to_string().contains("at most 16 MiB"));
}

/// Specs past each limit, which are too long to keep as files.
fn excesses() -> Vec<(&'static str, String)> {
    let example = |values: &str| format!("records:\n  R:\n    examples:\n    - values:\n{values}");
    let record = |keys: String| format!("records:\n  R:\n{keys}");
    let doubled = |level| format!("        a{}: &a{0} [*a{level}, *a{level}]\n", level + 1);
    let long_text = format!("        text: &text |\n          {}\n", "x".repeat(100_000));
    let wide_group =
        |level| format!("  G{level}: {{ {} }}\n", numbered(9, |n| format!("f{n}: {{ group: G{} }}, ", level + 1)));
    let chain = |link: &'static str| {
        numbered(17, |level| format!("  N{level}: {}\n", link.replace('?', &format!("N{}", level + 1))))
    };
    let eightfold = |key: &'static str, keys: &'static str| {
        let holds = |level| numbered(8, |n| format!("f{n}: {{ type: L{level}{keys} }}, "));
        numbered(12, |level| format!("  L{}: {{ {key}: {{ {} }} }}\n", level + 1, holds(level)))
    };
    let large_group = numbered(4000, |n| format!("f{n}: {{ word: {n} }}, "));
    let evens = numbered(257, |n| format!("{} | ", 2 * n));
    let moving = numbered(32, |n| format!("{{ word: {}, gens: [g{n}] }}, ", n + 1));
    vec![
        ("brackets", format!("doc: {}", "{a: ".repeat(1_000_000))),
        ("dashes", example(&format!("        a:\n          {}1\n", "- ".repeat(10_000)))),
        ("aliases of lists", example(&format!("        a0: &a0 [{}]\n{}", "1, ".repeat(999), numbered(40, doubled)))),
        ("aliases of text", example(&format!("{long_text}        all: [{}]\n", "*text, ".repeat(100)))),
        ("wide groups", format!("groups:\n{}  G5: {{}}\n", numbered(5, wide_group))),
        ("deep groups", format!("groups:\n{}  N17: {{}}\n", chain("{ f: { group: ? } }"))),
        ("deep records", format!("records:\n{}  N17: {{}}\n", chain("{ sequence: { m: { type: ? } } }"))),
        ("empty records", format!("records:\n  L0: {{}}\n{}", eightfold("sequence", ""))),
        ("overlaps", format!("records:\n  L0: {{ words: 1 }}\n{}", eightfold("fields", ", overlaps: true"))),
        (
            "uses of a group",
            format!("generations: [{}]\n", numbered(63, |n| format!("g{n}, ")))
                + &format!("groups: {{ G: {{ {large_group} }} }}\nrecords:\n")
                + &numbered(9, |n| format!("  R{n}: {{ when: {{ f0: 1 }}, fields: {{ g: {{ group: G }} }} }}\n")),
        ),
        ("members", record(format!("    sequence:\n{}", numbered(4097, |n| format!("      m{n}: {{ type: u8 }}\n"))))),
        ("variants", record(format!("    variants:\n{}", "    - {}\n".repeat(64)))),
        ("conditions", record(format!("    fields: {{ x: {{}} }}\n    when: {{ x: {evens}0 }}\n"))),
        ("generations", format!("generations:\n{}", numbered(64, |n| format!("- g{n}\n")))),
        (
            "layouts",
            format!("generations: [{}]\n", numbered(32, |n| format!("g{n}, ")))
                + &record(format!(
                    "    fields: {{ k: {{}}, x: [{moving}] }}\n    variants: [{{ when: {{ k: 1 }} }}, {{}}]\n"
                )),
        ),
        ("errors", format!("records:\n{}", numbered(250, |n| format!("  R{n}: {{ size: x }}\n")))),
    ]
}

#[test]
fn each_limit_is_named() {
    let mut report = String::new();
    for (name, text) in excesses() {
        let errors = compiled(text).expect_err(name).to_string();
        let message = errors.lines().rfind(|line| line.starts_with("error: ") || line.ends_with("not shown"));
        writeln!(report, "{name}: {}", message.unwrap()).unwrap();
    }
    insta::with_settings!({ snapshot_path => "ui", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("limits", report);
    });
}
