stream: { body: words }
packets:
  NOP: { opcode: 0 }
