//! Which format a file is of, and what it can add to a format as a whole.

use gpuspec_codegen::Source;

use crate::{TOY, additions, assert_refused, by_generation, load, outline, packet, writes};

#[test]
fn a_new_generation_stands_where_its_list_or_its_alias_puts_it() {
    let draw = |text, generation| {
        let format = load(text);
        assert_eq!(format.generations[..3], ["g1", "g2", "g3"]);
        assert_eq!(by_generation(format, 2), ["UNKNOWN", "SIGNAL event", "SIGNAL event"]);
        [1, 2].map(|header| outline(format, packet(format, header, generation, "draw"), generation))
    };
    assert_eq!(draw("format: toy\ngenerations: [g4]", "g4"), ["DRAW vertices extent late", "SIGNAL event"]);
    assert_eq!(draw("format: toy\ngenerations: [g2, g2b]", "g2b"), ["DRAW vertices extent", "SIGNAL event"]);
    assert_eq!(draw("format: toy\ngenerations: [g0, g1]", "g0"), ["DRAW vertices extent", "UNKNOWN"]);
    assert_eq!(draw("format: toy\ngenerations: [g1b]", "g1b"), ["DRAW vertices extent", "UNKNOWN"]);
}

#[test]
fn a_new_engine_has_the_packets_that_name_none() {
    let format = load("format: toy\nengines: [video]\npackets:\n  DECODE: { opcode: 1, engines: [video] }");
    assert_eq!(format.engines, ["draw", "copy", "video"]);
    let names =
        [(1, "video"), (1, "copy"), (3, "video")].map(|(header, engine)| packet(format, header, "g1", engine).name);
    assert_eq!(names, ["DECODE", "DRAW", "JUMP"]);
}

#[test]
fn a_file_with_a_stream_opens_a_format_to_which_others_add() {
    let opening = "stream: { record: Extent }\nrecords:\n  Extent: { words: 1, fields: { low: { bits: 0 } } }";
    let additions =
        additions(&[&[opening, "enums:\n  Event: { A: 1 }"], &["format: mine\nenums:\n  Event: { B: 2 }"]]).unwrap();
    assert_eq!((Vec::from_iter(additions.new_formats()), additions.formats().count()), (vec!["mine"], 0));
    let format = additions.compile("mine").unwrap().unwrap().format;
    assert_eq!((format.name, format.stream.unwrap().record.unwrap().name), ("mine", "Extent"));
    assert_eq!(format.enums[0].labels.len(), 2);
}

#[test]
fn a_later_folder_describes_a_new_format_and_its_files() {
    let opening = "doc: Old.\nfile: { extensions: [old] }\nstream: { record: Word }\nrecords:\n  Word: { words: 1 }";
    let additions = additions(&[&[opening], &["format: mine\ndoc: New.\nfile: { extensions: [new] }"]]).unwrap();
    let format = additions.compile("mine").unwrap().unwrap().format;
    assert_eq!((format.doc, format.extensions), ("New.", &["new"][..]));
}

#[test]
fn a_folder_may_repeat_how_the_files_are_known() {
    assert_eq!(load("format: toy\nfile: { extensions: [toy] }").extensions, ["toy"]);
}

#[test]
fn version_1_has_its_own_layouts_and_today_s_behaviour() {
    let earlier = TOY
        .replace("g2, g3]", "g3]")
        .replace("    since: g2\n", "")
        .replace("data:  { word: 2 }", "data:  { word: 3 }");
    let earlier = earlier.replace("    writes: { to: 4 * index, value: data }\n", "");
    let added = "packets:\n  DRAW: { opcode: 1, fields: { mine: { word: 9 } } }";
    let sources = vec![Source::new("toy/earlier.yaml", earlier.leak())];
    let format = additions(&[&[added]]).unwrap().compile_version_1("toy", sources).unwrap().format;
    assert_eq!(writes(format, &[0x305, 4, 8, 9]), [(0x10, 9)]);
    assert_eq!(by_generation(format, 1), ["DRAW mine"; 3]);
}

#[test]
fn what_cannot_be_loaded_says_why() {
    assert_refused("format: toyy\n", &["`stream`", "did you mean `toy`"]);
    assert_refused("format: toy\ngenerations: [g2, g1]", &["before", "build it in"]);
    assert_refused("format: toy\npackets:\n  NEW: { opcode: 9, since: g4 }", &["`g4`", "list it in `generations`"]);
    assert_refused("format: toy\nfile: { extensions: [fun] }", &["`file`", "--format", "build it in"]);
    assert_refused("format: toy\nstream: { header: Head, body: bytes }", &["`stream`", "build it in"]);
}

#[test]
fn a_file_goes_to_the_one_format_that_it_fits() {
    let formats = |texts| additions(&[texts]).unwrap().formats().collect::<Vec<_>>();
    assert_eq!(formats(&["enums:\n  Event: { A: { value: 7, since: h1 } }"]), ["other"]);
    assert_eq!(formats(&["registers:\n  NEW: 0x40"]), ["toy"]);
    assert_eq!(
        formats(&["enums:\n  Event: { A: 7 }", "\u{feff}# Mine.\r\nformat: 'Other'\r\n", "# Empty.\n"]),
        ["other"]
    );
    assert_refused("enums:\n  Event: { A: 7 }", &["format: NAME", "toy, other"]);
}
