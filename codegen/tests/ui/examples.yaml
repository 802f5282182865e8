enums:
  Kind: { READ: 1, WRITE: 2 }
stream: { header: Main }
headers:
  Main: { key: op, fields: { op: { byte: 0 }, flag: { byte: 1 } } }
packets:
  SPECIAL: { opcode: 1, when: { flag: 1 } }
  PLAIN:
    opcode: 1
    fields: { kind: { byte: 2, type: Kind }, size: { byte: 3 } }
    examples:
      - { bytes: 01 00 01 08, values: { kind: WRITE, size: 9, szie: 8 } }
      - { bytes: 01 00 01 }
      - { bytes: 01 00 01 08 00 }
      - { bytes: 02 00 01 08 }
      - { bytes: 01 01 01 08 }
      - { bytes: 01 0g }
      - { values: { size: 8 } }
