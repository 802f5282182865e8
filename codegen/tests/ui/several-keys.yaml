stream: { header: Header }
headers:
  Header:
    key: op/sub_op
    fields:
      kind:   { bits: 31, const: 0 }
      op:     { bits: 7:0 }
      sub_op: { bits: 11:8 }
  Misnamed:
    key: op / subop / op
    fields:
      kind:   { bits: 31, const: 1 }
      op:     { bits: 7:0 }
      sub_op: { bits: 11:8 }
packets:
  THREE: { opcode: 1/2/3 }
  WIDE: { opcode: 2/16 }
  FIRST: { opcode: 3/1 }
  SECOND: { opcode: 3/1 }
  PINNED:
    opcode: 4/1
    fields:
      flag: { word: 0, bits: 8 }
