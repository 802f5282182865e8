# yaml-language-server: $schema=../schema.json
# Push constants, and the shares of the URB that holds them and the vertices.


packets:
  3DSTATE_CONSTANT_VS:
    doc: Binds the vertex shader's push constants.
    opcode: 0x1815
    tags: [vs, constants]
    engines: [render]
    fields:
      mocs:          { word: 0, bits: 14:8, since: gen9 }
      constant_body: { word: 1, group: ConstantBody }
    pointers:
      buffer: { to: PUSH_CONSTANTS, size: 32 * read_length, tags: [constants] }
    examples:
      - gen: gen7
        words: [0x78150005, 0, 0, 0x1001, 0, 0, 0]
        values: { mocs: 1, buffer: [0x1000, 0, 0, 0] }

  3DSTATE_CONSTANT_HS:
    doc: Binds the hull shader's push constants.
    opcode: 0x1819
    tags: [hs, constants]
    engines: [render]
    fields:
      mocs:          { word: 0, bits: 14:8, since: gen9 }
      constant_body: { word: 1, group: ConstantBody }
    pointers:
      buffer: { to: PUSH_CONSTANTS, size: 32 * read_length, tags: [constants] }

  3DSTATE_CONSTANT_DS:
    doc: Binds the domain shader's push constants.
    opcode: 0x181a
    tags: [ds, constants]
    engines: [render]
    fields:
      mocs:          { word: 0, bits: 14:8, since: gen9 }
      constant_body: { word: 1, group: ConstantBody }
    pointers:
      buffer: { to: PUSH_CONSTANTS, size: 32 * read_length, tags: [constants] }

  3DSTATE_CONSTANT_GS:
    doc: Binds the geometry shader's push constants.
    opcode: 0x1816
    tags: [gs, constants]
    engines: [render]
    fields:
      mocs:          { word: 0, bits: 14:8, since: gen9 }
      constant_body: { word: 1, group: ConstantBody }
    pointers:
      buffer: { to: PUSH_CONSTANTS, size: 32 * read_length, tags: [constants] }

  3DSTATE_CONSTANT_PS:
    doc: Binds the pixel shader's push constants.
    opcode: 0x1817
    tags: [ps, constants]
    engines: [render]
    fields:
      mocs:                              { word: 0, bits: 14:8, since: gen9 }
      disable_gather_at_set_shader_hint: { word: 0, bits: 15, since: gen11 }
      constant_body:                     { word: 1, group: ConstantBody }
    pointers:
      buffer: { to: PUSH_CONSTANTS, size: 32 * read_length, tags: [constants] }

  3DSTATE_CONSTANT_ALL:
    doc: Binds the push constants of several stages at once.
    opcode: 0x186d
    tags: [constants]
    since: gen12
    engines: [render]
    fields:
      shader_update_enable:          { word: 0, bits: 12:8, show: hex, overlaps: true }
      vertex_shader_update_enable:   { word: 0, bits: 8, overlaps: true }
      hull_shader_update_enable:     { word: 0, bits: 9, overlaps: true }
      domain_shader_update_enable:   { word: 0, bits: 10, overlaps: true }
      geometry_shader_update_enable: { word: 0, bits: 11, overlaps: true }
      pixel_shader_update_enable:    { word: 0, bits: 12, overlaps: true }
      mocs:                          { word: 1, bits: 6:0 }
      pointer_buffer_mask:           { word: 1, bits: 19:16, show: hex }
      update_mode:                   { word: 1, bits: 31 }
    sequence:
      constant_body: { list: 3DSTATE_CONSTANT_ALL_DATA }
    bases:
      vertex_shader_update_enable:   { sets: vs }
      hull_shader_update_enable:     { sets: hs }
      domain_shader_update_enable:   { sets: ds }
      geometry_shader_update_enable: { sets: gs }
      pixel_shader_update_enable:    { sets: ps }

  3DSTATE_PUSH_CONSTANT_ALLOC_VS:
    doc: Reserves room for the vertex shader's push constants.
    opcode: 0x1912
    engines: [render]
    fields:
      constant_buffer_size:
        - { word: 1, bits: 4:0, until: gen7 }
        - { word: 1, bits: 5:0, since: gen75 }
      constant_buffer_offset:
        - { word: 1, bits: 19:16, until: gen7 }
        - { word: 1, bits: 20:16, since: gen75 }

  3DSTATE_PUSH_CONSTANT_ALLOC_HS:
    doc: Reserves room for the hull shader's push constants.
    opcode: 0x1913
    engines: [render]
    fields:
      constant_buffer_size:
        - { word: 1, bits: 4:0, until: gen7 }
        - { word: 1, bits: 5:0, since: gen75 }
      constant_buffer_offset:
        - { word: 1, bits: 19:16, until: gen7 }
        - { word: 1, bits: 20:16, since: gen75 }

  3DSTATE_PUSH_CONSTANT_ALLOC_DS:
    doc: Reserves room for the domain shader's push constants.
    opcode: 0x1914
    engines: [render]
    fields:
      constant_buffer_size:
        - { word: 1, bits: 4:0, until: gen7 }
        - { word: 1, bits: 5:0, since: gen75 }
      constant_buffer_offset:
        - { word: 1, bits: 19:16, until: gen7 }
        - { word: 1, bits: 20:16, since: gen75 }

  3DSTATE_PUSH_CONSTANT_ALLOC_GS:
    doc: Reserves room for the geometry shader's push constants.
    opcode: 0x1915
    engines: [render]
    fields:
      constant_buffer_size:
        - { word: 1, bits: 4:0, until: gen7 }
        - { word: 1, bits: 5:0, since: gen75 }
      constant_buffer_offset:
        - { word: 1, bits: 19:16, until: gen7 }
        - { word: 1, bits: 20:16, since: gen75 }

  3DSTATE_PUSH_CONSTANT_ALLOC_PS:
    doc: Reserves room for the pixel shader's push constants.
    opcode: 0x1916
    engines: [render]
    fields:
      constant_buffer_size:
        - { word: 1, bits: 4:0, until: gen7 }
        - { word: 1, bits: 5:0, since: gen75 }
      constant_buffer_offset:
        - { word: 1, bits: 19:16, until: gen7 }
        - { word: 1, bits: 20:16, since: gen75 }

  3DSTATE_URB_VS:
    doc: Sets the vertex stage's share of the URB.
    opcode: 0x1830
    engines: [render]
    fields:
      vs_number_of_urb_entries:     { word: 1, bits: 15:0 }
      vs_urb_entry_allocation_size: { word: 1, bits: 24:16 }
      vs_urb_starting_address:
        - { word: 1, bits: 29:25, until: gen7 }
        - { word: 1, bits: 30:25, since: gen75, until: gen75 }
        - { word: 1, bits: 31:25, since: gen8 }

  3DSTATE_URB_HS:
    doc: Sets the hull stage's share of the URB.
    opcode: 0x1831
    engines: [render]
    fields:
      hs_number_of_urb_entries:     { word: 1, bits: 15:0 }
      hs_urb_entry_allocation_size: { word: 1, bits: 24:16 }
      hs_urb_starting_address:
        - { word: 1, bits: 29:25, until: gen7 }
        - { word: 1, bits: 30:25, since: gen75, until: gen75 }
        - { word: 1, bits: 31:25, since: gen8 }

  3DSTATE_URB_DS:
    doc: Sets the domain stage's share of the URB.
    opcode: 0x1832
    engines: [render]
    fields:
      ds_number_of_urb_entries:     { word: 1, bits: 15:0 }
      ds_urb_entry_allocation_size: { word: 1, bits: 24:16 }
      ds_urb_starting_address:
        - { word: 1, bits: 29:25, until: gen7 }
        - { word: 1, bits: 30:25, since: gen75, until: gen75 }
        - { word: 1, bits: 31:25, since: gen8 }

  3DSTATE_URB_GS:
    doc: Sets the geometry stage's share of the URB.
    opcode: 0x1833
    engines: [render]
    fields:
      gs_number_of_urb_entries:     { word: 1, bits: 15:0 }
      gs_urb_entry_allocation_size: { word: 1, bits: 24:16 }
      gs_urb_starting_address:
        - { word: 1, bits: 29:25, until: gen7 }
        - { word: 1, bits: 30:25, since: gen75, until: gen75 }
        - { word: 1, bits: 31:25, since: gen8 }

  3DSTATE_URB_ALLOC_VS:
    doc: Sets the vertex stage's share of the URB, for the first slice and for the others.
    opcode: 0x1858
    since: gen12
    engines: [render]
    fields:
      share: { word: 1, group: UrbShare, prefix: vs_ }
    examples:
      - gen: gen20
        words: [0x78580001, 0x801003, 0x400040]
        values: { vs_urb_entry_allocation_size: 3, vs_urb_starting_address_slice_n: 4, vs_number_of_urb_entries_slice0: 64 }

  3DSTATE_URB_ALLOC_HS:
    doc: Sets the hull stage's share of the URB, for the first slice and for the others.
    opcode: 0x1859
    since: gen12
    engines: [render]
    fields:
      share: { word: 1, group: UrbShare, prefix: hs_ }

  3DSTATE_URB_ALLOC_DS:
    doc: Sets the domain stage's share of the URB, for the first slice and for the others.
    opcode: 0x185a
    since: gen12
    engines: [render]
    fields:
      share: { word: 1, group: UrbShare, prefix: ds_ }

  3DSTATE_URB_ALLOC_GS:
    doc: Sets the geometry stage's share of the URB, for the first slice and for the others.
    opcode: 0x185b
    since: gen12
    engines: [render]
    fields:
      share: { word: 1, group: UrbShare, prefix: gs_ }

records:
  3DSTATE_CONSTANT_ALL_DATA:
    doc: One buffer of push constants.
    since: gen12
    fields:
      constant_buffer_read_length: { word: 0, bits: 4:0 }
      pointer_to_constant_buffer:  { word: 0-1, bits: 63:5, type: address }
    pointers:
      pointer_to_constant_buffer: { to: PUSH_CONSTANTS, size: 32 * constant_buffer_read_length, tags: [constants] }

groups:
  ConstantBody:
    read_length: { byte: 0, type: u16, count: 4 }
    mocs:        { word: 2, bits: 4:0, until: gen75 }
    buffer:
      - { word: 2, bits: 31:5, type: address, count: 4, until: gen75 }
      - { word: 2-3, bits: 63:5, type: address, count: 4, since: gen8 }
  UrbShare:
    urb_entry_allocation_size:     { word: 0, bits: 9:0 }
    urb_starting_address_slice0:   { word: 0, bits: 17:10 }
    urb_starting_address_slice_n:  { word: 0, bits: 28:21 }
    number_of_urb_entries_slice0:  { word: 1, bits: 15:0 }
    number_of_urb_entries_slice_n: { word: 1, bits: 31:16 }
