generations: [g1, g2]
engines: [render, copy]
generation_aliases: { g1: [old] }
engine_aliases: { render: [rcs] }
engine_bases: { render: 0x2000, copy: 0x22000 }
file: { extensions: [cmd], magic: [{ text: CMDS }] }
stream: { header: Main, body: words }
enums:
  Caches: { L1: 1, L2: 2 }
headers:
  Main:
    key: op/sub_op
    length: 4 * (count + 1)
    fields: { op: { bits: 7:0 }, sub_op: { bits: 15:8 }, count: { bits: 23:16 } }
packets:
  COPY:
    opcode: 1/5
    tags: [transfer]
    fields:
      extent:  { word: 1, bits: 11:0, stored: minus_one }
      threads: { word: 1, bits: 23:16, valid: 1..64 }
      caches:  { word: 1, bits: 25:24, type: Caches, show: flags }
      source:  { word: 2, bits: 31:2, type: address }
      heap:    { word: 3 }
      scale:   { word: 4, bits: 15:0, type: f16 }
    pointers:
      source: { to: Point, base: dynamic, count: extent }
    bases:
      heap: { sets: dynamic, when: { caches: L2 } }
  SET:
    opcode: 2/0
    fields: { first: { word: 1, bits: 15:0 }, polled: { word: 1, bits: 31:16 } }
    sequence: { data: { list: u32 } }
    writes: { to: 0x100 + 4 * first, values: data }
    register_fields: { polled: 4 * polled }
  WAIT: { opcode: 3/0, engines: [unknown], words: 1 }
records:
  Checked:
    fields:
      amount: { byte: 0, bits: 6:0 }
      parity: { byte: 0, bits: 7, checksum: odd_parity, of: amount }
      kind:   { byte: 1, valid: nonzero }
      crc:    { word: 1, checksum: crc32, of: 8.. }
    sequence:
      title:  { type: string, sentinel: 0 }
      levels: { list: Caches, size: 1, sentinel: 0xff }
      delta:  { type: sleb128 }
      note:   { type: bytes, length: uleb128 }
      entry:  { type: address, size: 8 }
  Firmware:
    fields:
      code_offset: { byte: 0 }
      code_words:  { byte: 1, stored: minus_one }
      tile:        { byte: 2, bits: 3:0, stored: log2 }
    sequence:
      image: { list: u32, offset: code_offset, length: code_words }
  Point: { fields: { magic: { byte: 0, type: string, const: PT01 }, x: { byte: 4 } } }
registers:
  STATUS: { offset: 0x10, words: 1 }
  GPR#: { address: 0x100, count: 2, write_index: 1, engines: [render, copy] }
