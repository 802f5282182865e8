format: My-Format
generations: [gen_a, GEN_A]
enums:
  Kind: { 3D: 1, 0x10: 2, FooBar: 3, FOO_BAR: 4 }
  u8: {}
  Header: {}
records:
  _hidden: {}
  Header: {}
  MemWrite: {}
  MEM_WRITE: {}
  Slot: {}
  SlotView: {}
  Fields:
    fields:
      byteCount: { word: 0 }
      byte_count: { word: 1 }
      two words: { word: 2 }
  Both:
    fields: { data: { word: 0 } }
    sequence: { data: { type: u8 } }
