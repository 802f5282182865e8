# The constructs that the random specs lack, each in a record with a Rust type.
format: constructs
stream: { header: Header, body: words }

enums:
  Unit: { RENDER: 1, COPY: 2, END: 0xff }

headers:
  Header:
    key: op/sub_op
    length: 4 * (count + 1)
    fields:
      count:        { bits: 6:0 }
      count_parity: { bits: 7, checksum: odd_parity, of: count }
      op:           { bits: 15:8 }
      sub_op:       { bits: 23:16 }

packets:
  COPY:
    opcode: 1/2
    fields:
      size:    { word: 1, bits: 7:0, stored: minus_one }
      tile:    { word: 1, bits: 11:8, stored: log2 }
      threads: { word: 1, bits: 14:12, valid: 1..4 }
      parity:  { word: 1, bits: 15, checksum: even_parity, of: size }
      scale:   { word: 1, bits: 31:16, type: f16 }
  DATA:
    opcode: 2
    fields:
      tag: { word: 0, bits: 23:16 }
    sequence:
      values: { list: u32 }

records:
  Blob:
    fields:
      magic: { byte: 0, type: string, const: GPU }
      size:  { byte: 3, computed: size }
      crc:   { word: 1, checksum: crc32, of: 8.. }
    sequence:
      text: { type: string, length: 9 }
  Setting:
    fields:
      key: { byte: 0 }
    sequence:
      value: { type: sleb128 }
  Listing:
    sequence:
      name:     { type: string, sentinel: 0 }
      unit:     { type: Unit, size: 2 }
      units:    { list: Unit, size: 1, sentinel: END }
      numbers:  { list: u16, sentinel: 0 }
      settings: { list: Setting, sentinel: 0xff, size: 1 }
      note:     { type: bytes, length: uleb128 }
      address:  { type: address, size: 4 }
  Firmware:
    fields:
      code_offset: { byte: 0 }
      code_size:   { byte: 1 }
      data_offset: { byte: 2 }
    sequence:
      code: { type: bytes, offset: code_offset, length: code_size }
      data: { type: u16, offset: data_offset }
