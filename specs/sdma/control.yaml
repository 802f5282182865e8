# yaml-language-server: $schema=../schema.json
packets:
  NOP:
    doc: Skips its body. A word of zeros is one, so the unused part of a ring reads as these.
    opcode: 0/0
    tags: [padding]
    evidence: capture
    fields:
      count: { word: 0, bits: 29:16 }
    sequence:
      data: { list: u32, length: count, show: hex }
    examples:
      - { gen: gfx11, words: [0x10000, 0], values: { data: [0] } }

  INDIRECT:
    doc: Runs an indirect buffer, and then goes on.
    opcode: 4/0
    tags: [call]
    evidence: capture
    fields:
      vmid:     { word: 0, bits: 19:16, doc: The address space that the buffer runs in. }
      priv:     { word: 0, bits: 31, since: gfx10, doc: The buffer may hold privileged packets. }
      ib_base:  { word: 1-2, type: address, doc: "Where the buffer starts, on a multiple of 32 bytes." }
      ib_size:  { word: 3, bits: 19:0, doc: Its size in words. }
      csa_addr: { word: 4-5, type: address, since: gfx8, doc: Where the engine saves its state if it is preempted. }
    examples:
      - { gen: gfx7, words: [0x30004, 0x204000, 1, 0x30], values: { vmid: 3, ib_base: 0x100204000, ib_size: 48 } }
      - { gen: gfx11, words: [0x30004, 0x204000, 1, 0x30, 0, 0], values: { vmid: 3, ib_base: 0x100204000, ib_size: 48 } }

  COND_EXE:
    doc: Skips the words that follow unless memory holds a value.
    opcode: 9/0
    evidence: capture
    fields:
      cached:     { group: Cached }
      mall:       { group: Mall }
      addr:       { word: 1-2, type: address }
      reference:  { word: 3, doc: The value with which the words run. }
      exec_count: { word: 4, bits: 13:0, doc: How many words it guards. }
    examples:
      - { gen: gfx11, words: [9, 0x401300, 0, 1, 0], values: { addr: 0x401300, reference: 1 } }

  PRE_EXE:
    doc: Runs the words that follow only on some of a group of GPUs.
    opcode: 15/0
    evidence: table
    fields:
      dev_sel:    { word: 0, bits: 23:16, show: hex, doc: A bit for each GPU. }
      exec_count: { word: 1, bits: 13:0, doc: How many words it guards. }

  FENCE:
    doc: Writes a word once the packets before it are done. A 64-bit fence takes two.
    opcode: 5/0
    tags: [fence]
    evidence: capture
    fields:
      mtype:    { word: 0, bits: 18:16, since: gfx10, doc: The memory type. 3 is uncached. }
      gcc:      { word: 0, bits: 19, since: gfx10, until: gfx115 }
      physical: { group: Physical, since: gfx10 }
      cached:   { group: CachedByLevel }
      mall:     { group: Mall }
      addr:     { word: 1-2, type: address }
      data:     { word: 3, show: hex, doc: "The value to write, such as a sequence number." }
    examples:
      - { gen: gfx11, words: [0x30005, 0x5000, 0, 7], values: { mtype: 3, addr: 0x5000, data: 7 } }

  FENCE_CONDITIONAL_INTERRUPT:
    doc: Writes a fence, and interrupts if the value that somebody waits for is reached.
    opcode: 5/1
    since: gfx12
    tags: [fence]
    evidence: table
    fields:
      physical:    { group: Physical }
      mall:        { group: Mall }
      ddw:         { word: 0, bits: 31, doc: The fence has 64 bits. }
      addr:        { word: 1-2, type: address }
      data:        { word: 3, type: u64, show: hex }
      ref_addr:    { word: 5-6, type: address, doc: Where the awaited value is. }
      int_context: { word: 7, show: hex }

  TRAP:
    doc: Interrupts the CPU.
    opcode: 6/0
    evidence: capture
    fields:
      int_context:
        - { word: 1, bits: 27:0, show: hex, since: gfx8, until: gfx115, doc: A value for the handler. }
        - { word: 1, show: hex, since: gfx12, doc: A value for the handler. }
    examples:
      - { gen: gfx7, words: [6] }
      - { gen: gfx9, words: [6, 5], values: { int_context: 5 } }

  DUMMY_TRAP:
    doc: A second kind of interrupt, laid out as TRAP is.
    opcode: 32/0
    since: gfx9
    evidence: table
    fields:
      int_context:
        - { word: 1, bits: 27:0, show: hex, until: gfx115 }
        - { word: 1, show: hex, since: gfx12 }

  TIMESTAMP_SET:
    doc: Sets the engine's clock.
    opcode: 13/0
    evidence: table
    fields:
      init_data: { word: 1, type: u64 }

  TIMESTAMP_GET:
    doc: Writes the engine's clock to memory.
    opcode: 13/1
    evidence: table
    fields: &timestamp
      cached:     { group: CachedByLevel, since: gfx103 }
      mall:       { group: Mall }
      write_addr: { word: 1-2, bits: 63:3, type: address }

  TIMESTAMP_GET_GLOBAL:
    doc: Writes the GPU's clock to memory.
    opcode: 13/2
    evidence: capture
    fields: *timestamp
    examples:
      - { gen: gfx9, words: [0x20d, 0x1008, 0x7f12], values: { write_addr: 0x7f1200001008 } }

  ATOMIC:
    doc: Changes a value in memory in one step.
    opcode: 10/0
    since: gfx8
    tags: [compiled]
    evidence: table
    fields:
      loop:          { word: 0, bits: 16, doc: Tries again until the comparison passes. }
      secure:        { group: Secure }
      cached:        { group: PollCached }
      atomic_op:     { word: 0, bits: 31:25, doc: "The operation, numbered as in PM4's ATOMIC_MEM." }
      addr:          { word: 1-2, type: address }
      src_data:      { word: 3, type: u64, show: hex }
      cmp_data:      { word: 5, type: u64, show: hex }
      loop_interval: { word: 7, bits: 12:0 }

  MEM_INCR:
    doc: Adds one to a 64-bit value in memory.
    opcode: 7/1
    since: gfx10
    evidence: table
    fields:
      cached: { group: CachedByLevel, since: gfx103 }
      mall:   { group: Mall }
      addr:   { word: 1-2, type: address }
