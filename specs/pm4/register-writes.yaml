# yaml-language-server: $schema=../schema.json
# A register's byte address is the start of its space plus four times `reg_offset`.
enums:
  RegisterSpace: { CONFIG: 0x8000, SH: 0xb000, CONTEXT: 0x28000, UCONFIG: 0x30000 }
  RegisterSpaceEnd: { CONFIG: 0xb000, SH: 0xc000, CONTEXT: 0x30000, UCONFIG: 0x40000 }
  ComputeRegisters: { START: 0xb800, END: 0xbc00 }

groups:
  RegisterRun:
    reg_offset: { bits: 15:0, show: hex }
    index:      { bits: 31:28, doc: Asks for special handling. It is not part of the address. }

records:
  RegisterPair:
    doc: One register and its value.
    tags: [compiled]
    fields:
      reg_offset: { word: 0, bits: 15:0, show: hex }
      reg_data:   { word: 1, show: hex }

  PackedRegisterPair:
    doc: Two registers and their values.
    tags: [compiled]
    fields:
      reg_offset0: { word: 0, bits: 15:0, show: hex }
      reg_offset1: { word: 0, bits: 31:16, show: hex }
      reg_data0:   { word: 1, show: hex }
      reg_data1:   { word: 2, show: hex }

packets:
  TYPE0:
    doc: Writes consecutive registers of any space.
    tags: [compiled]
    header: Type0
    evidence: source
    fields:
      base_index: { word: 0, bits: 15:0, show: hex, doc: The first register's address in words. }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 4 * base_index, values: values }

  SET_CONFIG_REG:
    doc: Writes consecutive config registers.
    tags: [compiled]
    opcode: 0x68
    evidence: capture
    fields:
      run:        { word: 1, group: RegisterRun }
      vmid_shift: { word: 1, bits: 27:23, since: gfx9 }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x8000 + 4 * reg_offset, values: values }
    examples:
      - gen: gfx6
        words: [0xc0016800, 0x285, 0x7]
        values: { reg_offset: 0x285, values: [7] }

  SET_CONTEXT_REG:
    doc: Writes consecutive context registers.
    tags: [compiled]
    opcode: 0x69
    evidence: capture
    fields:
      run: { word: 1, group: RegisterRun }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x28000 + 4 * reg_offset, values: values }
    examples:
      - gen: gfx10
        words: [0xc0016900, 0x286, 0x42800000]
        values: { reg_offset: 0x286, values: [0x42800000] }

  SET_CONTEXT_REG_INDEX:
    doc: SET_CONTEXT_REG with the handling that `index` selects.
    tags: [compiled]
    opcode: 0x6a
    since: gfx9
    evidence: source
    fields:
      run: { word: 1, group: RegisterRun }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x28000 + 4 * reg_offset, values: values }

  SET_SH_REG:
    doc: Writes consecutive shader registers.
    tags: [compiled]
    opcode: 0x76
    evidence: capture
    fields:
      run:        { word: 1, group: RegisterRun }
      vmid_shift: { word: 1, bits: 27:23, since: gfx9 }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0xb000 + 4 * reg_offset, values: values }
    examples:
      - gen: gfx10
        words: [0xc0027600, 0xc, 0xd000, 0xffff8001]
        values: { reg_offset: 0xc, values: [0xd000, 0xffff8001] }

  SET_SH_REG_INDEX:
    doc: SET_SH_REG with the handling that `index` selects.
    tags: [compiled]
    opcode: 0x9b
    since: gfx7
    evidence: capture
    fields:
      run:        { word: 1, group: RegisterRun }
      vmid_shift: { word: 1, bits: 27:23, since: gfx9 }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0xb000 + 4 * reg_offset, values: values }
    examples:
      - gen: gfx10
        words: [0xc0019b00, 0x30000041, 0xffff]
        values: { reg_offset: 0x41, index: 3 }

  SET_UCONFIG_REG:
    doc: Writes consecutive user config registers.
    tags: [compiled]
    opcode: 0x79
    since: gfx7
    evidence: capture
    fields:
      run: { word: 1, group: RegisterRun }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x30000 + 4 * reg_offset, values: values }
    examples:
      - gen: gfx10
        words: [0xc0017900, 0x24e, 0x6000]
        values: { reg_offset: 0x24e, values: [0x6000] }

  SET_UCONFIG_REG_INDEX:
    doc: SET_UCONFIG_REG with the handling that `index` selects.
    tags: [compiled]
    opcode: 0x7a
    since: gfx9
    evidence: capture
    fields:
      run: { word: 1, group: RegisterRun }
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 0x30000 + 4 * reg_offset, values: values }
    examples:
      - gen: gfx10
        words: [0xc0017a00, 0x10000242, 0x11]
        values: { reg_offset: 0x242, index: 1 }

  SET_CONTEXT_REG_PAIRS:
    doc: Writes context registers in any order.
    tags: [compiled]
    opcode: 0xb8
    since: gfx11
    evidence: source
    sequence:
      pairs: { list: RegisterPair }
    writes: { each: pairs, to: 0x28000 + 4 * reg_offset, value: reg_data }

  SET_SH_REG_PAIRS:
    doc: Writes shader registers in any order.
    tags: [compiled]
    opcode: 0xba
    since: gfx11
    evidence: source
    sequence:
      pairs: { list: RegisterPair }
    writes: { each: pairs, to: 0xb000 + 4 * reg_offset, value: reg_data }

  SET_UCONFIG_REG_PAIRS:
    doc: Writes user config registers in any order.
    tags: [compiled]
    opcode: 0xbe
    since: gfx12
    evidence: source
    sequence:
      pairs: { list: RegisterPair }
    writes: { each: pairs, to: 0x30000 + 4 * reg_offset, value: reg_data }

  SET_CONTEXT_REG_PAIRS_PACKED:
    doc: Writes an even number of context registers in any order.
    tags: [compiled]
    opcode: 0xb9
    since: gfx11
    evidence: capture
    fields:
      reg_count: { word: 1, bits: 15:0, computed: 2 * pairs }
    sequence:
      pairs: { list: PackedRegisterPair }
    writes:
      - { each: pairs, to: 0x28000 + 4 * reg_offset0, value: reg_data0 }
      - { each: pairs, to: 0x28000 + 4 * reg_offset1, value: reg_data1 }
    examples:
      - gen: gfx11
        words: [0xc009b904, 0x6, 0x910090, 0x80000000, 0x40004000, 0x200286, 0x42800000, 0x1000000, 0x900021, 0x80, 0x80000000]
        values: { reset_filter_cam: true }

  SET_SH_REG_PAIRS_PACKED:
    doc: Writes an even number of shader registers in any order.
    tags: [compiled]
    opcode:
      - { value: 0xbb, until: gfx115 }
      - { value: 0xbc, since: gfx12 }
    since: gfx11
    evidence: capture
    fields:
      reg_count: { word: 1, bits: 15:0, computed: 2 * pairs }
    sequence:
      pairs: { list: PackedRegisterPair }
    writes:
      - { each: pairs, to: 0xb000 + 4 * reg_offset0, value: reg_data0 }
      - { each: pairs, to: 0xb000 + 4 * reg_offset1, value: reg_data1 }

  SET_SH_REG_PAIRS_PACKED_N:
    doc: A faster SET_SH_REG_PAIRS_PACKED for up to 14 registers.
    tags: [compiled]
    opcode: 0xbd
    since: gfx11
    evidence: capture
    fields:
      reg_count: { word: 1, bits: 15:0, computed: 2 * pairs }
    sequence:
      pairs: { list: PackedRegisterPair }
    writes:
      - { each: pairs, to: 0xb000 + 4 * reg_offset0, value: reg_data0 }
      - { each: pairs, to: 0xb000 + 4 * reg_offset1, value: reg_data1 }
    examples:
      - gen: gfx11
        words: [0xc003bd04, 0x2, 0xc90149, 0x80, 0x80]
        values: { reset_filter_cam: true }
