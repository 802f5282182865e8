# yaml-language-server: $schema=../schema.json
# State and flushes that 3D and compute work share.


packets:
  PIPE_CONTROL:
    doc: Flushes and invalidates caches, stalls the pipeline, then optionally writes a value.
    tags: [flush]
    opcode: 0x1a00
    engines: [render, compute]
    fields:
      predicate_enable:                   { word: 0, bits: 8, since: gen125, doc: Runs only if the predicate holds. }
      hdc_pipeline_flush_enable:          { word: 0, bits: 9, since: gen12, doc: Waits for the shaders' writes in flight to reach L3. }
      l3_read_only_cache_invalidation_enable: { word: 0, bits: 10, since: gen12, doc: "Invalidates the read-only part of L3, which holds vertices and indices." }
      untyped_data_port_cache_flush_enable: { word: 0, bits: 11, since: gen125, doc: Flushes the L1 cache of buffer accesses. }
      queue_drain_mode:                   { word: 0, bits: 12, since: gen35 }
      ccs_flush_enable:                   { word: 0, bits: 13, since: gen125, doc: Flushes the cache of compression metadata. }
      workload_partition_id_offset_enable: { word: 0, bits: 14, since: gen125, doc: Moves the write by an offset for each tile. }
      disable_go_sync_with_walker_post_sync: { word: 0, bits: 15, since: gen35 }
      depth_cache_flush_enable:           { word: 1, bits: 0, doc: Flushes the depth and stencil caches. }
      stall_at_pixel_scoreboard:          { word: 1, bits: 1, doc: Holds later pixels back until the earlier ones are shaded. }
      state_cache_invalidation_enable:    { word: 1, bits: 2, doc: "Invalidates cached surface, sampler and other state." }
      constant_cache_invalidation_enable: { word: 1, bits: 3, doc: Invalidates the constant cache. }
      vf_cache_invalidation_enable:       { word: 1, bits: 4, doc: Invalidates the vertex fetcher's cache. }
      dc_flush_enable:                    { word: 1, bits: 5, doc: "Flushes the data cache, which holds the shaders' writes to buffers and images." }
      protected_memory_application_id:    { word: 1, bits: 6, since: gen12 }
      pipe_control_flush_enable:          { word: 1, bits: 7, doc: Waits for the writes of earlier PIPE_CONTROLs. }
      notify_enable:                      { word: 1, bits: 8, doc: Interrupts the host when done. }
      indirect_state_pointers_disable:    { word: 1, bits: 9, doc: Keeps the state pointers from being restored with the context. }
      texture_cache_invalidation_enable:  { word: 1, bits: 10, doc: Invalidates the samplers' caches. }
      instruction_cache_invalidate_enable: { word: 1, bits: 11, doc: Invalidates the caches of shader code. }
      render_target_cache_flush_enable:   { word: 1, bits: 12, doc: Flushes the colour cache. }
      depth_stall_enable:                 { word: 1, bits: 13, doc: Holds later work at the depth test until the earlier work has passed it. }
      post_sync_operation:
        - { word: 1, bits: 15:14, type: PostSync, until: gen30, doc: What to write once the flushes and stalls are done. }
        - { word: 1, bits: 16:14, type: PostSync, since: gen35, doc: What to write once the flushes and stalls are done. 4 writes 32 bits. }
      generic_media_state_clear:          { word: 1, bits: 16, until: gen125, doc: Keeps the media state from being saved with the context. }
      psd_sync_enable:                    { word: 1, bits: 17, since: gen11, until: gen12 }
      pss_stall_sync_enable:              { word: 1, bits: 17, since: gen125, doc: Holds later pixel shaders back until the earlier ones are done. }
      tlb_invalidate:                     { word: 1, bits: 18, doc: Drops the engine's cached address translations. }
      global_snapshot_count_reset:        { word: 1, bits: 19, until: gen12 }
      depth_stall_sync_enable:            { word: 1, bits: 19, since: gen125 }
      command_streamer_stall_enable:      { word: 1, bits: 20, doc: Reads no further command until all earlier work and this flush are done. }
      store_data_index:                   { word: 1, bits: 21, doc: The address is an offset in the status page. }
      protected_memory_enable:            { word: 1, bits: 22, since: gen12 }
      lri_post_sync_operation:            { word: 1, bits: 23, doc: The write goes to the register that the address names. }
      destination_address_type:           { word: 1, bits: 24, doc: "Set if the address is in the GGTT, and clear for the PPGTT." }
      amfs_flush_enable:                  { word: 1, bits: 25, since: gen12 }
      flush_llc:                          { word: 1, bits: 26, since: gen9, doc: Flushes the cache that the GPU shares with the CPU. }
      protected_memory_disable:           { word: 1, bits: 27, since: gen12 }
      tile_cache_flush_enable:            { word: 1, bits: 28, since: gen12, until: gen125, doc: Flushes the colour and depth data that L3 holds. }
      command_cache_invalidate_enable:    { word: 1, bits: 29, since: gen11, doc: Invalidates the command streamer's cache of commands. }
      l3_fabric_flush:                    { word: 1, bits: 30, since: gen12, until: gen125, doc: Waits for the writes that are on their way to L3. }
      flush_eu_stall_buffer:              { word: 1, bits: 30, since: gen20, until: gen30 }
      tbimr_force_batch_closure:          { word: 1, bits: 31, since: gen125 }
      address:
        - { word: 2, bits: 31:2, type: address, until: gen75, doc: Where the write goes. }
        - { word: 2-3, bits: 47:2, type: address, since: gen8, until: gen12, doc: Where the write goes. }
        - { word: 2-3, bits: 63:2, type: address, since: gen125, doc: Where the write goes. }
      immediate_data:
        - { word: 3-4, show: hex, until: gen75, doc: The value that WRITE_IMMEDIATE_DATA writes. }
        - { word: 4-5, show: hex, since: gen8, doc: The value that WRITE_IMMEDIATE_DATA writes. }
    examples:
      - gen: gen125
        words: [0x7a000004, 0x40104000, 0x1000, 0xff00ab00, 0x1, 0]
        values: { l3_fabric_flush: true, post_sync_operation: WRITE_IMMEDIATE_DATA, address: 0xff00ab0000001000 }

  PIPELINE_SELECT:
    doc: Switches between 3D, media and compute work.
    opcode: 0x0904
    engines: [render, compute]
    length: 4
    fields:
      pipeline_selection:                 { word: 0, bits: 1:0, type: Pipeline }
      render_slice_common_power_gate_enable: { word: 0, bits: 2, since: gen12 }
      render_sampler_power_gate_enable:   { word: 0, bits: 3, since: gen12 }
      media_sampler_dop_clock_gate_enable: { word: 0, bits: 4, since: gen9, until: gen125 }
      force_media_awake:                  { word: 0, bits: 5, since: gen9, until: gen125 }
      enable_compute_to_3d_performance_mode: { word: 0, bits: 5, since: gen20 }
      media_sampler_power_clock_gate_disable: { word: 0, bits: 6, since: gen12, until: gen125 }
      systolic_mode_enable:               { word: 0, bits: 7, since: gen125, until: gen125 }
      special_mode_enable:                { word: 0, bits: 7, gens: [gen12] }
      mask_bits:                          { word: 0, bits: 15:8, show: hex, since: gen9 }

  STATE_BASE_ADDRESS:
    doc: Sets the heaps from which state offsets count.
    opcode: 0x0101
    engines: [render, compute]
    fields:
      general_state_base_address_modify_enable: { word: 1, bits: 0 }
      stateless_data_port_access_force_write_thru: { word: 1, bits: 3, until: gen7 }
      general_state_mocs:
        - { word: 1, bits: 11:8, until: gen75 }
        - { word: 1, bits: 10:4, since: gen8 }
      general_state_base_address:
        - { word: 1, bits: 31:12, type: address, until: gen75 }
        - { word: 1-2, bits: 63:12, type: address, since: gen8 }
      coherency_setting_modify_enable:    { word: 3, bits: 0, gens: [gen125] }
      enable_memory_compression_for_all_stateless_accesses: { word: 3, bits: 15:13, gens: [gen125] }
      stateless_data_port_access_mocs:
        - { word: 1, bits: 7:4, until: gen75 }
        - { word: 3, bits: 22:16, since: gen8 }
      l1_cache_control:                   { word: 3, bits: 25:23, since: gen125 }
      sampler_arbitration_control:        { word: 3, bits: 29:28, since: gen35 }
      base_address_disable:               { word: 3, bits: 30, since: gen35 }
      surface_state_base_address_modify_enable:
        - { word: 2, bits: 0, until: gen75 }
        - { word: 4, bits: 0, since: gen8 }
      surface_state_mocs:
        - { word: 2, bits: 11:8, until: gen75 }
        - { word: 4, bits: 10:4, since: gen8 }
      surface_state_base_address:
        - { word: 2, bits: 31:12, type: address, until: gen75 }
        - { word: 4-5, bits: 63:12, type: address, since: gen8 }
      dynamic_state_base_address_modify_enable:
        - { word: 3, bits: 0, until: gen75 }
        - { word: 6, bits: 0, since: gen8 }
      general_state_access_upper_bound_modify_enable: { word: 6, bits: 0, until: gen75 }
      dynamic_state_mocs:
        - { word: 3, bits: 11:8, until: gen75 }
        - { word: 6, bits: 10:4, since: gen8 }
      dynamic_state_base_address:
        - { word: 3, bits: 31:12, type: address, until: gen75 }
        - { word: 6-7, bits: 63:12, type: address, since: gen8 }
      general_state_access_upper_bound:   { word: 6, bits: 31:12, type: address, until: gen75 }
      dynamic_state_access_upper_bound_modify_enable: { word: 7, bits: 0, until: gen75 }
      dynamic_state_access_upper_bound:   { word: 7, bits: 31:12, type: address, until: gen75 }
      indirect_object_base_address_modify_enable:
        - { word: 4, bits: 0, until: gen75 }
        - { word: 8, bits: 0, since: gen8 }
      indirect_object_access_upper_bound_modify_enable: { word: 8, bits: 0, until: gen75 }
      indirect_object_mocs:
        - { word: 4, bits: 11:8, until: gen75 }
        - { word: 8, bits: 10:4, since: gen8 }
      indirect_object_base_address:
        - { word: 4, bits: 31:12, type: address, until: gen75 }
        - { word: 8-9, bits: 63:12, type: address, since: gen8 }
      indirect_object_access_upper_bound: { word: 8, bits: 31:12, type: address, until: gen75 }
      instruction_access_upper_bound_modify_enable: { word: 9, bits: 0, until: gen75 }
      instruction_access_upper_bound:     { word: 9, bits: 31:12, type: address, until: gen75 }
      instruction_base_address_modify_enable:
        - { word: 5, bits: 0, until: gen75 }
        - { word: 10, bits: 0, since: gen8 }
      instruction_mocs:
        - { word: 5, bits: 11:8, until: gen75 }
        - { word: 10, bits: 10:4, since: gen8 }
      instruction_base_address:
        - { word: 5, bits: 31:12, type: address, until: gen75 }
        - { word: 10-11, bits: 63:12, type: address, since: gen8 }
      general_state_buffer_size_modify_enable: { word: 12, bits: 0, since: gen8 }
      general_state_buffer_size:          { word: 12, bits: 31:12, since: gen8 }
      dynamic_state_buffer_size_modify_enable: { word: 13, bits: 0, since: gen8 }
      dynamic_state_buffer_size:          { word: 13, bits: 31:12, since: gen8 }
      indirect_object_buffer_size_modify_enable: { word: 14, bits: 0, since: gen8 }
      indirect_object_buffer_size:        { word: 14, bits: 31:12, since: gen8 }
      instruction_buffer_size_modify_enable: { word: 15, bits: 0, since: gen8 }
      instruction_buffer_size:            { word: 15, bits: 31:12, since: gen8 }
      bindless_surface_state_base_address_modify_enable: { word: 16, bits: 0, since: gen9 }
      bindless_surface_state_mocs:        { word: 16, bits: 10:4, since: gen9 }
      bindless_surface_state_base_address: { word: 16-17, bits: 63:12, type: address, since: gen9 }
      bindless_surface_state_size:
        - { word: 18, bits: 31:12, since: gen9, until: gen12 }
        - { word: 18, since: gen125 }
      bindless_sampler_state_base_address_modify_enable: { word: 19, bits: 0, since: gen11 }
      bindless_sampler_state_mocs:        { word: 19, bits: 10:4, since: gen11 }
      bindless_sampler_state_base_address: { word: 19-20, bits: 63:12, type: address, since: gen11 }
      bindless_sampler_state_buffer_size: { word: 21, bits: 31:12, since: gen11 }
    bases:
      general_state_base_address: { sets: general_state, when: { general_state_base_address_modify_enable: true } }
      surface_state_base_address: { sets: surface_state, when: { surface_state_base_address_modify_enable: true } }
      dynamic_state_base_address: { sets: dynamic_state, when: { dynamic_state_base_address_modify_enable: true } }
      indirect_object_base_address: { sets: indirect_object, when: { indirect_object_base_address_modify_enable: true } }
      instruction_base_address: { sets: instruction, when: { instruction_base_address_modify_enable: true } }

  STATE_SIP:
    doc: Points to the system routine that handles exceptions and preemption.
    opcode: 0x0102
    engines: [render, compute]
    fields:
      system_instruction_pointer:
        - { word: 1, bits: 31:4, type: address, until: gen75 }
        - { word: 1-2, bits: 63:4, type: address, since: gen8 }

  GPGPU_CSR_BASE_ADDRESS:
    doc: Points to where preempted threads are saved. Mesa's tables lack it on gen11 and gen12.
    opcode: 0x0104
    since: gen75
    until: gen12
    engines: [render, compute]
    correction: true
    fields:
      gpgpu_csr_base_address:
        - { word: 1, bits: 31:12, type: address, until: gen75 }
        - { word: 1-2, bits: 63:12, type: address, since: gen8 }

  STATE_COMPUTE_MODE:
    doc: Sets how compute threads run. Mesa's tables lack it on gen12.
    opcode: 0x0105
    since: gen12
    engines: [render, compute]
    correction: true
    fields:
      z_pass_async_compute_thread_limit:  { word: 1, bits: 2:0, since: gen125 }
      force_non_coherent:                 { word: 1, bits: 4:3, until: gen125 }
      np_z_async_throttle_settings:       { word: 1, bits: 4:3, since: gen20 }
      fast_clear_disabled_on_compressed_surface: { word: 1, bits: 5, since: gen125, until: gen125 }
      disable_slm_read_merge_optimization: { word: 1, bits: 6, since: gen125, until: gen125 }
      lsc_sampler_backing_threshold:      { word: 1, bits: 6:5, since: gen35 }
      pixel_async_compute_thread_limit:   { word: 1, bits: 9:7, since: gen125, until: gen125 }
      async_compute_thread_limit:         { word: 1, bits: 9:7, since: gen20 }
      binding_table_alignment:            { word: 1, bits: 10, until: gen12 }
      enable_variable_register_size_allocation: { word: 1, bits: 10, since: gen30 }
      disable_atomic_on_clear_data:       { word: 1, bits: 11, since: gen125, until: gen125 }
      coherent_access_l1_cache_disable:   { word: 1, bits: 12, until: gen12 }
      enable_pipelined_eu_thread_arbitration: { word: 1, bits: 12, since: gen30 }
      disable_l1_invalidate_for_non_l1_cacheable_writes: { word: 1, bits: 13, until: gen125 }
      eu_thread_scheduling_mode:          { word: 1, bits: 14:13, since: gen20 }
      large_grf_mode:                     { word: 1, bits: 15, since: gen125 }
      mask:
        - { word: 1, bits: 31:16, show: hex, until: gen12 }
        - { word: 1, bits: 31:16, show: hex, since: gen20 }
      z_pass_async_compute_thread_limit_mask: { word: 1, bits: 18:16, since: gen125, until: gen125 }
      force_non_coherent_mask:            { word: 1, bits: 20:19, since: gen125, until: gen125 }
      fast_clear_disabled_on_compressed_surface_mask: { word: 1, bits: 21, since: gen125, until: gen125 }
      disable_slm_read_merge_optimization_mask: { word: 1, bits: 22, since: gen125, until: gen125 }
      pixel_async_compute_thread_limit_mask: { word: 1, bits: 25:23, since: gen125, until: gen125 }
      disable_atomic_on_clear_data_mask:  { word: 1, bits: 27, since: gen125, until: gen125 }
      disable_l1_invalidate_for_non_l1_cacheable_writes_mask: { word: 1, bits: 29, since: gen125, until: gen125 }
      large_grf_mode_mask:                { word: 1, bits: 31, since: gen125, until: gen125 }
      midthread_preemption_delay_timer:   { word: 2, bits: 2:0, optional: true, since: gen20 }
      midthread_preemption_overdispatch_thread_group_count: { word: 2, bits: 4:3, optional: true, since: gen20 }
      midthread_preemption_overdispatch_test_mode: { word: 2, bits: 5, optional: true, since: gen20 }
      uav_coherency_mode:                 { word: 2, bits: 6, optional: true, since: gen20 }
      out_of_boundaries_in_translation_exception_enable: { word: 2, bits: 7, optional: true, since: gen35 }
      page_fault_exception_enable:        { word: 2, bits: 9, optional: true, since: gen35 }
      memory_allocation_for_scratch_and_midthread_preemption_buffers: { word: 2, bits: 11, optional: true, gens: [gen20] }
      system_memory_read_fence_enable:    { word: 2, bits: 11, optional: true, since: gen35 }
      tdl_row_arbitration_policy:         { word: 2, bits: 12, optional: true, since: gen35 }
      memory_exception_enable:            { word: 2, bits: 13, optional: true, since: gen35 }
      enable_breakpoints:                 { word: 2, bits: 14, optional: true, since: gen35 }
      enable_force_external_halt_and_force_exception: { word: 2, bits: 15, optional: true, since: gen35 }
      mask2:                              { word: 2, bits: 31:16, show: hex, optional: true, since: gen20 }

  3DSTATE_BINDING_TABLE_POOL_ALLOC:
    doc: Sets the heap of binding tables.
    opcode: 0x1919
    since: gen75
    engines: [render, compute]
    fields:
      mocs:
        - { word: 1, bits: 10:7, until: gen75 }
        - { word: 1, bits: 6:0, since: gen8 }
      binding_table_pool_enable:      { word: 1, bits: 11, until: gen12, doc: "Without it, tables count from the surface base." }
      binding_table_pool_base_address:
        - { word: 1, bits: 31:12, type: address, until: gen75 }
        - { word: 1-2, bits: 63:12, type: address, since: gen8 }
      binding_table_pool_upper_bound: { word: 2, bits: 31:12, type: address, until: gen75 }
      binding_table_pool_buffer_size: { word: 3, bits: 31:12, since: gen8, doc: In pages of 4 KiB. }
    bases:
      binding_table_pool_enable:       { sets: pool_enabled }
      binding_table_pool_base_address: { sets: table_pool }

  3DSTATE_BTD:
    doc: Sets up thread dispatch for ray tracing.
    opcode: 0x0106
    since: gen125
    engines: [render, compute]

  STATE_PREFETCH:
    doc: Loads state or code into the caches early.
    opcode: 0x0003
    engines: [render, compute]

  STATE_BYTE_STRIDE:
    doc: Sets the distance between the arguments of indirect draws and dispatches.
    opcode: 0x0005
    since: gen20
    engines: [render, compute]
    fields:
      byte_stride_enable: { word: 0, bits: 8 }
      byte_stride:        { word: 1, bits: 31:2 }

  STATE_SYSTEM_MEM_FENCE_ADDRESS:
    doc: Points to the memory that system fences use.
    opcode: 0x0109
    since: gen125
    engines: [render, compute]

  STATE_CONTEXT_DATA_BASE_ADDRESS:
    doc: Points to where preempted threads are saved.
    opcode: 0x010b
    since: gen20
    engines: [render, compute]

  L3_CONTROL:
    doc: Flushes ranges of the L3 cache.
    tags: [flush]
    opcode: 0x1d80
    since: gen12
    until: gen125
    engines: [render, compute]

  RESOURCE_BARRIER:
    doc: Signals or waits between pipeline stages.
    tags: [flush]
    header: Bare
    opcode: 0x2b
    since: gen20
    engines: [render, compute]
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
    sequence:
      words: { list: u32, show: hex }
