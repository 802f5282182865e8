# yaml-language-server: $schema=../schema.json
# The constant engine (CE) runs ahead of the drawing engine (DE) on graphics queues up to gfx10.3.

groups:
  ConstRamDump:
    ram_offset:   { word: 0, bits: 15:0, show: hex }
    cache_policy: { word: 0, bits: 26:25, type: CachePolicy, since: gfx7 }
    increment_ce:
      - { word: 0, bits: 31, gens: [gfx8] }
      - { word: 0, bits: 30, since: gfx9 }
    increment_cs:
      - { word: 0, bits: 30, gens: [gfx8] }
      - { word: 0, bits: 31, since: gfx9 }
    num_dw:       { word: 1, bits: 14:0 }

packets:
  LOAD_CONST_RAM:
    doc: Copies memory into constant RAM.
    opcode: 0x80
    until: gfx103
    evidence: source
    fields:
      address:      { word: 1-2, type: address }
      num_dw:       { word: 3, bits: 14:0 }
      start_addr:   { word: 4, bits: 15:0, show: hex }
      cache_policy: { word: 4, bits: 26:25, type: CachePolicy, since: gfx9 }

  WRITE_CONST_RAM:
    doc: Writes the words that follow to constant RAM.
    opcode: 0x81
    until: gfx103
    evidence: source
    fields:
      ram_offset: { word: 1, bits: 15:0, show: hex }
    sequence:
      data: { list: u32, show: hex }

  DUMP_CONST_RAM:
    doc: Copies constant RAM to memory.
    opcode: 0x83
    until: gfx103
    evidence: source
    fields:
      dump:    { word: 1, group: ConstRamDump }
      address: { word: 3-4, type: address }

  DUMP_CONST_RAM_OFFSET:
    doc: Copies constant RAM to an offset from SET_BASE.
    opcode: 0x9e
    since: gfx8
    until: gfx103
    evidence: source
    fields:
      dump:        { word: 1, group: ConstRamDump }
      addr_offset: { word: 3, show: hex }

  INCREMENT_CE_COUNTER:
    doc: Tells the drawing engine that the constant engine has finished a step.
    opcode: 0x84
    until: gfx103
    evidence: source
    fields:
      increment_ce: { word: 1, bits: 0 }
      increment_cs: { word: 1, bits: 1 }

  INCREMENT_DE_COUNTER:
    doc: Tells the constant engine that the drawing engine has finished a step.
    opcode: 0x85
    evidence: source
    fields:
      dummy: { word: 1 }

  WAIT_ON_CE_COUNTER:
    doc: Holds the drawing engine until the constant engine is ahead.
    opcode: 0x86
    until: gfx115
    tags: [wait]
    evidence: source
    fields:
      cond_surface_sync: { word: 1, bits: 0 }
      force_sync:        { word: 1, bits: 1 }

  WAIT_ON_DE_COUNTER_DIFF:
    doc: Holds the constant engine until it is fewer than this many steps ahead.
    opcode: 0x88
    until: gfx103
    tags: [wait]
    evidence: source
    fields:
      diff: { word: 1 }
