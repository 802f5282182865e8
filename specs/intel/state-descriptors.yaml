# yaml-language-server: $schema=../schema.json
# What describes a compute kernel.

records:
  INTERFACE_DESCRIPTOR_DATA:
    doc: The kernel that a dispatch runs, and what it needs. From gen12.5 it lies within the command.
    words: 8
    fields:
      kernel_start_pointer:
        - { word: 0, bits: 31:6, type: address, until: gen75 }
        - { word: 0-1, bits: 47:6, type: address, since: gen8, until: gen12 }
        - { word: 0, bits: 31:6, type: address, since: gen125 }
      eu_thread_scheduling_mode_override: { word: 2, bits: 1:0, since: gen30 }
      software_exception_enable:
        - { word: 1, bits: 7, until: gen75 }
        - { word: 2, bits: 7, since: gen8 }
      mask_stack_exception_enable:
        - { word: 1, bits: 11, until: gen75 }
        - { word: 2, bits: 11, since: gen8, until: gen20 }
      illegal_opcode_exception_enable:
        - { word: 1, bits: 13, until: gen75 }
        - { word: 2, bits: 13, since: gen8 }
      floating_point_mode:
        - { word: 1, bits: 16, until: gen75 }
        - { word: 2, bits: 16, since: gen8 }
      thread_priority:
        - { word: 1, bits: 17, until: gen75 }
        - { word: 2, bits: 17, since: gen8, until: gen12 }
      single_program_flow:
        - { word: 1, bits: 18, until: gen75 }
        - { word: 2, bits: 18, since: gen8 }
      denorm_mode:                        { word: 2, bits: 19, since: gen8 }
      thread_preemption_disable:          { word: 2, bits: 20, since: gen12, until: gen125 }
      thread_preemption:                  { word: 2, bits: 20, since: gen20 }
      registers_per_thread:               { word: 2, bits: 30:26, since: gen30 }
      sampler_count:
        - { word: 2, bits: 4:2, until: gen75 }
        - { word: 3, bits: 4:2, since: gen8 }
      sampler_state_pointer:
        - { word: 2, bits: 31:5, type: address, until: gen75 }
        - { word: 3, bits: 31:5, type: address, since: gen8 }
      binding_table_entry_count:
        - { word: 3, bits: 4:0, until: gen75 }
        - { word: 4, bits: 4:0, since: gen8 }
      binding_table_pointer:
        - { word: 3, bits: 15:5, type: address, until: gen75 }
        - { word: 4, bits: 15:5, type: address, since: gen8, until: gen12 }
        - { word: 4, bits: 20:5, type: address, since: gen125 }
      constant_urb_entry_read_offset:
        - { word: 4, bits: 15:0, until: gen7 }
        - { word: 5, bits: 15:0, since: gen8, until: gen12 }
      constant_urb_entry_read_length:
        - { word: 4, bits: 31:16, until: gen75 }
        - { word: 5, bits: 31:16, since: gen8, until: gen12 }
      number_of_threads_in_gpgpu_thread_group:
        - { word: 5, bits: 7:0, until: gen75 }
        - { word: 6, bits: 9:0, since: gen8, until: gen12 }
        - { word: 5, bits: 9:0, since: gen125 }
      thread_group_forward_progress_guarantee: { word: 5, bits: 13, since: gen20 }
      shared_local_memory_size:
        - { word: 5, bits: 20:16, until: gen75 }
        - { word: 6, bits: 20:16, since: gen8, until: gen12 }
        - { word: 5, bits: 20:16, since: gen125 }
      barrier_enable:
        - { word: 5, bits: 21, gens: [gen7, gen75, gen125] }
        - { word: 6, bits: 21, since: gen8, until: gen12 }
      rounding_mode:
        - { word: 5, bits: 23:22, until: gen75 }
        - { word: 6, bits: 23:22, since: gen8, until: gen12 }
        - { word: 5, bits: 23:22, since: gen125 }
      global_barrier_enable:              { word: 6, bits: 15, since: gen9, until: gen12 }
      cross_thread_constant_data_read_length:
        - { word: 6, bits: 7:0, gens: [gen75] }
        - { word: 7, bits: 7:0, since: gen8, until: gen12 }
      thread_group_dispatch_size:         { word: 5, bits: 27:26, since: gen125 }
      number_of_barriers:                 { word: 5, bits: 30:28, since: gen125 }
      btd_mode:                           { word: 5, bits: 31, since: gen125 }
      z_pass_async_compute_thread_limit:  { word: 6, bits: 10:8, since: gen30 }
      np_z_async_throttle_settings:       { word: 6, bits: 13:12, since: gen30 }
      ps_async_thread_limit:              { word: 6, bits: 18:16, since: gen30 }
      preferred_slm_allocation_size:
        - { word: 6, bits: 3:0, gens: [gen125] }
        - { word: 7, bits: 3:0, since: gen20 }
    bases:
      binding_table_entry_count: { sets: table_entries }
      sampler_count:             { sets: sampler_groups }
    pointers:
      kernel_start_pointer:  { to: KERNEL, base: instruction, tags: [kernel] }
      binding_table_pointer: { to: BINDING_TABLE_STATE, base: table_pool, count: unknown, tags: [binding_table] }
      sampler_state_pointer: { to: SAMPLER_STATE, base: dynamic_state, count: unknown, tags: [samplers] }
    examples:
      - gen: gen125
        words: [0, 0, 0, 0, 0, 0x8000000, 0, 0]
        values: { thread_group_dispatch_size: 2 }

  INTERFACE_DESCRIPTOR_DATA_2:
    doc: The kernel that a COMPUTE_WALKER_2 runs, and what it needs.
    since: gen35
    fields:
      kernel_start_pointer:               { word: 0-1, bits: 63:6, type: address }
      eu_thread_scheduling_mode_override: { word: 2, bits: 1:0 }
      software_exception_enable:          { word: 2, bits: 7 }
      illegal_opcode_exception_enable:    { word: 2, bits: 13 }
      floating_point_mode:                { word: 2, bits: 16 }
      single_program_flow:                { word: 2, bits: 18 }
      denorm_mode:                        { word: 2, bits: 19 }
      thread_preemption:                  { word: 2, bits: 20 }
      registers_per_thread:               { word: 2, bits: 30:26 }
      number_of_threads_in_gpgpu_thread_group: { word: 5, bits: 7:0 }
      thread_group_forward_progress_guarantee: { word: 5, bits: 13 }
      btd_mode:                           { word: 5, bits: 15 }
      shared_local_memory_size:           { word: 5, bits: 20:16 }
      rounding_mode:                      { word: 5, bits: 23:22 }
      thread_group_dispatch_size:         { word: 5, bits: 27:25 }
      number_of_barriers:                 { word: 5, bits: 31:28 }
      z_pass_async_compute_thread_limit:  { word: 6, bits: 10:8 }
      np_z_async_throttle_settings:       { word: 6, bits: 13:12 }
      ps_async_thread_limit:              { word: 6, bits: 18:16 }
      preferred_slm_allocation_size:      { word: 7, bits: 3:0 }
      dynamic_pref_slm_increase:          { word: 7, bits: 11:10 }
    pointers:
      kernel_start_pointer: { to: KERNEL, tags: [kernel] }
