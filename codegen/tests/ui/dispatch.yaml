engines: [render, copy]
stream: { header: Main }
headers:
  Main:
    key: opcode
    length: 4 * (count + 1)
    fields:
      opcode: { bits: 7:0 }
      count: { bits: 15:8 }
      type: { bits: 31:30, const: 3 }
  Twin:
    fields: { type: { bits: 1:0, const: 3 } }
  Arrayed:
    fields: { words: { word: 0, count: 2 } }
  Keyless:
    key: opcdoe
    fields: { opcode: { bits: 7:0 } }
packets:
  DRAW: { opcode: 0x10 }
  DISPATCH: { opcode: 0x10 }
  WIDE: { opcode: 0x100 }
  LOST: { header: Mian }
  NO_KEY: { header: Twin, opcode: 1 }
  NO_ENGINE: { opcode: 1, engines: [] }
  ODD_ENGINE: { opcode: 2, engines: [rendre] }
  NO_PLACE: { opcode: 3, fields: { x: { bits: 3:0 } } }
  HOLDER: { opcode: 4, fields: { x: { word: 1, type: DRAW } } }
records:
  Misplaced: { opcode: 5 }
