packets:
  NOP: { opcode: 0 }
