# yaml-language-server: $schema=../schema.json
enums:
  SyncEngine: { PFP: 0, ME: 1 }
  GliInvalidate: { NONE: 0, ALL: 1, RANGE: 2, FIRST_LAST: 3 }
  Gl1Range: { ALL: 0, RANGE: 2, FIRST_LAST: 3 }
  Gl2Range: { ALL: 0, VOLATILE: 1, RANGE: 2, FIRST_LAST: 3 }
  CacheOrder: { PARALLEL: 0, FORWARD: 1, REVERSE: 2 }
  PwsStage: { PRE_DEPTH: 0, PRE_SHADER: 1, PRE_COLOR: 2, PRE_PIX_SHADER: 3, CP_PFP: 4, CP_ME: 5 }
  PwsCounter: { TS_SELECT: 0, PS_SELECT: 1, CS_SELECT: 2 }

groups:
  CoherCntl:
    dest_base_0_ena:            { bits: 0 }
    dest_base_1_ena:            { bits: 1 }
    tc_sd_action_ena:           { bits: 2, gens: [gfx8] }
    tc_nc_action_ena:           { bits: 3, since: gfx8 }
    tc_wc_action_ena:           { bits: 4, since: gfx9 }
    tc_inv_metadata_action_ena: { bits: 5, since: gfx9 }
    cb0_dest_base_ena:          { bits: 6 }
    cb1_dest_base_ena:          { bits: 7 }
    cb2_dest_base_ena:          { bits: 8 }
    cb3_dest_base_ena:          { bits: 9 }
    cb4_dest_base_ena:          { bits: 10 }
    cb5_dest_base_ena:          { bits: 11 }
    cb6_dest_base_ena:          { bits: 12 }
    cb7_dest_base_ena:          { bits: 13 }
    db_dest_base_ena:           { bits: 14 }
    tcl1_vol_action_ena:        { bits: 15 }
    tc_vol_action_ena:          { bits: 16, until: gfx7 }
    tc_wb_action_ena:           { bits: 18 }
    dest_base_2_ena:            { bits: 19 }
    dest_base_3_ena:            { bits: 21 }
    tcl1_action_ena:            { bits: 22 }
    tc_action_ena:              { bits: 23 }
    cb_action_ena:              { bits: 25 }
    db_action_ena:              { bits: 26 }
    sh_kcache_action_ena:       { bits: 27 }
    sh_kcache_vol_action_ena:   { bits: 28 }
    sh_icache_action_ena:       { bits: 29 }
    sh_kcache_wb_action_ena:    { bits: 30, since: gfx8 }
  GcrCntl:
    gli_inv:     { bits: 1:0, type: GliInvalidate }
    gl1_range:   { bits: 3:2, type: Gl1Range }
    glm_wb:      { bits: 4, until: gfx11 }
    glm_inv:     { bits: 5, until: gfx11 }
    glk_wb:      { bits: 6 }
    glk_inv:     { bits: 7 }
    glv_inv:     { bits: 8 }
    gl1_inv:     { bits: 9, until: gfx11 }
    gl2_us:      { bits: 10 }
    gl2_range:   { bits: 12:11, type: Gl2Range }
    gl2_discard: { bits: 13 }
    gl2_inv:     { bits: 14 }
    gl2_wb:      { bits: 15 }
    seq:         { bits: 17:16, type: CacheOrder }
    range_is_pa: { bits: 18 }

packets:
  SURFACE_SYNC:
    doc: Flushes or invalidates caches for an address range, and waits for that.
    opcode: 0x43
    until: gfx8
    evidence: capture
    fields:
      coher_cntl:    { word: 1, group: CoherCntl }
      engine_sel:    { word: 1, bits: 31, type: SyncEngine }
      coher_size:    { word: 2, shift: 8, show: hex, doc: In bytes. }
      coher_base:    { word: 3, shift: 8, show: hex }
      poll_interval: { word: 4 }
    examples:
      - gen: gfx6
        words: [0xc0034300, 0x28c00000, 0xffffffff, 0, 0xa]
        values: { tcl1_action_ena: true, tc_action_ena: true, sh_kcache_action_ena: true, sh_icache_action_ena: true }

  ACQUIRE_MEM:
    doc: Flushes or invalidates caches for an address range. From gfx11 it can wait for a RELEASE_MEM first.
    opcode: 0x58
    since: gfx7
    evidence: capture
    fields:
      poll_interval: { word: 6, bits: 15:0 }
      pws_ena:       { word: 6, bits: 31, since: gfx11, doc: Selects the pixel wait sync form. }
      gcr_cntl:      { word: 7, group: GcrCntl, since: gfx10 }
    variants:
      - when: { pws_ena: 1 }
        since: gfx11
        fields:
          pws_stage_sel:   { word: 1, bits: 13:11, type: PwsStage }
          pws_counter_sel: { word: 1, bits: 15:14, type: PwsCounter }
          pws_ena2:        { word: 1, bits: 17 }
          pws_count:       { word: 1, bits: 23:18 }
          gcr_size:        { word: 2-3, bits: 56:0, shift: 7, show: hex, doc: In bytes. }
          gcr_base:        { word: 4-5, bits: 56:0, shift: 7, show: hex }
      - fields:
          actions:    { word: 1, group: CoherCntl, until: gfx103 }
          coher_cntl: { word: 1, bits: 30:0, show: hex, since: gfx11 }
          engine_sel: { word: 1, bits: 31, type: SyncEngine }
          coher_size: { word: 2-3, bits: 55:0, shift: 8, show: hex, doc: In bytes. Before gfx11 the hardware reads only the low 48 bits. }
          coher_base: { word: 4-5, bits: 55:0, shift: 8, show: hex }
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
