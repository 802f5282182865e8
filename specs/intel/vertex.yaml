# yaml-language-server: $schema=../schema.json
# The vertex and geometry shader stages, and stream output.


packets:
  3DSTATE_VS:
    doc: Sets up the vertex shader.
    opcode: 0x1810
    tags: [vs]
    engines: [render]
    fields:
      kernel_start_pointer:
        - { word: 1, bits: 31:6, type: address, until: gen75 }
        - { word: 1-2, bits: 63:6, type: address, since: gen8 }
      vs_accesses_uav:                    { word: 2, bits: 12, since: gen75, until: gen75 }
      thread_priority:                    { word: 2, bits: 17, since: gen75, until: gen75 }
      registers_per_thread:               { word: 3, bits: 5:0, since: gen30 }
      software_exception_enable:
        - { word: 2, bits: 7, until: gen75 }
        - { word: 3, bits: 7, since: gen8 }
      accesses_uav:                       { word: 3, bits: 12, since: gen8 }
      illegal_opcode_exception_enable:
        - { word: 2, bits: 13, until: gen75 }
        - { word: 3, bits: 13, since: gen8 }
      floating_point_mode:
        - { word: 2, bits: 16, until: gen75 }
        - { word: 3, bits: 16, since: gen8 }
      thread_dispatch_priority:           { word: 3, bits: 17, since: gen8 }
      binding_table_entry_count:
        - { word: 2, bits: 25:18, until: gen75 }
        - { word: 3, bits: 25:18, since: gen8 }
      sampler_count:
        - { word: 2, bits: 29:27, until: gen75 }
        - { word: 3, bits: 29:27, since: gen8 }
      vector_mask_enable:
        - { word: 2, bits: 30, until: gen75 }
        - { word: 3, bits: 30, since: gen8 }
      single_vertex_dispatch:
        - { word: 2, bits: 31, until: gen75 }
        - { word: 3, bits: 31, since: gen8, until: gen9 }
      per_thread_scratch_space:
        - { word: 3, bits: 3:0, until: gen75 }
        - { word: 4, bits: 3:0, since: gen8, until: gen12 }
      scratch_space_base_pointer:
        - { word: 3, bits: 31:10, type: address, until: gen75 }
        - { word: 4-5, bits: 63:10, type: address, since: gen8, until: gen12 }
      scratch_space_buffer:               { word: 4, bits: 31:10, since: gen125 }
      vertex_urb_entry_read_offset:
        - { word: 4, bits: 9:4, until: gen75 }
        - { word: 6, bits: 9:4, since: gen8 }
      vertex_urb_entry_read_length:
        - { word: 4, bits: 16:11, until: gen75 }
        - { word: 6, bits: 16:11, since: gen8 }
      dispatch_grf_start_register_for_urb_data:
        - { word: 4, bits: 24:20, until: gen75 }
        - { word: 6, bits: 24:20, since: gen8 }
      enable:
        - { word: 5, bits: 0, until: gen75 }
        - { word: 7, bits: 0, since: gen8 }
      vertex_cache_disable:
        - { word: 5, bits: 1, until: gen75 }
        - { word: 7, bits: 1, since: gen8 }
      simd8_dispatch_enable:              { word: 7, bits: 2, since: gen8, until: gen125 }
      simd8_single_instance_dispatch_enable: { word: 7, bits: 9, since: gen11 }
      statistics_enable:
        - { word: 5, bits: 10, until: gen75 }
        - { word: 7, bits: 10, since: gen8 }
      maximum_number_of_threads:
        - { word: 5, bits: 31:25, until: gen7 }
        - { word: 5, bits: 31:23, since: gen75, until: gen75 }
        - { word: 7, bits: 31:23, since: gen8, until: gen9 }
        - { word: 7, bits: 31:22, since: gen11 }
      user_clip_distance_cull_test_enable_bitmask: { word: 8, bits: 7:0, show: hex, since: gen8 }
      user_clip_distance_clip_test_enable_bitmask: { word: 8, bits: 15:8, show: hex, since: gen8 }
      vertex_urb_entry_output_length:     { word: 8, bits: 20:16, since: gen8 }
      vertex_urb_entry_output_read_offset: { word: 8, bits: 26:21, since: gen8 }
    bases:
      enable:                    { sets: enabled }
      binding_table_entry_count: { sets: table_entries }
      sampler_count:             { sets: sampler_groups }
    pointers:
      kernel_start_pointer: { to: KERNEL, base: instruction, tags: [kernel] }

  3DSTATE_GS:
    doc: Sets up the geometry shader.
    opcode: 0x1811
    tags: [gs]
    engines: [render]
    fields:
      kernel_start_pointer:
        - { word: 1, bits: 31:6, type: address, until: gen75 }
        - { word: 1-2, bits: 63:6, type: address, since: gen8 }
      gs_accesses_uav:                    { word: 2, bits: 12, since: gen75, until: gen75 }
      thread_priority:                    { word: 2, bits: 17, until: gen75 }
      expected_vertex_count:              { word: 3, bits: 5:0, since: gen8 }
      software_exception_enable:
        - { word: 2, bits: 7, until: gen75 }
        - { word: 3, bits: 7, since: gen8 }
      mask_stack_exception_enable:
        - { word: 2, bits: 11, until: gen75 }
        - { word: 3, bits: 11, since: gen8 }
      accesses_uav:                       { word: 3, bits: 12, since: gen8 }
      illegal_opcode_exception_enable:
        - { word: 2, bits: 13, until: gen75 }
        - { word: 3, bits: 13, since: gen8 }
      floating_point_mode:
        - { word: 2, bits: 16, until: gen75 }
        - { word: 3, bits: 16, since: gen8 }
      thread_dispatch_priority:           { word: 3, bits: 17, since: gen8 }
      binding_table_entry_count:
        - { word: 2, bits: 25:18, until: gen75 }
        - { word: 3, bits: 25:18, since: gen8 }
      sampler_count:
        - { word: 2, bits: 29:27, until: gen75 }
        - { word: 3, bits: 29:27, since: gen8 }
      vector_mask_enable:
        - { word: 2, bits: 30, until: gen75 }
        - { word: 3, bits: 30, since: gen8 }
      single_program_flow:
        - { word: 2, bits: 31, until: gen75 }
        - { word: 3, bits: 31, since: gen8 }
      per_thread_scratch_space:
        - { word: 3, bits: 3:0, until: gen75 }
        - { word: 4, bits: 3:0, since: gen8, until: gen12 }
      scratch_space_base_pointer:
        - { word: 3, bits: 31:10, type: address, until: gen75 }
        - { word: 4-5, bits: 63:10, type: address, since: gen8, until: gen12 }
      scratch_space_buffer:               { word: 4, bits: 31:10, since: gen125 }
      gs_invocations_increment_value:     { word: 5, bits: 9:5, until: gen75 }
      default_streamid:                   { word: 5, bits: 14:13, until: gen75 }
      dispatch_grf_start_register_for_urb_data:
        - { word: 4, bits: 3:0, until: gen75 }
        - { word: 6, bits: 3:0, since: gen8 }
      semaphore_handle:
        - { word: 6, bits: 11:0, type: address, until: gen7 }
        - { word: 6, bits: 12:0, type: address, since: gen75, until: gen75 }
      vertex_urb_entry_read_offset:
        - { word: 4, bits: 9:4, until: gen75 }
        - { word: 6, bits: 9:4, since: gen8 }
      include_vertex_handles:
        - { word: 4, bits: 10, until: gen75 }
        - { word: 6, bits: 10, since: gen8 }
      vertex_urb_entry_read_length:
        - { word: 4, bits: 16:11, until: gen75 }
        - { word: 6, bits: 16:11, since: gen8 }
      output_topology:
        - { word: 4, bits: 22:17, type: Topology, until: gen75 }
        - { word: 6, bits: 22:17, type: Topology, since: gen8 }
      output_vertex_size:
        - { word: 4, bits: 28:23, until: gen75 }
        - { word: 6, bits: 28:23, since: gen8 }
      dispatch_grf_start_register_for_urb_data_5_4: { word: 6, bits: 30:29, since: gen9 }
      enable:
        - { word: 5, bits: 0, until: gen75 }
        - { word: 7, bits: 0, since: gen8 }
      discard_adjacency:
        - { word: 5, bits: 1, until: gen75 }
        - { word: 7, bits: 1, since: gen8 }
      reorder_mode:
        - { word: 5, bits: 2, until: gen75 }
        - { word: 7, bits: 2, since: gen8 }
      hint:
        - { word: 5, bits: 3, until: gen75 }
        - { word: 7, bits: 3, since: gen8 }
      include_primitive_id:
        - { word: 5, bits: 4, until: gen75 }
        - { word: 7, bits: 4, since: gen8 }
      invocations_increment_value:        { word: 7, bits: 9:5, since: gen8 }
      statistics_enable:
        - { word: 5, bits: 10, until: gen75 }
        - { word: 7, bits: 10, since: gen8 }
      dispatch_mode:
        - { word: 5, bits: 12:11, until: gen75 }
        - { word: 7, bits: 12:11, since: gen8, until: gen125 }
      default_stream_id:                  { word: 7, bits: 14:13, since: gen8 }
      instance_control:
        - { word: 5, bits: 19:15, until: gen75 }
        - { word: 7, bits: 19:15, since: gen8 }
      control_data_header_size:
        - { word: 5, bits: 23:20, until: gen75 }
        - { word: 7, bits: 23:20, since: gen8 }
      registers_per_thread:               { word: 7, bits: 31:26, since: gen30 }
      maximum_number_of_threads:
        - { word: 5, bits: 31:25, until: gen7 }
        - { word: 5, bits: 31:24, since: gen75, until: gen75 }
        - { word: 7, bits: 31:24, since: gen8, until: gen8 }
        - { word: 8, bits: 8:0, since: gen9 }
      static_output_vertex_count:         { word: 8, bits: 26:16, since: gen8 }
      static_output:                      { word: 8, bits: 30, since: gen8 }
      control_data_format:
        - { word: 5, bits: 24, until: gen7 }
        - { word: 6, bits: 31, since: gen75, until: gen75 }
        - { word: 8, bits: 31, since: gen8 }
      user_clip_distance_cull_test_enable_bitmask: { word: 9, bits: 7:0, show: hex, since: gen8 }
      user_clip_distance_clip_test_enable_bitmask: { word: 9, bits: 15:8, show: hex, since: gen8 }
      vertex_urb_entry_output_length:     { word: 9, bits: 20:16, since: gen8 }
      vertex_urb_entry_output_read_offset: { word: 9, bits: 26:21, since: gen8 }
    bases:
      enable:                    { sets: enabled }
      binding_table_entry_count: { sets: table_entries }
      sampler_count:             { sets: sampler_groups }
    pointers:
      kernel_start_pointer: { to: KERNEL, base: instruction, tags: [kernel] }

  3DSTATE_STREAMOUT:
    doc: Sets up transform feedback.
    opcode: 0x181e
    engines: [render]
    fields:
      so_buffer_enable_0:          { word: 1, bits: 8, until: gen75 }
      so_buffer_enable_1:          { word: 1, bits: 9, until: gen75 }
      so_buffer_enable_2:          { word: 1, bits: 10, until: gen75 }
      so_buffer_enable_3:          { word: 1, bits: 11, until: gen75 }
      force_rendering:             { word: 1, bits: 24:23, since: gen8 }
      so_statistics_enable:        { word: 1, bits: 25 }
      reorder_mode:                { word: 1, bits: 26 }
      render_stream_select:        { word: 1, bits: 28:27 }
      rendering_disable:           { word: 1, bits: 30 }
      so_function_enable:          { word: 1, bits: 31 }
      stream_0_vertex_read_length: { word: 2, bits: 4:0 }
      stream_0_vertex_read_offset: { word: 2, bits: 5 }
      stream_1_vertex_read_length: { word: 2, bits: 12:8 }
      stream_1_vertex_read_offset: { word: 2, bits: 13 }
      stream_2_vertex_read_length: { word: 2, bits: 20:16 }
      stream_2_vertex_read_offset: { word: 2, bits: 21 }
      stream_3_vertex_read_length: { word: 2, bits: 28:24 }
      stream_3_vertex_read_offset: { word: 2, bits: 29 }
      buffer_0_surface_pitch:      { word: 3, bits: 11:0, since: gen8 }
      buffer_1_surface_pitch:      { word: 3, bits: 27:16, since: gen8 }
      buffer_2_surface_pitch:      { word: 4, bits: 11:0, since: gen8 }
      buffer_3_surface_pitch:      { word: 4, bits: 27:16, since: gen8 }

  3DSTATE_SO_BUFFER:
    doc: Binds a transform feedback buffer.
    opcode: 0x1918
    engines: [render]

  3DSTATE_SO_BUFFER_INDEX_0:
    doc: Binds transform feedback buffer 0.
    opcode: 0x1860
    since: gen12
    engines: [render]

  3DSTATE_SO_BUFFER_INDEX_1:
    doc: Binds transform feedback buffer 1.
    opcode: 0x1861
    since: gen12
    engines: [render]

  3DSTATE_SO_BUFFER_INDEX_2:
    doc: Binds transform feedback buffer 2.
    opcode: 0x1862
    since: gen12
    engines: [render]

  3DSTATE_SO_BUFFER_INDEX_3:
    doc: Binds transform feedback buffer 3.
    opcode: 0x1863
    since: gen12
    engines: [render]

  3DSTATE_SO_DECL_LIST:
    doc: Lists the outputs that transform feedback saves.
    opcode: 0x1917
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 8:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_PRIMITIVE_REPLICATION:
    doc: Repeats primitives for several views.
    opcode: 0x186c
    since: gen12
    engines: [render]
