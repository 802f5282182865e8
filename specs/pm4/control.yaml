# yaml-language-server: $schema=../schema.json
enums:
  BranchMode: { IF_THEN: 1, IF_THEN_ELSE: 2 }
  PredicateSource: { CLEAR: 0, ZPASS: 1, PRIMCOUNT: 2, BOOL_64: 3, BOOL_32: 4 }
  ClearStateCommand: { CLEAR: 0, PUSH: 1, POP: 2, PUSH_CLEAR: 3 }
  FrameCommand: { BEGIN: 0, END: 1 }
  PreambleCommand: { BEGIN: 0, END: 1, BEGIN_CLEAR_STATE: 2, END_CLEAR_STATE: 3, SAVE_USER_QUEUES: 4, RESTORE_USER_QUEUES: 5 }

groups:
  BufferCall:
    ib_base:      { word: 0-1, bits: 63:2, type: address, doc: The address of the buffer's first packet. }
    ib_size:      { word: 2, bits: 19:0, doc: In words. }
    chain:        { word: 2, bits: 20, doc: Jump and do not return. }
    pre_ena:      { word: 2, bits: 21, since: gfx7, doc: Allows preemption. On compute queues it offloads polling. }
    valid:        { word: 2, bits: 23, doc: Compute queues run the buffer only if this is set. }
    vmid:
      - { word: 2, bits: 31:24, until: gfx6, doc: The address space that the buffer runs in. Only a ring's calls set it. }
      - { word: 2, bits: 27:24, since: gfx7, doc: The address space that the buffer runs in. Only a ring's calls set it. }
    cache_policy: { word: 2, bits: 29:28, type: CachePolicy, since: gfx7 }
    pre_resume:   { word: 2, bits: 30, since: gfx8 }
  BufferBranch:
    mode:          { word: 0, bits: 1:0, type: BranchMode }
    function:      { word: 0, bits: 10:8, type: Comparison }
    compare_addr:  { word: 1-2, bits: 63:3, type: address }
    mask:          { word: 3, type: u64, show: hex }
    reference:     { word: 5, type: u64, show: hex }
    ib_base1:      { word: 7-8, bits: 63:2, type: address }
    ib_size1:      { word: 9, bits: 19:0 }
    cache_policy1: { word: 9, bits: 29:28, type: CachePolicy }
    ib_base2:      { word: 10-11, bits: 63:2, type: address }
    ib_size2:      { word: 12, bits: 19:0 }
    cache_policy2: { word: 12, bits: 29:28, type: CachePolicy }
  PredicateControl:
    pred_bool:    { bits: 8, doc: Draw if visible or if nothing overflowed. }
    hint:         { bits: 12, doc: Draw without waiting for the result. }
    pred_op:      { bits: 18:16, type: PredicateSource }
    continue_bit: { bits: 31 }
  StateClasses:
    global_config:     { bits: 0 }
    per_context_state: { bits: 1 }
    global_uconfig:    { bits: 15, since: gfx7 }
    gfx_sh_regs:       { bits: 16 }
    cs_sh_regs:        { bits: 24 }

packets:
  INDIRECT_BUFFER:
    doc: Calls or jumps to another buffer. The 14-word form picks one of two by a comparison.
    opcode: 0x3f
    tags: [call]
    evidence: capture
    variants:
      - fields:
          branch: { word: 1, group: BufferBranch }
      - fields:
          call: { word: 1, group: BufferCall }
    examples:
      - gen: gfx10
        words: [0xc0023f00, 0x15000, 0xffff8001, 0xa8]
        values: { ib_base: 0xffff800100015000, ib_size: 168 }

  INDIRECT_BUFFER_CONST:
    doc: INDIRECT_BUFFER for the constant engine.
    opcode: 0x33
    until: gfx103
    tags: [call]
    evidence: source
    variants:
      - fields:
          branch: { word: 1, group: BufferBranch }
      - fields:
          call: { word: 1, group: BufferCall }

  INDIRECT_BUFFER_SI:
    doc: Calls a buffer from a gfx6 ring.
    opcode: 0x32
    until: gfx6
    tags: [call]
    evidence: source
    fields:
      call: { word: 1, group: BufferCall }

  INDIRECT_BUFFER_CONST_SI:
    doc: Calls a buffer for the constant engine from a gfx6 ring.
    name: INDIRECT_BUFFER_CONST
    opcode: 0x31
    until: gfx6
    tags: [call]
    evidence: source
    fields:
      call: { word: 1, group: BufferCall }
    examples:
      - { words: [0xc0023100, 0x1000, 0, 0x1000010], values: { ib_base: 0x1000, ib_size: 16, vmid: 1 } }

  COND_EXEC:
    doc: Skips the next words if a flag in memory is zero.
    tags: [compiled]
    opcode: 0x22
    evidence: capture
    fields:
      address:
        - { word: 1-2, bits: 47:2, type: address, until: gfx8 }
        - { word: 1-2, bits: 63:2, type: address, since: gfx9 }
      command:      { word: 2, bits: 31:28, until: gfx8 }
      control:      { word: 3, bits: 31:28, since: gfx7, until: gfx8 }
      cache_policy: { word: 3, bits: 26:25, type: CachePolicy, since: gfx9 }
      exec_count:
        - { word: 3, bits: 13:0, until: gfx6 }
        - { word: 4, bits: 13:0, since: gfx7 }
    examples:
      - gen: gfx8
        words: [0xc0032200, 0x5000b8, 0x1, 0, 0x6]
        values: { address: 0x1005000b8, exec_count: 6 }

  PRED_EXEC:
    doc: Runs the next words on the selected devices only.
    opcode: 0x23
    evidence: source
    fields:
      exec_count:    { word: 1, bits: 13:0 }
      device_select: { word: 1, bits: 31:24, show: hex }

  SET_PREDICATION:
    doc: Sets the condition under which packets with the predicate bit run.
    opcode: 0x20
    tags: [setting]
    evidence: capture
    fields:
      control:
        - { word: 2, group: PredicateControl, until: gfx8 }
        - { word: 1, group: PredicateControl, since: gfx9 }
      start_addr:
        - { word: 1-2, bits: 39:0, type: address, until: gfx8 }
        - { word: 2-3, type: address, since: gfx9 }
    examples:
      - gen: gfx6
        words: [0xc0012000, 0x2410b0, 0x30000]
        values: { pred_op: BOOL_64, start_addr: 0x2410b0 }
      - gen: gfx10
        words: [0xc0022000, 0x40100, 0x6000c4, 0xffff8001]
        values: { pred_op: BOOL_32, pred_bool: true, start_addr: 0xffff8001006000c4 }

  CONTEXT_CONTROL:
    doc: Chooses which classes of state are loaded from memory and which are shadowed to it.
    opcode: 0x28
    evidence: capture
    fields:
      load:                  { word: 1, group: StateClasses, prefix: load_ }
      load_ce_ram:           { word: 1, bits: 28, until: gfx115 }
      update_load_enables:   { word: 1, bits: 31 }
      shadow:                { word: 2, group: StateClasses, prefix: shadow_ }
      update_shadow_enables: { word: 2, bits: 31 }
    examples:
      - gen: gfx10
        words: [0xc0012800, 0x80000000, 0x80000000]
        values: { update_load_enables: true, update_shadow_enables: true }

  CLEAR_STATE:
    doc: Resets the context registers to their defaults, or saves or restores them.
    tags: [compiled]
    opcode: 0x12
    evidence: capture
    fields:
      cmd: { word: 1, bits: 3:0, type: ClearStateCommand }
    examples:
      - gen: gfx10
        words: [0xc0001200, 0]
        values: { cmd: CLEAR }

  PREAMBLE_CNTL:
    doc: Brackets a preamble or the definition of the clear state.
    opcode: 0x4a
    evidence: source
    fields:
      ib_offset: { word: 1, bits: 19:0, until: gfx8 }
      command:   { word: 1, bits: 31:28, type: PreambleCommand }

  FRAME_CONTROL:
    doc: Brackets one submission in a kernel ring.
    opcode: 0x90
    since: gfx8
    evidence: capture
    fields:
      tmz:     { word: 1, bits: 0, doc: The submission uses protected memory. }
      command: { word: 1, bits: 31:28, type: FrameCommand }

  SWITCH_BUFFER:
    doc: Swaps the constant engine's two buffers between submissions.
    opcode: 0x8b
    evidence: capture
    fields:
      dummy: { word: 1 }
