# yaml-language-server: $schema=../schema.json
# The task and mesh shader stages.


packets:
  3DMESH_1D:
    doc: Launches a row of mesh thread groups.
    opcode: 0x1b01
    tags: [draw]
    since: gen125
    engines: [render]

  3DMESH_3D:
    doc: Launches a grid of mesh thread groups.
    opcode: 0x1b02
    tags: [draw]
    since: gen125
    engines: [render]

  3DSTATE_TASK_CONTROL:
    doc: Turns the task stage on or off.
    opcode: 0x187c
    tags: [task]
    since: gen125
    engines: [render]
    fields:
      control: { group: MeshStageControl }
      taskshader_enable: { word: 1, bits: 31 }
    bases:
      taskshader_enable: { sets: enabled }

  3DSTATE_TASK_SHADER:
    doc: Sets up the task shader.
    opcode: 0x187d
    tags: [task]
    since: gen125
    engines: [render]
    fields:
      shader: { group: MeshStageShader }
    pointers:
      kernel_start_pointer: { to: KERNEL, base: instruction, tags: [kernel] }

  3DSTATE_TASK_SHADER_DATA:
    doc: Gives the task shader its constants.
    opcode: 0x187e
    since: gen125
    engines: [render]

  3DSTATE_TASK_REDISTRIB:
    doc: Spreads the task stage's output over the slices.
    opcode: 0x1879
    since: gen125
    engines: [render]

  3DSTATE_MESH_CONTROL:
    doc: Turns the mesh stage on or off.
    opcode: 0x1877
    tags: [mesh]
    since: gen125
    engines: [render]
    fields:
      control: { group: MeshStageControl }
      vp_and_rta_index_autostrip_enable: { word: 1, bits: 27, since: gen20 }
      meshshader_enable: { word: 1, bits: 31 }
    bases:
      meshshader_enable: { sets: enabled }

  3DSTATE_MESH_SHADER:
    doc: Sets up the mesh shader.
    opcode: 0x187a
    tags: [mesh]
    since: gen125
    engines: [render]
    fields:
      shader: { group: MeshStageShader }
      maximum_primitive_count:    { word: 7, bits: 9:0 }
      per_primitive_data_pitch:   { word: 7, bits: 16:12 }
      per_vertex_data_pitch:      { word: 7, bits: 24:20 }
      index_format:               { word: 7, bits: 27:25 }
      output_topology:            { word: 7, bits: 29:28 }
      per_primitive_data_present: { word: 7, bits: 31 }
    pointers:
      kernel_start_pointer: { to: KERNEL, base: instruction, tags: [kernel] }

  3DSTATE_MESH_SHADER_DATA:
    doc: Gives the mesh shader its constants.
    opcode: 0x187b
    since: gen125
    engines: [render]

  3DSTATE_MESH_DISTRIB:
    doc: Spreads mesh work over the slices.
    opcode: 0x1878
    since: gen125
    engines: [render]

  3DSTATE_CLIP_MESH:
    doc: Sets up clipping of mesh output.
    opcode: 0x1881
    since: gen125
    engines: [render]

  3DSTATE_SBE_MESH:
    doc: Passes mesh output to the pixel shader.
    opcode: 0x1882
    since: gen125
    engines: [render]

  3DSTATE_URB_ALLOC_TASK:
    doc: Sets the task stage's share of the URB.
    opcode: 0x1880
    since: gen125
    engines: [render]

  3DSTATE_URB_ALLOC_MESH:
    doc: Sets the mesh stage's share of the URB.
    opcode: 0x187f
    since: gen125
    engines: [render]

groups:
  MeshStageControl:
    maximum_number_of_threadgroups: { word: 1, bits: 8:0 }
    thread_dispatch_priority:       { word: 1, bits: 28 }
    fused_eu_dispatch:              { word: 1, bits: 29 }
    statistics_enable:              { word: 1, bits: 30 }
    scratch_space_buffer:           { word: 2, bits: 31:10 }
  MeshStageShader:
    kernel_start_pointer:            { word: 1-2, bits: 63:6, type: address }
    local_x_maximum:                 { word: 3, bits: 9:0, doc: "A group's size, less one." }
    software_exception_enable:       { word: 3, bits: 10 }
    mask_stack_exception_enable:     { word: 3, bits: 11 }
    illegal_opcode_exception_enable: { word: 3, bits: 13 }
    floating_point_mode:             { word: 3, bits: 16 }
    single_program_flow:             { word: 3, bits: 18 }
    denorm_mode:                     { word: 3, bits: 19 }
    registers_per_thread:            { word: 3, bits: 25:20, since: gen30 }
    number_of_threads_in_gpgpu_thread_group: { word: 4, bits: 9:0 }
    shared_local_memory_size:        { word: 4, bits: 20:16 }
    barrier_enable:                  { word: 4, bits: 21 }
    rounding_mode:                   { word: 4, bits: 23:22 }
    preferred_slm_allocation_size:   { word: 4, bits: 27:24 }
    number_of_barriers:              { word: 4, bits: 30:28 }
    indirect_data_length:            { word: 5, bits: 16:0 }
    l3_prefetch_disable:             { word: 5, bits: 17 }
    emit_local_id_x:                 { word: 5, bits: 18 }
    emit_inline_parameter:           { word: 5, bits: 19 }
    systolic_mode_enable:            { word: 5, bits: 20 }
    accesses_uav:                    { word: 5, bits: 21 }
    xp0_required:                    { word: 5, bits: 22 }
    message_simd:                    { word: 5, bits: 29:28 }
    simd_size:                       { word: 5, bits: 31:30, type: SimdSize, doc: The work items that one thread runs. }
    execution_mask:                  { word: 6, show: hex, doc: The lanes that are active in a group's last thread. }
