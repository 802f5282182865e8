# yaml-language-server: $schema=../schema.json
# Viewports, scissors, and how pixels are tested and blended.

records:
  SF_CLIP_VIEWPORT:
    doc: Scales and moves clip coordinates to pixels, and gives the band beyond which primitives are clipped.
    words: 16
    fields:
      viewport_matrix_element_m00: { word: 0, type: f32, doc: The scale along x. }
      viewport_matrix_element_m11: { word: 1, type: f32, doc: The scale along y. }
      viewport_matrix_element_m22: { word: 2, type: f32, doc: The scale along z. }
      viewport_matrix_element_m30: { word: 3, type: f32, doc: Added to x. }
      viewport_matrix_element_m31: { word: 4, type: f32, doc: Added to y. }
      viewport_matrix_element_m32: { word: 5, type: f32, doc: Added to z. }
      x_min_clip_guardband:        { word: 8, type: f32 }
      x_max_clip_guardband:        { word: 9, type: f32 }
      y_min_clip_guardband:        { word: 10, type: f32 }
      y_max_clip_guardband:        { word: 11, type: f32 }
      x_min_viewport:              { word: 12, type: f32, since: gen8 }
      x_max_viewport:              { word: 13, type: f32, since: gen8 }
      y_min_viewport:              { word: 14, type: f32, since: gen8 }
      y_max_viewport:              { word: 15, type: f32, since: gen8 }

  CC_VIEWPORT:
    doc: The range to which a viewport's depths are clamped.
    fields:
      minimum_depth: { word: 0, type: f32 }
      maximum_depth: { word: 1, type: f32 }

  SCISSOR_RECT:
    doc: The pixels of a viewport that may be drawn, both ends included.
    fields:
      scissor_rectangle_x_min: { word: 0, bits: 15:0 }
      scissor_rectangle_y_min: { word: 0, bits: 31:16 }
      scissor_rectangle_x_max: { word: 1, bits: 15:0 }
      scissor_rectangle_y_max: { word: 1, bits: 31:16 }

  COLOR_CALC_STATE:
    doc: The constants that blending and the alpha and stencil tests use.
    fields:
      alpha_test_format:                { word: 0, bits: 0, doc: The alpha reference is a float. }
      round_disable_function_disable:   { word: 0, bits: 15 }
      backface_stencil_reference_value: { word: 0, bits: 23:16, until: gen8 }
      stencil_reference_value:          { word: 0, bits: 31:24, until: gen8 }
      alpha_reference_value:            { word: 1, show: hex, doc: "0 to 255, or the bits of a float." }
      blend_constant_color_red:         { word: 2, type: f32 }
      blend_constant_color_green:       { word: 3, type: f32 }
      blend_constant_color_blue:        { word: 4, type: f32 }
      blend_constant_color_alpha:       { word: 5, type: f32 }

  DEPTH_STENCIL_STATE:
    doc: The depth and stencil tests. Later generations have them in 3DSTATE_WM_DEPTH_STENCIL.
    until: gen75
    fields:
      backface_stencil_pass_depth_pass_op: { word: 0, bits: 5:3, type: StencilOperation }
      backface_stencil_pass_depth_fail_op: { word: 0, bits: 8:6, type: StencilOperation }
      backface_stencil_fail_op:            { word: 0, bits: 11:9, type: StencilOperation }
      backface_stencil_test_function:      { word: 0, bits: 14:12, type: CompareFunction }
      double_sided_stencil_enable:         { word: 0, bits: 15 }
      stencil_buffer_write_enable:         { word: 0, bits: 18 }
      stencil_pass_depth_pass_op:          { word: 0, bits: 21:19, type: StencilOperation }
      stencil_pass_depth_fail_op:          { word: 0, bits: 24:22, type: StencilOperation }
      stencil_fail_op:                     { word: 0, bits: 27:25, type: StencilOperation }
      stencil_test_function:               { word: 0, bits: 30:28, type: CompareFunction }
      stencil_test_enable:                 { word: 0, bits: 31 }
      backface_stencil_write_mask:         { word: 1, bits: 7:0, show: hex }
      backface_stencil_test_mask:          { word: 1, bits: 15:8, show: hex }
      stencil_write_mask:                  { word: 1, bits: 23:16, show: hex }
      stencil_test_mask:                   { word: 1, bits: 31:24, show: hex }
      depth_buffer_write_enable:           { word: 2, bits: 26 }
      depth_test_function:                 { word: 2, bits: 29:27, type: CompareFunction }
      depth_test_enable:                   { word: 2, bits: 31 }

  BLEND_STATE:
    doc: What all render targets share. A BLEND_STATE_ENTRY for each follows it.
    since: gen8
    fields:
      y_dither_offset:                 { word: 0, bits: 20:19 }
      x_dither_offset:                 { word: 0, bits: 22:21 }
      color_dither_enable:             { word: 0, bits: 23 }
      alpha_test_function:             { word: 0, bits: 26:24, type: CompareFunction }
      alpha_test_enable:               { word: 0, bits: 27 }
      alpha_to_coverage_dither_enable: { word: 0, bits: 28 }
      alpha_to_one_enable:             { word: 0, bits: 29 }
      independent_alpha_blend_enable:  { word: 0, bits: 30 }
      alpha_to_coverage_enable:        { word: 0, bits: 31 }

  BLEND_STATE_ENTRY:
    doc: How pixels are combined with what one render target holds.
    fields:
      color_buffer_blend_enable: { word: 0, bits: 31 }
      source_blend_factor:
        - { word: 0, bits: 9:5, type: BlendFactor, until: gen75 }
        - { word: 0, bits: 30:26, type: BlendFactor, since: gen8 }
      destination_blend_factor:
        - { word: 0, bits: 4:0, type: BlendFactor, until: gen75 }
        - { word: 0, bits: 25:21, type: BlendFactor, since: gen8 }
      color_blend_function:
        - { word: 0, bits: 13:11, type: BlendFunction, until: gen75 }
        - { word: 0, bits: 20:18, type: BlendFunction, since: gen8 }
      source_alpha_blend_factor:
        - { word: 0, bits: 24:20, type: BlendFactor, until: gen75 }
        - { word: 0, bits: 17:13, type: BlendFactor, since: gen8 }
      destination_alpha_blend_factor:
        - { word: 0, bits: 19:15, type: BlendFactor, until: gen75 }
        - { word: 0, bits: 12:8, type: BlendFactor, since: gen8 }
      alpha_blend_function:
        - { word: 0, bits: 28:26, type: BlendFunction, until: gen75 }
        - { word: 0, bits: 7:5, type: BlendFunction, since: gen8 }
      independent_alpha_blend_enable: { word: 0, bits: 30, until: gen75 }
      write_disable_blue:
        - { word: 1, bits: 24, until: gen75 }
        - { word: 0, bits: 0, since: gen8 }
      write_disable_green:
        - { word: 1, bits: 25, until: gen75 }
        - { word: 0, bits: 1, since: gen8 }
      write_disable_red:
        - { word: 1, bits: 26, until: gen75 }
        - { word: 0, bits: 2, since: gen8 }
      write_disable_alpha:
        - { word: 1, bits: 27, until: gen75 }
        - { word: 0, bits: 3, since: gen8 }
      post_blend_color_clamp_enable:      { word: 1, bits: 0 }
      pre_blend_color_clamp_enable:       { word: 1, bits: 1 }
      color_clamp_range:                  { word: 1, bits: 3:2 }
      pre_blend_source_only_clamp_enable: { word: 1, bits: 4, since: gen8 }
      simple_float_blend_enable:          { word: 1, bits: 5, since: gen30 }
      y_dither_offset:                    { word: 1, bits: 9:8, until: gen75 }
      x_dither_offset:                    { word: 1, bits: 11:10, until: gen75 }
      color_dither_enable:                { word: 1, bits: 12, until: gen75 }
      alpha_test_function:                { word: 1, bits: 15:13, type: CompareFunction, until: gen75 }
      alpha_test_enable:                  { word: 1, bits: 16, until: gen75 }
      logic_op_function:
        - { word: 1, bits: 21:18, type: LogicOperation, until: gen75 }
        - { word: 1, bits: 30:27, type: LogicOperation, since: gen8 }
      logic_op_enable:
        - { word: 1, bits: 22, until: gen75 }
        - { word: 1, bits: 31, since: gen8 }
      alphatocoverage_dither_enable:      { word: 1, bits: 29, until: gen75 }
      alphatoone_enable:                  { word: 1, bits: 30, until: gen75 }
      alphatocoverage_enable:             { word: 1, bits: 31, until: gen75 }

enums:
  BlendFunction: { ADD: 0, SUBTRACT: 1, REVERSE_SUBTRACT: 2, MIN: 3, MAX: 4 }
  LogicOperation:
    { CLEAR: 0, NOR: 1, AND_INVERTED: 2, COPY_INVERTED: 3, AND_REVERSE: 4, INVERT: 5, XOR: 6, NAND: 7, AND: 8, EQUIV: 9,
      NOOP: 10, OR_INVERTED: 11, COPY: 12, OR_REVERSE: 13, OR: 14, SET: 15 }
