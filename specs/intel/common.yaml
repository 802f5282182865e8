# yaml-language-server: $schema=../schema.json
# State and flushes that 3D and compute work share.

typed: false

packets:
  PIPE_CONTROL:
    doc: Flushes and invalidates caches, stalls the pipeline, then optionally writes a value.
    opcode: 0x1a00
    engines: [render, compute]
    fields:
      hdc_pipeline_flush_enable:          { word: 0, bits: 9, since: gen12 }
      l3_read_only_cache_invalidation_enable: { word: 0, bits: 10, since: gen12 }
      untyped_data_port_cache_flush_enable: { word: 0, bits: 11, since: gen125 }
      ccs_flush_enable:                   { word: 0, bits: 13, since: gen125 }
      workload_partition_id_offset_enable: { word: 0, bits: 14, since: gen125, until: gen125 }
      depth_cache_flush_enable:           { word: 1, bits: 0 }
      stall_at_pixel_scoreboard:          { word: 1, bits: 1 }
      state_cache_invalidation_enable:    { word: 1, bits: 2 }
      constant_cache_invalidation_enable: { word: 1, bits: 3 }
      vf_cache_invalidation_enable:       { word: 1, bits: 4 }
      dc_flush_enable:                    { word: 1, bits: 5 }
      protected_memory_application_id:    { word: 1, bits: 6, since: gen125, until: gen125 }
      pipe_control_flush_enable:          { word: 1, bits: 7 }
      notify_enable:                      { word: 1, bits: 8 }
      indirect_state_pointers_disable:    { word: 1, bits: 9 }
      texture_cache_invalidation_enable:  { word: 1, bits: 10 }
      instruction_cache_invalidate_enable: { word: 1, bits: 11 }
      render_target_cache_flush_enable:   { word: 1, bits: 12 }
      depth_stall_enable:                 { word: 1, bits: 13 }
      post_sync_operation:                { word: 1, bits: 15:14, type: PostSync }
      generic_media_state_clear:          { word: 1, bits: 16, until: gen125 }
      psd_sync_enable:                    { word: 1, bits: 17, since: gen11, until: gen12 }
      pss_stall_sync_enable:              { word: 1, bits: 17, since: gen125 }
      tlb_invalidate:                     { word: 1, bits: 18 }
      global_snapshot_count_reset:        { word: 1, bits: 19, until: gen12 }
      depth_stall_sync_enable:            { word: 1, bits: 19, since: gen125 }
      command_streamer_stall_enable:      { word: 1, bits: 20 }
      store_data_index:                   { word: 1, bits: 21 }
      protected_memory_enable:            { word: 1, bits: 22, since: gen12 }
      lri_post_sync_operation:            { word: 1, bits: 23 }
      destination_address_type:           { word: 1, bits: 24 }
      amfs_flush_enable:                  { word: 1, bits: 25, since: gen125, until: gen125 }
      flush_llc:                          { word: 1, bits: 26, since: gen9 }
      protected_memory_disable:           { word: 1, bits: 27, since: gen12 }
      tile_cache_flush_enable:            { word: 1, bits: 28, since: gen12, until: gen125 }
      command_cache_invalidate_enable:    { word: 1, bits: 29, since: gen11 }
      tbimr_force_batch_closure:          { word: 1, bits: 31, since: gen125, until: gen125 }
      address:
        - { word: 2, bits: 31:2, type: address, until: gen75 }
        - { word: 2-3, bits: 47:2, type: address, since: gen8 }
      immediate_data:
        - { word: 3-4, show: hex, until: gen75 }
        - { word: 4-5, show: hex, since: gen8 }

  PIPELINE_SELECT:
    doc: Switches between 3D, media and compute work.
    opcode: 0x0904
    engines: [render, compute]
    length: 4
    fields:
      pipeline_selection:                 { word: 0, bits: 1:0, type: Pipeline }
      media_sampler_dop_clock_gate_enable: { word: 0, bits: 4, since: gen9, until: gen125 }
      force_media_awake:                  { word: 0, bits: 5, since: gen9, until: gen125 }
      systolic_mode_enable:               { word: 0, bits: 7, since: gen125, until: gen125 }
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
      stateless_data_port_access_mocs:
        - { word: 1, bits: 7:4, until: gen75 }
        - { word: 3, bits: 22:16, since: gen8 }
      l1_cache_control:                   { word: 3, bits: 25:23, since: gen125 }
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
      pixel_async_compute_thread_limit:   { word: 1, bits: 9:7, since: gen125, until: gen125 }
      async_compute_thread_limit:         { word: 1, bits: 9:7, since: gen20 }
      binding_table_alignment:            { word: 1, bits: 10, until: gen12 }
      disable_atomic_on_clear_data:       { word: 1, bits: 11, since: gen125, until: gen125 }
      coherent_access_l1_cache_disable:   { word: 1, bits: 12, until: gen12 }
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
      uav_coherency_mode:                 { word: 2, bits: 6, optional: true, since: gen20 }
      mask2:                              { word: 2, bits: 31:16, show: hex, optional: true, since: gen20 }

  3DSTATE_BINDING_TABLE_POOL_ALLOC:
    doc: Sets the heap of binding tables.
    opcode: 0x1919
    since: gen75
    engines: [render, compute]

  3DSTATE_BTD:
    doc: Sets up thread dispatch for ray tracing.
    opcode: 0x0106
    since: gen125
    engines: [render, compute]

  STATE_PREFETCH:
    doc: Loads state or code into the caches early.
    opcode: 0x0003
    engines: [render, compute]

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
    opcode: 0x1d80
    since: gen12
    until: gen125
    engines: [render, compute]

  RESOURCE_BARRIER:
    doc: Signals or waits between pipeline stages.
    header: Bare
    opcode: 0x2b
    since: gen20
    engines: [render, compute]
    length: 4 * (dword_length + 2)
    fields:
      dword_length: { word: 0, bits: 7:0 }
    sequence:
      words: { list: u32, show: hex }
