//! The samples against the values that Mesa's parser gives.

use std::collections::HashMap;

use serde_json::Value;

use crate::common::{gpuspec, sample_bytes};
use crate::{bytes, dump, encode, list, number, packets};

const SAMPLES: [&str; 7] = [
    "gfx6-radv-mixed",
    "gfx7-radeonsi-mixed",
    "gfx8-radv-compute",
    "gfx9-radv-compute",
    "gfx103-radv-mesh",
    "gfx11-radv-mixed",
    "gfx11-radeonsi-repacked",
];

fn table(name: &str, kind: &str) -> Vec<Value> {
    let text = String::from_utf8(sample_bytes(&format!("pm4/{name}.{kind}.tsv.zst"))).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t'));
    let columns = rows.next().unwrap();
    rows.map(|row| columns.clone().zip(row).collect()).collect()
}

fn lines_of(name: &str) -> Vec<Value> {
    dump(name.split('-').next().unwrap(), sample_bytes(&format!("pm4/{name}.pm4")), &[]).exits(0).lines()
}

fn places(rows: &[Value]) -> Vec<(Option<u64>, Option<u64>, &Value)> {
    rows.iter().map(|row| (number(&row["offset"]), number(&row["size"]), &row["name"])).collect()
}

#[test]
fn packets_are_framed_as_mesa_frames_them_and_encode_back() {
    for name in SAMPLES {
        let lines = lines_of(name);
        assert_eq!(places(&lines[1..]), places(&table(name, "packets")), "{name}");
        assert!(encode(&lines, &[]).exits(0).bytes == sample_bytes(&format!("pm4/{name}.pm4")), "{name}");
    }
}

#[test]
fn fields_that_bear_mesas_names_have_its_values() {
    for name in SAMPLES {
        let lines = lines_of(name);
        let by_offset: HashMap<_, _> = lines.iter().map(|line| (number(&line["offset"]), &line["fields"])).collect();
        let mut compared = 0;
        for row in table(name, "fields") {
            let field = row["field"].as_str().unwrap().to_lowercase();
            let ours = &by_offset[&number(&row["offset"])][&field];
            if field == "event_type" {
                assert_eq!(ours, &row["label"], "{name}: {row}");
            } else if number(ours).is_some() && field != "gcr_size" {
                assert_eq!(number(ours), number(&row["value"]), "{name}: {row}");
                compared += 1;
            }
        }
        assert!(compared > 500, "{name}: {compared}");
    }
}

#[test]
fn register_writes_have_mesas_addresses_names_and_values() {
    for name in SAMPLES {
        let lines = lines_of(name);
        let sets = lines.iter().filter(|line| line["name"].as_str().is_some_and(|name| name.starts_with("SET_")));
        let (ours, mesas) = (Vec::from_iter(sets.flat_map(|line| list(&line["registers"]))), table(name, "registers"));
        assert_eq!(ours.len(), mesas.len(), "{name}");
        for (ours, mesas) in ours.into_iter().zip(&mesas) {
            assert_eq!(
                ["address", "value"].map(|key| number(&ours[key])),
                ["address", "value"].map(|key| number(&mesas[key]))
            );
            assert!(mesas["name"] == "" || ours["name"] == mesas["name"], "{name}: {ours} is not {mesas}");
        }
    }
}

#[test]
fn a_trace_log_gives_mesas_packets_without_being_named_as_one() {
    let run = gpuspec(&["dump", "pm4/gfx103-radv-hang.trace.log.zst", "--gen", "gfx103", "--json"], "").exits(0);
    assert_eq!(places(&packets(&run)), places(&table("gfx103-radv-hang.trace", "packets")));
}

#[test]
fn forms_of_write_that_no_sample_has() {
    let type0 = [0x0001_2e07, 8, 4];
    let pairs = [0xc003_ba04, 0x20c, 0x18, 0x207, 0x40];
    let packed_on_gfx12 = [0xc003_bc04, 2, 0x0208_0207, 5, 6];
    let uconfig_pairs = [0xc001_be00, 0x242, 4];
    let write_data_to_one_register = [0xc004_3700, 0x1_0000, 0x2e07, 0, 1, 2];
    let words = [&type0[..], &pairs, &packed_on_gfx12, &uconfig_pairs, &write_data_to_one_register].concat();
    let packets = packets(&dump("gfx12", bytes(&words), &[]).exits(0));
    let writes = packets.iter().flat_map(|packet| list(&packet["registers"]));
    let writes =
        Vec::from_iter(writes.map(|write| (write["name"].as_str().unwrap(), number(&write["value"]).unwrap())));
    let (x, y) = ("COMPUTE_NUM_THREAD_X", "COMPUTE_NUM_THREAD_Y");
    let expected = [
        (x, 8),
        (y, 4),
        ("COMPUTE_PGM_LO", 0x18),
        (x, 0x40),
        (x, 5),
        (y, 6),
        ("VGT_PRIMITIVE_TYPE", 4),
        (x, 1),
        (x, 2),
    ];
    assert_eq!(writes, expected);
    assert_eq!(packets[3]["registers"][0]["fields"]["prim_type"], "TRILIST");
}

#[test]
fn text_is_the_same_for_a_repeated_packet_and_differs_for_another() {
    let words = [[0xc001_7900, 0x242, 4], [0xc001_7900, 0x242, 6], [0xc001_7900, 0x242, 4]].concat();
    let run = gpuspec(&["dump", "-", "--format", "pm4", "--gen", "gfx9"], bytes(&words)).exits(0);
    let types = Vec::from_iter(run.text().lines().filter_map(|line| Some(line.split_once("prim_type=")?.1)));
    assert_eq!(types, ["TRILIST", "TRISTRIP", "TRILIST"]);
}

#[test]
fn thread_trace_markers_show_at_the_write_that_completes_them() {
    let packets = packets(&dump("gfx103", bytes(&[0xc001_7900, 0x342, 0x206]), &[]).exits(0));
    assert_eq!(packets[0]["markers"][0]["fields"]["api_type"], "DRAW");
}
