generations: [v1, v2]
engines: [draw, copy]
stream: { header: Head, body: words, misfits: keep }
headers:
  Head:
    key: opcode
    length: 4 * (count + 1)
    fields:
      count:  { word: 0, bits: 13:0 }
      opcode: { word: 0, bits: 29:22 }
      type:   { word: 0, bits: 31:30, const: 3 }
enums:
  Space: { MEMORY: 0, REGISTER: 1, LOCAL: { value: 2, since: v2 } }
groups:
  Size: { width: { bits: 11:0 }, depth: { bits: 23:12, type: u8.4 } }
records:
  Pair: { fields: { index: { byte: 0, type: u16 }, data: { word: 1, show: hex } } }
packets:
  FILL:
    opcode: 1
    engines: [copy]
    fields:
      space: { word: 1, bits: 1:0, type: Space }
    variants:
      - when: { space: MEMORY }
        fields: { address: { word: 2-3, bits: 47:2, type: address } }
      - fields: { size: { word: 2, group: Size }, colour: { word: 3, count: 4, until: v1 } }
  SET:
    opcode: [{ value: 2, until: v1 }, { value: 3, since: v2 }]
    writes: { each: pairs, to: 4 * index, value: data }
    sequence:
      label: { type: string, length: u8, align: 4 }
      pairs: { list: Pair }
registers:
  EXTENT: { address: 0x10, fields: { size: { group: Size } } }
