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
    since: gen125
    engines: [render]

  3DSTATE_TASK_SHADER:
    doc: Sets up the task shader.
    opcode: 0x187d
    since: gen125
    engines: [render]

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
    since: gen125
    engines: [render]

  3DSTATE_MESH_SHADER:
    doc: Sets up the mesh shader.
    opcode: 0x187a
    since: gen125
    engines: [render]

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
