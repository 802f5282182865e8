# yaml-language-server: $schema=../schema.json
# Compute and media work up to gen12.


packets:
  MEDIA_VFE_STATE:
    doc: Sets the thread limit, scratch space and URB split.
    opcode: 0x1000
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:                     { word: 0, bits: 15:0 }
      per_thread_scratch_space:         { word: 1, bits: 3:0 }
      stack_size:                       { word: 1, bits: 7:4, since: gen75 }
      scratch_space_base_pointer:
        - { word: 1, bits: 31:10, type: address, until: gen75 }
        - { word: 1-2, bits: 47:10, type: address, since: gen8 }
      gpgpu_mode:                       { word: 2, bits: 2, until: gen75 }
      gateway_mmio_access_control:      { word: 2, bits: 4:3, until: gen7 }
      half_slice_disable:               { word: 3, bits: 1:0, since: gen75, until: gen75 }
      dispatch_load_balance:            { word: 3, bits: 2, since: gen11 }
      bypass_gateway_control:
        - { word: 2, bits: 6, until: gen75 }
        - { word: 3, bits: 6, since: gen8, until: gen8 }
      reset_gateway_timer:
        - { word: 2, bits: 7, until: gen75 }
        - { word: 3, bits: 7, since: gen8, until: gen9 }
      number_of_urb_entries:
        - { word: 2, bits: 15:8, until: gen75 }
        - { word: 3, bits: 15:8, since: gen8 }
      maximum_number_of_threads:
        - { word: 2, bits: 31:16, until: gen75 }
        - { word: 3, bits: 31:16, since: gen8 }
      slice_disable:                    { word: 4, bits: 1:0, since: gen8, until: gen9 }
      maximum_number_of_dual_subslices: { word: 4, bits: 7:0, since: gen11 }
      curbe_allocation_size:
        - { word: 4, bits: 15:0, until: gen75 }
        - { word: 5, bits: 15:0, since: gen8 }
      urb_entry_allocation_size:
        - { word: 4, bits: 31:16, until: gen75 }
        - { word: 5, bits: 31:16, since: gen8 }
      scoreboard_mask:
        - { word: 5, bits: 7:0, show: hex, until: gen75 }
        - { word: 6, bits: 7:0, show: hex, since: gen8, until: gen9 }
      scoreboard_type:
        - { word: 5, bits: 30, until: gen75 }
        - { word: 6, bits: 30, since: gen8, until: gen9 }
      scoreboard_enable:
        - { word: 5, bits: 31, until: gen75 }
        - { word: 6, bits: 31, since: gen8, until: gen9 }
      scoreboard_0_delta_x:
        - { word: 6, bits: 3:0, type: int, until: gen75 }
        - { word: 7, bits: 3:0, type: int, since: gen8, until: gen9 }
      scoreboard_0_delta_y:
        - { word: 6, bits: 7:4, type: int, until: gen75 }
        - { word: 7, bits: 7:4, type: int, since: gen8, until: gen9 }
      scoreboard_1_delta_x:
        - { word: 6, bits: 11:8, type: int, until: gen75 }
        - { word: 7, bits: 11:8, type: int, since: gen8, until: gen9 }
      scoreboard_1_delta_y:
        - { word: 6, bits: 15:12, type: int, until: gen75 }
        - { word: 7, bits: 15:12, type: int, since: gen8, until: gen9 }
      scoreboard_2_delta_x:
        - { word: 6, bits: 19:16, type: int, until: gen75 }
        - { word: 7, bits: 19:16, type: int, since: gen8, until: gen9 }
      scoreboard_2_delta_y:
        - { word: 6, bits: 23:20, type: int, until: gen75 }
        - { word: 7, bits: 23:20, type: int, since: gen8, until: gen9 }
      scoreboard_3_delta_x:
        - { word: 6, bits: 27:24, type: int, until: gen75 }
        - { word: 7, bits: 27:24, type: int, since: gen8, until: gen9 }
      scoreboard_3_delta_y:
        - { word: 6, bits: 31:28, type: int, until: gen75 }
        - { word: 7, bits: 31:28, type: int, since: gen8, until: gen9 }
      scoreboard_4_delta_x:
        - { word: 7, bits: 3:0, type: int, until: gen75 }
        - { word: 8, bits: 3:0, type: int, since: gen8, until: gen9 }
      scoreboard_4_delta_y:
        - { word: 7, bits: 7:4, type: int, until: gen75 }
        - { word: 8, bits: 7:4, type: int, since: gen8, until: gen9 }
      scoreboard_5_delta_x:
        - { word: 7, bits: 11:8, type: int, until: gen75 }
        - { word: 8, bits: 11:8, type: int, since: gen8, until: gen9 }
      scoreboard_5_delta_y:
        - { word: 7, bits: 15:12, type: int, until: gen75 }
        - { word: 8, bits: 15:12, type: int, since: gen8, until: gen9 }
      scoreboard_6_delta_x:
        - { word: 7, bits: 19:16, type: int, until: gen75 }
        - { word: 8, bits: 19:16, type: int, since: gen8, until: gen9 }
      scoreboard_6_delta_y:
        - { word: 7, bits: 23:20, type: int, until: gen75 }
        - { word: 8, bits: 23:20, type: int, since: gen8, until: gen9 }
      scoreboard_7_delta_x:
        - { word: 7, bits: 27:24, type: int, until: gen75 }
        - { word: 8, bits: 27:24, type: int, since: gen8, until: gen9 }
      scoreboard_7_delta_y:
        - { word: 7, bits: 31:28, type: int, until: gen75 }
        - { word: 8, bits: 31:28, type: int, since: gen8, until: gen9 }
    variants:
      - { words: 8, until: gen75 }
      - { words: 9, since: gen8 }

  MEDIA_CURBE_LOAD:
    doc: Loads the constants that threads start with.
    opcode: 0x1001
    tags: [cs]
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:             { word: 0, bits: 15:0 }
      curbe_total_data_length:  { word: 2, bits: 16:0 }
      curbe_data_start_address: { word: 3 }
    pointers:
      curbe_data_start_address: { to: KERNEL_ARGUMENTS, base: dynamic_state, size: curbe_total_data_length, tags: [constants] }

  MEDIA_INTERFACE_DESCRIPTOR_LOAD:
    doc: Loads the descriptors of the kernels to run.
    opcode: 0x1002
    tags: [cs]
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:                       { word: 0, bits: 15:0 }
      interface_descriptor_total_length:  { word: 2, bits: 16:0 }
      interface_descriptor_data_start_address: { word: 3, type: address }
    pointers:
      interface_descriptor_data_start_address:
        { to: INTERFACE_DESCRIPTOR_DATA, base: dynamic_state, size: interface_descriptor_total_length, tags: [descriptors] }

  MEDIA_STATE_FLUSH:
    doc: Waits until threads have taken the current state.
    tags: [flush]
    opcode: 0x1004
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:                { word: 0, bits: 15:0 }
      interface_descriptor_offset: { word: 1, bits: 5:0 }
      watermark_required:          { word: 1, bits: 6, until: gen9 }
      flush_to_go:                 { word: 1, bits: 7, since: gen75 }
      disable_preemption:          { word: 1, bits: 8, since: gen75, until: gen75 }

  GPGPU_WALKER:
    doc: Launches a grid of thread groups.
    opcode: 0x1105
    tags: [dispatch]
    until: gen12
    engines: [render, compute]
    fields:
      predicate_enable:                  { word: 0, bits: 8 }
      indirect_parameter_enable:         { word: 0, bits: 10, doc: The grid's size comes from the GPGPU_DISPATCHDIM registers. }
      interface_descriptor_offset:
        - { word: 1, bits: 4:0, until: gen7 }
        - { word: 1, bits: 5:0, since: gen75 }
      indirect_data_length:              { word: 2, bits: 16:0, since: gen8 }
      indirect_data_start_address:       { word: 3, bits: 31:6, type: address, since: gen8 }
      thread_width_counter_maximum:
        - { word: 2, bits: 5:0, until: gen75 }
        - { word: 4, bits: 5:0, since: gen8 }
      thread_height_counter_maximum:
        - { word: 2, bits: 13:8, until: gen75 }
        - { word: 4, bits: 13:8, since: gen8 }
      thread_depth_counter_maximum:
        - { word: 2, bits: 21:16, until: gen75 }
        - { word: 4, bits: 21:16, since: gen8 }
      simd_size:
        - { word: 2, bits: 31:30, type: SimdSize, until: gen75, doc: The work items that one thread runs. }
        - { word: 4, bits: 31:30, type: SimdSize, since: gen8, doc: The work items that one thread runs. }
      thread_group_id_starting_x:
        - { word: 3, until: gen75 }
        - { word: 5, since: gen8 }
      thread_group_id_x_dimension:
        - { word: 4, until: gen75, doc: The number of groups along x. }
        - { word: 7, since: gen8, doc: The number of groups along x. }
      thread_group_id_starting_z:        { word: 7, until: gen75 }
      thread_group_id_starting_y:
        - { word: 5, until: gen75 }
        - { word: 8, since: gen8 }
      thread_group_id_y_dimension:
        - { word: 6, until: gen75, doc: The number of groups along y. }
        - { word: 10, since: gen8, doc: The number of groups along y. }
      thread_group_id_starting_resume_z: { word: 11, since: gen8 }
      thread_group_id_z_dimension:
        - { word: 8, until: gen75, doc: The number of groups along z. }
        - { word: 12, since: gen8, doc: The number of groups along z. }
      right_execution_mask:
        - { word: 9, show: hex, until: gen75 }
        - { word: 13, show: hex, since: gen8 }
      bottom_execution_mask:
        - { word: 10, show: hex, until: gen75 }
        - { word: 14, show: hex, since: gen8 }
    bases:
      interface_descriptor_offset: { sets: descriptor }
    pointers:
      indirect_data_start_address: { to: KERNEL_ARGUMENTS, base: indirect_object, size: indirect_data_length, tags: [constants] }

  GPGPU_OBJECT:
    doc: Launches one thread of a group.
    tags: [dispatch]
    opcode: 0x1104
    until: gen75
    engines: [render, compute]

  MEDIA_OBJECT:
    doc: Launches one media thread.
    opcode: 0x1100
    tags: [dispatch]
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:
        - { word: 0, bits: 15:0, until: gen9 }
        - { word: 0, bits: 14:0, since: gen11 }
    sequence:
      words: { list: u32, show: hex }

  MEDIA_OBJECT_GRPID:
    doc: Launches one media thread within a group.
    opcode: 0x1106
    tags: [dispatch]
    since: gen8
    until: gen12
    engines: [render, compute]
    fields:
      dword_length: { word: 0, bits: 15:0 }
    sequence:
      words: { list: u32, show: hex }

  MEDIA_OBJECT_PRT:
    doc: Launches a persistent root thread.
    opcode: 0x1102
    tags: [dispatch]
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:
        - { word: 0, bits: 15:0, until: gen9 }
        - { word: 0, bits: 14:0, since: gen11 }
    sequence:
      words: { list: u32, show: hex }

  MEDIA_OBJECT_WALKER:
    doc: Launches media threads over an area.
    opcode: 0x1103
    tags: [dispatch]
    until: gen12
    engines: [render, compute]
    fields:
      dword_length:
        - { word: 0, bits: 15:0, until: gen9 }
        - { word: 0, bits: 14:0, since: gen11 }
    sequence:
      words: { list: u32, show: hex }
