# yaml-language-server: $schema=../schema.json
# Packets that change registers to values which the stream does not hold.
enums:
  LoadAddressing:
    DIRECT: 0
    OFFSET:   { value: 1, doc: The address's high word is an offset from SET_BASE. }
    INDIRECT: { value: 2, since: gfx103 }
  LoadFormat: { OFFSET_AND_SIZE: 0, OFFSET_AND_DATA: 1 }
  MaskSource: { IMMEDIATE: 0, REGISTER: 1 }

groups:
  IndexedLoad:
    index:       { word: 0, bits: 1:0, type: LoadAddressing }
    mem_addr:    { word: 0-1, bits: 63:2, type: address }
    reg_offset:  { word: 2, bits: 15:0, show: hex }
    data_format: { word: 2, bits: 31, type: LoadFormat }
    num_dwords:  { word: 3, bits: 13:0 }
  ShadowAddress:
    base_addr:
      - { word: 0-1, bits: 47:2, type: address, until: gfx8 }
      - { word: 0-1, bits: 63:2, type: address, since: gfx9 }
    wait_idle: { word: 1, bits: 31, until: gfx8 }

records:
  RegisterRange:
    doc: Consecutive registers to load.
    tags: [compiled]
    fields:
      reg_offset: { word: 0, bits: 15:0, show: hex }
      num_dwords: { word: 1, bits: 13:0 }

packets:
  LOAD_CONFIG_REG:
    doc: Loads ranges of config registers from their shadow in memory.
    tags: [compiled]
    opcode: 0x60
    evidence: source
    fields:
      shadow: { word: 1, group: ShadowAddress }
    sequence:
      ranges: { list: RegisterRange }

  LOAD_CONTEXT_REG:
    doc: Loads ranges of context registers from their shadow in memory.
    tags: [compiled]
    opcode: 0x61
    evidence: source
    fields:
      shadow: { word: 1, group: ShadowAddress }
    sequence:
      ranges: { list: RegisterRange }

  LOAD_SH_REG:
    doc: Loads ranges of shader registers from their shadow in memory.
    tags: [compiled]
    opcode: 0x5f
    evidence: source
    fields:
      shadow: { word: 1, group: ShadowAddress }
    sequence:
      ranges: { list: RegisterRange }
    examples:
      - gen: gfx8
        words: [0xc0035f00, 0x1000, 0x80000001, 0x4, 0x2]
        values: { base_addr: 0x100001000, wait_idle: true }

  LOAD_UCONFIG_REG:
    doc: Loads ranges of user config registers from their shadow in memory.
    tags: [compiled]
    opcode: 0x5e
    since: gfx7
    evidence: source
    fields:
      shadow: { word: 1, group: ShadowAddress }
    sequence:
      ranges: { list: RegisterRange }

  LOAD_CONTEXT_REG_INDEX:
    doc: Loads context registers from an address.
    tags: [compiled]
    opcode: 0x9f
    since: gfx8
    evidence: capture
    fields:
      load: { word: 1, group: IndexedLoad }
    examples:
      - gen: gfx10
        words: [0xc0039f00, 0x16d0000, 0xffff8001, 0xa, 0x2]
        values: { mem_addr: 0xffff8001016d0000, reg_offset: 0xa, num_dwords: 2 }

  LOAD_SH_REG_INDEX:
    doc: Loads shader registers from an address.
    tags: [compiled]
    opcode: 0x63
    since: gfx8
    evidence: capture
    fields:
      load: { word: 1, group: IndexedLoad }
    examples:
      - gen: gfx11
        words: [0xc0036300, 0x40003c, 0xffff8001, 0x247, 0x3]
        values: { mem_addr: 0xffff80010040003c, reg_offset: 0x247, num_dwords: 3 }

  LOAD_UCONFIG_REG_INDEX:
    doc: Loads user config registers from an address.
    tags: [compiled]
    opcode: 0x64
    since: gfx10
    evidence: source
    fields:
      load: { word: 1, group: IndexedLoad }

  CONTEXT_REG_RMW:
    doc: Replaces the masked bits of a context register.
    tags: [compiled]
    opcode: 0x51
    evidence: source
    fields:
      reg_offset: { word: 1, bits: 15:0, show: hex }
      reg_mask:   { word: 2, show: hex }
      reg_data:   { word: 3, show: hex }

  REG_RMW:
    doc: Applies an AND mask and then an OR mask to a register. Each is a value or another register.
    tags: [compiled]
    opcode: 0x21
    evidence: source
    fields:
      mod_addr:        { word: 1, bits: 17:0, shift: 2, show: hex }
      shadow_base_sel: { word: 1, bits: 25:24, since: gfx9 }
      or_mask_src:     { word: 1, bits: 30, type: MaskSource }
      and_mask_src:    { word: 1, bits: 31, type: MaskSource }
      and_mask:        { word: 2, show: hex }
      or_mask:         { word: 3, show: hex }

  SET_SH_REG_OFFSET:
    doc: Points shader registers at data in the current buffer.
    tags: [compiled]
    opcode: 0x77
    evidence: source
    fields:
      reg_offset:  { word: 1, bits: 15:0, show: hex }
      index:
        - { word: 1, bits: 31, type: uint, gens: [gfx8] }
        - { word: 1, bits: 31:30, since: gfx9 }
      data_offset: { word: 2, show: hex }
      driver_data: { word: 3, bits: 31:16, show: hex }
