# yaml-language-server: $schema=../schema.json
# Compute work from gen12.5 on.


groups:
  WalkerGrid:
    compute_dispatch_all_walker_enable: { word: 4, bits: 0 }
    thread_group_batch_size:     { word: 4, bits: 4:3, since: gen30 }
    dispatch_walk_order:
      - { word: 4, bits: 6:5, until: gen30 }
      - { word: 4, bits: 7:5, since: gen35 }
    message_simd:                { word: 4, bits: 18:17 }
    tile_layout:                 { word: 4, bits: 21:19 }
    walk_order:                  { word: 4, bits: 24:22 }
    emit_inline_parameter:       { word: 4, bits: 25 }
    emit_local:                  { word: 4, bits: 28:26 }
    generate_local_id:           { word: 4, bits: 29 }
    simd_size:                   { word: 4, bits: 31:30, type: SimdSize, doc: The work items that one thread runs. }
    execution_mask:              { word: 5, show: hex, doc: The lanes that are active in a group's last thread. }
    local_x_maximum:             { word: 6, bits: 9:0, doc: "A group's size along x, less one." }
    local_y_maximum:             { word: 6, bits: 19:10, doc: "A group's size along y, less one." }
    local_z_maximum:             { word: 6, bits: 29:20, doc: "A group's size along z, less one." }
    thread_group_id_x_dimension: { word: 7, doc: The number of groups along x. }
    thread_group_id_y_dimension: { word: 8, doc: The number of groups along y. }
    thread_group_id_z_dimension: { word: 9, doc: The number of groups along z. }
    thread_group_id_starting_x:  { word: 10 }
    thread_group_id_starting_y:  { word: 11 }
    thread_group_id_starting_z:  { word: 12 }

packets:
  CFE_STATE:
    doc: Sets the thread limit and scratch space.
    opcode: 0x1200
    since: gen125
    engines: [render, compute]
    words: 6
    fields:
      scratch_space_buffer:           { word: 1, bits: 31:10 }
      stack_id_control:               { word: 3, bits: 1:0, since: gen20 }
      dynamic_stack_id_control:       { word: 3, bits: 2, since: gen30 }
      number_of_walkers:              { word: 3, bits: 5:3, until: gen125 }
      fused_eu_dispatch:              { word: 3, bits: 6, until: gen125 }
      large_grf_thread_adjust_disable: { word: 3, bits: 10, until: gen20 }
      compute_overdispatch_disable:   { word: 3, bits: 11 }
      compute_dispatch_all_walker_enable: { word: 3, bits: 12 }
      single_slice_dispatch_ccs_mode: { word: 3, bits: 13 }
      over_dispatch_control:          { word: 3, bits: 15:14 }
      maximum_number_of_threads:      { word: 3, bits: 31:16 }
      resume_indicator_debugkey:      { word: 5, bits: 0 }
      walker_number_debugkey:         { word: 5, bits: 10:1 }

  COMPUTE_WALKER:
    doc: Launches a grid of thread groups, and describes their kernel.
    opcode: 0x1208
    tags: [dispatch]
    since: gen125
    engines: [render, compute]
    fields:
      predicate_enable:            { word: 0, bits: 8 }
      workload_partition_enable:   { word: 0, bits: 9 }
      indirect_parameter_enable:   { word: 0, bits: 10, doc: The grid's size comes from the GPGPU_DISPATCHDIM registers. }
      uav_wait_to_produce:         { word: 0, bits: 11, until: gen125 }
      uav_producer:                { word: 0, bits: 12, until: gen125 }
      uav_consumer:                { word: 0, bits: 13, until: gen125 }
      dispatch_complete:           { word: 0, bits: 13, since: gen20 }
      systolic_mode_enable:        { word: 0, bits: 14 }
      debug_object_id:             { word: 1, bits: 31:8 }
      indirect_data_length:        { word: 2, bits: 16:0 }
      l3_prefetch_disable:         { word: 2, bits: 17 }
      partition_dispatch_parameter: { word: 2, bits: 29:18 }
      partition_type:              { word: 2, bits: 31:30 }
      indirect_data_start_address: { word: 3, bits: 31:6, type: address }
      grid:                        { group: WalkerGrid }
      partition_id:                { word: 13 }
      partition_size:              { word: 14 }
      preempt_x:                   { word: 15 }
      preempt_y:                   { word: 16 }
      preempt_z:                   { word: 17 }
      walker_id:                   { word: 18, bits: 3:0, since: gen20 }
      over_dispatch_tg_count:      { word: 18, bits: 23:8, since: gen20 }
      preempt_last_row:            { word: 18, bits: 30, gens: [gen20] }
      preempt_last_col:            { word: 18, bits: 31, gens: [gen20] }
      interface_descriptor:
        - { word: 18, type: INTERFACE_DESCRIPTOR_DATA, until: gen125 }
        - { word: 19, type: INTERFACE_DESCRIPTOR_DATA, since: gen20 }
      post_sync:
        - { word: 26, type: POSTSYNC_DATA, until: gen125 }
        - { word: 27, type: POSTSYNC_DATA, since: gen20 }
      inline_data:
        - { word: 31, count: 8, show: hex, until: gen125, doc: Passed to each thread in a register. }
        - { word: 32, count: 8, show: hex, since: gen20, doc: Passed to each thread in a register. }
    pointers:
      indirect_data_start_address: { to: KERNEL_ARGUMENTS, base: general_state, size: indirect_data_length, tags: [constants] }

  COMPUTE_WALKER_2:
    doc: Launches a grid of thread groups without CFE_STATE or heaps, then makes up to four writes.
    opcode: 0x1220
    tags: [dispatch]
    since: gen35
    engines: [render, compute]
    fields:
      predicate_enable:              { word: 0, bits: 8 }
      workload_partition_enable:     { word: 0, bits: 9 }
      indirect_parameter_enable:     { word: 0, bits: 10, doc: The grid's size comes from the GPGPU_DISPATCHDIM registers. }
      preempt_high_pri:              { word: 0, bits: 11 }
      dispatch_complete:             { word: 0, bits: 13 }
      postsync_allocated:            { word: 0, bits: 14 }
      thread_dispatch_policy:        { word: 3, bits: 0 }
      stack_id_control:              { word: 3, bits: 3:2 }
      dynamic_stack_id_control:      { word: 3, bits: 5 }
      compute_overdispatch_disable:  { word: 3, bits: 7 }
      over_dispatch_control:         { word: 3, bits: 10:9 }
      thread_arbitration_policy:     { word: 3, bits: 13:12 }
      maximum_number_of_threads:     { word: 3, bits: 31:16 }
      grid:                          { group: WalkerGrid }
      partition_id:                  { word: 13, bits: 7:0 }
      partition_type:                { word: 13, bits: 9:8 }
      dispatch_all_mod_value:        { word: 13, bits: 13:12 }
      quantum_size:                  { word: 13, bits: 19:16 }
      quantum_locality_check_enable: { word: 13, bits: 23 }
      xecu_full_empty_check_enable:  { word: 13, bits: 24 }
      partition_size:                { word: 14 }
      preempt_x:                     { word: 15 }
      preempt_y:                     { word: 16 }
      preempt_z:                     { word: 17 }
      walker_id:                     { word: 18, bits: 4:0 }
      over_dispatch_tg_count:        { word: 18, bits: 18:5 }
      postsync_id:                   { word: 18, bits: 25:19 }
      apqid:                         { word: 18, bits: 31:26 }
      interface_descriptor:          { word: 19, type: INTERFACE_DESCRIPTOR_DATA_2 }
      post_sync:                     { word: 27, type: POSTSYNC_DATA_2 }
      inline_data:                   { word: 32, count: 16, show: hex, doc: Passed to each thread in a register. }
      further_post_syncs:            { word: 48, count: 3, type: POSTSYNC_DATA_2 }
      preempt_cs_interrupt_vector:   { word: 63, bits: 9:0 }

  EXECUTE_INDIRECT_DISPATCH:
    doc: Launches grids whose sizes are in memory.
    opcode: 0x1c01
    tags: [dispatch]
    since: gen125
    engines: [render, compute]

records:
  POSTSYNC_DATA:
    doc: What a COMPUTE_WALKER writes once it is done.
    since: gen125
    fields:
      operation:           { word: 0, bits: 1:0, type: PostSync }
      hdc_pipeline_flush:  { word: 0, bits: 2 }
      l3_flush:            { word: 0, bits: 3, until: gen125 }
      mocs:                { word: 0, bits: 10:4 }
      system_memory_fence_request: { word: 0, bits: 11 }
      dataport_subslice_cache_flush: { word: 0, bits: 12 }
      destination_address: { word: 1-2, type: address }
      immediate_data:      { word: 3-4, show: hex }
    examples:
      - gen: gen125
        words: [0x1803, 0x1000, 0, 0, 0]
        values: { system_memory_fence_request: true, dataport_subslice_cache_flush: true }

  POSTSYNC_DATA_2:
    doc: One write that a COMPUTE_WALKER_2 makes once it is done.
    since: gen35
    fields:
      dataport_pipeline_flush:       { word: 0, bits: 2 }
      interrupt_signal_enable:       { word: 0, bits: 3 }
      mocs:                          { word: 0, bits: 10:4 }
      system_memory_fence_request:   { word: 0, bits: 11 }
      dataport_subslice_cache_flush: { word: 0, bits: 12 }
      l2_flush:                      { word: 0, bits: 13 }
      l2_transient_flush:            { word: 0, bits: 14 }
      operation:                     { word: 0, bits: 17:16, type: WalkerPostSync }
      serialize_postsync_ops:        { word: 0, bits: 19 }
      atomic_data_size:              { word: 0, bits: 20 }
      immediate_data_size:           { word: 0, bits: 21 }
      atomic_opcode:                 { word: 0, bits: 31:24, type: AtomicOpcode }
      destination_address:           { word: 1-2, type: address }
      data:                          { word: 3-4, show: hex }
