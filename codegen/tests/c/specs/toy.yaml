# What the shipped specs lack, and names and text that C would trip over.
format: toy
generations: [one, two]
doc: "Text stays text: */ #error /* ??/ \\"
stream: { header: Header, body: words }

enums:
  Mode: { OFF: 0, "NULL": 1, 3D: { value: 0xffffffff, doc: "*/ oops ??) \\" } }

registers:
  CONTROL:
    address: 0x100
    fields:
      enable: { bits: 0 }
      level:  { bits: 11:4 }

headers:
  Header:
    key: opcode
    length: 4 * (count + 1)
    fields:
      count:  { bits: 7:0 }
      opcode: { bits: 15:8 }

packets:
  DRAW:
    opcode: 1
    fields:
      class:   { word: 1, bits: 3:0, default: 5 }
      3d:      { word: 1, bits: 4, doc: "*\\\n/ ??= \u202e" }
      bias:    { word: 1, bits: 15:8, type: int }
      width:   { word: 1, bits: 23:16, stored: minus_one }
      tile:    { word: 1, bits: 26:24, stored: log2, shift: 2 }
      threads: { word: 1, bits: 31:28, valid: 1..4 | 8 }
      address: { word: 2-3, bits: 47:2, type: address }
      size_t:  [{ word: 4, until: one }, { word: 4, bits: 15:0, since: two }]
      scale:   { word: 5, bits: 15:0, type: f16 }
      lod:     { word: 5, bits: 27:16, type: s3.8 }
  SIGNAL:
    opcode: 2
    fields:
      mask: { word: 1, bits: 3:0, overlaps: true }
      low:  { word: 1, bits: 0 }
    variants:
      - fields: { value: { word: 2 } }
      - {}
  SET:
    opcode: 3
    sequence:
      pairs: { list: Pair }
  TAGGED:
    opcode: 4
    variants:
      - when: { marker: 7 }
        fields: { marker: { word: 1, bits: 2:0 } }
      - sequence: { words: { list: u32 } }

records:
  Pair:
    fields:
      key:   { byte: 0-1 }
      value: { byte: 2-3, default: 9 }
  Names:
    fields:
      "NULL":  { byte: 0, type: string, size: 3 }
      mode:    { byte: 3-6, type: Mode }
      ports:   { byte: 7-9, bits: 21:2, count: 20, endian: big }
      pairs:   { byte: 67, type: Pair, count: 17 }
      ratio:   { byte: 135, type: f64, default: 0.5 }
    sequence:
      default: { type: string, length: u8, nul: true, align: 4 }
      first:   { type: Pair }
      delta:   { type: i16, endian: big }
      deltas:  { list: i16, length: u16, endian: big, align: 8 }
  Summed:
    fields:
      sum:      { byte: 0, checksum: sum, of: 12..14 }
      zero_sum: { byte: 1-2, checksum: zero_sum, of: 12..16 }
      xor:      { byte: 3-4, checksum: xor, of: 12..16, endian: big }
      parity:   { byte: 5, bits: 3, checksum: odd_parity, of: 12..16 }
      internet: { byte: 7-8, checksum: internet, endian: big }
      data:     { byte: 12, type: bytes, size: 5 }
    sequence:
      tail: { type: bytes, length: u8 }
