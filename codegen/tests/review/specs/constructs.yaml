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
records:
  Point: { fields: { magic: { byte: 0, type: string, const: PT01 }, x: { byte: 4 } } }
registers:
  STATUS: { offset: 0x10, words: 1 }
  GPR#: { address: 0x100, count: 2, write_index: 1, engines: [render, copy] }
