# yaml-language-server: $schema=../schema.json
doc: The commands that an Intel GPU's engines read from rings and batch buffers.

generations: [gen7, gen75, gen8, gen9, gen11, gen12, gen125, gen20, gen30, gen35]
engines: [render, copy, video, compute]

stream: { header: Gfx, body: words, misfits: keep, unknown: unknown }

headers:
  Mi:
    doc: Opens a command of the memory interface, which every engine has.
    key: opcode
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
      opcode:       { word: 0, bits: 28:23, show: hex }
      command_type: { word: 0, bits: 31:29, const: 0 }

  Blitter:
    doc: Opens a command of the copy engine.
    key: opcode
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
      opcode:       { word: 0, bits: 28:22, show: hex }
      command_type: { word: 0, bits: 31:29, const: 2 }

  Gfx:
    doc: Opens a 3D, media, compute or video command. Its opcode is the header's top half less 0x6000.
    key: opcode
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
      opcode:       { word: 0, bits: 28:16, show: hex }
      command_type: { word: 0, bits: 31:29, const: 3 }

  Bare:
    doc: Any other word. No length rule is known for it, so it stands alone.
    key: opcode
    length: 4
    fields:
      opcode: { word: 0, bits: 31:26, show: hex }
