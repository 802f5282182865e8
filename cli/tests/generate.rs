//! `gpuspec spec generate`. The C itself is tested in the generator.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, gpuspec};
use serde_json::Value;

fn generate(specs: impl AsRef<Path>, out: &Path, args: &[&str]) -> Run {
    let (specs, out) = (specs.as_ref().to_str().unwrap(), out.to_str().unwrap());
    gpuspec(&[&["spec", "generate", specs, "-o", out], args].concat(), "")
}

fn names_in(dir: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn check_fails_until_the_header_is_current() {
    let out = tempfile::tempdir().unwrap();
    let run = |check: &[&str]| generate("../specs/sdma", out.path(), &[&["--lang=c", "--gen=GFX11"], check].concat());
    assert!(run(&["--check"]).exits(1).stderr.contains("sdma_gfx11.h is missing"));
    run(&[]).exits(0);
    assert_eq!(names_in(out.path()), ["sdma_gfx11.h"]);
    run(&["--check"]).exits(0);

    let header = out.path().join("sdma_gfx11.h");
    fs::write(&header, "edited").unwrap();
    assert!(run(&["--check"]).exits(1).stderr.contains("sdma_gfx11.h is stale"));
    assert_eq!(fs::read_to_string(&header).unwrap(), "edited");
}

#[test]
fn each_format_gets_the_generations_that_it_has() {
    let (specs, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let records = "records: { Name: { sequence: { text: { type: string, sentinel: 0 } } } }";
    for (name, head) in [
        ("plain", ""),
        ("first", "generations: [old, new]\ngeneration_aliases: { new: [v2.0] }"),
        ("second", "generations: [other]"),
    ] {
        fs::write(specs.path().join(name).with_extension("yaml"), format!("format: {name}\n{head}\n{records}"))
            .unwrap();
    }
    let notes = generate(&specs, out.path(), &["--lang=c", "--gen=v2.0"]).exits(0).stderr;
    assert_eq!(names_in(out.path()), ["first_new.h", "plain.h"]);
    assert!(notes.contains("second is passed over") && notes.contains("plain.h: Name is left out: "), "{notes}");
    assert!(generate(&specs, out.path(), &["--lang=c", "--gen=nev"]).exits(2).stderr.contains("did you mean `new`?"));

    generate(&specs, out.path(), &["--lang=json"]).exits(0);
    let layouts: Value = serde_json::from_slice(&fs::read(out.path().join("first_old.json")).unwrap()).unwrap();
    assert_eq!(layouts["records"][0]["name"], "Name");
}

#[test]
fn a_collision_writes_nothing() {
    let (specs, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let text = "format: demo\nenums:\n  Cache: { LINE_SIZE: 1 }\n  CacheLine: { SIZE: 2 }\n";
    fs::write(specs.path().join("spec.yaml"), text).unwrap();
    let errors = generate(&specs, out.path(), &["--lang=c"]).exits(1).stderr;
    assert!(errors.contains("`DEMO_CACHE_LINE_SIZE`") && errors.contains("spec.yaml:4:"), "{errors}");
    assert!(names_in(out.path()).is_empty());
}

#[test]
fn a_packet_that_is_replaced_on_one_engine_has_a_name_for_the_others() {
    let (specs, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let packet = "{ header: Mi, opcode: 0x27, engines: [render], fields: { page: { word: 1 } } }";
    fs::write(specs.path().join("spec.yaml"), format!("format: intel\npackets: {{ MI_CLFLUSH: {packet} }}")).unwrap();
    generate(&specs, out.path(), &["--lang=c", "--gen=gen9"]).exits(0);
    let header = fs::read_to_string(out.path().join("intel_gen9.h")).unwrap();
    assert!(header.contains("struct intel_gen9_mi_clflush {\n    uint64_t page;"));
    assert!(header.contains("struct intel_gen9_mi_clflush_on_copy_video_compute {"));
}

#[test]
fn an_import_is_laid_over_the_shipped_specs_unless_it_is_taken_alone() {
    let (specs, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let text = "format: pm4\nimported: true\ngenerations: [gfx9]\nregisters: { MADE_UP: { address: 0x3fff0 } }";
    fs::write(specs.path().join("spec.yaml"), text).unwrap();
    let has = |more: &[&str]| {
        generate(&specs, out.path(), &[&["--lang=c", "--gen=gfx9"], more].concat()).exits(0);
        let header = fs::read_to_string(out.path().join("pm4_gfx9.h")).unwrap();
        ["PM4_GFX9_REG_MADE_UP 0x3fff0u", "struct pm4_gfx9_release_mem"].map(|part| header.contains(part))
    };
    assert_eq!((has(&[]), has(&["--alone"])), ([true, true], [true, false]));
}
