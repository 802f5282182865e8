# yaml-language-server: $schema=../schema.json
# Commands that point to state in the heaps.


packets:
  3DSTATE_CC_STATE_POINTERS:
    doc: Points to the blend constant and reference values.
    opcode: 0x180e
    engines: [render]
    fields:
      must_be_one:                    { word: 1, bits: 0, default: 1, until: gen75 }
      color_calc_state_pointer_valid: { word: 1, bits: 0, since: gen8 }
      color_calc_state_pointer:       { word: 1, bits: 31:6, type: address }
    pointers:
      color_calc_state_pointer:
        - { to: COLOR_CALC_STATE, base: dynamic_state, until: gen75 }
        - { to: COLOR_CALC_STATE, base: dynamic_state, when: { color_calc_state_pointer_valid: true }, since: gen8 }

  3DSTATE_BLEND_STATE_POINTERS:
    doc: Points to the blend state.
    opcode: 0x1824
    engines: [render]
    fields:
      must_be_one:               { word: 1, bits: 0, default: 1, until: gen75 }
      blend_state_pointer_valid: { word: 1, bits: 0, since: gen8 }
      blend_state_pointer:       { word: 1, bits: 31:6, type: address }
    pointers:
      blend_state_pointer:
        - { to: BLEND_STATE_ENTRY, base: dynamic_state, count: unknown, until: gen75 }
        - { to: BLEND_STATE, base: dynamic_state, when: { blend_state_pointer_valid: true }, since: gen8 }
        - { to: BLEND_STATE_ENTRY, base: dynamic_state, count: unknown, tags: [follows], when: { blend_state_pointer_valid: true }, since: gen8 }

  3DSTATE_DEPTH_STENCIL_STATE_POINTERS:
    doc: Points to the depth and stencil tests.
    opcode: 0x1825
    until: gen75
    engines: [render]
    fields:
      must_be_one:                    { word: 1, bits: 0, default: 1 }
      pointer_to_depth_stencil_state: { word: 1, bits: 31:6, type: address }
    pointers:
      pointer_to_depth_stencil_state: { to: DEPTH_STENCIL_STATE, base: dynamic_state }

  3DSTATE_SCISSOR_STATE_POINTERS:
    doc: Points to the scissor rectangles.
    opcode: 0x180f
    engines: [render]
    fields:
      scissor_rect_pointer: { word: 1, bits: 31:5, type: address }
    pointers:
      scissor_rect_pointer: { to: SCISSOR_RECT, base: dynamic_state, count: unknown, tags: [viewports] }

  3DSTATE_VIEWPORT_STATE_POINTERS_CC:
    doc: Points to the depth ranges.
    opcode: 0x1823
    engines: [render]
    fields:
      cc_viewport_pointer: { word: 1, bits: 31:5, type: address }
    pointers:
      cc_viewport_pointer: { to: CC_VIEWPORT, base: dynamic_state, count: unknown, tags: [viewports] }

  3DSTATE_VIEWPORT_STATE_POINTERS_SF_CLIP:
    doc: Points to the viewports.
    opcode: 0x1821
    engines: [render]
    fields:
      sf_clip_viewport_pointer: { word: 1, bits: 31:6, type: address }
    pointers:
      sf_clip_viewport_pointer: { to: SF_CLIP_VIEWPORT, base: dynamic_state, count: unknown, tags: [viewports] }

  3DSTATE_BINDING_TABLE_POINTERS_VS:
    doc: Points to the vertex shader's binding table.
    opcode: 0x1826
    tags: [vs]
    engines: [render]
    fields:
      pointer_to_vs_binding_table:
        - { word: 1, bits: 15:5, type: address, until: gen12 }
        - { word: 1, bits: 20:5, type: address, since: gen125 }
    pointers:
      pointer_to_vs_binding_table: { to: BINDING_TABLE_STATE, base: table_pool, count: unknown, tags: [binding_table] }

  3DSTATE_BINDING_TABLE_POINTERS_HS:
    doc: Points to the hull shader's binding table.
    opcode: 0x1827
    tags: [hs]
    engines: [render]
    fields:
      pointer_to_hs_binding_table:
        - { word: 1, bits: 15:5, type: address, until: gen12 }
        - { word: 1, bits: 20:5, type: address, since: gen125 }
    pointers:
      pointer_to_hs_binding_table: { to: BINDING_TABLE_STATE, base: table_pool, count: unknown, tags: [binding_table] }

  3DSTATE_BINDING_TABLE_POINTERS_DS:
    doc: Points to the domain shader's binding table.
    opcode: 0x1828
    tags: [ds]
    engines: [render]
    fields:
      pointer_to_ds_binding_table:
        - { word: 1, bits: 15:5, type: address, until: gen12 }
        - { word: 1, bits: 20:5, type: address, since: gen125 }
    pointers:
      pointer_to_ds_binding_table: { to: BINDING_TABLE_STATE, base: table_pool, count: unknown, tags: [binding_table] }

  3DSTATE_BINDING_TABLE_POINTERS_GS:
    doc: Points to the geometry shader's binding table.
    opcode: 0x1829
    tags: [gs]
    engines: [render]
    fields:
      pointer_to_gs_binding_table:
        - { word: 1, bits: 15:5, type: address, until: gen12 }
        - { word: 1, bits: 20:5, type: address, since: gen125 }
    pointers:
      pointer_to_gs_binding_table: { to: BINDING_TABLE_STATE, base: table_pool, count: unknown, tags: [binding_table] }

  3DSTATE_BINDING_TABLE_POINTERS_PS:
    doc: Points to the pixel shader's binding table.
    opcode: 0x182a
    tags: [ps]
    engines: [render]
    fields:
      pointer_to_ps_binding_table:
        - { word: 1, bits: 15:5, type: address, until: gen12 }
        - { word: 1, bits: 20:5, type: address, since: gen125 }
    pointers:
      pointer_to_ps_binding_table: { to: BINDING_TABLE_STATE, base: table_pool, count: unknown, tags: [binding_table] }

  3DSTATE_BINDING_TABLE_EDIT_VS:
    doc: Changes entries of the vertex shader's binding table.
    opcode: 0x1843
    since: gen75
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 8:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_BINDING_TABLE_EDIT_HS:
    doc: Changes entries of the hull shader's binding table.
    opcode: 0x1845
    since: gen75
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 8:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_BINDING_TABLE_EDIT_DS:
    doc: Changes entries of the domain shader's binding table.
    opcode: 0x1846
    since: gen75
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 8:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_BINDING_TABLE_EDIT_GS:
    doc: Changes entries of the geometry shader's binding table.
    opcode: 0x1844
    since: gen75
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 8:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_BINDING_TABLE_EDIT_PS:
    doc: Changes entries of the pixel shader's binding table.
    opcode: 0x1847
    since: gen75
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 8:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_SAMPLER_STATE_POINTERS_VS:
    doc: Points to the vertex shader's samplers.
    opcode: 0x182b
    tags: [vs]
    engines: [render]
    fields:
      pointer_to_vs_sampler_state: { word: 1, bits: 31:5, type: address }
    pointers:
      pointer_to_vs_sampler_state: { to: SAMPLER_STATE, base: dynamic_state, count: unknown, tags: [samplers] }

  3DSTATE_SAMPLER_STATE_POINTERS_HS:
    doc: Points to the hull shader's samplers.
    opcode: 0x182c
    tags: [hs]
    engines: [render]
    fields:
      pointer_to_hs_sampler_state: { word: 1, bits: 31:5, type: address }
    pointers:
      pointer_to_hs_sampler_state: { to: SAMPLER_STATE, base: dynamic_state, count: unknown, tags: [samplers] }

  3DSTATE_SAMPLER_STATE_POINTERS_DS:
    doc: Points to the domain shader's samplers.
    opcode: 0x182d
    tags: [ds]
    engines: [render]
    fields:
      pointer_to_ds_sampler_state: { word: 1, bits: 31:5, type: address }
    pointers:
      pointer_to_ds_sampler_state: { to: SAMPLER_STATE, base: dynamic_state, count: unknown, tags: [samplers] }

  3DSTATE_SAMPLER_STATE_POINTERS_GS:
    doc: Points to the geometry shader's samplers.
    opcode: 0x182e
    tags: [gs]
    engines: [render]
    fields:
      pointer_to_gs_sampler_state: { word: 1, bits: 31:5, type: address }
    pointers:
      pointer_to_gs_sampler_state: { to: SAMPLER_STATE, base: dynamic_state, count: unknown, tags: [samplers] }

  3DSTATE_SAMPLER_STATE_POINTERS_PS:
    doc: Points to the pixel shader's samplers.
    opcode: 0x182f
    tags: [ps]
    engines: [render]
    fields:
      pointer_to_ps_sampler_state: { word: 1, bits: 31:5, type: address }
    pointers:
      pointer_to_ps_sampler_state: { to: SAMPLER_STATE, base: dynamic_state, count: unknown, tags: [samplers] }
