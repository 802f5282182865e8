# yaml-language-server: $schema=../schema.json
# The tessellation stages.


packets:
  3DSTATE_HS:
    doc: Sets up the hull shader.
    opcode: 0x181b
    tags: [hs]
    engines: [render]
    fields:
      patch_count_threshold:
        - { word: 7, bits: 3:1, since: gen12, until: gen125 }
        - { word: 1, bits: 3:0, since: gen20 }
      registers_per_thread:               { word: 1, bits: 9:4, since: gen30 }
      software_exception_enable:
        - { word: 1, bits: 7, until: gen7 }
        - { word: 1, bits: 12, since: gen75 }
      illegal_opcode_exception_enable:    { word: 1, bits: 13 }
      floating_point_mode:                { word: 1, bits: 16 }
      thread_dispatch_priority:           { word: 1, bits: 17, since: gen75 }
      binding_table_entry_count:          { word: 1, bits: 25:18 }
      sampler_count:                      { word: 1, bits: 29:27 }
      instance_count:
        - { word: 2, bits: 3:0, until: gen11 }
        - { word: 2, bits: 4:0, since: gen12 }
      maximum_number_of_threads:
        - { word: 1, bits: 6:0, until: gen7 }
        - { word: 1, bits: 7:0, since: gen75, until: gen75 }
        - { word: 2, bits: 16:8, since: gen8 }
      statistics_enable:                  { word: 2, bits: 29 }
      enable:                             { word: 2, bits: 31 }
      kernel_start_pointer:
        - { word: 3, bits: 31:6, type: address, until: gen75 }
        - { word: 3-4, bits: 63:6, type: address, since: gen8 }
      per_thread_scratch_space:
        - { word: 4, bits: 3:0, until: gen75 }
        - { word: 5, bits: 3:0, since: gen8, until: gen12 }
      scratch_space_base_pointer:
        - { word: 4, bits: 31:10, type: address, until: gen75 }
        - { word: 5-6, bits: 63:10, type: address, since: gen8, until: gen12 }
      scratch_space_buffer:               { word: 5, bits: 31:10, since: gen125 }
      hs_accesses_uav:                    { word: 5, bits: 25, since: gen75, until: gen75 }
      semaphore_handle:
        - { word: 6, bits: 11:0, type: address, until: gen7 }
        - { word: 6, bits: 12:0, type: address, since: gen75, until: gen75 }
      include_primitive_id:               { word: 7, bits: 0, since: gen9 }
      vertex_urb_entry_read_offset:
        - { word: 5, bits: 9:4, until: gen75 }
        - { word: 7, bits: 9:4, since: gen8 }
      vertex_urb_entry_read_length:
        - { word: 5, bits: 16:11, until: gen75 }
        - { word: 7, bits: 16:11, since: gen8 }
      dispatch_mode:                      { word: 7, bits: 18:17, since: gen9, until: gen125 }
      dispatch_grf_start_register_for_urb_data:
        - { word: 5, bits: 23:19, until: gen75 }
        - { word: 7, bits: 23:19, since: gen8 }
      include_vertex_handles:
        - { word: 5, bits: 24, until: gen75 }
        - { word: 7, bits: 24, since: gen8 }
      accesses_uav:                       { word: 7, bits: 25, since: gen8 }
      vector_mask_enable:
        - { word: 5, bits: 26, until: gen75 }
        - { word: 7, bits: 26, since: gen8 }
      single_program_flow:
        - { word: 5, bits: 27, until: gen75 }
        - { word: 7, bits: 27, since: gen8 }
      dispatch_grf_start_register_for_urb_data_5: { word: 7, bits: 28, since: gen9 }
    variants:
      - { words: 7, until: gen75 }
      - { words: 9, since: gen8, until: gen125 }
      - { words: 8, since: gen20 }
    bases:
      enable:                    { sets: enabled }
      binding_table_entry_count: { sets: table_entries }
      sampler_count:             { sets: sampler_groups }
    pointers:
      kernel_start_pointer: { to: KERNEL, base: instruction, tags: [kernel] }

  3DSTATE_TE:
    doc: Sets up the tessellator.
    opcode: 0x181c
    engines: [render]
    fields:
      te_enable:                          { word: 1, bits: 0 }
      te_mode:                            { word: 1, bits: 2:1 }
      te_domain:                          { word: 1, bits: 5:4 }
      output_topology:                    { word: 1, bits: 9:8 }
      number_of_regions_per_patch:        { word: 1, bits: 11:10, since: gen20 }
      partitioning:                       { word: 1, bits: 13:12 }
      tessellation_distribution_mode:     { word: 1, bits: 15:14, since: gen125 }
      tessellation_distribution_level:    { word: 1, bits: 18:17, since: gen125 }
      tessellation_scale_factor_enable:   { word: 1, bits: 19, since: gen12 }
      tessellation_factor_format:         { word: 1, bits: 20, since: gen12 }
      patch_header_layout:                { word: 1, bits: 23:22, since: gen12 }
      small_patch_threshold:              { word: 1, bits: 25:24, since: gen125 }
      target_block_size:                  { word: 1, bits: 29:26, since: gen125 }
      local_bop_accumulator_threshold:    { word: 1, bits: 31:30, since: gen125 }
      maximum_tessellation_factor_odd:    { word: 2, type: f32 }
      maximum_tessellation_factor_not_odd: { word: 3, type: f32 }
      tessellation_scale_factor:
        - { word: 4, type: f32, optional: true, since: gen12, until: gen125 }
        - { word: 4, type: f32, since: gen20 }

  3DSTATE_DS:
    doc: Sets up the domain shader.
    opcode: 0x181d
    tags: [ds]
    engines: [render]
    fields:
      kernel_start_pointer:
        - { word: 1, bits: 31:6, type: address, until: gen75 }
        - { word: 1-2, bits: 63:6, type: address, since: gen8 }
      registers_per_thread:               { word: 3, bits: 5:0, since: gen30 }
      software_exception_enable:
        - { word: 2, bits: 7, until: gen75 }
        - { word: 3, bits: 7, since: gen8 }
      illegal_opcode_exception_enable:
        - { word: 2, bits: 13, until: gen75 }
        - { word: 3, bits: 13, since: gen8 }
      accesses_uav:
        - { word: 2, bits: 14, since: gen75, until: gen75 }
        - { word: 3, bits: 14, since: gen8 }
      floating_point_mode:
        - { word: 2, bits: 16, until: gen75 }
        - { word: 3, bits: 16, since: gen8 }
      thread_dispatch_priority:
        - { word: 2, bits: 17, since: gen75, until: gen75 }
        - { word: 3, bits: 17, since: gen8 }
      binding_table_entry_count:
        - { word: 2, bits: 25:18, until: gen75 }
        - { word: 3, bits: 25:18, since: gen8 }
      sampler_count:
        - { word: 2, bits: 29:27, until: gen75 }
        - { word: 3, bits: 29:27, since: gen8 }
      vector_mask_enable:
        - { word: 2, bits: 30, until: gen75 }
        - { word: 3, bits: 30, since: gen8 }
      single_domain_point_dispatch:
        - { word: 2, bits: 31, until: gen75 }
        - { word: 3, bits: 31, since: gen8, until: gen8 }
      per_thread_scratch_space:
        - { word: 3, bits: 3:0, until: gen75 }
        - { word: 4, bits: 3:0, since: gen8, until: gen12 }
      scratch_space_base_pointer:
        - { word: 3, bits: 31:10, type: address, until: gen75 }
        - { word: 4-5, bits: 63:10, type: address, since: gen8, until: gen12 }
      scratch_space_buffer:               { word: 4, bits: 31:10, since: gen125 }
      ds_cache_disable:                   { word: 5, bits: 1, until: gen75 }
      patch_urb_entry_read_offset:
        - { word: 4, bits: 9:4, until: gen75 }
        - { word: 6, bits: 9:4, since: gen8 }
      patch_urb_entry_read_length:
        - { word: 4, bits: 17:11, until: gen75 }
        - { word: 6, bits: 17:11, since: gen8 }
      dispatch_grf_start_register_for_urb_data:
        - { word: 4, bits: 24:20, until: gen75 }
        - { word: 6, bits: 24:20, since: gen8 }
      enable:
        - { word: 5, bits: 0, until: gen75 }
        - { word: 7, bits: 0, since: gen8 }
      cache_disable:                      { word: 7, bits: 1, since: gen8 }
      compute_w_coordinate_enable:
        - { word: 5, bits: 2, until: gen75 }
        - { word: 7, bits: 2, since: gen8 }
      dispatch_mode:
        - { word: 7, bits: 3, since: gen8, until: gen8 }
        - { word: 7, bits: 4:3, since: gen9 }
      primitive_id_not_required:          { word: 7, bits: 9, since: gen12 }
      statistics_enable:
        - { word: 5, bits: 10, until: gen75 }
        - { word: 7, bits: 10, since: gen8 }
      maximum_number_of_threads:
        - { word: 5, bits: 31:25, until: gen7 }
        - { word: 5, bits: 29:21, since: gen75, until: gen75 }
        - { word: 7, bits: 29:21, since: gen8, until: gen9 }
        - { word: 7, bits: 30:21, since: gen11 }
      user_clip_distance_cull_test_enable_bitmask: { word: 8, bits: 7:0, show: hex, since: gen8 }
      user_clip_distance_clip_test_enable_bitmask: { word: 8, bits: 15:8, show: hex, since: gen8 }
      vertex_urb_entry_output_length:     { word: 8, bits: 20:16, since: gen8 }
      vertex_urb_entry_output_read_offset: { word: 8, bits: 26:21, since: gen8 }
      dual_patch_kernel_start_pointer:    { word: 9-10, bits: 63:6, type: address, since: gen9, until: gen20 }
      quad_patch_kernel_start_pointer:    { word: 9-10, bits: 63:6, type: address, since: gen30 }
    bases:
      enable:                    { sets: enabled }
      binding_table_entry_count: { sets: table_entries }
      sampler_count:             { sets: sampler_groups }
    pointers:
      kernel_start_pointer: { to: KERNEL, base: instruction, tags: [kernel] }
