# yaml-language-server: $schema=../schema.json
groups:
  DispatchInitiator:
    compute_shader_en:      { bits: 0, doc: Launches the grid. Drivers always set it. }
    partial_tg_en:          { bits: 1, doc: The last workgroup on each axis has the size num_thread_partial. }
    force_start_at_000:     { bits: 2, doc: "Starts at workgroup 0, whatever COMPUTE_START_X, Y and Z hold." }
    ordered_append_enbl:    { bits: 3, doc: Gives the waves their ids for ordered append. }
    ordered_append_mode:    { bits: 4 }
    use_thread_dimensions:  { bits: 5, doc: The grid's size counts threads. }
    order_mode:             { bits: 6, doc: Waves may launch out of order. }
    dispatch_cache_cntl:    { bits: 9:7, until: gfx8 }
    scalar_l1_inv_vol:      { bits: 10 }
    vector_l1_inv_vol:      { bits: 11 }
    data_atc:               { bits: 12, until: gfx8 }
    ping_pong_en:           { bits: 12, since: gfx12 }
    tunnel_enable:          { bits: 13, since: gfx10, doc: Lets the dispatch pass work of lower priority. }
    restore:                { bits: 14, doc: Resumes a dispatch that was preempted. }
    cs_w32_en:              { bits: 15, since: gfx10, doc: Waves have 32 lanes rather than 64. }
    amp_shader_en:          { bits: 16, since: gfx11, doc: The shader is a task shader. }
    disable_disp_prempt_en: { bits: 17, since: gfx103, doc: The dispatch cannot be preempted part of the way through. }
    interleave_2d_en:       { bits: 18, since: gfx12, doc: Spreads workgroups over the shader engines in tiles. }
    wgs_dispatch:           { bits: 19, since: gfx12 }
    ttrace_queue_id:        { bits: 31:29, since: gfx12 }
  Grid:
    dim_x: { word: 0, doc: "The workgroups along x, or the threads with use_thread_dimensions." }
    dim_y: { word: 1, doc: The same along y. }
    dim_z: { word: 2, doc: The same along z. }

packets:
  DISPATCH_DIRECT:
    doc: Launches a grid of compute workgroups.
    opcode: 0x15
    tags: [dispatch]
    evidence: capture
    fields:
      grid:      { word: 1, group: Grid }
      initiator: { word: 4, group: DispatchInitiator }
    examples:
      - gen: gfx10
        words: [0xc0031502, 0x95, 0x1, 0x1, 0x47]
        values: { dim_x: 149, dim_y: 1, dim_z: 1, compute_shader_en: true, partial_tg_en: true, force_start_at_000: true, order_mode: true }

  DISPATCH_INDIRECT:
    doc: Launches a grid whose size is in memory.
    opcode: 0x16
    tags: [dispatch]
    evidence: capture
    variants:
      - doc: On compute queues.
        since: gfx7
        fields:
          address:   { word: 1-2, type: address, doc: "Where the grid's size is, as three words." }
          initiator: { word: 3, group: DispatchInitiator }
      - doc: On graphics queues, at an offset from SET_BASE.
        fields:
          data_offset: { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
          initiator:   { word: 2, group: DispatchInitiator }
    examples:
      - gen: gfx10
        words: [0xc0011603, 0, 0x41]
        values: { compute_shader_en: true, order_mode: true, data_offset: 0 }
      - gen: gfx8
        words: [0xc0021602, 0x500074, 0x1, 0x41]
        values: { address: 0x100500074, compute_shader_en: true, order_mode: true }

  DISPATCH_DIRECT_INTERLEAVED:
    doc: DISPATCH_DIRECT with workgroups interleaved over the shader engines.
    opcode: 0xa7
    since: gfx12
    tags: [dispatch]
    evidence: source
    fields:
      grid:      { word: 1, group: Grid }
      initiator: { word: 4, group: DispatchInitiator }

  DISPATCH_INDIRECT_INTERLEAVED:
    doc: DISPATCH_INDIRECT with workgroups interleaved over the shader engines.
    opcode: 0xa8
    since: gfx12
    tags: [dispatch]
    evidence: source
    fields:
      data_offset: { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
      initiator:   { word: 2, group: DispatchInitiator }

  DISPATCH_MESH_DIRECT:
    doc: Launches a grid of mesh shader workgroups.
    opcode: 0x4e
    since: gfx11
    tags: [draw]
    evidence: source
    fields:
      grid:      { word: 1, group: Grid }
      initiator: { word: 4, group: DrawInitiator }

  DISPATCH_MESH_INDIRECT_MULTI:
    doc: Launches mesh shader grids whose sizes are in memory.
    opcode: 0x4c
    since: gfx10
    tags: [draw]
    evidence: capture
    fields:
      data_offset:                { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
      xyz_dim_loc:                { word: 2, bits: 15:0, show: hex, doc: The first of the user registers that receive the grid's size. }
      draw_index_loc:             { word: 2, bits: 31:16, show: hex, doc: The user register that receives each draw's number. }
      mode1_enable:               { word: 3, bits: 27, since: gfx11 }
      use_vgprs:                  { word: 3, bits: 28, until: gfx103 }
      xyz_dim_enable:             { word: 3, bits: 28, since: gfx11 }
      thread_trace_marker_enable: { word: 3, bits: 29 }
      count_indirect_enable:      { word: 3, bits: 30, doc: The number of draws is read from count_addr. }
      draw_index_enable:          { word: 3, bits: 31, doc: Passes each draw's number to the shader. }
      draw_count:                 { word: 4, doc: "The number of draws, or the most if it is read from memory." }
      count_addr:                 { word: 5-6, bits: 63:2, type: address, doc: Where the number of draws is. }
      stride:                     { word: 7, doc: The bytes from one draw's arguments to the next. }
      initiator:                  { word: 8, group: DrawInitiator }
    examples:
      - gen: gfx103
        words: [0xc0074c00, 0, 0x90008d, 0, 0x5, 0, 0, 0xc, 0x2]
        values: { xyz_dim_loc: 0x8d, draw_index_loc: 0x90, draw_count: 5, stride: 12 }

  DISPATCH_TASKMESH_GFX:
    doc: Launches the mesh shaders that task shaders on a compute queue ask for.
    opcode: 0x4d
    since: gfx10
    tags: [draw]
    evidence: capture
    fields:
      xyz_dim_loc:                  { word: 1, bits: 15:0, show: hex }
      ring_entry_loc:               { word: 1, bits: 31:16, show: hex }
      bottom_of_pipe_ts_after_draw: { word: 2, bits: 27, since: gfx12 }
      linear_dispatch_enable:       { word: 2, bits: 28, since: gfx11 }
      mode1_enable:                 { word: 2, bits: 29, since: gfx11 }
      xyz_dim_enable:               { word: 2, bits: 30, since: gfx11 }
      thread_trace_marker_enable:   { word: 2, bits: 31 }
      initiator:                    { word: 3, group: DrawInitiator }
    examples:
      - gen: gfx103
        words: [0xc0024d00, 0x90008d, 0, 0x2]
        values: { xyz_dim_loc: 0x8d, ring_entry_loc: 0x90 }

  DISPATCH_TASKMESH_DIRECT_ACE:
    doc: Launches a grid of task shader workgroups on a compute queue.
    opcode: 0xaa
    since: gfx10
    tags: [dispatch]
    evidence: capture
    fields:
      grid:           { word: 1, group: Grid }
      initiator:      { word: 4, group: DispatchInitiator }
      ring_entry_loc: { word: 5, bits: 15:0, show: hex }
    examples:
      - gen: gfx103
        words: [0xc004aa02, 0x12, 0x3, 0x1, 0x20041, 0x247]
        values: { dim_x: 18, dim_y: 3, dim_z: 1, ring_entry_loc: 0x247 }

  DISPATCH_TASKMESH_INDIRECT_MULTI_ACE:
    doc: Launches task shader grids whose sizes are in memory.
    opcode: 0xad
    since: gfx10
    tags: [dispatch]
    evidence: capture
    fields:
      data_addr:                  { word: 1-2, bits: 63:2, type: address }
      ring_entry_loc:             { word: 3, bits: 15:0, show: hex }
      thread_trace_marker_enable: { word: 4, bits: 0 }
      count_indirect_enable:      { word: 4, bits: 1, doc: The number of draws is read from count_addr. }
      draw_index_enable:          { word: 4, bits: 2, doc: Passes each draw's number to the shader. }
      compute_xyz_dim_enable:     { word: 4, bits: 3 }
      dispatch_index_loc:         { word: 4, bits: 31:16, show: hex }
      compute_xyz_dim_loc:        { word: 5, bits: 15:0, show: hex }
      draw_count:                 { word: 6, doc: "The number of draws, or the most if it is read from memory." }
      count_addr:                 { word: 7-8, bits: 63:2, type: address, doc: Where the number of draws is. }
      stride:                     { word: 9, doc: The bytes from one draw's arguments to the next. }
      initiator:                  { word: 10, group: DispatchInitiator }
    examples:
      - gen: gfx103
        words: [0xc009ad02, 0x80000c, 0xffff8001, 0x247, 0x8, 0x244, 0x2, 0, 0, 0xc, 0x20041]
        values: { compute_xyz_dim_enable: true, compute_xyz_dim_loc: 0x244, draw_count: 2, stride: 12 }

  DISPATCH_TASK_STATE_INIT:
    doc: Sets the control buffer that task and mesh shaders share.
    opcode: 0xa9
    since: gfx10
    evidence: capture
    fields:
      control_buf_addr: { word: 1-2, bits: 63:8, type: address }
    examples:
      - gen: gfx103
        words: [0xc001a902, 0x2200000, 0xffff8001]
        values: { control_buf_addr: 0xffff800102200000 }
