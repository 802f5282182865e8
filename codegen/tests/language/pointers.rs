//! Fields that point to other data, and those that set bases.

use gpuspec_core::Reach;

use crate::support::{bytes, format, view};

const SPEC: &str = "
records:
  Bases:
    fields:
      modify:  { word: 0, bits: 0 }
      surface: { word: 0, bits: 31:12, type: address }
    bases:
      surface: { sets: surfaces, when: { modify: true } }
  Entry:
    fields:
      next: { word: 0, bits: 31:6, type: address }
    pointers:
      next: Entry
  Table:
    fields:
      table:   { word: 0, bits: 15:5, type: address }
      entries: { word: 0, bits: 4:0, stored: minus_one }
      kernel:  { word: 1 }
      buffers: { word: 2, count: 2 }
      lengths: { byte: 16, type: u16, count: 2 }
    pointers:
      table:   { to: Entry, base: surfaces, count: entries }
      kernel:  { tags: [kernel] }
      buffers: { size: 32 * lengths + entries }
  List:
    sequence:
      entries: { list: Entry }
";

#[test]
fn a_pointer_gives_its_target_base_and_reach() {
    let (format, mut found) = (format(SPEC), Vec::new());
    format.for_each_pointer(&view(format, "Table", bytes(&[0x142, 0x9000, 0x100, 0x200, 0x2_0001])), |pointed| {
        let target = pointed.rule.target.map(|target| target.name);
        found.push((pointed.field.name, pointed.index, pointed.rule.base, pointed.address, target, pointed.reach));
    });
    let expected = [
        ("table", None, Some("surfaces"), 0x140, Some("Entry"), Reach::Records(3)),
        ("kernel", None, None, 0x9000, None, Reach::Unknown),
        ("buffers", Some(0), None, 0x100, None, Reach::Bytes(35)),
        ("buffers", Some(1), None, 0x200, None, Reach::Bytes(67)),
    ];
    assert_eq!(found, expected);
}

#[test]
fn nested_records_have_pointers_too() {
    let (format, mut found) = (format(SPEC), Vec::new());
    view(format, "List", bytes(&[0x40, 0x80])).for_each_record(|record| {
        format.for_each_pointer(&record, |pointed| found.push((pointed.address, pointed.reach)));
    });
    assert_eq!(found, [(0x40, Reach::Records(1)), (0x80, Reach::Records(1))]);
}

#[test]
fn a_base_is_set_only_when_its_condition_holds() {
    let (format, mut found) = (format(SPEC), Vec::new());
    for word in [0x5001, 0x6000] {
        format.for_each_base(&view(format, "Bases", bytes(&[word])), |set| found.push((set.base, set.address)));
    }
    assert_eq!(found, [("surfaces", 0x5000)]);
}
