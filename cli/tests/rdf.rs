//! AMD's RDF container. The files are put together here, as libamdrdf's specification describes them.

mod common;

use std::io::Cursor;

use common::gpuspec;
use gpuspec::capture::{Capture, Input, Options};
use gpuspec::rdf::ChunkView;
use serde_json::json;

type Chunk = (&'static str, &'static [u8], &'static [u8]);

const CHUNKS: [Chunk; 3] = [("AsicInfo", b"", b"navi"), ("SqttData", b"se0", b"tokens"), ("SqttData", b"se1", b"")];

/// A file of chunks that each have an identifier, a header and data, with `gap` before each.
fn file(chunks: &[Chunk], gap: &[u8]) -> Vec<u8> {
    let (mut data, mut index) = (Vec::new(), Vec::new());
    for (identifier, header, content) in chunks {
        data.extend(gap);
        index.extend(format!("{identifier:\0<16}\0\0\0\0\x01\0\0\0").bytes());
        let places = [32 + data.len(), header.len(), 32 + data.len() + header.len(), content.len(), 0];
        index.extend(places.iter().flat_map(|&number| (number as u64).to_le_bytes()));
        data.extend([*header, *content].concat());
    }
    let place = [32 + data.len() as u64, index.len() as u64].map(u64::to_le_bytes).concat();
    [&b"AMD_RDF \x03\0\0\0\0\0\0\0"[..], &place, &data, &index].concat()
}

fn dump(file: Vec<u8>) -> String {
    gpuspec(&["dump", "-", "--json"], file).exits(0).text().into()
}

#[test]
fn each_chunk_is_dumped_with_its_data() {
    let lines = gpuspec(&["dump", "-", "--json"], file(&CHUNKS, b"")).exits(0).lines();
    let fields = json!({
        "identifier": "SqttData", "compression": "NONE", "version": 1, "uncompressed_size": "0x0",
        "header": "736530", "data": "746f6b656e73",
    });
    assert_eq!((lines.len(), &lines[3]["offset"], &lines[3]["fields"]), (5, &json!(32 + 16 + 64), &fields));
}

#[test]
fn a_dump_encodes_to_the_same_file() {
    for chunks in [&CHUNKS[..], &[]] {
        assert_eq!(gpuspec(&["encode", "-", "-o", "-"], dump(file(chunks, b""))).exits(0).bytes, file(chunks, b""));
    }
}

#[test]
fn offsets_follow_an_edit() {
    let edited = dump(file(&CHUNKS, b"")).replace("6e617669", "6e6176693331");
    let expected = file(&[("AsicInfo", b"", b"navi31"), CHUNKS[1], CHUNKS[2]], b"");
    assert_eq!(gpuspec(&["encode", "-", "-o", "-"], edited).exits(0).bytes, expected);
}

#[test]
fn a_file_with_gaps_is_packed_and_said_to_be() {
    let encoded = gpuspec(&["encode", "-", "-o", "-"], dump(file(&CHUNKS, b"pad"))).exits(0);
    assert_eq!(encoded.bytes, file(&CHUNKS, b""));
    assert!(encoded.stderr.contains("gaps"), "{}", encoded.stderr);
}

#[test]
fn stats_count_chunks_by_identifier() {
    let stats = gpuspec(&["stats", "-", "--json"], file(&CHUNKS, b"")).exits(0);
    assert!(stats.text().contains(r#"{"identifier":"SqttData","count":2,"bytes":140}"#), "{}", stats.text());
}

#[test]
fn a_diff_shows_only_the_chunk_that_changed() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.rgp");
    std::fs::write(&other, file(&[("AsicInfo", b"", b"navi31"), CHUNKS[1], CHUNKS[2]], b"")).unwrap();
    let diff = gpuspec(&["diff", "-", other.to_str().unwrap()], file(&CHUNKS, b"")).exits(1);
    assert_eq!(diff.text().matches("Chunk").count(), 1, "{}", diff.text());
}

#[test]
fn a_cut_or_misleading_index_is_damage() {
    let whole = file(&CHUNKS, b"");
    let cut = gpuspec(&["dump", "-", "--json"], &whole[..whole.len() - 1]).exits(1);
    assert!(cut.text().contains("736530"));
    for (at, message) in
        [(16, "Chunk is cut short"), (48 + 40, "Chunk.data is cut short"), (48 + 48, "Chunk.data is cut short")]
    {
        let mut damaged = whole.clone();
        damaged[at..at + 8].fill(0xff);
        let run = gpuspec(&["stats", "-"], damaged).exits(1);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn entries_cannot_multiply_their_data_without_bound() {
    let mut shared = file(&[("Large", b"", &[0; 1 << 16])], b"");
    let entry = shared.split_off(shared.len() - 64);
    shared.extend(entry.repeat(100));
    shared[24..32].copy_from_slice(&6400u64.to_le_bytes());
    assert!(gpuspec(&["stats", "-"], shared).exits(1).stderr.contains("16 times the size"));
}

#[test]
fn the_library_reads_each_chunk_through_its_view() {
    let input = Input::new("trace", Cursor::new(file(&CHUNKS, b"pad"))).unwrap();
    let mut capture = Capture::open(input, &Options::default()).unwrap();
    let records = &mut capture.sections[0];
    records.next_frame().unwrap();
    for (identifier, _, data) in CHUNKS {
        let chunk = ChunkView::parse(records.next_frame().unwrap().unwrap().view.bytes()).unwrap();
        assert_eq!((&**chunk.identifier(), chunk.data()), (identifier.as_bytes(), data));
    }
    assert!(records.next_frame().unwrap().is_none());
}
