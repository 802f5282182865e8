//! Each file or folder in `ui/` is a spec with errors. Its diagnostics are in the snapshot beside it.

use std::fs;
use std::path::Path;

use gpuspec_codegen::{Source, compile};

fn sources(path: &Path) -> Vec<Source> {
    // The folder would name the format, and the paths would be the platform's.
    let short = |source: Source| Source::new(Path::new("demo").join(source.path.file_name().unwrap()), source.text);
    Source::read_dir(path).unwrap().into_iter().map(short).collect()
}

fn cases() -> impl Iterator<Item = (String, Vec<Source>)> {
    let paths = fs::read_dir("tests/ui").unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_none_or(|end| end == "yaml"));
    paths.map(|path| (path.file_stem().unwrap().to_string_lossy().into_owned(), sources(&path)))
}

fn diagnostics(sources: &[Source]) -> String {
    compile(sources).expect_err("the case has errors").to_string().replace("demo\\", "demo/")
}

#[test]
fn diagnostics_match_their_snapshots() {
    insta::with_settings!({ snapshot_path => "ui", prepend_module_to_snapshot => false, omit_expression => true }, {
        for (name, sources) in cases() {
            insta::assert_snapshot!(name, diagnostics(&sources));
        }
    });
}

#[test]
fn crlf_and_a_byte_order_mark_move_no_error() {
    for (name, sources) in cases() {
        let saved = |source: &Source| format!("\u{feff}{}", source.text.replace("\r\n", "\n").replace('\n', "\r\n"));
        let on_windows: Vec<_> = sources.iter().map(|source| Source::new(&source.path, saved(source).leak())).collect();
        assert_eq!(diagnostics(&on_windows), diagnostics(&sources), "{name}");
    }
}

#[test]
fn slips_of_the_hand_give_placed_errors() {
    const SLIPS: &[&str] = &[
        "", "\n", " ", ":", ",", "{", "}", "[", "]", "'", "\"", "-", "é", "0", "65535", "*", "&a ", "|", "#", "\t", "!",
    ];
    for (name, sources) in cases() {
        let mut rng = fastrand::Rng::with_seed(name.len() as u64);
        for _ in 0..40 {
            let mut text = sources[0].text.to_string();
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.ceil_char_boundary(start + rng.usize(..4));
            text.replace_range(start..end, SLIPS[rng.usize(..SLIPS.len())]);
            if let Err(errors) = compile(&[Source::new("demo/slip.yaml", text.clone().leak())]) {
                assert!(errors.to_string().contains("--> demo/slip.yaml:"), "{errors}\n{text}");
            }
        }
    }
}
