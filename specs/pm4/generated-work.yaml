# yaml-language-server: $schema=../schema.json
# Packets with which the GPU makes its own draws and dispatches.

groups:
  KickRing:
    krb_size:        { bits: 9:0 }
    krb_free_offset: { bits: 19:10 }
    krb_offset:      { bits: 29:20 }

packets:
  EXECUTE_INDIRECT:
    doc: Runs a buffer once for each entry of an argument buffer.
    opcode: 0xae
    since: gfx9
    tags: [draw]
    evidence: source
    fields:
      cmd_base:                   { word: 1-2, bits: 63:2, type: address }
      ib_size:                    { word: 3, bits: 19:0 }
      chain:                      { word: 3, bits: 20 }
      pre_ena:                    { word: 3, bits: 21 }
      count_indirect_enable:      { word: 3, bits: 23 }
      vmid:                       { word: 3, bits: 27:24 }
      cache_policy:               { word: 3, bits: 29:28, type: CachePolicy }
      pre_resume:                 { word: 3, bits: 30 }
      max_count:                  { word: 4 }
      count_addr:                 { word: 5-6, bits: 63:2, type: address }
      stride:                     { word: 7 }
      data_addr:                  { word: 8-9, bits: 47:0, type: address }
      spill_table_stride:         { word: 9, bits: 31:16 }
      spill_table_addr:           { word: 10-11, bits: 47:0, type: address }
      spill_table_reg_offset0:    { word: 11, bits: 31:16, show: hex }
      spill_table_reg_offset1:    { word: 12, bits: 15:0, show: hex }
      spill_table_reg_offset2:    { word: 12, bits: 31:16, show: hex }
      spill_table_reg_offset3:    { word: 13, bits: 15:0, show: hex }
      spill_table_instance_count: { word: 13, bits: 31:16 }
      vb_table_reg_offset:        { word: 14, bits: 15:0, show: hex }
      vb_table_size:              { word: 14, bits: 31:16 }

  EXECUTE_INDIRECT_V2:
    doc: Makes a draw or dispatch from each entry of an argument buffer.
    opcode: 0xb4
    since: gfx103
    tags: [draw, compiled]
    evidence: source
    fields:
      count_indirect_enable:        { word: 1, bits: 0 }
      userdata_dw_count:            { word: 1, bits: 5:1 }
      command_index_enable:         { word: 1, bits: 6 }
      userdata_gfx_register_enable: { word: 1, bits: 7 }
      num_spill_regs:               { word: 1, bits: 9:8 }
      init_mem_copy_count:          { word: 1, bits: 12:10 }
      build_srd_count:              { word: 1, bits: 15:13 }
      update_mem_copy_count:        { word: 1, bits: 18:16 }
      operation:                    { word: 1, bits: 21:19, type: IndirectOperation }
      fetch_index_attributes:       { word: 1, bits: 22 }
      userdata_scatter_mode:        { word: 1, bits: 25:23 }
      bottom_of_pipe_ts_after_draw: { word: 1, bits: 26, since: gfx12 }
      vertex_offset_mode_enabled:   { word: 1, bits: 29, since: gfx12 }
      vertex_bounds_check_enable:   { word: 1, bits: 30 }
      thread_trace_enable:          { word: 1, bits: 31 }
      count_addr:                   { word: 2-3, bits: 47:2, type: address }
      max_count:                    { word: 4 }
      stride:                       { word: 5 }
      data_addr:                    { word: 6-7, bits: 47:2, type: address }
      index_attributes_offset:      { word: 7, bits: 31:16 }
      userdata_gfx_register:        { word: 8, bits: 7:0, show: hex }
      userdata_offset:              { word: 8, bits: 31:16 }
      spill_table_addr:             { word: 9-10, bits: 47:2, type: address }
      vb_table_size:                { word: 11, bits: 15:0 }
      spill_table_stride:           { word: 11, bits: 31:16 }
      spill_regs:                   { word: 12, show: hex, doc: Three 8-bit graphics offsets or two 16-bit compute offsets. }
    sequence:
      metadata: { list: u32, show: hex }

  BUILD_UNTYPED_SRD:
    doc: Builds a buffer descriptor from indirect arguments.
    opcode: 0xaf
    since: gfx9
    evidence: source
    fields:
      index:                      { word: 1, bits: 0, doc: The addresses are already known. }
      vertex_offset_mode_enabled: { word: 1, bits: 1, since: gfx12 }
      src_addr:                   { word: 1-2, bits: 63:4, type: address }
      src_offset:                 { word: 3, show: hex }
      dst_addr:                   { word: 4-5, bits: 63:2, type: address }
      dst_offset:                 { word: 6, show: hex }
      dword3:                     { word: 7, show: hex }

  INDEX_ATTRIBUTES_INDIRECT:
    doc: Reads the index buffer's address, size and type from memory.
    opcode: 0x91
    since: gfx7
    evidence: source
    fields:
      indirect_mode:   { word: 1, bits: 0, since: gfx9, doc: The address's high word is an offset. }
      attribute_base:  { word: 1-2, bits: 63:4, type: address }
      attribute_index: { word: 3, bits: 15:0 }

  DISPATCH_DRAW:
    doc: DISPATCH_DRAW_GFX or DISPATCH_DRAW_ACE. They have one length, so only the queue tells them apart.
    opcode: 0x8d
    since: gfx9
    until: gfx103
    engines: [unknown]
    tags: [dispatch]
    evidence: table

  DISPATCH_DRAW_GFX:
    doc: Draws with the indices that a compute shader feeds it.
    opcode: 0x8d
    since: gfx9
    until: gfx103
    engines: [graphics]
    tags: [draw]
    evidence: source
    fields:
      index_offset:               { word: 1 }
      prim_type:                  { word: 2, bits: 20:16 }
      index_count:                { word: 3 }
      vrb_loc_sgpr:               { word: 4, bits: 3:0 }
      use_vrb:                    { word: 4, bits: 4 }
      max_index_multiple_minus_1: { word: 4, bits: 15:5 }
      min_poll_intervals:         { word: 4, bits: 31:16, doc: How long to wait for more indices before drawing a part. }
      initiator:                  { word: 5, group: DrawInitiator }

  DISPATCH_DRAW_ACE:
    doc: Launches the compute shader that feeds indices to a draw.
    opcode: 0x8d
    since: gfx9
    until: gfx103
    engines: [compute]
    tags: [dispatch]
    evidence: source
    fields:
      krb_loc_sgpr: { word: 1, bits: 3:0 }
      grid:         { word: 2, group: Grid }
      initiator:    { word: 5, group: DispatchInitiator }

  DISPATCH_DRAW_PREAMBLE:
    doc: Sets up the rings through which a compute shader feeds indices to a draw.
    opcode: 0x8c
    since: gfx9
    until: gfx103
    evidence: source
    fields:
      kick_ring: { word: 1, group: KickRing }
    variants:
      - doc: On graphics queues.
        fields:
          buf_type:      { word: 2, bits: 5:4 }
          not_eop:       { word: 2, bits: 9 }
          req_path:      { word: 2, bits: 10, until: gfx9 }
          irb_addr:      { word: 3-4, type: address }
          irb_wrap_size: { word: 5 }
      - {}
