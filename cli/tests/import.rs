//! `spec import` and `--specs`, on tiny made-up tables.

mod common;

use std::fs;

use common::{Run, gpuspec};
use serde_json::{Value, json};
use tempfile::TempDir;

const AMD: &[(&str, &str)] = &[
    ("gfx9.json", include_str!("../../codegen/tests/awkward/tables/gfx9.json")),
    ("gfx10.json", include_str!("../../codegen/tests/awkward/tables/gfx10.json")),
    ("gfx13.json", include_str!("../../codegen/tests/awkward/tables/gfx13.json")),
];
const INTEL: &[(&str, &str)] = &[
    ("gen9.xml", include_str!("../../codegen/tests/awkward/tables/gen9.xml")),
    ("newer.xml", include_str!("../../codegen/tests/awkward/tables/newer.xml")),
];

/// SET_CONTEXT_REG, with one value for 0x28f70, where no built-in register is.
const WRITE: [u32; 3] = [0xc001_6900, 0x3dc, 0x8000_0116];

/// A folder with tables in `mesa`, for specs in `out`.
struct Work(TempDir);

impl Work {
    fn with(folder: &str, files: &[(&str, &str)]) -> Self {
        let work = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| work.write(&format!("{folder}/{name}"), text));
        work
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn import(&self, kind: &str, more: &[&str]) -> Run {
        gpuspec(&[&["spec", "import", kind, &self.path("mesa"), "-o", &self.path("out")], more].concat(), [])
    }

    fn yaml(&self) -> String {
        let files = fs::read_dir(self.path("out")).unwrap();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    fn run_dump(&self, format: &str, generation: &str, words: &[u32]) -> Run {
        let args = ["dump", "-", "--json", "--format", format, "--gen", generation, "--specs", &self.path("out")];
        gpuspec(&args, bytes(words))
    }

    /// The one record that the words make, which must also encode back to them.
    fn dump(&self, format: &str, generation: &str, words: &[u32]) -> Value {
        let dump = self.run_dump(format, generation, words).exits(0);
        let encoded = gpuspec(&["encode", "-", "-o", "-", "--specs", &self.path("out")], dump.bytes.clone()).exits(0);
        assert_eq!(encoded.bytes, bytes(words));
        let [_, record] = <[Value; 2]>::try_from(dump.lines()).unwrap();
        numbers(record)
    }
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A dump may write any number in hex.
fn numbers(value: Value) -> Value {
    match value {
        Value::String(text) if text.starts_with("0x") => u64::from_str_radix(&text[2..], 16).unwrap().into(),
        Value::Array(items) => items.into_iter().map(numbers).collect(),
        Value::Object(items) => items.into_iter().map(|(key, item)| (key, numbers(item))).collect(),
        other => other,
    }
}

fn imported(kind: &str, folder: &str, files: &[(&str, &str)]) -> (Work, String) {
    let work = Work::with(folder, files);
    let notes = work.import(kind, &[]).exits(0).stderr;
    gpuspec(&["spec", "check", &work.path("out")], []).exits(0);
    (work, notes)
}

#[test]
fn amd_registers_decode_by_generation() {
    let (work, notes) = imported("amd-registers", "mesa/src/amd/registers", AMD);
    let register = |generation| work.dump("pm4", generation, &WRITE)["registers"][0].clone();
    assert_eq!(register("gfx9")["name"], "TOY_INFO");
    let fields = json!({"depth": "10BIT", "mode": 5, "mode_2": true, "both": 0x16, "last": true});
    assert_eq!(register("gfx9")["fields"], fields);
    assert_eq!(register("gfx10")["fields"], json!({"depth": "10BIT", "mode": 69, "last": true}));
    assert_eq!(register("gfx11")["name"], Value::Null);
    assert!(notes.contains("skipped gfx13") && notes.contains("skipped 1 entries of gfx9.json"), "{notes}");
}

#[test]
fn a_descriptor_word_keeps_the_labels_of_the_register_that_it_was() {
    let descriptors = json!({
        "register_mappings": [{"chips": ["gfx10"], "map": {"at": 4, "to": "mm"}, "name": "TOY_WORD", "type_ref": "TOY_INFO"}],
        "register_types": {"TOY_INFO": {"fields": [{"bits": [0, 1], "name": "DEPTH"}]}},
    });
    let (work, _) = imported("amd-registers", "mesa", &[AMD[0], AMD[1], ("gfx10-rsrc.json", &descriptors.to_string())]);
    let args = ["explain", "TOY_WORD", "2", "--gen", "gfx10", "--json", "--specs", &work.path("out")];
    assert_eq!(gpuspec(&args, []).exits(0).lines()[0]["fields"]["depth"], "10BIT");
}

#[test]
fn generations_are_merged() {
    let yaml = imported("amd-registers", "mesa", AMD).0.yaml();
    assert_eq!(yaml.matches("TOY_INFO: { address: 0x28f70, type: TOY_INFO }").count(), 1, "{yaml}");
    assert!(
        yaml.contains("      last: { bits: 31 }\n") && yaml.contains("TOY_BASE: { address: 0x28f74, until: gfx9 }"),
        "{yaml}"
    );
}

#[test]
fn a_table_can_be_a_new_generation_or_stand_in_for_a_built_in_one() {
    let work = Work::with("mesa", AMD);
    work.import("amd-registers", &["--gen", "gfx13"]).exits(0);
    assert!(gpuspec(&["spec", "check", &work.path("out")], []).exits(0).text().starts_with("pm4: ok, "));
    assert_eq!(work.dump("pm4", "gfx13", &WRITE)["registers"][0]["name"], "TOY_NEWEST");
    work.import("amd-registers", &["--gen", "gfx13=gfx11"]).exits(0);
    assert_eq!(work.dump("pm4", "gfx11", &WRITE)["registers"][0]["name"], "TOY_NEWEST");
    assert!(work.import("amd-registers", &["--gen", "gfx8"]).exits(2).stderr.contains("gfx9, gfx10, gfx13"));
}

#[test]
fn an_import_replaces_only_an_earlier_one() {
    let (work, _) = imported("amd-registers", "mesa", AMD);
    work.write("out/mine.yaml", "registers:\n  MINE: 0x28f70\n");
    work.import("amd-registers", &["--gen", "gfx13=gfx11"]).exits(0);
    assert!(!work.yaml().contains("TOY_INFO"));
    assert_eq!(work.dump("pm4", "gfx11", &WRITE)["registers"][0]["name"], "MINE");
    work.write("out/pm4-format.yaml", "# Mine.\n");
    assert!(work.import("amd-registers", &[]).exits(2).stderr.contains("pm4-format.yaml"));
    assert!(work.yaml().contains("# Mine.") && work.yaml().contains("TOY_NEWEST"));
}

#[test]
fn genxml_types_decode() {
    let (work, _) = imported("genxml", "mesa/src/intel/genxml", INTEL);
    let words = [0x78f0_8104, 0x0000_e180, 0x1234_5042, 0x7, 0x3fc0_0000, 0x0902_0301];
    let fields = json!({
        "mode": "2D_FAST", "width": 1.5, "bias": -2, "must_be_one": 1, "surface_address": 0x7_1234_5000u64, "size": "N4",
        "low_bits": 0x42, "scale": 1.5, "pair": [{"x": 1, "y": 3}, {"x": 2, "y": 9}],
    });
    let packet = work.dump("batch", "gen9", &words);
    assert_eq!((&packet["name"], &packet["fields"]), (&json!("TOY_STATE"), &fields));
}

#[test]
fn genxml_groups_decode() {
    let (work, _) = imported("genxml", "mesa", INTEL);
    let packet = work.dump("batch", "gen9", &[0x78f1_0003, 0x0000_4321, 0x104, 5, 0x208]);
    let rows = json!([{"cell_0": 1, "cell_1": 2}, {"cell_0": 3, "cell_1": 4}]);
    let entry = |offset, last| json!({"offset": offset, "last": last});
    let entries = [entry(0x104, false), entry(4, true), entry(0x208, false)];
    assert_eq!(packet["fields"], json!({"cell": rows, "entries": entries, "spare": 0}));
}

#[test]
fn genxml_lengths_hold() {
    let (work, _) = imported("genxml", "mesa", INTEL);
    assert_eq!(work.dump("batch", "gen9", &[0x1f80_0000, 5])["fields"], json!({"data": 5}));
    assert_eq!(work.dump("batch", "gen9", &[0x1f80_0001, 5, 6])["fields"], json!({"data": 5, "data_high": 6}));
    assert_eq!(work.dump("batch", "gen9", &[0x1f00_0021])["fields"], json!({"tag": 0x21}));
    assert_eq!(work.dump("batch", "gen12", &[0xac00_0000, 9])["fields"], json!({"stage": 9}));
}

#[test]
fn genxml_imports_exclude_and_replace() {
    let (work, notes) = imported("genxml", "mesa", INTEL);
    assert_eq!(work.dump("batch", "gen12", &[0x1f00_0021])["name"], "MI_TOY_TAG");
    assert_eq!(work.dump("batch", "gen12", &[0x1f80_0000, 5])["name"], "unknown");
    assert_eq!(work.dump("batch", "gen12", &[0x78f0_0000, 0x0203_0000])["fields"], json!({"lane": [0, 0x203]}));
    assert!(notes.contains("skipped the unknown element <remark>") && notes.contains("`TOO_BIG`"), "{notes}");
}

#[test]
fn an_import_leaves_our_corrections() {
    let (work, _) = imported("genxml", "mesa", INTEL);
    let draw = work.dump("batch", "gen12", &[0x7b00_0005, 4, 3, 0, 1, 0, 0]);
    assert_eq!((&draw["name"], &draw["fields"]["vertex_count_per_instance"]), (&json!("3DPRIMITIVE"), &json!(3)));
}

#[test]
fn a_bad_table_is_named_and_nothing_is_written() {
    let item = |text: &str| format!("<genxml gen='9'>\n{text}</genxml>");
    let cases = [
        (item("<struct name='S'><field name='F' start='x' end='1' type='uint'/></struct>"), "gen9.xml:2:18"),
        (item("<struct name='S'><field name='F' start='2' end='1' type='uint'/></struct>"), "ends before"),
        (item("<struct name='S'><field name='F' start='0' end='31' type='S'/></struct>"), "holds itself"),
        (item("<struct name='S'><group count='500000' start='0' size='500000'/></struct>"), "a group must"),
        (item("<import name='gen9.xml'/>"), "imports itself"),
        (item("<import name='gen8.xml'/>"), "gen8.xml"),
        (item(&"<struct name='S'>".repeat(100_000)), "gen9.xml"),
        (INTEL[0].1[..300].into(), "gen9.xml"),
    ];
    let json = [(AMD[0].1[..200].into(), "line"), (AMD[0].1.replace("[31, 31]", "[31, 32]"), "not in a word")];
    let cases = cases.map(|case| ("genxml", "gen9.xml", case));
    for (kind, name, (text, expected)) in cases.into_iter().chain(json.map(|case| ("amd-registers", "gfx9.json", case)))
    {
        let work = Work::with("mesa", &[(name, &text)]);
        let message = work.import(kind, &[]).exits(1).stderr;
        assert!(message.contains(expected) && !work.0.path().join("out").exists(), "{message}");
    }
    assert!(Work::with("mesa", AMD).import("genxml", &[]).exits(2).stderr.contains("no .xml file"));
}

#[test]
fn a_user_adds_a_packet_an_event_and_a_register() {
    let work = Work::with(
        "out",
        &[
            ("event.yaml", "enums:\n  EventType: { MY_EVENT: 7 }\n"),
            ("packet.yaml", "packets:\n  MINE: { opcode: 0xfe, fields: { level: { word: 1, bits: 3:0 } } }\n"),
            ("register.yaml", "registers:\n  MY_INFO: { address: 0x28f70, fields: { all: { word: 0 } } }\n"),
        ],
    );
    assert_eq!(work.dump("pm4", "gfx9", &[0xc000_4600, 7])["fields"]["event_type"], "MY_EVENT");
    assert_eq!(work.dump("pm4", "gfx9", &[0xc000_fe00, 5])["fields"]["level"], 5);
    assert_eq!(work.dump("pm4", "gfx9", &WRITE)["registers"][0]["fields"], json!({"all": WRITE[2]}));
}

#[test]
fn a_packet_that_is_replaced_in_part_still_encodes() {
    let text = "packets:\n  HDP_FLUSH: { opcode: 0x95, since: gfx11, fields: { copies: { word: 1 } } }\n";
    let work = Work::with("out", &[("mine.yaml", text)]);
    assert_eq!(work.dump("pm4", "gfx11", &[0xc000_9500, 2])["fields"]["copies"], 2);
    assert_eq!(work.dump("pm4", "gfx10", &[0xc000_9500, 2])["fields"]["dummy"], 2);
}

#[test]
fn the_variable_names_folders_and_the_option_wins() {
    let work = Work::with("a", &[("r.yaml", "registers:\n  FROM_A: 0x28f70\n")]);
    work.write("b/r.yaml", "registers:\n  FROM_B: 0x28f70\n");
    let shown = |listed: &[&str], more: &[&str]| {
        let listed = std::env::join_paths(listed.iter().map(|name| work.path(name))).unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gpuspec"));
        command.args(["dump", "-", "--format", "pm4", "--gen", "gfx9"]).args(more).env("GPUSPEC_SPECS", listed);
        let output = command.write_stdin(bytes(&WRITE)).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(shown(&["a", "b"], &[]).contains("FROM_B"));
    assert!(shown(&["b"], &["--specs", &work.path("a")]).contains("FROM_A"));
    assert!(shown(&["absent"], &[]).contains("GPUSPEC_SPECS"));
}

#[test]
fn a_change_that_gpuspec_would_not_follow_is_refused() {
    let moved = "packets:\n  MI_BATCH_BUFFER_START: { fields: { predication_enable: { word: 0, bits: 14 } } }\n";
    let message = Work::with("out", &[("mine.yaml", moved)]).run_dump("batch", "gen9", &[0]).exits(2).stderr;
    assert!(message.contains("mine.yaml") && message.contains("build it in"), "{message}");
}

#[test]
fn an_entry_that_only_adds_a_field_keeps_the_others() {
    for opcode in ["", "opcode: 0x49, since: gfx9, "] {
        let text = format!("packets:\n  RELEASE_MEM: {{ {opcode}fields: {{ my_bit: {{ word: 2, bits: 0 }} }} }}\n");
        let packet =
            Work::with("out", &[("mine.yaml", &text)]).dump("pm4", "gfx10", &[0xc006_4900, 0x528, 1, 0, 0, 0, 0, 0]);
        assert_eq!(
            (&packet["fields"]["my_bit"], &packet["fields"]["event_type"]),
            (&json!(true), &json!("BOTTOM_OF_PIPE_TS"))
        );
    }
}

#[test]
fn a_field_that_must_not_be_zero_stays_so() {
    let table = r#"<genxml name="SKL" gen="9"><instruction name="MI_TOY" bias="1" length="1">
        <field name="MOCS" start="0" end="6" type="uint" nonzero="true"/>
        <field name="MI Command Opcode" start="23" end="28" type="uint" default="14"/>
        <field name="Command Type" start="29" end="31" type="uint" default="0"/>
    </instruction></genxml>"#;
    let work = Work::with("mesa", &[("gen9.xml", table)]);
    work.import("genxml", &[]).exits(0);
    assert_eq!(work.dump("batch", "gen9", &[14 << 23 | 2])["fields"], json!({ "mocs": 2 }));
    assert_eq!(work.dump("batch", "gen9", &[14 << 23])["fields"], json!({ "mocs": 0, "_invalid": ["mocs"] }));
}

#[test]
fn a_packet_that_stands_in_for_an_unknown_engine_gives_way_only_to_one_for_all() {
    let toy = "format: toy
engines: [graphics, compute]
stream: { header: Header }
headers: { Header: { key: op, length: 4, fields: { op: {} } } }
packets: { DRAW: { opcode: 1, engines: [graphics] }, EITHER: { opcode: 1, engines: [unknown] } }";
    let work = Work::with("toy", &[("toy.yaml", toy)]);
    for (engines, name) in [("engines: [compute],", "EITHER"), ("", "MINE")] {
        work.write("out/mine.yaml", &format!("format: toy\npackets: {{ MINE: {{ {engines} opcode: 1 }} }}"));
        let args =
            ["dump", "-", "--json", "--format", "toy", "--specs", &work.path("toy"), "--specs", &work.path("out")];
        assert_eq!(gpuspec(&args, bytes(&[1])).exits(0).lines()[1]["name"], name);
    }
}
