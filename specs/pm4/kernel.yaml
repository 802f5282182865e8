# yaml-language-server: $schema=../schema.json
# Packets that the kernel uses to manage queues and address translation.

enums:
  UnmapAction: { PREEMPT: 0, RESET: 1, DISABLE_PROCESS: 2, PREEMPT_NO_UNMAP: 3 }

groups:
  Process:
    exec_cleaner_shader: { word: 1, bits: 17 }
    debug_vmid:          { word: 1, bits: 21:18 }
    debug_flag:          { word: 1, bits: 22 }
    tmz:                 { word: 1, bits: 23 }
    page_table_base:     { word: 2-3, show: hex }
    sh_mem_bases:        { word: 4, show: hex }
    sh_mem_config:       { word: 5, show: hex }
    sq_shader_tba:       { word: 6-7, show: hex }
    sq_shader_tma:       { word: 8-9, show: hex }
    gds_addr:            { word: 11-12, type: address }
    num_gws:             { word: 13, bits: 6:0 }
    sdma_enable:         { word: 13, bits: 7 }
    num_oac:             { word: 13, bits: 11:8 }
    gds_size:            { parts: [{ word: 13, bits: 21:16 }, { word: 13, bits: 15:12 }] }
    num_queues:          { word: 13, bits: 31:22 }

records:
  QueueDescriptor:
    doc: Where one queue's state and write pointer are.
    fields:
      mqd_addr:  { word: 0-1, type: address }
      wptr_addr: { word: 2-3, type: address }

packets:
  SET_RESOURCES:
    doc: Hands address spaces, queues and global data share to the hardware scheduler.
    opcode: 0xa0
    since: gfx7
    evidence: source
    fields:
      vmid_mask:     { word: 1, bits: 15:0, show: hex }
      unmap_latency: { word: 1, bits: 23:16 }
      queue_type:    { word: 1, bits: 31:29 }
      queue_mask:    { word: 2, type: u64, show: hex }
      gws_mask:      { word: 4, type: u64, show: hex }
      oac_mask:      { word: 6, bits: 15:0, show: hex }
      gds_heap_base:
        - { word: 7, bits: 5:0, until: gfx8 }
        - { word: 7, bits: 9:0, since: gfx9 }
      gds_heap_size:
        - { word: 7, bits: 16:11, until: gfx8 }
        - { word: 7, bits: 20:11, since: gfx9 }
    examples:
      - gen: gfx9
        words: [0xc006a000, 0x2028ff00, 0xfffffffc, 0, 0, 0, 0, 0x20000]
        values: { vmid_mask: 0xff00, gds_heap_size: 64 }

  MAP_PROCESS:
    doc: Describes a process to the hardware scheduler.
    opcode: 0xa1
    since: gfx7
    evidence: source
    fields:
      pasid:           { word: 1, bits: 15:0 }
      diq_enable:      { word: 1, bits: 24 }
      process_quantum: { word: 1, bits: 31:25 }
    variants:
      - doc: From MI200 on, with the debugger's registers before the signal.
        since: gfx9
        fields:
          single_memops:          { word: 1, bits: 16 }
          process:                { group: Process }
          spi_gdbg_per_vmid_cntl: { word: 14, show: hex }
          tcp_watch_cntl:         { word: 15, count: 4, show: hex }
          completion_signal:      { word: 19-20, type: address }
      - since: gfx9
        fields:
          process:           { group: Process }
          completion_signal: { word: 14-15, type: address }
      - until: gfx8
        fields:
          page_table_base:             { word: 2, bits: 27:0, show: hex }
          sh_mem_bases:                { word: 4, show: hex }
          sh_mem_config:               { word: 5, show: hex }
          sh_mem_ape1_base:            { word: 6, show: hex }
          sh_mem_ape1_limit:           { word: 7, show: hex }
          sh_hidden_private_base_vmid: { word: 8, show: hex }
          gds_addr:                    { word: 11-12, type: address }
          num_gws:                     { word: 13, bits: 5:0 }
          num_oac:                     { word: 13, bits: 11:8 }
          gds_size:                    { word: 13, bits: 21:16 }
          num_queues:                  { word: 13, bits: 31:22 }
          completion_signal:           { word: 14-15, type: address }
      - doc: For Kaveri's first firmware.
        until: gfx7
        fields:
          page_table_base:   { word: 2, bits: 27:0, show: hex }
          sh_mem_bases:      { word: 3, show: hex }
          sh_mem_ape1_base:  { word: 4, show: hex }
          sh_mem_ape1_limit: { word: 5, show: hex }
          sh_mem_config:     { word: 6, show: hex }
          gds_addr:          { word: 7-8, type: address }
          num_gws:           { word: 9, bits: 5:0 }
          num_oac:           { word: 9, bits: 11:8 }
          gds_size:          { word: 9, bits: 21:16 }
    examples:
      - gen: gfx8
        words: [0xc00ea100, 0x8001, 0x1234, 0, 0x11, 0x22, 0x33, 0x44, 0x55, 0, 0, 0x6000, 0x7, 0x400000, 0, 0]
        values: { sh_mem_bases: 0x11, sh_mem_config: 0x22, sh_mem_ape1_base: 0x33, gds_addr: 0x700006000, num_queues: 1 }
      - gen: gfx9
        words: [0xc013a100, 0x8001, 0x1000, 0, 0x11, 0x22, 0, 0, 0, 0, 0, 0, 0, 0x4010c0, 0xaaaa, 1, 2, 3, 4, 0x9000, 0x1]
        values: { num_gws: 64, gds_size: 64, tcp_watch_cntl: [1, 2, 3, 4], completion_signal: 0x100009000 }

  MAP_QUEUES:
    doc: Attaches queues to hardware slots.
    opcode: 0xa2
    since: gfx7
    evidence: source
    fields:
      extended_engine_sel: { word: 1, bits: 3:2, since: gfx9 }
      queue_sel:           { word: 1, bits: 5:4 }
      vmid:                { word: 1, bits: 11:8 }
      gws_enabled:         { word: 1, bits: 12, since: gfx9 }
      queue:
        - { word: 2, bits: 28:26, until: gfx8 }
        - { word: 1, bits: 15:13, since: gfx9 }
      pipe:
        - { word: 2, bits: 30:29, until: gfx8 }
        - { word: 1, bits: 17:16, since: gfx9 }
      me:
        - { word: 2, bits: 31, type: uint, until: gfx8 }
        - { word: 1, bits: 19:18, since: gfx9 }
      queue_type:          { word: 1, bits: 23:21 }
      alloc_format:        { word: 1, bits: 25:24 }
      engine_sel:          { word: 1, bits: 28:26 }
      num_queues:          { word: 1, bits: 31:29 }
      check_disable:       { word: 2, bits: 1, since: gfx9 }
      doorbell_offset:
        - { word: 2, bits: 22:2, show: hex, until: gfx8 }
        - { word: 2, bits: 27:2, show: hex, since: gfx9 }
    sequence:
      queues: { list: QueueDescriptor }
    examples:
      - gen: gfx9
        words: [0xc005a200, 0x20000014, 0, 0x1000, 0, 0x2000, 0]
        values: { extended_engine_sel: 1, queue_sel: 1, num_queues: 1 }

  UNMAP_QUEUES:
    doc: Preempts or resets queues.
    opcode: 0xa3
    since: gfx7
    evidence: source
    fields:
      action:              { word: 1, bits: 1:0, type: UnmapAction }
      extended_engine_sel: { word: 1, bits: 3:2, since: gfx9 }
      queue_sel:           { word: 1, bits: 5:4, doc: 1 selects by process and 0 by doorbell. }
      engine_sel:          { word: 1, bits: 28:26 }
      num_queues:          { word: 1, bits: 31:29 }
    variants:
      - when: { queue_sel: 1 }
        words: 6
        fields:
          pasid: { word: 2, bits: 15:0 }
      - when: { action: PREEMPT_NO_UNMAP }
        gens: [gfx9]
        words: 6
        fields:
          doorbell_offset0: { word: 2, bits: 27:2, show: hex }
          rb_wptr:          { word: 3, bits: 19:0 }
      - when: { action: PREEMPT_NO_UNMAP }
        since: gfx10
        fields:
          doorbell_offset0: { word: 2, bits: 27:2, show: hex }
          tf_addr:          { word: 3-4, bits: 63:2, type: address }
          tf_data:          { word: 5, show: hex }
      - fields:
          doorbell_offset0: { word: 2, bits: 27:2, show: hex }
          doorbell_offset1: { word: 3, bits: 27:2, show: hex }
          doorbell_offset2: { word: 4, bits: 27:2, show: hex }
          doorbell_offset3: { word: 5, bits: 27:2, show: hex }

  QUERY_STATUS:
    doc: Asks the hardware scheduler to write a fence or a status.
    opcode: 0xa4
    since: gfx7
    evidence: source
    fields:
      context_id:    { word: 1, bits: 27:0 }
      interrupt_sel: { word: 1, bits: 29:28 }
      command:       { word: 1, bits: 31:30 }
      target:        { word: 2, show: hex, doc: A process id or a doorbell and its engine. }
      address:       { word: 3-4, type: address }
      data:          { word: 5, type: u64, show: hex }

  RUN_LIST:
    doc: Gives the hardware scheduler its list of processes and queues.
    opcode: 0xa5
    since: gfx7
    evidence: source
    fields:
      ib_base:         { word: 1-2, bits: 63:2, type: address }
      ib_size:         { word: 3, bits: 19:0 }
      chain:           { word: 3, bits: 20 }
      offload_polling: { word: 3, bits: 21 }
      chained_runlist_idle_disable: { word: 3, bits: 22, since: gfx9 }
      valid:           { word: 3, bits: 23 }
      process_cnt:     { word: 3, bits: 27:24 }

  INDIRECT_BUFFER_PASID:
    doc: Calls a buffer in the address space of a given process.
    opcode: 0x5c
    since: gfx9
    tags: [call]
    evidence: source
    fields:
      ib_base:         { word: 1-2, bits: 63:2, type: address }
      ib_size:         { word: 3, bits: 19:0 }
      chain:           { word: 3, bits: 20 }
      offload_polling: { word: 3, bits: 21 }
      valid:           { word: 3, bits: 23 }
      cache_policy:    { word: 3, bits: 29:28, type: CachePolicy }
      pasid:           { word: 4, bits: 15:0 }

  SET_QUEUE_REG:
    doc: Writes consecutive registers of a compute queue.
    opcode: 0x78
    since: gfx9
    evidence: source
    fields:
      reg_offset: { word: 1, bits: 7:0, show: hex }
      defer_exec: { word: 1, bits: 15 }
      vqid:       { word: 1, bits: 25:16 }
    sequence:
      values: { list: u32, show: hex }

  INVALIDATE_TLBS:
    doc: Drops cached address translations.
    opcode: 0x98
    since: gfx9
    evidence: source
    fields:
      invalidate_sel:       { word: 1, bits: 2:0 }
      mmhub_invalidate_sel: { word: 1, bits: 4:3 }
      pasid:                { word: 1, bits: 20:5 }
      mmhub_flush_type:     { word: 1, bits: 27:25 }
      gfx_flush_type:       { word: 1, bits: 31:29 }

  PRIME_UTCL2:
    doc: Fetches address translations ahead of their use.
    opcode: 0x5d
    since: gfx9
    evidence: source
    fields:
      cache_perm:      { word: 1, bits: 2:0 }
      prime_mode:      { word: 1, bits: 3, doc: Wait for the acknowledgement. }
      engine_sel:      { word: 1, bits: 31:30, type: CpEngine }
      address:         { word: 2-3, type: address }
      requested_pages: { word: 4, bits: 13:0 }

  GEN_PDEPTE:
    doc: Fills a run of page table entries.
    opcode: 0x5b
    since: gfx9
    evidence: source
    fields:
      dst_addr:   { word: 1-2, type: address }
      mask:       { word: 3, type: u64, show: hex }
      init_value: { word: 5, type: u64, show: hex }
      incr:       { word: 7, type: u64, show: hex }
      loop_count: { word: 9 }

  HDP_FLUSH:
    doc: Flushes the host data path.
    opcode: 0x95
    since: gfx8
    evidence: source
    fields:
      dummy: { word: 1 }

  RUN_CLEANER_SHADER:
    doc: Runs the shader that wipes registers and local memory between processes.
    opcode: 0xd2
    since: gfx9
    evidence: source
    fields:
      dummy: { word: 1 }

  RUN_CLEANER_SHADER_9_0:
    doc: RUN_CLEANER_SHADER for the gfx9 GPUs other than MI200 and its successors.
    opcode: 0xd7
    gens: [gfx9]
    evidence: source
    fields:
      dummy: { word: 1 }
    examples:
      - { words: [0xc000d700, 0] }

  SET_Q_PREEMPTION_MODE:
    doc: Says where a graphics queue's state is saved if it is preempted.
    opcode: 0xf0
    since: gfx11
    evidence: source
    fields:
      shadow_base_addr: { word: 1-2, bits: 63:8, type: address }
      gds_save_addr:    { word: 3-4, bits: 63:8, type: address }
      csa_save_addr:    { word: 5-6, bits: 63:8, type: address }
      ib_vmid:          { word: 7, bits: 3:0 }
      init_shadow_mem:  { word: 8, bits: 0 }
    examples:
      - gen: gfx11
        words: [0xc007f000, 0x100000, 0x1, 0x200000, 0x1, 0x300000, 0x1, 0x3, 0x1]
        values: { shadow_base_addr: 0x100100000, csa_save_addr: 0x100300000, ib_vmid: 3, init_shadow_mem: true }
