# yaml-language-server: $schema=../schema.json
doc: >-
  The markers by which a driver labels a thread trace (SQTT). It writes their words,
  one or two to a PM4 packet, to a pair of userdata registers.

stream: { header: MarkerHeader, body: words }

registers:
  SQ_THREAD_TRACE_USERDATA_2: { address: 0x30d08, doc: Takes the first marker word of a packet. }
  SQ_THREAD_TRACE_USERDATA_3: { address: 0x30d0c, doc: Takes the second marker word of a packet. }

enums:
  UserEventType: { TRIGGER: 0, POP: 1, PUSH: 2, OBJECT_NAME: 3 }
  BindPoint: { GRAPHICS: 0, COMPUTE: 1 }

headers:
  MarkerHeader:
    doc: Gives no length, so a marker of an unknown kind cannot be skipped.
    size: 4
    key: identifier
    fields:
      identifier: { word: 0, bits: 3:0 }

groups:
  Extension:
    ext_dwords: { bits: 6:4, doc: Counts the words that follow the known ones. }

  EventFields:
    api_type:                { word: 0, bits: 29:7, type: EventType }
    separately_compiled:     { word: 0, bits: 30, doc: A ray-tracing pipeline whose shaders call each other. }
    cb_id:                   { word: 1, bits: 19:0 }
    vertex_offset_reg_idx:   { word: 1, bits: 23:20 }
    instance_offset_reg_idx: { word: 1, bits: 27:24 }
    draw_index_reg_idx:      { word: 1, bits: 31:28 }
    cmd_id:                  { word: 2 }

packets:
  EVENT:
    doc: Precedes a draw, or other work that starts waves.
    opcode: 0
    evidence: source
    length: 4 * (ext_dwords + 3)
    fields:
      extension:       { word: 0, group: Extension }
      event:           { word: 0, group: EventFields }
      has_thread_dims: { word: 0, bits: 31, const: 0 }

  EVENT_WITH_DIMS:
    doc: Precedes a dispatch, and gives its workgroup counts.
    opcode: 0
    evidence: source
    length: 4 * (ext_dwords + 6)
    fields:
      extension:       { word: 0, group: Extension }
      event:           { word: 0, group: EventFields }
      has_thread_dims: { word: 0, bits: 31, const: 1 }
      thread_x:        { word: 3 }
      thread_y:        { word: 4 }
      thread_z:        { word: 5 }

  CB_START:
    doc: Opens a command buffer.
    opcode: 1
    evidence: source
    length: 4 * (ext_dwords + 4)
    fields:
      extension:   { word: 0, group: Extension }
      cb_id:       { word: 0, bits: 26:7 }
      queue:       { word: 0, bits: 31:27 }
      device_id:   { word: 1, type: u64, show: hex }
      queue_flags: { word: 3, show: hex }

  CB_END:
    doc: Closes a command buffer.
    opcode: 2
    evidence: source
    length: 4 * (ext_dwords + 3)
    fields:
      extension: { word: 0, group: Extension }
      cb_id:     { word: 0, bits: 26:7 }
      device_id: { word: 1, type: u64, show: hex }

  BARRIER_START:
    doc: Opens a barrier.
    opcode: 3
    evidence: source
    length: 4 * (ext_dwords + 2)
    fields:
      extension:     { word: 0, group: Extension }
      cb_id:         { word: 0, bits: 26:7 }
      driver_reason: { word: 1, bits: 30:0, show: hex }
      internal:      { word: 1, bits: 31 }

  BARRIER_END:
    doc: Closes a barrier, and lists the waits and cache operations that it took.
    opcode: 4
    evidence: source
    length: 4 * (ext_dwords + 2)
    fields:
      extension:              { word: 0, group: Extension }
      cb_id:                  { word: 0, bits: 26:7 }
      wait_on_eop_ts:         { word: 0, bits: 27 }
      vs_partial_flush:       { word: 0, bits: 28 }
      ps_partial_flush:       { word: 0, bits: 29 }
      cs_partial_flush:       { word: 0, bits: 30 }
      pfp_sync_me:            { word: 0, bits: 31 }
      sync_cp_dma:            { word: 1, bits: 0 }
      inval_tcp:              { word: 1, bits: 1 }
      inval_sq_i:             { word: 1, bits: 2 }
      inval_sq_k:             { word: 1, bits: 3 }
      flush_tcc:              { word: 1, bits: 4 }
      inval_tcc:              { word: 1, bits: 5 }
      flush_cb:               { word: 1, bits: 6 }
      inval_cb:               { word: 1, bits: 7 }
      flush_db:               { word: 1, bits: 8 }
      inval_db:               { word: 1, bits: 9 }
      num_layout_transitions: { word: 1, bits: 25:10 }
      inval_gl1:              { word: 1, bits: 26 }
      wait_on_ts:             { word: 1, bits: 27 }
      eop_ts_bottom_of_pipe:  { word: 1, bits: 28 }
      eos_ts_ps_done:         { word: 1, bits: 29 }
      eos_ts_cs_done:         { word: 1, bits: 30 }

  USER_EVENT:
    doc: A label from the application.
    opcode: 5
    evidence: source
    fields:
      data_type: { word: 0, bits: 19:12, type: UserEventType }
    variants:
      - when: { data_type: POP }
      - when: { data_type: TRIGGER | PUSH | OBJECT_NAME }
        fields:
          text_size: { word: 1 }
        sequence:
          text: { type: string, length: text_size, align: 4, nul: true }

  GENERAL_API:
    doc: Opens or closes a call of the API.
    opcode: 6
    evidence: source
    length: 4 * (ext_dwords + 1)
    fields:
      extension: { word: 0, group: Extension }
      api_type:  { word: 0, bits: 26:7, type: ApiCall }
      is_end:    { word: 0, bits: 27 }

  PRESENT:
    doc: A swap chain image is shown.
    opcode: 8
    evidence: source
    length: 4 * (ext_dwords + 1)
    fields:
      extension:    { word: 0, group: Extension }
      buffer_index: { word: 0, bits: 10:7 }

  LAYOUT_TRANSITION:
    doc: What a barrier did to change an image's layout.
    opcode: 9
    evidence: source
    words: 2
    length: 4 * (ext_dwords + 2)
    fields:
      extension:                 { word: 0, group: Extension }
      depth_stencil_expand:      { word: 0, bits: 7 }
      htile_hiz_range_expand:    { word: 0, bits: 8 }
      depth_stencil_resummarize: { word: 0, bits: 9 }
      dcc_decompress:            { word: 0, bits: 10 }
      fmask_decompress:          { word: 0, bits: 11 }
      fast_clear_eliminate:      { word: 0, bits: 12 }
      fmask_color_expand:        { word: 0, bits: 13 }
      init_mask_ram:             { word: 0, bits: 14 }

  BIND_PIPELINE:
    doc: Names the pipeline of the events that follow.
    opcode: 12
    evidence: source
    length: 4 * (ext_dwords + 3)
    fields:
      extension:    { word: 0, group: Extension }
      bind_point:   { word: 0, bits: 7, type: BindPoint }
      cb_id:        { word: 0, bits: 27:8, doc: "As Mesa writes it. AMD's Vulkan driver has had it one bit higher since February 2025, and the word does not tell which." }
      api_pso_hash: { word: 1, type: u64, show: hex }
