generations: [g1, g2, g3, g4]
stream: { header: Main, body: words }
enums:
  Stage: { FETCH: 0, SHADE: 1, BLEND: 2, RETIRE: { value: 3, since: g3 } }
headers:
  Main:
    key: op
    length: 4 * (dwords + 1)
    fields: { op: { bits: 31:24 }, dwords: { bits: 7:0 }, predicate: { bits: 8 } }
groups:
  Cache:
    policy: { bits: 9:8, doc: How lines are kept. }
    flush:  { bits: 0 }
    clean:  { bits: 1, until: g3 }
    scope:  { bits: 5:4, since: g2 }
packets:
  ACQUIRE:
    opcode: 1
    fields:
      interval: { word: 4, bits: 15:0 }
      pixel_wait: { word: 4, bits: 31, since: g3 }
      cache: { word: 5, group: Cache, since: g2 }
    variants:
      - when: { pixel_wait: 1 }
        since: g3
        fields:
          point: { word: 1, bits: 1:0, type: Stage }
          limit: { word: 2-3, shift: 0, show: hex }
      - fields:
          target: { word: 1-2, bits: 47:2, type: address }
          extent: { word: 3 }
  RELEASE:
    opcode: 2
    fields:
      cache: { word: 1, group: Cache }
      urgent: { word: 1, bits: 12, since: g2 }
      width:
        - { word: 1, bits: 23:16, until: g2 }
        - { word: 1, bits: 27:16, since: g3 }
      ticket: { word: 2, optional: true }
  UPLOAD:
    opcode: 3
    since: g2
    fields: { start: { word: 1 } }
    sequence: { pairs: { list: Pair } }
    writes: { each: pairs, to: 4 * slot, value: content }
  RETIRED: { opcode: 4, until: g2 }
records:
  Pair: { fields: { slot: { word: 0, bits: 15:0 }, content: { word: 1, show: hex } } }
  Table: { fields: { rows: { word: 0, type: Pair, count: 12 } } }
  Note:
    sequence:
      title: { type: string, length: u8 }
      stamp: { type: u16, since: g3 }
      marks: { list: u16, length: u8 }
registers:
  CONTROL: { address: 0x10, type: Pair }
  STATUS: { address: 0x14, since: g2 }
