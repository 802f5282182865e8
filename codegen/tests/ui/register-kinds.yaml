engines: [render, copy]
engine_bases: { render: 0x2000, video: 0x4000 }
registers:
  PLAIN: { address: 0, count: 4 }
  UNCOUNTED#: { address: 0x10 }
  LONG#: { address: 0xfffffff0, count: 5 }
  ROW#: { address: 0x20, count: 2 }
  ROW1: 0x80
  BOTH: { address: 0x30, offset: 0x30 }
  BASELESS: { offset: 0x34, engines: [copy] }
  NARROW: { address: 0x40, words: 1, fields: { wide: { word: 0-1 } } }
  TWICE:
    - { address: 0x50, engines: [render, copy] }
    - { address: 0x54, engines: [copy] }
  ONE: { address: 0x2060, engines: [render] }
  OTHER: { offset: 0x60 }
  INDEXED: { address: 0x70, write_index: 16 }
