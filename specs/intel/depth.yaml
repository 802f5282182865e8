# yaml-language-server: $schema=../schema.json
# The depth and stencil buffers and their tests.


packets:
  3DSTATE_DEPTH_BUFFER:
    doc: Binds the depth buffer.
    opcode: 0x1805
    engines: [render]
    fields:
      surface_pitch:                    { word: 1, bits: 17:0 }
      control_surface_enable:           { word: 1, bits: 19, since: gen12, until: gen125 }
      depth_buffer_compression_enable:  { word: 1, bits: 21, since: gen12, until: gen125 }
      hierarchical_depth_buffer_enable: { word: 1, bits: 22 }
      corner_texel_mode:                { word: 1, bits: 23, since: gen12 }
      surface_format:
        - { word: 1, bits: 20:18, until: gen11 }
        - { word: 1, bits: 26:24, since: gen12 }
      stencil_write_enable:             { word: 1, bits: 27, until: gen11 }
      null_page_coherency_enable:       { word: 1, bits: 27, since: gen12 }
      depth_write_enable:               { word: 1, bits: 28 }
      surface_type:                     { word: 1, bits: 31:29, type: SurfaceType }
      surface_base_address:
        - { word: 2, type: address, until: gen75 }
        - { word: 2-3, type: address, since: gen8 }
      width:
        - { word: 3, bits: 17:4, until: gen75 }
        - { word: 4, bits: 17:4, since: gen8, until: gen11 }
        - { word: 4, bits: 14:1, since: gen12 }
      height:
        - { word: 3, bits: 31:18, until: gen75 }
        - { word: 4, bits: 31:18, since: gen8, until: gen11 }
        - { word: 4, bits: 30:17, since: gen12 }
      mocs:
        - { word: 4, bits: 3:0, until: gen75 }
        - { word: 5, bits: 6:0, since: gen8 }
      depth_coordinate_offset_x:        { word: 5, bits: 15:0, type: int, until: gen75 }
      minimum_array_element:
        - { word: 4, bits: 20:10, until: gen75 }
        - { word: 5, bits: 20:10, since: gen8, until: gen11 }
        - { word: 5, bits: 18:8, since: gen12 }
      depth_coordinate_offset_y:        { word: 5, bits: 31:16, type: int, until: gen75 }
      depth:
        - { word: 4, bits: 31:21, until: gen75 }
        - { word: 5, bits: 31:21, since: gen8, until: gen11 }
        - { word: 5, bits: 30:20, since: gen12 }
      render_compression_format:
        - { word: 6, bits: 4:0, show: hex, since: gen125, until: gen125 }
        - { word: 6, bits: 3:0, show: hex, since: gen20 }
      compression_mode:                 { word: 6, bits: 5, since: gen125, until: gen125 }
      mip_tail_start_lod:               { word: 6, bits: 29:26, since: gen9 }
      tiled_resource_mode:              { word: 6, bits: 31:30, since: gen9, until: gen12 }
      tiled_mode:                       { word: 6, bits: 31:30, since: gen125 }
      surface_qpitch:                   { word: 7, bits: 14:0, since: gen8 }
      lod:
        - { word: 3, bits: 3:0, until: gen75 }
        - { word: 4, bits: 3:0, since: gen8, until: gen11 }
        - { word: 7, bits: 19:16, since: gen12 }
      render_target_view_extent:
        - { word: 6, bits: 31:21, until: gen75 }
        - { word: 7, bits: 31:21, since: gen8 }
    variants:
      - { words: 7, until: gen75 }
      - { words: 8, since: gen8, until: gen12 }
      - { words: 10, since: gen125, until: gen125 }
      - { words: 8, since: gen20 }

  3DSTATE_STENCIL_BUFFER:
    doc: Binds the stencil buffer.
    opcode: 0x1806
    engines: [render]
    fields:
      surface_pitch:              { word: 1, bits: 16:0 }
      corner_texel_mode:          { word: 1, bits: 23, since: gen12 }
      control_surface_enable:     { word: 1, bits: 24, since: gen12, until: gen125 }
      stencil_compression_enable: { word: 1, bits: 25, since: gen12, until: gen125 }
      null_page_coherency_enable: { word: 1, bits: 27, since: gen12 }
      stencil_write_enable:       { word: 1, bits: 28, since: gen12 }
      surface_type:               { word: 1, bits: 31:29, type: SurfaceType, since: gen12 }
      stencil_buffer_enable:      { word: 1, bits: 31, since: gen75, until: gen11 }
      surface_base_address:
        - { word: 2, type: address, until: gen75 }
        - { word: 2-3, type: address, since: gen8 }
      width:                      { word: 4, bits: 14:1, since: gen12 }
      height:                     { word: 4, bits: 30:17, since: gen12 }
      mocs:
        - { word: 1, bits: 28:25, until: gen75 }
        - { word: 1, bits: 28:22, since: gen8, until: gen11 }
        - { word: 5, bits: 6:0, since: gen12 }
      minimum_array_element:      { word: 5, bits: 18:8, since: gen12 }
      depth:                      { word: 5, bits: 30:20, since: gen12 }
      render_compression_format:  { word: 6, bits: 4:0, show: hex, since: gen125, until: gen125 }
      compression_format:         { word: 6, bits: 3:0, show: hex, since: gen20 }
      compression_mode:           { word: 6, bits: 5, since: gen125, until: gen125 }
      mip_tail_start_lod:         { word: 6, bits: 29:26, since: gen12 }
      tiled_mode:                 { word: 6, bits: 31:30, since: gen12 }
      surface_qpitch:
        - { word: 4, bits: 14:0, since: gen8, until: gen11 }
        - { word: 7, bits: 14:0, since: gen12 }
      surf_lod:                   { word: 7, bits: 19:16, since: gen12 }
      render_target_view_extent:  { word: 7, bits: 31:21, since: gen12 }

  3DSTATE_HIER_DEPTH_BUFFER:
    doc: Binds the hierarchical depth buffer.
    opcode: 0x1807
    engines: [render]
    fields:
      surface_pitch:                      { word: 1, bits: 16:0 }
      hierarchical_depth_buffer_write_thru_enable: { word: 1, bits: 20, since: gen12 }
      tiled_mode:                         { word: 1, bits: 23:22, since: gen12 }
      mocs:
        - { word: 1, bits: 28:25, until: gen75 }
        - { word: 1, bits: 31:25, since: gen8 }
      surface_base_address:
        - { word: 2, type: address, until: gen75 }
        - { word: 2-3, type: address, since: gen8 }
      surface_qpitch:                     { word: 4, bits: 14:0, since: gen8 }

  3DSTATE_CLEAR_PARAMS:
    doc: Sets the value of cleared depth.
    opcode: 0x1804
    until: gen125
    engines: [render]
    fields:
      depth_clear_bits:        { word: 1, show: hex, until: gen75, doc: In the depth buffer's format. }
      depth_clear_value:       { word: 1, type: f32, since: gen8 }
      depth_clear_value_valid: { word: 2, bits: 0 }

  3DSTATE_WM_DEPTH_STENCIL:
    doc: Sets the depth and stencil tests.
    opcode: 0x184e
    since: gen8
    engines: [render]
    fields:
      stencil_reference_value_modify_disable: { word: 0, bits: 8, since: gen12 }
      stencil_test_mask_modify_disable:   { word: 0, bits: 9, since: gen12 }
      stencil_write_mask_modify_disable:  { word: 0, bits: 10, since: gen12 }
      stencil_state_modify_disable:       { word: 0, bits: 11, since: gen12 }
      depth_state_modify_disable:         { word: 0, bits: 12, since: gen12 }
      depth_buffer_write_enable:          { word: 1, bits: 0 }
      depth_test_enable:                  { word: 1, bits: 1 }
      stencil_buffer_write_enable:        { word: 1, bits: 2 }
      stencil_test_enable:                { word: 1, bits: 3 }
      double_sided_stencil_enable:        { word: 1, bits: 4 }
      depth_test_function:                { word: 1, bits: 7:5, type: CompareFunction }
      stencil_test_function:              { word: 1, bits: 10:8, type: CompareFunction }
      backface_stencil_pass_depth_pass_op: { word: 1, bits: 13:11, type: StencilOperation }
      backface_stencil_pass_depth_fail_op: { word: 1, bits: 16:14, type: StencilOperation }
      backface_stencil_fail_op:           { word: 1, bits: 19:17, type: StencilOperation }
      backface_stencil_test_function:     { word: 1, bits: 22:20, type: CompareFunction }
      stencil_pass_depth_pass_op:         { word: 1, bits: 25:23, type: StencilOperation }
      stencil_pass_depth_fail_op:         { word: 1, bits: 28:26, type: StencilOperation }
      stencil_fail_op:                    { word: 1, bits: 31:29, type: StencilOperation }
      backface_stencil_write_mask:        { word: 2, bits: 7:0, show: hex }
      backface_stencil_test_mask:         { word: 2, bits: 15:8, show: hex }
      stencil_write_mask:                 { word: 2, bits: 23:16, show: hex }
      stencil_test_mask:                  { word: 2, bits: 31:24, show: hex }
      backface_stencil_reference_value:   { word: 3, bits: 7:0, since: gen9 }
      stencil_reference_value:            { word: 3, bits: 15:8, since: gen9 }

  3DSTATE_WM_HZ_OP:
    doc: Clears or resolves depth.
    opcode: 0x1852
    since: gen8
    engines: [render]

  3DSTATE_DEPTH_BOUNDS:
    doc: Sets the depth bounds test.
    opcode: 0x1871
    since: gen12
    engines: [render]
