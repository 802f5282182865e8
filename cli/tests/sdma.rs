//! SDMA streams, AQL queues and descriptors.

mod common;

use std::collections::HashMap;

use common::{Run, gpuspec, sample_bytes};
use serde_json::{Value, json};

const STREAMS: [&str; 5] =
    ["gfx7-linux-jobs", "gfx9-tinygrad-copy", "gfx103-radv-copies", "gfx11-linux-jobs", "gfx12-linux-jobs"];

fn generation(stream: &str) -> &str {
    stream.split('-').next().unwrap()
}

fn stream_bytes(stream: &str) -> Vec<u8> {
    sample_bytes(&format!("sdma/{stream}.sdma"))
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn dump(generation: &str, bytes: impl Into<Vec<u8>>) -> Run {
    gpuspec(&["dump", "-", "--format", "sdma", "--gen", generation, "--json"], bytes)
}

fn packets(run: &Run) -> Vec<Value> {
    run.lines().into_iter().filter(|line| line.get("fields").is_some()).collect()
}

fn packets_of(stream: &str) -> Vec<Value> {
    packets(&gpuspec(&["dump", &format!("sdma/{stream}.sdma"), "--gen", generation(stream), "--json"], []).exits(0))
}

/// The rows of a stream's table: an offset and two more columns.
fn table(stream: &str, kind: &str) -> Vec<(u64, String, String)> {
    let text = String::from_utf8(sample_bytes(&format!("sdma/{stream}.{kind}.tsv"))).unwrap();
    let rows = text.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    rows.map(|row| (row[0].parse().unwrap(), row[1].into(), row[2].into())).collect()
}

fn hex(text: &str) -> Option<u64> {
    u64::from_str_radix(text.strip_prefix("0x")?, 16).ok()
}

fn number(value: &Value) -> Option<u64> {
    value.as_u64().or(value.as_bool().map(u64::from)).or(value.as_str().and_then(hex))
}

/// Asserts that `fields` has all of `expected`, however its numbers are spelt.
#[track_caller]
fn assert_has(fields: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        let is_same = fields[name] == *value || number(value).is_some_and(|value| number(&fields[name]) == Some(value));
        assert!(is_same, "{name} is not {value} in {fields}");
    }
}

#[test]
fn packets_are_framed_as_their_writers_framed_them() {
    for stream in STREAMS {
        let framed = Vec::from_iter(packets_of(stream).iter().map(|packet| {
            let words = packet["size"].as_u64().unwrap() / 4;
            (packet["offset"].as_u64().unwrap(), words.to_string(), packet["name"].as_str().unwrap().to_string())
        }));
        assert_eq!(framed, table(stream, "packets"), "{stream}");
    }
}

#[test]
fn addresses_are_the_halves_of_the_tables_joined() {
    let mut compared = 0;
    for stream in STREAMS {
        let rows = table(stream, "fields").into_iter();
        let stored: HashMap<_, _> = rows.map(|(offset, name, value)| ((offset, name), hex(&value).unwrap())).collect();
        for packet in packets_of(stream) {
            for (name, value) in packet["fields"].as_object().unwrap() {
                let half = |bits| stored.get(&(packet["offset"].as_u64().unwrap(), format!("{name}_{bits}")));
                let (Some(low), Some(high)) = (half("31_0"), half("63_32")) else { continue };
                assert_eq!(number(value), Some(high << 32 | low), "{stream}: {name} of {packet}");
                compared += 1;
            }
        }
    }
    assert!(compared > 60, "only {compared} addresses have the names of the tables");
}

/// Linux was asked for the same work on each version, and stores the counts less one since version 4.
#[test]
fn counts_are_true_on_every_version() {
    for stream in ["gfx7-linux-jobs", "gfx11-linux-jobs", "gfx12-linux-jobs"] {
        let packets = packets_of(stream);
        let first = |name: &str| &packets.iter().find(|packet| packet["name"] == name).unwrap()["fields"];
        assert_has(first("COPY_LINEAR"), json!({ "count": 128 }));
        assert_has(first("CONSTANT_FILL"), json!({ "count": 4096 }));
        assert_has(first("WRITE_INCR"), json!({ "count": 512 }));
        assert_has(first("INDIRECT"), json!({ "ib_size": 48 }));
        assert_eq!(first("WRITE_UNTILED")["data"].as_array().unwrap().len(), 6);
    }
}

/// The sizes are those of AMD's headers. No sample has these packets.
#[test]
fn flags_and_versions_decide_sizes() {
    let cases = [
        ("gfx8", 0x0800_0001, "COPY_BROADCAST_LINEAR", 9),
        ("gfx11", 0x0008_0001, "COPY_LINEAR", 7),
        ("gfx8", 0x0101, "COPY_TILED", 12),
        ("gfx9", 0x0101, "COPY_TILED", 13),
        ("gfx8", 0x0400_0101, "COPY_L2T_BROADCAST", 15),
        ("gfx12", 0x0800_0101, "COPY_L2T_BROADCAST", 16),
        ("gfx9", 0x0008_0501, "COPY_TILED_SUBWIN", 14),
        ("gfx12", 0x0008_0501, "COPY_TILED_SUBWIN", 15),
        ("gfx12", 0x0008_0601, "COPY_T2T", 16),
        ("gfx12", 0x0801, "COPY_PHYSICAL_LINEAR", 8),
        ("gfx11", 0x2401, "COPY_LINEAR_SUBWIN_LARGE", 20),
        ("gfx8", 0x0102, "WRITE_TILED", 9),
        ("gfx9", 0x0102, "WRITE_TILED", 10),
        ("gfx12", 0x0105, "FENCE_CONDITIONAL_INTERRUPT", 8),
        ("gfx9", 0x0308, "POLL_MEM_VERIFY", 13),
        ("gfx9", 0x020c, "PTEPDE_RMW", 7),
        ("gfx11", 0x020c, "PTEPDE_RMW", 8),
        ("gfx121", 0x0011, "GCR_REQ", 6),
    ];
    for (generation, header, name, words) in cases {
        let mut packet = vec![0; words];
        packet[0] = header;
        let found = packets(&dump(generation, bytes_of(&packet)).exits(0));
        assert_has(&found[0], json!({ "name": name, "size": 4 * words }));
    }
}

#[test]
fn generations_have_the_names_that_pm4_gives_them() {
    let (sdma, pm4) = (&gpuspec::sdma::FORMAT, &gpuspec::pm4::FORMAT);
    assert_eq!(sdma.generations, &pm4.generations[1..]);
    for &(alias, generation) in pm4.generation_aliases {
        let expected = pm4.generations.iter().find(|name| pm4.generation(name) == Some(generation)).unwrap();
        assert_eq!(sdma.generation(alias), sdma.generation(expected), "{alias}");
    }
}

#[test]
fn dumps_encode_to_the_same_bytes() {
    for stream in STREAMS {
        let json = dump(generation(stream), stream_bytes(stream)).exits(0).bytes;
        assert!(gpuspec(&["encode", "-", "-o", "-"], json).exits(0).bytes == stream_bytes(stream), "{stream}");
    }
    let json = gpuspec(&["dump", "sdma/constructed.aql", "--json"], []).exits(0).bytes;
    assert!(gpuspec(&["encode", "-", "-o", "-"], json).exits(0).bytes == sample_bytes("sdma/constructed.aql"));
}

#[test]
fn a_cut_packet_is_damage_after_the_whole_ones() {
    let stream = "gfx103-radv-copies";
    let (bytes, whole) = (stream_bytes(stream), packets_of(stream));
    for (index, (offset, words, _)) in table(stream, "packets").into_iter().enumerate().skip(1) {
        let end = offset as usize + 4 * words.parse::<usize>().unwrap();
        let run = dump("gfx103", &bytes[..end - 1]).exits(1);
        assert_eq!(packets(&run), whole[..index]);
        assert!(run.stderr.contains(&format!("offset {offset}")), "{}", run.stderr);
    }
}

#[test]
fn nothing_is_framed_after_an_unknown_packet() {
    let fence = [5, 0x5000, 0, 7];
    for unknown in [0x0003, 0x7701] {
        let run = dump("gfx11", bytes_of(&[&fence[..], &[unknown], &fence].concat())).exits(1);
        assert_eq!(packets(&run).len(), 1);
        assert!(run.stderr.contains("offset 16"), "{}", run.stderr);
    }
}

#[test]
fn every_kind_of_aql_packet_is_read() {
    let found = packets(&gpuspec(&["dump", "sdma/constructed.aql", "--json"], []).exits(0));
    let expected = [
        ("KERNEL_DISPATCH", json!({ "barrier": true, "release_scope": "SYSTEM", "grid_size_x": 1024 })),
        ("BARRIER_AND", json!({ "completion_signal": "0x7f0000003080" })),
        ("AMD_PM4_IB", json!({ "ib_base": "0x7f0000004000", "ib_size": 16, "valid": true })),
        ("AMD_BARRIER_VALUE", json!({ "value": "-0x1", "mask": 255, "cond": "LESS" })),
        ("AMD_EXT_KERNEL_DISPATCH", json!({ "dimensions": 2, "cluster_count_y": 5, "group_segment_size": 512 })),
        ("AGENT_DISPATCH", json!({ "function": 7, "return_address": "0x7f0000005000" })),
        ("BARRIER_OR", json!({ "acquire_scope": "NONE", "completion_signal": 0 })),
        ("VENDOR_SPECIFIC", json!({ "format": 200 })),
        ("INVALID", json!({ "stale_setup": 0 })),
    ];
    assert_eq!(found.len(), expected.len());
    for (packet, (name, fields)) in found.iter().zip(expected) {
        assert_has(packet, json!({ "name": name, "size": 64 }));
        assert_has(&packet["fields"], fields);
    }
}

fn explain(record: &str, generation: &str, words: &[u32]) -> Value {
    let words = Vec::from_iter(words.iter().map(|word| format!("{word:#010x}")));
    let mut args = vec!["explain", record, "--gen", generation, "--json"];
    args.extend(words.iter().map(String::as_str));
    gpuspec(&args, []).exits(0).lines().remove(0)["fields"].take()
}

/// radeonsi put these in user data, for the same vertex buffer.
#[test]
fn buffer_descriptors() {
    let old = explain("BufferDescriptor", "gfx7", &[0x0040_0000, 0x0010_0001, 0x1_0000, 0x0007_7fac]);
    assert_has(&old, json!({ "base_address": "0x100400000", "stride": 16, "data_format": "DATA_32_32_32_32" }));
    let new = explain("BufferDescriptor", "gfx103", &[0x0040_0000, 0x0010_8001, 0x1_0000, 0x1104_dfac]);
    assert_has(&new, json!({ "base_address": "0x800100400000", "num_records": 65536, "format": "32_32_32_32_FLOAT" }));
}

/// One image, packed by the positions in Mesa's tables.
#[test]
fn image_descriptors_have_true_sizes_in_every_layout() {
    let (low_width, high_width) = (1919 << 30, 1919 >> 2);
    let layouts = [
        ("gfx8", 10 << 20, 1919),
        ("gfx9", 10 << 20, 1919),
        ("gfx10", 56 << 20 | low_width, high_width),
        ("gfx11", 42 << 20 | low_width, high_width),
        ("gfx12", 42 << 17 | low_width, high_width),
    ];
    for (generation, word_1, width) in layouts {
        let words = [0x0100_2000, 0x80 | word_1, width | 1079 << 14, 0xa000_0fac, 5, 0, 0, 0];
        let image = explain("ImageDescriptor", generation, &words);
        assert_has(&image, json!({ "base_address": "0x800100200000", "width": 1920, "height": 1080, "depth": 6 }));
        assert!(image["format"] == "8_8_8_8_UNORM" || image["data_format"] == "DATA_8_8_8_8", "{image}");
    }
}

#[test]
fn an_images_type_says_what_its_fifth_word_is() {
    let image = |kind: u32, word| explain("ImageDescriptor", "gfx103", &[0, 0, 0, kind << 28, word, 0, 0, 0]);
    assert_has(&image(13, 5), json!({ "type": "2D_ARRAY", "last_array": 5, "depth": null }));
    assert_has(&image(9, 16383), json!({ "type": "2D", "pitch": 16384 }));
    assert_has(&image(9, 1), json!({ "pitch": 2 }));
    assert_has(&image(9, 0), json!({ "pitch": null }));
}

#[test]
fn sampler_descriptors() {
    for (generation, lods) in [("gfx9", 0x80 | 0xf00 << 12), ("gfx12", 0x80 | 0xf00 << 13)] {
        let sampler = explain("SamplerDescriptor", generation, &[2 | 4 << 9, lods, 0x3e80 | 3 << 20, 2 << 30]);
        assert_has(&sampler, json!({ "clamp_x": "CLAMP_LAST_TEXEL", "xy_mag_filter": "ANISO_BILINEAR" }));
        assert_has(&sampler, json!({ "max_aniso_ratio": 16, "border_color_type": "OPAQUE_WHITE" }));
        assert_eq!(["min_lod", "max_lod", "lod_bias"].map(|name| sampler[name].as_f64().unwrap()), [0.5, 15.0, -1.5]);
    }
}
