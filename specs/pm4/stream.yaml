# yaml-language-server: $schema=../schema.json
doc: The command stream of AMD GPUs, as found in rings and indirect buffers.
generations: [gfx6, gfx7, gfx8, gfx9, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121]
engines: [graphics, compute]
engine_aliases: { graphics: [gfx], compute: [ace, mec] }
stream: { header: Type3, body: words, misfits: keep }

headers:
  Zero:
    doc: A word of zeros. It would read as a type-0 header, which no driver writes.
    length: 4
    fields:
      word: { word: 0, const: 0 }

  Type0:
    doc: Opens a write to consecutive registers.
    length: 4 * (count + 2)
    fields:
      count: { word: 0, bits: 29:16 }
      type:  { word: 0, bits: 31:30, const: 0 }

  Type2:
    doc: A filler word.
    length: 4
    fields:
      type: { word: 0, bits: 31:30, const: 2 }

  Type3:
    doc: Opens a command.
    key: opcode
    length: 4 * (count + 2)
    fields:
      predicate:        { word: 0, bits: 0, doc: Skip the packet when SET_PREDICATION says so. }
      shader_type:      { word: 0, bits: 1, doc: The packet concerns compute state. }
      reset_filter_cam: { word: 0, bits: 2 }
      opcode:           { word: 0, bits: 15:8, show: hex }
      count:            { word: 0, bits: 29:16 }
      type:             { word: 0, bits: 31:30, const: 3 }

packets:
  ZEROS:
    doc: Zeros where a header should be. A packet was wiped, or the memory was never written.
    header: Zero
    tags: [damage]
    words: 1

  FILLER:
    doc: One word of type-2 padding.
    name: NOP
    header: Type2
    tags: [padding]
    words: 1
    evidence: capture
    examples:
      - { gen: gfx6, words: [0x80000000] }

  NOP_PAD:
    doc: One word of padding. The largest count means no body.
    name: NOP
    opcode: 0x10
    tags: [padding]
    length: 4
    evidence: capture
    fields:
      count: { word: 0, bits: 29:16, const: 0x3fff }
    examples:
      - { gen: gfx10, words: [0xffff1000] }

  NOP:
    doc: Skips its body, which may hold data, stale packets or a trace point.
    tags: [compiled]
    opcode: 0x10
    evidence: capture
    sequence:
      data: { list: u32, show: hex }
    examples:
      - { gen: gfx103, words: [0xc0001000, 0xcafe0001], values: { data: [0xcafe0001] } }

records:
  TracePoint:
    doc: The body of a two-word NOP with which Mesa numbers places in a stream.
    tags: [compiled]
    evidence: capture
    fields:
      id:    { word: 0, bits: 15:0 }
      magic: { word: 0, bits: 31:16, const: 0xcafe }
    examples:
      - { gen: gfx103, words: [0xcafe0001], values: { id: 1 } }

  RingPointers:
    doc: The words before the ring in a debugfs file. Each counts words and may be unmasked.
    tags: [compiled]
    evidence: capture
    fields:
      rptr:        { word: 0 }
      wptr:        { word: 1 }
      driver_wptr: { word: 2 }
