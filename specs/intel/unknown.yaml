# yaml-language-server: $schema=../schema.json
# The lengths of commands that no table names, where their header's own rule does not hold.


packets:
  UnknownShortMi:
    doc: An MI command with a low opcode is one word.
    name: unknown
    header: Mi
    when: { opcode: 0x00..0x0f }
    length: 4

  UnknownShortGfx:
    doc: Subtype 1 is one word. So are the ranges for which no rule is known.
    name: unknown
    when: { opcode: 0x0200..0x0fff | 0x180b | 0x1c00..0x1fff }
    length: 4

  UnknownShortMedia:
    doc: No rule is known for these opcodes outside the video engine.
    name: unknown
    engines: [render, copy, compute]
    when: { opcode: 0x1300..0x17ff }
    length: 4

  UnknownMedia:
    doc: A media command has a 16-bit count. The compute commands that took over these opcodes keep flags there.
    name: unknown
    until: gen12
    engines: [render, copy, compute]
    when: { opcode: 0x1100..0x12ff }
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 15:0 }

  UnknownVideo:
    doc: A video command has a 12-bit count.
    name: unknown
    engines: [video]
    when: { opcode: 0x1000..0x17ff }
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 11:0 }
