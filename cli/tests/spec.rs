//! `gpuspec spec`, as an author runs it.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, gpuspec};
use serde_json::json;
use tempfile::TempDir;

const POINT: &str = "format: demo\nrecords:\n  Point:\n    fields: { x: { word: 0, bits: 11:4 } }\n";

fn spec(args: &[&str]) -> Run {
    gpuspec(&[&["spec"], args].concat(), "")
}

fn folder(text: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("spec.yaml"), text).unwrap();
    dir
}

fn path(dir: &TempDir) -> &str {
    dir.path().to_str().unwrap()
}

#[test]
fn check_has_a_status_for_each_outcome() {
    assert_eq!(spec(&["check", path(&folder(POINT))]).exits(0).text(), "demo: ok, 1 record\n");
    let errors = spec(&["check", path(&folder(&POINT.replace("11:4", "32:4")))]).exits(1).stderr;
    assert!(errors.starts_with("error: bit 32 is outside") && errors.contains("spec.yaml:4:35"), "{errors}");
    assert!(spec(&["check", "nowhere"]).exits(2).stderr.contains("nowhere"));
    assert!(spec(&["check", path(&tempfile::tempdir().unwrap())]).exits(2).stderr.contains("holds no .yaml file"));
}

#[test]
fn the_imported_flag_hides_no_error_in_a_new_format() {
    for flag in ["true", "false"] {
        let text = format!("imported: {flag}\nstream: {{ record: Pont }}\n{POINT}");
        let errors = spec(&["check", path(&folder(&text))]).exits(1).stderr;
        assert!(errors.starts_with("error: `Pont` is not one of `records`"), "{errors}");
    }
}

#[test]
fn check_takes_the_shipped_specs_together_or_alone() {
    assert!(spec(&["check", "../specs"]).exits(0).text().contains("\npm4: ok, "));
    assert!(spec(&["check", "../specs/oa"]).exits(0).text().starts_with("oa: ok, "));
}

#[test]
fn additions_are_checked_on_top_of_the_shipped_specs() {
    let packet = "packets:\n  MINE: { opcode: 0xfe, since: gfx9, fields: { event: { word: 1, type: EventType } } }\n";
    assert!(spec(&["check", path(&folder(packet))]).exits(0).text().starts_with("pm4: ok on top of the shipped specs"));
    let errors = spec(&["check", path(&folder(&packet.replace("EventType", "EvenType")))]).exits(1).stderr;
    assert!(errors.starts_with("error: unknown type `EvenType`; did you mean `EventType`?"), "{errors}");
}

#[test]
fn diff_fails_only_on_a_breaking_change() {
    let (old, wider) = (folder(POINT), folder(&POINT.replace("} }", "}, y: { word: 0, bits: 0 } }")));
    assert_eq!(spec(&["diff", path(&old), path(&old)]).exits(0).text(), "no changes\n");
    assert!(spec(&["diff", path(&old), path(&wider)]).exits(0).text().starts_with("compatible  demo Point.y: added"));
    let removal =
        json!({ "class": "api", "format": "demo", "subject": "Point.y", "change": "removed", "generations": "" });
    assert_eq!(spec(&["diff", path(&wider), path(&old), "--json"]).exits(1).lines(), [removal]);
    assert_eq!(spec(&["diff", "../specs", "../specs"]).exits(0).text(), "no changes\n");
}

#[test]
fn expand_prints_all_or_one_name() {
    let dir = folder(&format!("{POINT}  Line: {{ size: 8 }}\n"));
    assert!(spec(&["expand", path(&dir)]).exits(0).text().contains("pub struct LineView"));
    let point = spec(&["expand", path(&dir), "point"]).exits(0);
    assert!(point.text().contains("pub fn x(&self) -> u8 {") && point.text().contains("Bits::new(0, 4, 4, 8)"));
    assert!(!point.text().contains("Line"));
    assert!(spec(&["expand", path(&dir), "Piont"]).exits(2).stderr.contains("did you mean `Point`?"));
}

#[test]
fn docs_draw_the_bits_and_keep_text_as_text() {
    let (dir, out) = (folder(&format!("{POINT}    doc: <script>&\n")), tempfile::tempdir().unwrap());
    spec(&["docs", path(&dir), "-o", &format!("{}/new", path(&out))]).exits(0);
    let page = fs::read_to_string(out.path().join("new/demo/record.Point.html")).unwrap();
    let spans: Vec<_> = page.split("colspan=\"").skip(1).map(|cell| cell.split('"').next().unwrap()).collect();
    assert_eq!(spans, ["20", "8", "4"]);
    assert!(page.contains("&lt;script&gt;&amp;"));
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    let out = tempfile::tempdir().unwrap();
    spec(&["docs", "../specs/visa", "-o", path(&out)]).exits(0);
    let dir = out.path().join("visa");
    for page in fs::read_dir(&dir).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()) {
        let links = ["href=\"", "src=\""].iter().flat_map(|start| page.split(start).skip(1));
        for link in links.map(|rest| rest.split('"').next().unwrap()) {
            let (file, id) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { fs::read_to_string(dir.join(file)).expect(link) };
            assert!(id.is_empty() || target.contains(&format!("id=\"{id}\"")), "{link}");
        }
    }
}

#[test]
fn the_committed_schema_is_current() {
    let committed = fs::read_to_string(Path::new("../specs/schema.json")).unwrap().replace("\r\n", "\n");
    assert!(spec(&["schema"]).exits(0).text() == committed, "run `cargo run -- spec schema > specs/schema.json`");
}

#[test]
#[ignore = "CI checks this, so that adding a packet fails only its snapshot"]
fn every_shipped_spec_names_the_schema() {
    for source in gpuspec_codegen::Source::read_dir(Path::new("../specs")).unwrap() {
        let first = source.text.lines().next();
        assert_eq!(first, Some("# yaml-language-server: $schema=../schema.json"), "{}", source.path.display());
    }
}
