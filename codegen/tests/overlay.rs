//! Users' specs over a small built-in format.

use gpuspec_codegen::overlay::{Additions, BuiltIn, Reliance};
use gpuspec_codegen::{Source, compile};
use gpuspec_core::{Format, Kind, Record};

const TOY: &str = "
generations: [g1, g2, g3]
generation_aliases: { g1: [old, g1b] }
engines: [draw, copy]
stream: { header: Head, body: words }
headers:
  Head:
    key: opcode
    length: 4 * (count + 1)
    fields:
      opcode: { bits: 7:0 }
      count:  { bits: 15:8 }
enums:
  Event: { FLUSH: 1, SYNC: 2 }
records:
  Extent:
    fields:
      width: { bits: 15:0 }
      depth: { bits: 31:16, since: g3 }
  Target:
    fields:
      address: { bits: 23:0 }
packets:
  DRAW:
    doc: Draws.
    opcode: 1
    fields:
      vertices: { word: 1 }
      extent:   { word: 2, type: Extent }
      late:     { word: 3, since: g3 }
  DRAW_PAD:
    opcode: 1
    length: 4
    fields:
      count: { word: 0, bits: 15:8, const: 0xff }
  SIGNAL:
    opcode: 2
    correction: true
    since: g2
    fields:
      event: { word: 1, bits: 3:0, type: Event }
  JUMP:
    opcode: 3
    tags: [compiled]
    fields:
      target: { word: 1, bits: 23:0 }
  BRANCH:
    opcode: 4
    tags: [compiled]
    sequence:
      targets: { list: Target }
  SET:
    opcode: 5
    writes: { to: 4 * index, value: data }
    fields:
      index: { word: 1, bits: 7:0 }
      data:  { word: 2 }
  PAUSE: { opcode: 6, tags: [wait] }
  CALL: { opcode: 8, tags: [call], fields: { base: { word: 1 }, size: { word: 2 } } }
registers:
  SIZE:  { address: 0x10, type: Extent }
  BARE:  0x18
  FIXED: { address: 0x20, correction: true }
";

const OTHER: &str = "generations: [h1]\nenums:\n  Event: { TICK: 0 }\n";

fn additions(folders: &[&[&'static str]]) -> Result<Additions, String> {
    let built_in = |path, text| {
        let sources = vec![Source::new(path, text)];
        let format = compile(&sources).unwrap()[0].format;
        BuiltIn { format, sources, reliance: Reliance::Tagged }
    };
    let folder = |texts: &&[&'static str]| texts.iter().map(|text| Source::new("mine/new.yaml", text)).collect();
    let formats = vec![built_in("toy/all.yaml", TOY), built_in("other/all.yaml", OTHER)];
    Additions::new(formats, folders.iter().map(folder).collect()).map_err(|errors| errors.to_string())
}

fn try_load(folders: &[&[&'static str]]) -> Result<&'static Format, String> {
    Ok(additions(folders)?.compile("toy").map_err(|errors| errors.to_string())?.unwrap().format)
}

fn load(text: &'static str) -> &'static Format {
    try_load(&[&[text]]).unwrap_or_else(|errors| panic!("{errors}"))
}

#[track_caller]
fn assert_refused(text: &'static str, words: &[&str]) {
    let message = try_load(&[&[text]]).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)) && message.contains("new.yaml"), "{message}");
}

fn packet(format: &Format, header: u32, generation: &str, engine: &str) -> &'static Record {
    let (generation, engine) = (format.generation(generation).unwrap(), format.engine(engine));
    format.stream.unwrap().identify(&header.to_le_bytes(), generation, engine).unwrap()
}

/// A record's name and its own fields.
fn outline(format: &Format, record: &Record, generation: &str) -> String {
    let shape = record.shapes_in(format.generation(generation).unwrap()).lowest().unwrap();
    let fields = record.fields_of(shape).filter(|field| !field.in_header).map(|field| field.name);
    [record.label].into_iter().chain(fields).collect::<Vec<_>>().join(" ")
}

fn by_generation(format: &Format, header: u32) -> [String; 3] {
    ["g1", "g2", "g3"].map(|generation| outline(format, packet(format, header, generation, "draw"), generation))
}

fn registers(format: &Format, address: u32) -> [&'static str; 3] {
    let at = |name| format.register(address, format.generation(name).unwrap()).map_or("", |register| register.name);
    ["g1", "g2", "g3"].map(at)
}

fn register_outlines(format: &Format, address: u32) -> [String; 3] {
    ["g1", "g2", "g3"].map(|name| {
        let layout = format.register(address, format.generation(name).unwrap()).unwrap().layout;
        layout.map(|layout| outline(format, layout, name)).unwrap_or_default()
    })
}

/// The addresses and values that a packet of the oldest generation writes.
fn writes(format: &Format, words: &[u32]) -> Vec<(u32, u32)> {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut writes = Vec::new();
    let view = format.stream.unwrap().frame(&bytes, Default::default(), None).unwrap();
    view.for_each_write(|write| writes.push((write.address, write.value)));
    writes
}

#[test]
fn a_packet_wins_only_in_its_generations() {
    let format = load("packets:\n  DRAW: { opcode: 1, since: g3, fields: { mine: { word: 1 } } }");
    assert_eq!(by_generation(format, 1), ["DRAW vertices extent", "DRAW vertices extent", "DRAW mine"]);
    assert_eq!(packet(format, 1, "g1", "draw").name, "DRAW");
    assert_eq!(packet(format, 1, "g3", "draw").doc, "Draws.");
}

#[test]
fn a_packet_wins_by_opcode_and_by_name() {
    let format = load("packets:\n  PAINT: { opcode: 1, gens: [g2] }\n  SIGNAL: { opcode: 9, since: g3 }");
    assert_eq!(by_generation(format, 1), ["DRAW vertices extent", "PAINT", "DRAW vertices extent late"]);
    assert_eq!(by_generation(format, 2), ["UNKNOWN", "SIGNAL event", "UNKNOWN"]);
    assert_eq!(packet(format, 0xff01, "g2", "draw").name, "DRAW_PAD");
}

#[test]
fn a_packet_wins_only_on_its_engines() {
    let format = load("packets:\n  DRAW: { opcode: 1, until: g2, engines: [copy], fields: { mine: { word: 1 } } }");
    let on = |generation, engine| outline(format, packet(format, 1, generation, engine), generation);
    assert_eq!(on("g1", "copy"), "DRAW mine");
    assert_eq!(on("g1", "draw"), "DRAW vertices extent");
    assert_eq!(on("g3", "copy"), "DRAW vertices extent late");
}

#[test]
fn a_register_wins_by_address_and_by_name() {
    let format = load("registers:\n  AREA: { address: 0x10, until: g1 }\n  SIZE: { address: 0x14, since: g3 }");
    assert_eq!(registers(format, 0x10), ["AREA", "SIZE", ""]);
    assert_eq!(registers(format, 0x14), ["", "", "SIZE"]);
}

#[test]
fn an_enum_adds_labels() {
    let format = load("enums:\n  Event: { NEW: 3, BETTER: { value: 1, since: g3 }, SYNC: { value: 5, until: g1 } }");
    let label = |value, name| format.enums[0].label(value, format.generation(name).unwrap());
    assert_eq!([label(3, "g1"), label(1, "g2"), label(1, "g3")], [Some("NEW"), Some("FLUSH"), Some("BETTER")]);
    assert_eq!([label(5, "g1"), label(2, "g1"), label(2, "g2")], [Some("SYNC"), None, Some("SYNC")]);
}

#[test]
fn a_record_changes_wherever_it_is_used() {
    let format = load("endian: big\nrecords:\n  Extent: { gens: [g2], fields: { area: { word: 0 } } }");
    let layout = format.registers[0].layout.unwrap();
    let outlines = ["g1", "g2", "g3"].map(|generation| outline(format, layout, generation));
    assert_eq!(outlines, ["Extent width", "Extent area", "Extent width depth"]);
    assert!(layout.fields.iter().all(|field| field.bits.big_endian == (field.name == "area")));
}

#[test]
fn names_need_not_differ_from_ours_in_rust() {
    let format = load("registers:\n  EXTENT: { address: 0x30, until: g2, fields: { mine: { bits: 3:0 } } }");
    assert_eq!(registers(format, 0x30), ["EXTENT", "EXTENT", ""]);
    assert_eq!(outline(format, format.registers[0].layout.unwrap(), "g1"), "Extent width");
}

const IMPORT: &str = "
format: toy
imported: true
generations: [g1, g2]
records:
  Extent: { fields: { theirs: { bits: 15:0 }, height: { bits: 31:16 } } }
packets:
  NOTIFY: { opcode: 2, fields: { theirs: { word: 1 } } }
  SET:    { opcode: 5, fields: { slot: { word: 1, bits: 7:0 }, posted: { word: 1, bits: 8 }, more: { word: 3 } } }
  PAUSE:  { opcode: 6, fields: { clocks: { word: 1 } } }
registers:
  LOOSE: { address: 0x20 }
  SIZE2: { address: 0x10, type: Extent }
  PLAIN: { address: 0x18, type: Extent }
";

#[test]
fn an_import_undoes_no_correction() {
    let format = load(IMPORT);
    assert_eq!(by_generation(format, 2), ["NOTIFY theirs", "SIGNAL event", "SIGNAL event"]);
    assert_eq!(registers(format, 0x20), ["FIXED"; 3]);
}

#[test]
fn an_import_leaves_other_generations_and_our_types_alone() {
    let format = load(IMPORT);
    assert_eq!(by_generation(format, 6), ["PAUSE clocks", "PAUSE clocks", "PAUSE"]);
    let extent = packet(format, 1, "g1", "draw").fields.iter().find(|field| field.name == "extent").unwrap();
    let Kind::Record(extent) = extent.kind else { panic!("not a record") };
    assert_eq!(outline(format, extent, "g1"), "Extent width");
}

#[test]
fn what_is_written_wins_over_a_correction_and_over_an_import_beside_it() {
    let format = try_load(&[&["packets:\n  MINE: { opcode: 2, until: g2 }", IMPORT]]).unwrap();
    assert_eq!(by_generation(format, 2), ["MINE", "MINE", "SIGNAL event"]);
}

#[test]
fn a_later_folder_wins() {
    let first = "registers:\n  A: { address: 0x10, since: g2 }";
    let second = "registers:\n  B: { address: 0x10, since: g3 }";
    assert_eq!(registers(try_load(&[&[first], &[second]]).unwrap(), 0x10), ["SIZE", "A", "B"]);
    assert_eq!(registers(try_load(&[&[second], &[first]]).unwrap(), 0x10), ["SIZE", "A", "A"]);
    assert!(try_load(&[&[first, second]]).unwrap_err().contains("both at 0x10"));
}

#[test]
fn a_copy_of_the_built_in_specs_changes_nothing() {
    let format = load(TOY);
    assert_eq!(by_generation(format, 3), ["JUMP target"; 3]);
    assert_eq!(format.records.len(), compile(&[Source::new("toy/all.yaml", TOY)]).unwrap()[0].format.records.len());
}

#[test]
fn a_record_that_compiled_code_reads_keeps_its_fields() {
    let grown =
        "packets:\n  JUMP: { opcode: 3, fields: { target: { word: 1, bits: 23:0 }, far: { word: 1, bits: 31 } } }";
    assert_eq!(by_generation(load(grown), 3), ["JUMP target far"; 3]);
    assert_refused("packets:\n  JUMP: { opcode: 3, fields: { target: { word: 2 } } }", &["`target`", "build it in"]);
    assert_refused("packets:\n  LEAP: { opcode: 3, since: g3 }", &["`JUMP`", "build it in"]);
    assert_refused("packets:\n  JUMP: { fields: { target: { word: 2 } } }", &["`target`", "build it in"]);
    assert_refused("records:\n  Target: { fields: { place: { bits: 23:0 } } }", &["`address` of `Target`"]);
}

#[test]
fn the_fields_of_a_tagged_packet_can_move_but_keep_their_names() {
    let moved = load("packets:\n  CALL: { opcode: 8, fields: { size: { word: 1 }, base: { word: 2 } } }");
    assert_eq!(packet(moved, 8, "g1", "draw").tags, ["call"]);
    assert_refused("packets:\n  CALL: { opcode: 8, fields: { target: { word: 1 }, size: { word: 2 } } }", &["`base`"]);
    assert_refused("packets:\n  INVOKE: { opcode: 8, since: g2 }", &["replaces `CALL`"]);
}

#[test]
fn a_packet_takes_on_the_behaviour_of_the_one_that_it_replaces() {
    let format = load(
        "packets:\n  REST: { opcode: 6 }\n  SET: { opcode: 5, fields: { data: { word: 1 }, index: { word: 2 } } }",
    );
    assert_eq!(packet(format, 6, "g1", "draw").tags, ["wait"]);
    assert_eq!(writes(format, &[0x205, 9, 4]), [(0x10, 9)]);
    let renamed = "packets:\n  SET: { opcode: 5, fields: { slot: { word: 1 }, data: { word: 2 } } }";
    assert!(try_load(&[&[renamed]]).unwrap_err().contains("`index`"));
}

#[test]
fn an_entry_with_no_opcode_or_address_adds_and_corrects_fields() {
    let format = load(
        "packets:\n  SET: { since: g2, fields: { posted: { word: 1, bits: 9 }, index: { word: 1, bits: 8:0 } } }\n\
         registers:\n  SIZE: { until: g1, fields: { tiled: { bits: 31 } } }",
    );
    assert_eq!(by_generation(format, 5), ["SET index data", "SET index data posted", "SET index data posted"]);
    assert_eq!(by_generation(format, 9), ["UNKNOWN"; 3]);
    assert_eq!(register_outlines(format, 0x10), ["SIZE width tiled", "SIZE width", "SIZE width depth"]);
    assert_eq!(by_generation(format, 1)[0], "DRAW vertices extent");
    assert_refused("packets:\n  SET: { sequence: { more: { list: u32 } } }", &["give its opcode"]);
    assert_refused("packets:\n  SET: { fields: { clash: { word: 1, bits: 0 } } }", &["`index`"]);
}

#[test]
fn an_entry_whose_fields_are_all_new_and_in_free_bits_adds_them() {
    let format = load(
        "packets:\n  SET: { opcode: 5, fields: { posted: { word: 1, bits: 9 } } }\n\
         records:\n  Target: { fields: { far: { bits: 31 } } }\n\
         registers:\n  SIZE: { address: 0x10, until: g2, fields: { tiled: { bits: 31 } } }",
    );
    assert_eq!(by_generation(format, 5), ["SET index data posted"; 3]);
    assert_eq!(outline(format, format.record("Target").unwrap(), "g1"), "Target address far");
    assert_eq!(register_outlines(format, 0x10), ["SIZE width tiled", "SIZE width tiled", "SIZE width depth"]);
}

#[test]
fn an_import_takes_nothing_and_fills_reserved_bits() {
    let format = load(IMPORT);
    assert_eq!(by_generation(format, 5), ["SET index data posted", "SET index data posted", "SET index data"]);
    assert_eq!(writes(format, &[0x205, 4, 9]), [(0x10, 9)]);
    assert_eq!(packet(format, 6, "g1", "draw").tags, ["wait"]);
    assert_eq!(register_outlines(format, 0x10), ["SIZE width height", "SIZE width height", "SIZE width depth"]);
    assert_eq!(register_outlines(format, 0x18), ["Extent theirs height", "Extent theirs height", ""]);
    assert_eq!(registers(format, 0x18), ["BARE"; 3]);
}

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
fn an_import_is_the_whole_table_of_a_generation_that_it_brings() {
    let format = load("format: toy\nimported: true\ngenerations: [g0]\npackets:\n  DRAW: { opcode: 7 }");
    let names = [1, 2, 3, 7].map(|header| packet(format, header, "g0", "draw").label);
    assert_eq!(names, ["UNKNOWN", "UNKNOWN", "JUMP", "DRAW"]);
    assert_eq!(by_generation(format, 3), ["JUMP target"; 3]);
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

#[test]
fn a_mistake_is_shown_in_the_users_file() {
    assert_refused("format: toy\npackets:\n  NEW: { opcode: 9, fields: { a: { wrod: 1 } } }", &["`wrod`", ":3:"]);
    assert_refused("format: toy\npackets:\n  NEW: { opcode: 9, since: g3, until: g1 }", &["empty"]);
    assert_refused("generations: [g1]\npackets:\n  NEW: { opcode: 9, since: g3 }", &["none of the `generations`"]);
    assert_refused("format: toy\nregisters:\n  NEW: { address: 0x40, type: Extnet }", &["did you mean `Extent`"]);
}
