# yaml-language-server: $schema=../schema.json
enums:
  EventDestination: { MEMORY: 0, L2: 1, QUEUE_WPTR: 2, QUEUE_WPTR_POLL_MASK: 3 }
  EventInterrupt:
    NONE: 0
    INTERRUPT_ONLY: 1
    INTERRUPT_AFTER_CONFIRM: 2
    DATA_AFTER_CONFIRM: 3
    CTXID: 4
    CTXID_ON_COMPARE_32: 5
    CTXID_ON_COMPARE_64: 6
  EventData:
    NONE: 0
    VALUE_32: 1
    VALUE_64: 2
    GPU_CLOCK: 3
    SYSTEM_CLOCK: 4
    GDS: 5
    EMULATED_CLOCK: { value: 6, since: gfx11 }
    ATOMIC_ADD_32: { value: 7, since: gfx103 }
  EosCommand: { APPEND_COUNT: 0, GDS: 1, VALUE_32: 2 }
  TimestampClock: { GFX: 0, SOC: 1 }

groups:
  Event:
    event_type:  { bits: 5:0, type: EventType, doc: "What to signal, flush or sample. A name with TS writes its value at the end of the pipeline." }
    event_index: { bits: 11:8, doc: The class of the event. }
  TextureCacheActions:
    tcl1_vol_action_ena: { bits: 12, doc: Limits the vector L1 action to volatile lines. }
    tc_vol_action_ena:   { bits: 13, doc: Limits the L2 action to volatile lines. }
    tc_wb_action_ena:    { bits: 15, doc: Writes L2's dirty lines back to memory. }
    tcl1_action_ena:     { bits: 16, doc: Invalidates the vector L1 caches. }
    tc_action_ena:       { bits: 17, doc: Invalidates L2. From gfx8 it needs tc_wb_action_ena to write back first. }
  ReleaseGcrCntl:
    glm_wb:      { bits: 12, until: gfx115, doc: Writes the metadata cache back. }
    glm_inv:     { bits: 13, until: gfx115, doc: Invalidates the metadata cache. }
    gl2_scope:   { bits: 13:12, type: Gl2Scope, since: gfx121, doc: Who must see the result of the L2 action. }
    glv_inv:     { bits: 14, doc: Invalidates the vector caches. }
    gl1_inv:     { bits: 15, until: gfx115, doc: Invalidates the L1 cache of each shader array. }
    gl2_us:      { bits: 16, doc: Limits the L2 action to unshared lines. }
    gl2_range:   { bits: 18:17, type: Gl2Range, doc: Which addresses the L2 action covers. }
    gl2_discard: { bits: 19, doc: Drops L2's dirty lines without writing them. }
    gl2_inv:     { bits: 20, doc: Invalidates L2. }
    gl2_wb:      { bits: 21, doc: Writes L2's dirty lines back to memory. }
    seq:         { bits: 23:22, type: CacheOrder, doc: The order of the levels. FORWARD starts at the shaders and ends at L2. }
    glk_wb:      { bits: 24, since: gfx11, until: gfx12, doc: Writes the scalar caches back. }
    glv_wb:      { bits: 24, since: gfx121, doc: Writes the vector caches back. }
    glk_inv:     { bits: 30, since: gfx11, doc: Invalidates the scalar caches. }

packets:
  EVENT_WRITE:
    doc: Sends an event down the pipeline. Events that sample counters carry an address.
    opcode: 0x46
    evidence: capture
    tags: [compiled]
    fields:
      event:               { word: 1, group: Event }
      inv_l2:              { word: 1, bits: 20, until: gfx6 }
      samp_plst_cntr_mode: { word: 1, bits: 30:29, since: gfx11 }
      offload_enable:      { word: 1, bits: 31 }
    variants:
      - when: { event_type: PIXEL_PIPE_STAT_CONTROL }
        since: gfx7
        fields:
          counter_id:      { word: 2, bits: 8:3 }
          stride:          { word: 2, bits: 10:9 }
          instance_enable: { word: 2-3, bits: 63:11, show: hex }
      - fields:
          address: { word: 2-3, type: address, doc: Where the sampled counters go. }
      - {}
    examples:
      - gen: gfx10
        words: [0xc0004600, 0x40f]
        values: { event_type: VS_PARTIAL_FLUSH, event_index: 4 }
      - gen: gfx10
        words: [0xc0024600, 0x21e, 0x6600, 0xffff8001]
        values: { event_type: SAMPLE_PIPELINESTAT, event_index: 2, address: 0xffff800100006600 }

  EVENT_WRITE_EOP:
    doc: Writes a value when an event reaches the end of the pipeline.
    opcode: 0x47
    until: gfx8
    tags: [fence]
    evidence: capture
    fields:
      event:        { word: 1, group: Event }
      actions:      { word: 1, group: TextureCacheActions, since: gfx7 }
      inv_l2:       { word: 1, bits: 20, until: gfx6 }
      atc:          { word: 1, bits: 24, since: gfx7 }
      cache_policy: { word: 1, bits: 26:25, type: CachePolicy, since: gfx7, doc: How L2 keeps the value that is written. }
      volatile:     { word: 1, bits: 27, gens: [gfx7] }
      execute:      { word: 1, bits: 28, since: gfx7 }
      address:      { word: 2-3, bits: 47:0, type: address, doc: "Where the value is written. For a fence, this is what a later wait polls." }
      dst_sel:      { word: 3, bits: 17:16, type: EventDestination, doc: Where the value goes. }
      int_sel:      { word: 3, bits: 26:24, type: EventInterrupt, doc: "Whether to interrupt the host, and whether to wait for the write first." }
      data_sel:     { word: 3, bits: 31:29, type: EventData, doc: What is written. }
      data:         { word: 4, type: u64, show: hex, doc: The value. }
    examples:
      - gen: gfx6
        words: [0xc0044700, 0x528, 0x6c90, 0x23000001, 0x1, 0]
        values: { event_type: BOTTOM_OF_PIPE_TS, event_index: 5, address: 0x100006c90, int_sel: DATA_AFTER_CONFIRM, data_sel: VALUE_32, data: 1 }
      - gen: gfx7
        words: [0xc0044700, 0x10038514, 0x1000, 0x22000000, 0x1, 0]
        values: { execute: true, tc_action_ena: true }

  EVENT_WRITE_EOS:
    doc: Writes a value when the pixel or compute shaders before it have finished.
    opcode: 0x48
    until: gfx8
    evidence: capture
    fields:
      event:   { word: 1, group: Event }
      address: { word: 2-3, bits: 47:0, type: address, doc: Where the value is written. }
      command: { word: 3, bits: 31:29, type: EosCommand, doc: What is written. }
    variants:
      - when: { command: GDS }
        fields:
          gds_index: { word: 4, bits: 15:0 }
          gds_size:  { word: 4, bits: 31:16 }
      - fields:
          data: { word: 4, show: hex }
    examples:
      - gen: gfx6
        words: [0xc0034800, 0x630, 0x8000, 0x40000001, 0x1]
        values: { event_type: PS_DONE, address: 0x100008000, command: VALUE_32, data: 1 }

  RELEASE_MEM:
    doc: Flushes caches and writes a value once an event has passed the pipeline.
    opcode: 0x49
    since: gfx7
    tags: [fence]
    evidence: capture
    fields:
      event:            { word: 1, group: Event }
      wait_dma:         { word: 1, bits: 7, since: gfx10, until: gfx103 }
      wait_sync:        { word: 1, bits: 7, since: gfx11 }
      actions:          { word: 1, group: TextureCacheActions, until: gfx9 }
      tc_nc_action_ena: { word: 1, bits: 19, since: gfx8, until: gfx9, doc: Limits the L2 action to lines that are not kept coherent. }
      tc_wc_action_ena: { word: 1, bits: 20, gens: [gfx9], doc: Limits the L2 action to write-combined lines. }
      tc_md_action_ena: { word: 1, bits: 21, gens: [gfx9], doc: Limits the L2 action to compression metadata. }
      gcr_cntl:         { word: 1, group: ReleaseGcrCntl, since: gfx10 }
      atc:              { word: 1, bits: 24, until: gfx8 }
      cache_policy:     { word: 1, bits: 26:25, type: CachePolicy, doc: How L2 keeps the value that is written. }
      volatile:         { word: 1, bits: 27, until: gfx7 }
      execute:
        - { word: 1, bits: 28, type: uint, until: gfx103 }
        - { word: 1, bits: 29:28, since: gfx11 }
      pq_exe_status:    { word: 1, bits: 29, gens: [gfx9], doc: On compute queues. }
      pws_enable:       { word: 1, bits: 31, since: gfx11, doc: "Counts the event, so that an ACQUIRE_MEM can wait for it." }
      dst_sel:          { word: 2, bits: 17:16, type: EventDestination, doc: Where the value goes. }
      mes_intr_pipe:    { word: 2, bits: 21:20, since: gfx10 }
      mes_action_id:    { word: 2, bits: 23:22, since: gfx10 }
      int_sel:          { word: 2, bits: 26:24, type: EventInterrupt, doc: "Whether to interrupt the host, and whether to wait for the write first." }
      add_doorbell_offset: { word: 2, bits: 28, since: gfx121 }
      data_sel:         { word: 2, bits: 31:29, type: EventData, doc: What is written. }
      address:          { word: 3-4, type: address, doc: "Where the value is written. For a fence, this is what a later wait polls." }
      data:             { word: 5, type: u64, show: hex, doc: The value. For GDS it is a word offset and a count of 16 bits each. }
      ctxid:            { word: 7, since: gfx9, doc: The context id that the interrupt carries. }
    examples:
      - gen: gfx8
        words: [0xc0054900, 0x528, 0x23000000, 0x7000, 0x1, 0, 0]
        values: { event_type: BOTTOM_OF_PIPE_TS, data_sel: VALUE_32, address: 0x100007000 }
      - gen: gfx10
        words: [0xc0064900, 0x40c52d, 0x23000000, 0x41004, 0xffff8000, 0x2, 0, 0]
        values: { event_type: FLUSH_AND_INV_CB_DATA_TS, event_index: 5, glv_inv: true, gl1_inv: true, seq: FORWARD, int_sel: DATA_AFTER_CONFIRM, data_sel: VALUE_32, address: 0xffff800000041004, data: 2 }
      - gen: gfx11
        words: [0xc0064900, 0x80000528, 0, 0, 0, 0, 0, 0]
        values: { event_type: BOTTOM_OF_PIPE_TS, event_index: 5, pws_enable: true }
      - gen: gfx9
        words: [0xc0064900, 0x28514, 0x23000000, 0x41004, 0xffff8000, 0x1, 0, 0]
        values: { event_type: CACHE_FLUSH_AND_INV_TS_EVENT, event_index: 5, tc_wb_action_ena: true, tc_action_ena: true, int_sel: DATA_AFTER_CONFIRM, data_sel: VALUE_32, address: 0xffff800000041004, data: 1 }
      - gen: gfx121
        words: [0xc0064900, 0x7602514, 0x22000000, 0x1000, 0, 0x1, 0, 0]
        values: { gl2_scope: ALL, glv_wb: true, gl2_wb: true, cache_policy: LU }

  EVENT_WRITE_ZPASS:
    doc: Writes the occlusion counters.
    opcode: 0xb1
    since: gfx11
    evidence: source
    fields:
      address: { word: 1-2, bits: 63:3, type: address }

  TIMESTAMP:
    doc: Writes the clock at the top of the pipeline, the bottom, or both.
    opcode: 0xb2
    since: gfx11
    evidence: source
    fields:
      enable_bottom: { word: 1, bits: 0 }
      enable_top:    { word: 1, bits: 1 }
      clock_sel:     { word: 1, bits: 2, type: TimestampClock }
      pipe_bot_addr: { word: 2-3, bits: 63:3, type: address }
      pipe_top_addr: { word: 4-5, bits: 63:3, type: address }
