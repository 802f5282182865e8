# yaml-language-server: $schema=../schema.json
# Draws, and the vertex fetcher that feeds them.


packets:
  3DPRIMITIVE:
    doc: Draws. Mesa takes it for the extended form from gen11 on, as it does not test bit 11.
    opcode: 0x1b00
    tags: [draw]
    engines: [render]
    correction: true
    fields:
      predicate_enable:          { word: 0, bits: 8, doc: Runs only if the predicate holds. }
      uav_coherency_required:    { word: 0, bits: 9, since: gen75 }
      indirect_parameter_enable: { word: 0, bits: 10, doc: "The counts come from the 3DPRIM registers, and those here are ignored." }
      tbimr_enable:              { word: 0, bits: 13, since: gen125 }
      primitive_topology_type:   { word: 1, bits: 5:0, type: Topology, doc: "From gen8 on, 3DSTATE_VF_TOPOLOGY gives this instead." }
      vertex_access_type:        { word: 1, bits: 8, type: VertexAccess, doc: Whether the draw reads an index buffer. }
      end_offset_enable:         { word: 1, bits: 9 }
      vertex_count_per_instance: { word: 2, doc: The number of vertices or indices. }
      start_vertex_location:     { word: 3, doc: "The first vertex, or the first index to read." }
      instance_count:            { word: 4, doc: The number of instances. }
      start_instance_location:   { word: 5, doc: The first instance. }
      base_vertex_location:      { word: 6, type: int, doc: Added to each index. }

  3DPRIMITIVE_EXTENDED:
    doc: Draws, and passes three more values to the shaders.
    opcode: 0x1b00
    tags: [draw]
    since: gen11
    engines: [render]
    correction: true
    when: { extended_parameters_present: 1 }
    fields:
      predicate_enable:            { word: 0, bits: 8, doc: Runs only if the predicate holds. }
      uav_coherency_required:      { word: 0, bits: 9 }
      indirect_parameter_enable:   { word: 0, bits: 10, doc: "The counts come from the 3DPRIM registers, and those here are ignored." }
      extended_parameters_present: { word: 0, bits: 11, default: 1 }
      tbimr_enable:                { word: 0, bits: 13, since: gen125 }
      primitive_topology_type:     { word: 1, bits: 5:0, type: Topology, doc: "From gen8 on, 3DSTATE_VF_TOPOLOGY gives this instead." }
      vertex_access_type:          { word: 1, bits: 8, type: VertexAccess, doc: Whether the draw reads an index buffer. }
      end_offset_enable:           { word: 1, bits: 9 }
      vertex_count_per_instance:   { word: 2, doc: The number of vertices or indices. }
      start_vertex_location:       { word: 3, doc: "The first vertex, or the first index to read." }
      instance_count:              { word: 4, doc: The number of instances. }
      start_instance_location:     { word: 5, doc: The first instance. }
      base_vertex_location:        { word: 6, type: int, doc: Added to each index. }
      extended_parameter_0:        { word: 7 }
      extended_parameter_1:        { word: 8 }
      extended_parameter_2:        { word: 9 }

  3DSTATE_VERTEX_BUFFERS:
    doc: Binds vertex buffers.
    opcode: 0x1808
    engines: [render]
    sequence:
      vertex_buffer_state: { list: VERTEX_BUFFER_STATE }

  3DSTATE_VERTEX_ELEMENTS:
    doc: Says how vertex attributes are fetched.
    opcode: 0x1809
    engines: [render]
    sequence:
      element: { list: VERTEX_ELEMENT_STATE }

  3DSTATE_INDEX_BUFFER:
    doc: Binds the index buffer.
    opcode: 0x180a
    engines: [render]
    fields:
      cut_index_enable:      { word: 0, bits: 10, until: gen7 }
      mocs:
        - { word: 0, bits: 15:12, until: gen75 }
        - { word: 1, bits: 6:0, since: gen8 }
      index_format:
        - { word: 0, bits: 9:8, until: gen75 }
        - { word: 1, bits: 9:8, since: gen8 }
      l3_bypass_disable:     { word: 1, bits: 11, since: gen12 }
      buffer_starting_address:
        - { word: 1, type: address, until: gen75 }
        - { word: 2-3, type: address, since: gen8 }
      buffer_ending_address: { word: 2, type: address, until: gen75 }
      buffer_size:           { word: 4, since: gen8 }
    pointers:
      buffer_starting_address:
        - { to: INDEX_DATA, size: buffer_ending_address + 1, tags: [buffer, to_end], until: gen75 }
        - { to: INDEX_DATA, size: buffer_size, tags: [buffer], since: gen8 }

  3DSTATE_VF_INSTANCING:
    doc: Makes an attribute step by instance.
    opcode: 0x1849
    since: gen8
    engines: [render]
    fields:
      vertex_element_index:    { word: 1, bits: 5:0 }
      instancing_enable:       { word: 1, bits: 8 }
      instance_data_step_rate: { word: 2 }

  3DSTATE_VF_SGVS:
    doc: Places the vertex and instance ids among the attributes.
    opcode: 0x184a
    since: gen8
    engines: [render]
    fields:
      vertexid_element_offset:     { word: 1, bits: 5:0 }
      vertexid_component_number:   { word: 1, bits: 14:13 }
      vertexid_enable:             { word: 1, bits: 15 }
      instanceid_element_offset:   { word: 1, bits: 21:16 }
      instanceid_component_number: { word: 1, bits: 30:29 }
      instanceid_enable:           { word: 1, bits: 31 }

  3DSTATE_VF_TOPOLOGY:
    doc: Sets the kind of primitive.
    opcode: 0x184b
    since: gen8
    engines: [render]
    fields:
      primitive_topology_type: { word: 1, bits: 5:0, type: Topology }

  3DSTATE_VF_STATISTICS:
    doc: Turns the vertex fetcher's counters on or off.
    opcode: 0x080b
    engines: [render]
    length: 4
    fields:
      statistics_enable: { word: 0, bits: 0 }

  3DSTATE_VF:
    doc: Sets up primitive restart.
    opcode: 0x180c
    since: gen75
    engines: [render]

  3DSTATE_VF_COMPONENT_PACKING:
    doc: Picks the attribute components to keep.
    opcode: 0x1855
    since: gen9
    engines: [render]

  3DSTATE_VF_SGVS_2:
    doc: Places a draw's extended values among the attributes.
    opcode: 0x1856
    since: gen11
    engines: [render]

  3DSTATE_VFG:
    doc: Spreads geometry over the slices.
    opcode: 0x1857
    since: gen125
    engines: [render]

  EXECUTE_INDIRECT_DRAW:
    doc: Runs draws whose arguments are in memory.
    opcode: 0x1c00
    tags: [draw]
    since: gen125
    engines: [render]

records:
  VERTEX_BUFFER_STATE:
    doc: One vertex buffer.
    fields:
      buffer_pitch:            { word: 0, bits: 11:0 }
      vertex_fetch_invalidate: { word: 0, bits: 12, until: gen75 }
      null_vertex_buffer:      { word: 0, bits: 13 }
      address_modify_enable:   { word: 0, bits: 14 }
      mocs:
        - { word: 0, bits: 19:16, until: gen75 }
        - { word: 0, bits: 22:16, since: gen8 }
      buffer_access_type:      { word: 0, bits: 20, until: gen75 }
      l3_bypass_disable:       { word: 0, bits: 25, since: gen12 }
      vertex_buffer_index:     { word: 0, bits: 31:26 }
      buffer_starting_address:
        - { word: 1, type: address, until: gen75 }
        - { word: 1-2, type: address, since: gen8 }
      end_address:             { word: 2, type: address, until: gen75 }
      instance_data_step_rate: { word: 3, until: gen75 }
      buffer_size:             { word: 3, since: gen8 }
    bases:
      vertex_buffer_index: { sets: slot }
    pointers:
      buffer_starting_address:
        - { to: VERTEX_DATA, size: end_address + 1, tags: [buffer, to_end], when: { null_vertex_buffer: false }, until: gen75 }
        - { to: VERTEX_DATA, size: buffer_size, tags: [buffer], when: { null_vertex_buffer: false }, since: gen8 }

  VERTEX_ELEMENT_STATE:
    doc: One vertex attribute.
    fields:
      source_element_offset: { word: 0, bits: 11:0 }
      edge_flag_enable:      { word: 0, bits: 15 }
      source_element_format: { word: 0, bits: 24:16, show: hex }
      valid:                 { word: 0, bits: 25 }
      vertex_buffer_index:   { word: 0, bits: 31:26 }
      component_3_control:   { word: 1, bits: 18:16, type: ComponentControl }
      component_2_control:   { word: 1, bits: 22:20, type: ComponentControl }
      component_1_control:   { word: 1, bits: 26:24, type: ComponentControl }
      component_0_control:   { word: 1, bits: 30:28, type: ComponentControl }
