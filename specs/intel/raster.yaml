# yaml-language-server: $schema=../schema.json
# Clipping, set-up and rasterisation.


groups:
  DrawingRectangle:
    core_mode_select:                { word: 0, bits: 15:14, since: gen75 }
    clipped_drawing_rectangle_x_min: { word: 1, bits: 15:0 }
    clipped_drawing_rectangle_y_min: { word: 1, bits: 31:16 }
    clipped_drawing_rectangle_x_max: { word: 2, bits: 15:0 }
    clipped_drawing_rectangle_y_max: { word: 2, bits: 31:16 }
    drawing_rectangle_origin_x:      { word: 3, bits: 15:0, type: int }
    drawing_rectangle_origin_y:      { word: 3, bits: 31:16, type: int }

packets:
  3DSTATE_CLIP:
    doc: Sets up clipping.
    opcode: 0x1812
    engines: [render]
    fields:
      user_clip_distance_cull_test_enable_bitmask: { word: 1, bits: 7:0, show: hex }
      statistics_enable:                  { word: 1, bits: 10 }
      cull_mode:                          { word: 1, bits: 17:16, type: CullMode, until: gen75 }
      force_clip_mode:                    { word: 1, bits: 16, since: gen8 }
      force_user_clip_distance_clip_test_enable_bitmask: { word: 1, bits: 17, since: gen8 }
      early_cull_enable:                  { word: 1, bits: 18 }
      vertex_sub_pixel_precision_select:  { word: 1, bits: 19 }
      front_winding:                      { word: 1, bits: 20, until: gen75 }
      force_user_clip_distance_cull_test_enable_bitmask: { word: 1, bits: 20, since: gen8 }
      triangle_fan_provoking_vertex_select: { word: 2, bits: 1:0 }
      line_strip_list_provoking_vertex_select: { word: 2, bits: 3:2 }
      triangle_strip_list_provoking_vertex_select: { word: 2, bits: 5:4 }
      triangle_strip_odd_provoking_vertex_select: { word: 2, bits: 7:6, since: gen20 }
      non_perspective_barycentric_enable: { word: 2, bits: 8 }
      perspective_divide_disable:         { word: 2, bits: 9 }
      clip_mode:                          { word: 2, bits: 15:13 }
      user_clip_distance_clip_test_enable_bitmask: { word: 2, bits: 23:16, show: hex }
      guardband_clip_test_enable:         { word: 2, bits: 26 }
      viewport_z_clip_test_enable:        { word: 2, bits: 27, until: gen75 }
      viewport_xy_clip_test_enable:       { word: 2, bits: 28 }
      api_mode:                           { word: 2, bits: 30 }
      clip_enable:                        { word: 2, bits: 31 }
      maximum_vp_index:                   { word: 3, bits: 3:0 }
      force_zero_rta_index_enable:        { word: 3, bits: 5 }
      maximum_point_width:                { word: 3, bits: 16:6, type: u8.3 }
      minimum_point_width:                { word: 3, bits: 27:17, type: u8.3 }
    bases:
      maximum_vp_index: { sets: last_viewport }

  3DSTATE_SF:
    doc: Sets up lines, points and the viewport transform.
    opcode: 0x1813
    engines: [render]
    fields:
      front_winding:                      { word: 1, bits: 0, until: gen75 }
      viewport_transform_enable:          { word: 1, bits: 1 }
      backface_fill_mode:                 { word: 1, bits: 4:3, type: FillMode, until: gen75 }
      frontface_fill_mode:                { word: 1, bits: 6:5, type: FillMode, until: gen75 }
      global_depth_offset_enable_point:   { word: 1, bits: 7, until: gen75 }
      global_depth_offset_enable_wireframe: { word: 1, bits: 8, until: gen75 }
      global_depth_offset_enable_solid:   { word: 1, bits: 9, until: gen75 }
      statistics_enable:                  { word: 1, bits: 10 }
      legacy_global_depth_bias_enable:    { word: 1, bits: 11 }
      depth_buffer_surface_format:        { word: 1, bits: 14:12, until: gen75 }
      line_width:
        - { word: 2, bits: 27:18, type: u3.7, until: gen8 }
        - { word: 1, bits: 29:12, type: u11.7, since: gen9 }
      chv_line_width:                     { word: 1, bits: 29:12, type: u11.7, since: gen8, until: gen8 }
      multisample_rasterization_mode:     { word: 2, bits: 9:8, until: gen75 }
      rt_independent_rasterization_enable: { word: 2, bits: 10, since: gen75, until: gen75 }
      scissor_rectangle_enable:           { word: 2, bits: 11, until: gen75 }
      line_stipple_enable:                { word: 2, bits: 14, since: gen75, until: gen75 }
      line_end_cap_antialiasing_region_width: { word: 2, bits: 17:16 }
      cull_mode:                          { word: 2, bits: 30:29, type: CullMode, until: gen75 }
      deref_block_size:                   { word: 2, bits: 30:29, since: gen12 }
      antialiasing_enable:                { word: 2, bits: 31, until: gen75 }
      point_width:                        { word: 3, bits: 10:0, type: u8.3 }
      point_width_source:                 { word: 3, bits: 11 }
      vertex_sub_pixel_precision_select:  { word: 3, bits: 12 }
      smooth_point_enable:                { word: 3, bits: 13, since: gen8 }
      aa_line_distance_mode:              { word: 3, bits: 14 }
      triangle_strip_odd_provoking_vertex_select: { word: 3, bits: 24:23, since: gen20 }
      triangle_fan_provoking_vertex_select: { word: 3, bits: 26:25 }
      line_strip_list_provoking_vertex_select: { word: 3, bits: 28:27 }
      triangle_strip_list_provoking_vertex_select: { word: 3, bits: 30:29 }
      last_pixel_enable:                  { word: 3, bits: 31 }
      global_depth_offset_constant:       { word: 4, type: f32, until: gen75 }
      global_depth_offset_scale:          { word: 5, type: f32, until: gen75 }
      global_depth_offset_clamp:          { word: 6, type: f32, until: gen75 }

  3DSTATE_RASTER:
    doc: Sets culling, fill modes and depth offset.
    opcode: 0x1850
    since: gen8
    engines: [render]
    fields:
      viewport_z_clip_test_enable:        { word: 1, bits: 0, until: gen8 }
      viewport_z_near_clip_test_enable:   { word: 1, bits: 0, since: gen9 }
      scissor_rectangle_enable:           { word: 1, bits: 1 }
      antialiasing_enable:                { word: 1, bits: 2 }
      back_face_fill_mode:                { word: 1, bits: 4:3, type: FillMode }
      front_face_fill_mode:               { word: 1, bits: 6:5, type: FillMode }
      global_depth_offset_enable_point:   { word: 1, bits: 7 }
      global_depth_offset_enable_wireframe: { word: 1, bits: 8 }
      global_depth_offset_enable_solid:   { word: 1, bits: 9 }
      dx_multisample_rasterization_mode:  { word: 1, bits: 11:10 }
      dx_multisample_rasterization_enable: { word: 1, bits: 12 }
      smooth_point_enable:                { word: 1, bits: 13 }
      force_multisampling:                { word: 1, bits: 14 }
      cull_mode:                          { word: 1, bits: 17:16, type: CullMode }
      forced_sample_count:                { word: 1, bits: 20:18 }
      front_winding:                      { word: 1, bits: 21 }
      api_mode:                           { word: 1, bits: 23:22 }
      conservative_rasterization_enable:  { word: 1, bits: 24, since: gen9 }
      viewport_z_far_clip_test_enable:    { word: 1, bits: 26, since: gen9 }
      legacy_bary_assignment_disable:     { word: 1, bits: 27, since: gen20 }
      global_depth_offset_constant:       { word: 2, type: f32 }
      global_depth_offset_scale:          { word: 3, type: f32 }
      global_depth_offset_clamp:          { word: 4, type: f32 }

  3DSTATE_DRAWING_RECTANGLE:
    doc: Bounds the pixels that can be drawn.
    opcode: 0x1900
    engines: [render]
    fields:
      rectangle: { group: DrawingRectangle }

  3DSTATE_DRAWING_RECTANGLE_FAST:
    doc: 3DSTATE_DRAWING_RECTANGLE without a stall of the pipeline.
    opcode: 0x1800
    since: gen20
    engines: [render]
    fields:
      rectangle: { group: DrawingRectangle }

  3DSTATE_MULTISAMPLE:
    doc: Sets the number of samples per pixel.
    opcode:
      - { value: 0x190d, until: gen75 }
      - { value: 0x180d, since: gen8 }
    engines: [render]
    fields:
      number_of_multisamples:       { word: 1, bits: 3:1 }
      pixel_location:               { word: 1, bits: 4 }
      multi_sample_enable:          { word: 1, bits: 5, since: gen75, until: gen75 }
      pixel_position_offset_enable: { word: 1, bits: 5, since: gen8 }
      sample0_y_offset:             { word: 2, bits: 3:0, type: u0.4, until: gen75 }
      sample0_x_offset:             { word: 2, bits: 7:4, type: u0.4, until: gen75 }
      sample1_y_offset:             { word: 2, bits: 11:8, type: u0.4, until: gen75 }
      sample1_x_offset:             { word: 2, bits: 15:12, type: u0.4, until: gen75 }
      sample2_y_offset:             { word: 2, bits: 19:16, type: u0.4, until: gen75 }
      sample2_x_offset:             { word: 2, bits: 23:20, type: u0.4, until: gen75 }
      sample3_y_offset:             { word: 2, bits: 27:24, type: u0.4, until: gen75 }
      sample3_x_offset:             { word: 2, bits: 31:28, type: u0.4, until: gen75 }
      sample4_y_offset:             { word: 3, bits: 3:0, type: u0.4, until: gen75 }
      sample4_x_offset:             { word: 3, bits: 7:4, type: u0.4, until: gen75 }
      sample5_y_offset:             { word: 3, bits: 11:8, type: u0.4, until: gen75 }
      sample5_x_offset:             { word: 3, bits: 15:12, type: u0.4, until: gen75 }
      sample6_y_offset:             { word: 3, bits: 19:16, type: u0.4, until: gen75 }
      sample6_x_offset:             { word: 3, bits: 23:20, type: u0.4, until: gen75 }
      sample7_y_offset:             { word: 3, bits: 27:24, type: u0.4, until: gen75 }
      sample7_x_offset:             { word: 3, bits: 31:28, type: u0.4, until: gen75 }

  3DSTATE_SAMPLE_MASK:
    doc: Picks the samples that can be written.
    opcode: 0x1818
    engines: [render]
    fields:
      sample_mask:
        - { word: 1, bits: 7:0, show: hex, until: gen75 }
        - { word: 1, bits: 15:0, show: hex, since: gen8 }

  3DSTATE_SAMPLE_PATTERN:
    doc: Places the samples within a pixel.
    opcode: 0x191c
    since: gen8
    engines: [render]

  3DSTATE_AA_LINE_PARAMETERS:
    doc: Sets the coverage of smooth lines.
    opcode: 0x190a
    engines: [render]

  3DSTATE_LINE_STIPPLE:
    doc: Sets the line stipple.
    opcode: 0x1908
    engines: [render]

  3DSTATE_POLY_STIPPLE_OFFSET:
    doc: Moves the polygon stipple.
    opcode: 0x1906
    engines: [render]

  3DSTATE_POLY_STIPPLE_PATTERN:
    doc: Sets the polygon stipple.
    opcode: 0x1907
    engines: [render]

  3DSTATE_3D_MODE:
    doc: Sets modes of the whole 3D pipeline.
    opcode: 0x191e
    since: gen11
    engines: [render]

  3DSTATE_SLICE_TABLE_STATE_POINTERS:
    doc: Points to the table that deals pixels out to slices.
    opcode: 0x1920
    since: gen11
    engines: [render]

  3DSTATE_SUBSLICE_HASH_TABLE:
    doc: Deals pixels out to subslices.
    opcode: 0x191f
    since: gen12
    engines: [render]

  3DSTATE_TBIMR_TILE_PASS_INFO:
    doc: Sets the tile size for tiled rendering.
    opcode: 0x186e
    since: gen125
    engines: [render]

  3DSTATE_CPS:
    doc: Sets the coarse shading rate.
    opcode: 0x1822
    since: gen11
    until: gen11
    engines: [render]

  3DSTATE_CPS_POINTERS:
    doc: Points to the coarse shading rates.
    opcode: 0x1822
    since: gen12
    until: gen20
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 15:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_COARSE_PIXEL:
    doc: Sets the coarse shading rate.
    opcode: 0x1889
    since: gen30
    engines: [render]
    fields:
      dword_length: { word: 0, bits: 15:0 }
    sequence:
      words: { list: u32, show: hex }

  3DSTATE_CPSIZE_CONTROL_BUFFER:
    doc: Binds the image of shading rates.
    opcode: 0x1883
    since: gen125
    engines: [render]
