# yaml-language-server: $schema=../schema.json
enums:
  WriteDestination: { REGISTER: 0, MEMORY_GRBM: 1, L2: 2, GDS: 3, MEMORY: 5, ADC_PERSISTENT_STATE: 6, PREEMPTION_META: 8 }
  CopySource:
    REGISTER: 0
    MEMORY: 1
    L2: 2
    GDS: 3
    PERF_COUNTER: 4
    IMMEDIATE: 5
    ATOMIC_RESULT: 6
    GDS_ATOMIC_RESULT_0: 7
    GDS_ATOMIC_RESULT_1: 8
    GPU_CLOCK: 9
    SYSTEM_CLOCK: 10
    EXECUTE_INDIRECT_ARGUMENTS: 12
  CopyDestination: { REGISTER: 0, MEMORY_GRBM: 1, L2: 2, GDS: 3, PERF_COUNTER: 4, MEMORY: 5, REGISTER_DC: 6, SPILL_TABLE: 7 }
  CopyWidth: { BITS_32: 0, BITS_64: 1 }
  DmaSource:
    ADDRESS: 0
    GDS: 1
    DATA: 2
    ADDRESS_L2: { value: 3, since: gfx7 }
  DmaDestination:
    ADDRESS: 0
    GDS: 1
    NOWHERE:    { value: 2, since: gfx9, doc: A prefetch. }
    ADDRESS_L2: { value: 3, since: gfx7 }
  DmaEngine: { ME: 0, PFP: 1 }
  ByteSwap: { NONE: 0, 8_IN_16: 1, 8_IN_32: 2, 8_IN_64: 3 }
  AtomicCommand:
    SINGLE_PASS: 0
    LOOP_UNTIL_COMPARE: 1
    WAIT_FOR_CONFIRM:  { value: 2, since: gfx10 }
    SEND_AND_CONTINUE: { value: 3, since: gfx10 }
  CondWriteSpace: { REGISTER: 0, MEMORY: 1, SCRATCH: 2 }

groups:
  DmaCommand:
    byte_count:
      - { bits: 20:0, until: gfx8 }
      - { bits: 25:0, since: gfx9 }
    disable_wr_confirm:
      - { bits: 21, until: gfx8 }
      - { bits: 31, since: gfx9 }
    src_swap: { bits: 23:22, type: ByteSwap, until: gfx8 }
    dst_swap: { bits: 25:24, type: ByteSwap, until: gfx8 }
    sas:      { bits: 26, type: AddressSpace }
    das:      { bits: 27, type: AddressSpace }
    saic:     { bits: 28, doc: The source address stays fixed. }
    daic:     { bits: 29, doc: The destination address stays fixed. }
    raw_wait: { bits: 30 }

packets:
  WRITE_DATA:
    doc: Writes the words that follow to memory or to registers.
    tags: [compiled]
    opcode: 0x37
    evidence: capture
    fields:
      dst_sel:      { word: 1, bits: 11:8, type: WriteDestination }
      scope:        { word: 1, bits: 13:12, since: gfx121 }
      die_sel:      { word: 1, bits: 15:14, type: Die, since: gfx121 }
      wr_one_addr:  { word: 1, bits: 16, doc: Every word goes to the same address. }
      mid_die_id:   { word: 1, bits: 19:18, since: gfx121 }
      resume_vf:    { word: 1, bits: 19, since: gfx9, until: gfx12 }
      wr_confirm:   { word: 1, bits: 20 }
      mode:         { word: 1, bits: 21, since: gfx12, until: gfx12 }
      aid_id:       { word: 1, bits: 24:23, since: gfx12, until: gfx12 }
      xcd_die_id:   { word: 1, bits: 24:21, since: gfx121 }
      atc:          { word: 1, bits: 24, since: gfx7, until: gfx8 }
      cache_policy: { word: 1, bits: 26:25, type: CachePolicy, since: gfx7 }
      volatile:     { word: 1, bits: 27, gens: [gfx7] }
      coop_disable: { word: 1, bits: 27, since: gfx121 }
      engine_sel:   { word: 1, bits: 31:30, type: CpEngine }
      dst_addr:     { word: 2-3, type: address, doc: A byte address in memory. For a register it counts words. }
    sequence:
      data: { list: u32, show: hex }
    writes:
      - { to: 4 * dst_addr, values: data, when: { dst_sel: REGISTER, wr_one_addr: false } }
      - { to: 4 * dst_addr, values: data, step: 0, when: { dst_sel: REGISTER, wr_one_addr: true } }
    examples:
      - gen: gfx10
        words: [0xc0043700, 0x40100500, 0x41004, 0xffff8000, 0, 0]
        values: { dst_sel: MEMORY, wr_confirm: true, engine_sel: PFP, dst_addr: 0xffff800000041004 }
      - gen: gfx8
        words: [0xc0033700, 0x4100500, 0x1000, 0, 0x1]
        values: { cache_policy: BYPASS }
      - gen: gfx9
        words: [0xc0033700, 0x90000, 0x1000, 0, 0x1]
        values: { resume_vf: true, wr_one_addr: true }

  COPY_DATA:
    doc: Copies one or two words between registers, memory, counters and clocks.
    tags: [compiled]
    opcode: 0x40
    evidence: capture
    fields:
      src_sel:          { word: 1, bits: 3:0, type: CopySource }
      src_scope:        { word: 1, bits: 5:4, since: gfx121 }
      die_sel:          { word: 1, bits: 7:6, type: Die, since: gfx121 }
      dst_sel:          { word: 1, bits: 11:8, type: CopyDestination }
      src_cache_policy: { word: 1, bits: 14:13, type: CachePolicy, since: gfx7 }
      count_sel:        { word: 1, bits: 16, type: CopyWidth }
      mid_die_id:       { word: 1, bits: 19:18, since: gfx121 }
      wr_confirm:       { word: 1, bits: 20 }
      mode:             { word: 1, bits: 21, since: gfx12, until: gfx12 }
      aid_id:           { word: 1, bits: 24:23, since: gfx12, until: gfx12 }
      xcd_die_id:       { word: 1, bits: 24:21, since: gfx121 }
      dst_cache_policy: { word: 1, bits: 26:25, type: CachePolicy, since: gfx7 }
      dst_scope:        { word: 1, bits: 28:27, since: gfx121 }
      pq_exe_status:    { word: 1, bits: 29, since: gfx9 }
      engine_sel:       { word: 1, bits: 31:30, type: CpEngine }
      src_addr:         { word: 2-3, type: address, doc: A byte address or the immediate value. For a register it counts words. }
      dst_addr:         { word: 4-5, type: address, doc: A byte address. For a register it counts words. }
    examples:
      - gen: gfx10
        words: [0xc0044000, 0x110509, 0, 0, 0x50b0, 0xffff8001]
        values: { src_sel: GPU_CLOCK, dst_sel: MEMORY, count_sel: BITS_64, dst_addr: 0xffff8001000050b0 }

  DMA_DATA:
    doc: Copies, fills or prefetches a range of memory.
    opcode: 0x50
    since: gfx7
    tags: [transfer]
    evidence: capture
    fields:
      engine:           { word: 1, bits: 0, type: DmaEngine }
      src_indirect:     { word: 1, bits: 1, since: gfx9 }
      dst_indirect:     { word: 1, bits: 2, since: gfx9 }
      src_cache_policy: { word: 1, bits: 14:13, type: CachePolicy }
      src_scope:        { word: 1, bits: 16:15, since: gfx121 }
      dst_sel:          { word: 1, bits: 21:20, type: DmaDestination }
      dst_cache_policy: { word: 1, bits: 26:25, type: CachePolicy }
      dst_scope:        { word: 1, bits: 28:27, since: gfx121 }
      src_sel:          { word: 1, bits: 30:29, type: DmaSource }
      cp_sync:          { word: 1, bits: 31, doc: Wait for the transfer to end. }
      src_addr:         { word: 2-3, type: address, doc: The fill value if the source is DATA. }
      dst_addr:         { word: 4-5, type: address }
      command:          { word: 6, group: DmaCommand }
    examples:
      - gen: gfx10
        words: [0xc0055000, 0xc0300000, 0xffffffff, 0, 0x5000, 0xffff8001, 0x200]
        values: { dst_sel: ADDRESS_L2, src_sel: DATA, cp_sync: true, src_addr: 0xffffffff, dst_addr: 0xffff800100005000, byte_count: 512 }
      - gen: gfx8
        words: [0xc0055000, 0x60300000, 0x400000, 0, 0x400000, 0, 0x200040]
        values: { dst_sel: ADDRESS_L2, src_sel: ADDRESS_L2, src_addr: 0x400000, dst_addr: 0x400000, byte_count: 64, disable_wr_confirm: true }

  CP_DMA:
    doc: The forerunner of DMA_DATA.
    opcode: 0x41
    until: gfx8
    tags: [transfer]
    evidence: capture
    fields:
      src_addr: { word: 1-2, bits: 47:0, type: address, doc: The fill value if the source is DATA. }
      dst_sel:  { word: 2, bits: 21:20, type: DmaDestination }
      engine:   { word: 2, bits: 27, type: DmaEngine }
      src_sel:  { word: 2, bits: 30:29, type: DmaSource }
      cp_sync:  { word: 2, bits: 31 }
      dst_addr: { word: 3-4, bits: 47:0, type: address }
      command:  { word: 5, group: DmaCommand }
    examples:
      - gen: gfx6
        words: [0xc0044100, 0xffffffff, 0xc0000000, 0x3000, 0x1, 0x200]
        values: { src_addr: 0xffffffff, src_sel: DATA, cp_sync: true, dst_addr: 0x100003000, byte_count: 512 }

  ATOMIC_MEM:
    doc: Performs an atomic operation on memory.
    opcode: 0x1e
    evidence: source
    tags: [compiled]
    fields:
      atomic:        { word: 1, bits: 6:0, doc: The L2 cache's operation code. }
      command:       { word: 1, bits: 11:8, type: AtomicCommand }
      cache_policy:  { word: 1, bits: 26:25, type: CachePolicy, since: gfx7 }
      engine_sel:    { word: 1, bits: 31:30, type: CpEngine, since: gfx7 }
      address:       { word: 2-3, type: address }
      src_data:      { word: 4, type: u64, show: hex }
      cmp_data:      { word: 6, type: u64, show: hex }
      loop_interval: { word: 8, bits: 12:0 }

  COND_WRITE:
    doc: Writes a word if a masked value passes a comparison.
    opcode: 0x45
    evidence: source
    fields:
      function:      { word: 1, bits: 2:0, type: Comparison }
      poll_space:    { word: 1, bits: 4, type: PollSpace }
      write_space:   { word: 1, bits: 9:8, type: CondWriteSpace }
      wr_confirm:    { word: 1, bits: 20, gens: [gfx10, gfx103, gfx12, gfx121] }
      poll_address:  { word: 2-3, type: address, doc: For a register it counts words. }
      reference:     { word: 4, show: hex }
      mask:          { word: 5, show: hex }
      write_address: { word: 6-7, type: address, doc: For a register it counts words. }
      write_data:    { word: 8, show: hex }
    examples:
      - gen: gfx103
        words: [0xc0074500, 0x100113, 0x1000, 0, 0x1, 0xffffffff, 0x2000, 0, 0x1]
        values: { wr_confirm: true, write_address: 0x2000 }
