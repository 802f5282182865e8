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
