doc: The commands, structures and registers of Intel GPUs, from Mesa's tables.
engines: [render, copy, video, compute]

stream: { header: Gfx, body: words, misfits: keep, unknown: unknown }

headers:
  Mi:
    key: opcode
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
      opcode:       { word: 0, bits: 28:23, show: hex }
      command_type: { word: 0, bits: 31:29, const: 0 }

  Blitter:
    key: opcode
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
      opcode:       { word: 0, bits: 28:22, show: hex }
      command_type: { word: 0, bits: 31:29, const: 2 }

  Gfx:
    key: opcode
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
      opcode:       { word: 0, bits: 28:16, show: hex }
      command_type: { word: 0, bits: 31:29, const: 3 }

  Bare:
    key: opcode
    length: 4
    fields:
      opcode: { word: 0, bits: 31:26, show: hex }
