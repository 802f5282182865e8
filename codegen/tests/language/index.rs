//! Files whose records are found through a table.

use gpuspec_core::{Generation, IndexReader};

use crate::support::{format, json};

const SPEC: &str = "
stream:
  first: Directory
  count: entries
  record: Entry
  index: { offsets: { data: place } }
records:
  Directory:
    fields: { entries: { byte: 0 } }
  Entry:
    fields: { place: { byte: 0 }, size: { byte: 1 } }
    sequence: { data: { type: string, length: size } }
";

fn reader(file: &[u8]) -> IndexReader {
    IndexReader::new(&format(SPEC).stream.unwrap(), Generation(0), file.into(), None).unwrap()
}

#[test]
fn a_table_can_follow_the_first_record() {
    let (mut reader, mut records) = (reader(b"\x02\x08\x01\x05\x02ab-c!"), Vec::new());
    let arrangement = reader.arrangement().unwrap();
    assert_eq!((arrangement.is_packed, arrangement.unused), (false, vec![7..8, 9..10]));
    while let Some(frame) = reader.next_frame().unwrap() {
        records.push((frame.offset, json(&frame.view)));
    }
    assert_eq!(records, [(0, "{}".into()), (1, r#"{"data":"c"}"#.into()), (3, r#"{"data":"ab"}"#.into())]);
}

#[test]
fn packing_puts_the_data_after_such_a_table() {
    let file = format(SPEC).stream.unwrap().index.unwrap().pack(b"\x02\0\x01c\0\x02ab").unwrap();
    assert_eq!(file, b"\x02\x05\x01\x06\x02cab");
    assert!(reader(&file).arrangement().unwrap().is_packed);
}

#[test]
fn any_cut_or_changed_byte_gives_records_or_an_error() {
    let (stream, whole) = (format(SPEC).stream.unwrap(), b"\x02\x05\x01\x06\x02cab");
    let count = |file: &[u8]| {
        let mut reader = IndexReader::new(&stream, Generation(0), file.into(), None).unwrap();
        let is_sound = reader.arrangement().is_some();
        let read: Result<Vec<()>, _> =
            std::iter::from_fn(|| reader.next_frame().map(|frame| frame.map(drop)).transpose()).collect();
        assert_eq!(read.is_ok(), is_sound, "{file:02x?}");
        read.map(|records| records.len()).ok()
    };
    assert!((0..whole.len()).all(|size| count(&whole[..size]).is_none()));
    for (at, byte) in (0..whole.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
        let mut changed = *whole;
        changed[at] = byte;
        assert!(count(&changed).is_none_or(|records| records == 1 + usize::from(changed[0])));
    }
}
