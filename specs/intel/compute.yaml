# yaml-language-server: $schema=../schema.json
# Compute work from gen12.5 on.

typed: false

packets:
  CFE_STATE:
    doc: Sets the thread limit and scratch space.
    opcode: 0x1200
    since: gen125
    engines: [render, compute]
    words: 6
    fields:
      scratch_space_buffer:           { word: 1, bits: 31:10 }
      number_of_walkers:              { word: 3, bits: 5:3 }
      fused_eu_dispatch:              { word: 3, bits: 6 }
      single_slice_dispatch_ccs_mode: { word: 3, bits: 13 }
      over_dispatch_control:          { word: 3, bits: 15:14 }
      maximum_number_of_threads:      { word: 3, bits: 31:16 }

  COMPUTE_WALKER:
    doc: Launches a grid of thread groups, and describes their kernel.
    opcode: 0x1208
    since: gen125
    engines: [render, compute]
    fields:
      predicate_enable:            { word: 0, bits: 8 }
      workload_partition_enable:   { word: 0, bits: 9 }
      indirect_parameter_enable:   { word: 0, bits: 10 }
      systolic_mode_enable:        { word: 0, bits: 14 }
      indirect_data_length:        { word: 2, bits: 16:0 }
      l3_prefetch_disable:         { word: 2, bits: 17 }
      partition_type:              { word: 2, bits: 31:30 }
      indirect_data_start_address: { word: 3, bits: 31:6, type: address }
      message_simd:                { word: 4, bits: 18:17 }
      tile_layout:                 { word: 4, bits: 21:19 }
      walk_order:                  { word: 4, bits: 24:22 }
      emit_inline_parameter:       { word: 4, bits: 25 }
      emit_local:                  { word: 4, bits: 28:26 }
      generate_local_id:           { word: 4, bits: 29 }
      simd_size:                   { word: 4, bits: 31:30, type: SimdSize }
      execution_mask:              { word: 5, show: hex }
      local_x_maximum:             { word: 6, bits: 9:0 }
      local_y_maximum:             { word: 6, bits: 19:10 }
      local_z_maximum:             { word: 6, bits: 29:20 }
      thread_group_id_x_dimension: { word: 7 }
      thread_group_id_y_dimension: { word: 8 }
      thread_group_id_z_dimension: { word: 9 }
      thread_group_id_starting_x:  { word: 10 }
      thread_group_id_starting_y:  { word: 11 }
      thread_group_id_starting_z:  { word: 12 }
      partition_id:                { word: 13 }
      partition_size:              { word: 14 }
      preempt_x:                   { word: 15 }
      preempt_y:                   { word: 16 }
      preempt_z:                   { word: 17 }
      interface_descriptor:
        - { word: 18, type: INTERFACE_DESCRIPTOR_DATA, until: gen125 }
        - { word: 19, type: INTERFACE_DESCRIPTOR_DATA, since: gen20 }
      post_sync:
        - { word: 26, type: POSTSYNC_DATA, until: gen125 }
        - { word: 27, type: POSTSYNC_DATA, since: gen20 }
      inline_data:
        - { word: 31, count: 8, show: hex, until: gen125 }
        - { word: 32, count: 8, show: hex, since: gen20 }

  EXECUTE_INDIRECT_DISPATCH:
    doc: Launches grids whose sizes are in memory.
    opcode: 0x1c01
    since: gen125
    engines: [render, compute]

records:
  INTERFACE_DESCRIPTOR_DATA:
    doc: The kernel that a COMPUTE_WALKER runs, and what it needs.
    since: gen125
    words: 8
    fields:
      kernel_start_pointer:               { word: 0, bits: 31:6, type: address }
      software_exception_enable:          { word: 2, bits: 7 }
      mask_stack_exception_enable:        { word: 2, bits: 11, until: gen125 }
      illegal_opcode_exception_enable:    { word: 2, bits: 13 }
      floating_point_mode:                { word: 2, bits: 16 }
      single_program_flow:                { word: 2, bits: 18 }
      denorm_mode:                        { word: 2, bits: 19 }
      thread_preemption_disable:          { word: 2, bits: 20, until: gen125 }
      thread_preemption:                  { word: 2, bits: 20, since: gen20 }
      sampler_count:                      { word: 3, bits: 4:2 }
      sampler_state_pointer:              { word: 3, bits: 31:5, type: address }
      binding_table_entry_count:          { word: 4, bits: 4:0 }
      binding_table_pointer:              { word: 4, bits: 20:5, type: address }
      number_of_threads_in_gpgpu_thread_group: { word: 5, bits: 9:0 }
      thread_group_forward_progress_guarantee: { word: 5, bits: 13, since: gen20 }
      shared_local_memory_size:           { word: 5, bits: 20:16 }
      barrier_enable:                     { word: 5, bits: 21, until: gen125 }
      rounding_mode:                      { word: 5, bits: 23:22 }
      thread_group_dispatch_size:
        - { word: 5, bits: 27, until: gen125 }
        - { word: 5, bits: 27:26, since: gen20 }
      number_of_barriers:                 { word: 5, bits: 30:28 }
      btd_mode:                           { word: 5, bits: 31 }
      preferred_slm_allocation_size:
        - { word: 6, bits: 3:0, until: gen125 }
        - { word: 7, bits: 3:0, since: gen20 }

  POSTSYNC_DATA:
    doc: What a COMPUTE_WALKER writes once it is done.
    since: gen125
    fields:
      operation:           { word: 0, bits: 1:0, type: PostSync }
      hdc_pipeline_flush:  { word: 0, bits: 2 }
      l3_flush:            { word: 0, bits: 3 }
      mocs:                { word: 0, bits: 10:4 }
      destination_address: { word: 1-2, type: address }
      immediate_data:      { word: 3-4, show: hex }
