# yaml-language-server: $schema=../schema.json
enums:
  SyncEngine: { PFP: 0, ME: 1 }
  GliInvalidate: { NONE: 0, ALL: 1, RANGE: 2, FIRST_LAST: 3 }
  Gl1Range: { ALL: 0, RANGE: 2, FIRST_LAST: 3 }
  Gl2Range: { ALL: 0, VOLATILE: 1, RANGE: 2, FIRST_LAST: 3 }
  Gl2Scope: { DEVICE: 0, SYSTEM: 1, ALL: 2 }
  CacheOrder: { PARALLEL: 0, FORWARD: 1, REVERSE: 2 }
  PwsStage: { PRE_DEPTH: 0, PRE_SHADER: 1, PRE_COLOR: 2, PRE_PIX_SHADER: 3, CP_PFP: 4, CP_ME: 5 }
  PwsCounter: { TS_SELECT: 0, PS_SELECT: 1, CS_SELECT: 2 }

groups:
  CoherCntl:
    dest_base_0_ena:            { bits: 0 }
    dest_base_1_ena:            { bits: 1 }
    tc_sd_action_ena:           { bits: 2, gens: [gfx8] }
    tc_nc_action_ena:           { bits: 3, since: gfx8, doc: Limits the L2 action to lines that are not kept coherent. }
    tc_wc_action_ena:           { bits: 4, since: gfx9, doc: Limits the L2 action to write-combined lines. }
    tc_inv_metadata_action_ena: { bits: 5, since: gfx9, doc: Limits the L2 action to compression metadata. }
    cb0_dest_base_ena:          { bits: 6, doc: Waits for writes to colour target 0. }
    cb1_dest_base_ena:          { bits: 7, doc: Waits for writes to colour target 1. }
    cb2_dest_base_ena:          { bits: 8, doc: Waits for writes to colour target 2. }
    cb3_dest_base_ena:          { bits: 9, doc: Waits for writes to colour target 3. }
    cb4_dest_base_ena:          { bits: 10, doc: Waits for writes to colour target 4. }
    cb5_dest_base_ena:          { bits: 11, doc: Waits for writes to colour target 5. }
    cb6_dest_base_ena:          { bits: 12, doc: Waits for writes to colour target 6. }
    cb7_dest_base_ena:          { bits: 13, doc: Waits for writes to colour target 7. }
    db_dest_base_ena:           { bits: 14, doc: Waits for writes to the depth buffer. }
    tcl1_vol_action_ena:        { bits: 15, doc: Limits the vector L1 action to volatile lines. }
    tc_vol_action_ena:          { bits: 16, until: gfx7, doc: Limits the L2 action to volatile lines. }
    tc_wb_action_ena:           { bits: 18, doc: Writes L2's dirty lines back to memory. }
    dest_base_2_ena:            { bits: 19 }
    dest_base_3_ena:            { bits: 21 }
    tcl1_action_ena:            { bits: 22, doc: Invalidates the vector L1 caches. }
    tc_action_ena:              { bits: 23, doc: Invalidates L2. From gfx8 it needs tc_wb_action_ena to write back first. }
    cb_action_ena:              { bits: 25, doc: Flushes and invalidates the colour cache. }
    db_action_ena:              { bits: 26, doc: Flushes and invalidates the depth cache. }
    sh_kcache_action_ena:       { bits: 27, doc: Invalidates the scalar caches. }
    sh_kcache_vol_action_ena:   { bits: 28, doc: Limits the scalar cache action to volatile lines. }
    sh_icache_action_ena:       { bits: 29, doc: Invalidates the instruction caches. }
    sh_kcache_wb_action_ena:    { bits: 30, since: gfx8, doc: Writes the scalar caches back. }
  GcrCntl:
    gli_inv:     { bits: 1:0, type: GliInvalidate, doc: How much of the instruction caches to invalidate. }
    gl1_range:   { bits: 3:2, type: Gl1Range, doc: Which addresses the actions on the caches above L2 cover. }
    glm_wb:      { bits: 4, until: gfx115, doc: Writes the metadata cache back. }
    glm_inv:     { bits: 5, until: gfx115, doc: Invalidates the metadata cache. }
    gl2_scope:   { bits: 5:4, type: Gl2Scope, since: gfx121, doc: Who must see the result of the L2 action. }
    glk_wb:      { bits: 6, until: gfx12, doc: Writes the scalar caches back. }
    glv_wb:      { bits: 6, since: gfx121, doc: Writes the vector caches back. }
    glk_inv:     { bits: 7, doc: Invalidates the scalar caches. }
    glv_inv:     { bits: 8, doc: Invalidates the vector caches. }
    gl1_inv:     { bits: 9, until: gfx115, doc: Invalidates the L1 cache of each shader array. }
    gl2_us:      { bits: 10, doc: Limits the L2 action to unshared lines. }
    gl2_range:   { bits: 12:11, type: Gl2Range, doc: Which addresses the L2 action covers. }
    gl2_discard: { bits: 13, doc: Drops L2's dirty lines without writing them. }
    gl2_inv:     { bits: 14, doc: Invalidates L2. }
    gl2_wb:      { bits: 15, doc: Writes L2's dirty lines back to memory. }
    seq:         { bits: 17:16, type: CacheOrder, doc: The order of the levels. FORWARD starts at the shaders and ends at L2. }
    range_is_pa: { bits: 18, doc: The range is of physical addresses. }

packets:
  SURFACE_SYNC:
    doc: Flushes or invalidates caches for an address range, and waits for that.
    opcode: 0x43
    until: gfx8
    tags: [sync]
    evidence: capture
    fields:
      coher_cntl:    { word: 1, group: CoherCntl }
      engine_sel:    { word: 1, bits: 31, type: SyncEngine, doc: The stage of the command processor that waits. }
      coher_size:    { word: 2, shift: 8, show: hex, doc: In bytes. }
      coher_base:    { word: 3, shift: 8, show: hex, doc: The address at which the range starts. }
      poll_interval: { word: 4, doc: "The pause between checks, in units of 16 clocks." }
    examples:
      - gen: gfx6
        words: [0xc0034300, 0x28c00000, 0xffffffff, 0, 0xa]
        values: { tcl1_action_ena: true, tc_action_ena: true, sh_kcache_action_ena: true, sh_icache_action_ena: true }

  ACQUIRE_MEM:
    doc: Flushes or invalidates caches for an address range. From gfx11 it can wait for a RELEASE_MEM first.
    opcode: 0x58
    since: gfx7
    tags: [sync]
    evidence: capture
    fields:
      poll_interval: { word: 6, bits: 15:0, doc: "The pause between checks, in units of 16 clocks." }
      pws_ena:       { word: 6, bits: 31, since: gfx11, doc: Selects the pixel wait sync form. }
      gcr_cntl:      { word: 7, group: GcrCntl, since: gfx10 }
    variants:
      - when: { pws_ena: 1 }
        since: gfx11
        fields:
          pws_stage_sel:   { word: 1, bits: 13:11, type: PwsStage, doc: The pipeline stage that waits. }
          pws_counter_sel: { word: 1, bits: 15:14, type: PwsCounter, doc: The kind of event to wait for. }
          pws_ena2:        { word: 1, bits: 17, doc: Set together with pws_ena. }
          pws_count:       { word: 1, bits: 23:18, doc: "Which event of that kind to wait for, counting back from 0 for the latest." }
          gcr_size:        { word: 2-3, bits: 56:0, shift: 7, show: hex, doc: In bytes. }
          gcr_base:        { word: 4-5, bits: 56:0, shift: 7, show: hex, doc: The address at which the range starts. }
      - fields:
          actions:    { word: 1, group: CoherCntl, until: gfx103 }
          coher_cntl: { word: 1, bits: 30:0, show: hex, since: gfx11 }
          engine_sel: { word: 1, bits: 31, type: SyncEngine, doc: The stage of the command processor that waits. }
          coher_size: { word: 2-3, bits: 55:0, shift: 8, show: hex, doc: In bytes. Before gfx11 the hardware reads only the low 48 bits. }
          coher_base: { word: 4-5, bits: 55:0, shift: 8, show: hex, doc: The address at which the range starts. }
    examples:
      - gen: gfx10
        words: [0xc0065800, 0, 0xffffffff, 0xffffff, 0, 0, 0xa, 0xc3b1]
        values: { gli_inv: ALL, glm_wb: true, glm_inv: true, glk_inv: true, glv_inv: true, gl1_inv: true, gl2_inv: true, gl2_wb: true }
      - gen: gfx11
        words: [0xc0065800, 0x22800, 0xffffffff, 0x1ffffff, 0, 0, 0x80000000, 0]
        values: { pws_stage_sel: CP_ME, pws_ena2: true, pws_ena: true }
      - gen: gfx8
        words: [0xc0055802, 0x28c40000, 0xffffffff, 0xff, 0, 0, 0xa]
        values: { tc_wb_action_ena: true, tcl1_action_ena: true, tc_action_ena: true, sh_kcache_action_ena: true, sh_icache_action_ena: true }
      - gen: gfx121
        words: [0xc0065800, 0x80000000, 0xffffffff, 0xffffff, 0, 0, 0xa, 0xc1e1]
        values: { gl2_scope: ALL, glv_wb: true, glk_inv: true, gl2_wb: true }
