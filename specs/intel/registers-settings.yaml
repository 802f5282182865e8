# yaml-language-server: $schema=../schema.json
# Registers through which drivers set up caches, preemption and workarounds.

groups:
  WriteMask:
    mask: { bits: 31:16, show: hex, doc: The low bits that a write changes. The others keep their values. }

registers:
  CONTEXT_CONTROL:
    offset: 0x244
    since: gen8
    doc: What the engine saves and restores of a context.
    fields:
      restore_inhibit:           { bits: 0, doc: The engine's state is not loaded from the image. }
      resource_streamer_enable:  { bits: 1, until: gen9 }
      save_inhibit:              { bits: 2, doc: The engine's state is not saved to the image. }
      synchronous_switch_inhibit: { bits: 3, doc: A wait does not switch to another context. }
      run_alone:                 { bits: 7, since: gen12 }
      oar_enable:                { bits: 8, since: gen12, doc: The context has its own OA counters. }
      write: { group: WriteMask }

  INSTPM:
    offset: 0xc0
    doc: Modes of the command parser.
    fields:
      constant_buffer_address_offset_disable: { bits: 6, until: gen8, doc: Constant buffer 0 has a whole address. }
      write: { group: WriteMask }

  3D_CHICKEN3:
    address: 0x2090
    since: gen11
    doc: Workarounds of the 3D pipeline.
    fields:
      aa_line_quality_fix: { bits: 5 }
      write: { group: WriteMask }

  CS_DEBUG_MODE2:
    address: 0x20d8
    since: gen9
    doc: More modes of the render engine's parser.
    fields:
      3d_rendering_instruction_disable:       { bits: 0 }
      media_instruction_disable:              { bits: 1 }
      constant_buffer_address_offset_disable: { bits: 4, doc: Constant buffer 0 has a whole address. }
      write: { group: WriteMask }

  CS_CHICKEN1:
    offset: 0x580
    engines: [render, compute]
    since: gen9
    doc: How finely work can be preempted.
    fields:
      replay_mode:                 { bits: 0, doc: "Set to preempt a draw between objects, and clear for between commands." }
      gpgpu_preemption_control:    { bits: 2:1, doc: "0 preempts within a thread, 1 between groups, and 2 between commands." }
      3dprimitive_preemption_disable: { bits: 10, since: gen12 }
      write: { group: WriteMask }

  GFX_AUX_TABLE_BASE_ADDR: { address: 0x4200, words: 2, since: gen12, doc: The root of the render engine's compression tables. }
  GFX_CCS_AUX_INV:
    address: 0x4208
    since: gen12
    doc: Drops the render engine's cached entries of the compression tables.
    fields:
      aux_inv: { bits: 0, doc: It clears itself when that is done. }

  CACHE_MODE_0: { address: 0x7000, doc: Modes of the depth and colour caches. The high half is a mask. }
  CACHE_MODE_1: { address: 0x7004, doc: More modes of the depth and colour caches. The high half is a mask. }

  GT_MODE:
    address: 0x7008
    since: gen9
    doc: How pixels are shared among slices, and how binding tables are aligned.
    fields:
      subslice_hashing:        { bits: 9:8, until: gen9 }
      slice_hashing:           { bits: 12:11, until: gen9 }
      binding_table_alignment: { bits: 10, since: gen11, doc: A binding table's pointer is shifted left by 3. }
      write: { group: WriteMask }

  COMMON_SLICE_CHICKEN1:
    address: 0x7010
    doc: Workarounds of the units that a slice shares.
    fields:
      hiz_plane_optimization_disable: { bits: 9, since: gen12 }
      rcc_rhwo_optimization_disable:  { bits: 14, gens: [gen12] }
      write: { group: WriteMask }

  HIZ_CHICKEN:
    address: 0x7018
    since: gen8
    doc: Workarounds of hierarchical depth.
    fields:
      le_ge_optimization_disable: { bits: 13, since: gen12 }
      write: { group: WriteMask }

  L3CNTLREG:
    address: 0x7034
    since: gen8
    until: gen11
    doc: Shares the L3 cache's ways among its clients.
    fields:
      slm_enable:               { bits: 0, until: gen9, doc: Some ways are shared local memory. }
      urb_allocation:           { bits: 7:1 }
      error_detection_behavior: { bits: 9, since: gen11 }
      use_full_ways:            { bits: 10, since: gen11 }
      ro_allocation:            { bits: 17:11, doc: "For instructions, state, constants and textures." }
      dc_allocation:            { bits: 24:18, doc: For the data port. }
      all_allocation:           { bits: 31:25, doc: For the read-only clients and the data port together. }

  L3SQCREG1:
    address: 0xb010
    until: gen75
    doc: The L3 cache's credits, and the clients that bypass it.
    fields:
      high_priority_credits:
        - { bits: 19:16, until: gen7 }
        - { bits: 18:14, since: gen75 }
      general_priority_credits:
        - { bits: 23:20, until: gen7 }
        - { bits: 23:19, since: gen75 }
      convert_dc_uc: { bits: 24, doc: The data port is not cached. }
      convert_is_uc: { bits: 25, doc: Instructions and state are not cached. }
      convert_c_uc:  { bits: 26, doc: Constants are not cached. }
      convert_t_uc:  { bits: 27, doc: Textures are not cached. }

  L3CNTLREG2:
    address: 0xb020
    until: gen75
    doc: Shares the L3 cache's ways among its clients.
    fields:
      slm_enable:        { bits: 0, doc: Some ways are shared local memory. }
      urb_allocation:    { bits: 6:1 }
      urb_low_bandwidth: { bits: 7 }
      all_allocation:    { bits: 13:8, until: gen7 }
      ro_allocation:     { bits: 19:14 }
      ro_low_bandwidth:  { bits: 20 }
      dc_allocation:     { bits: 26:21 }
      dc_low_bandwidth:  { bits: 27 }

  L3CNTLREG3:
    address: 0xb024
    until: gen75
    doc: Gives ways of the L3 cache to single read-only clients.
    fields:
      is_allocation:    { bits: 6:1, doc: For instructions and state. }
      is_low_bandwidth: { bits: 7 }
      c_allocation:     { bits: 13:8, doc: For constants. }
      c_low_bandwidth:  { bits: 14 }
      t_allocation:     { bits: 20:15, doc: For textures. }
      t_low_bandwidth:  { bits: 21 }

  L3ALLOC:
    address: 0xb134
    since: gen12
    doc: Shares the L3 cache's ways among its clients.
    fields:
      allocation_error:           { bits: 0 }
      urb_allocation:             { bits: 7:1 }
      full_way_allocation_enable: { bits: 9 }
      ro_allocation:              { bits: 17:11, doc: "For instructions, state, constants and textures." }
      dc_allocation:              { bits: 24:18, doc: For the data port. }
      all_allocation:             { bits: 31:25, doc: For the read-only clients and the data port together. }

  DEBUG_CONTROL2:
    address: 0xe404
    gens: [gen9]
    doc: How an execution unit picks among its threads.
    fields:
      round_robin: { bits: 8, doc: "Set to take turns, and clear to prefer the oldest." }
