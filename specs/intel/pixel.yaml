# yaml-language-server: $schema=../schema.json
# The pixel shader stage and its inputs.


packets:
  3DSTATE_SBE:
    doc: Routes vertex outputs to the pixel shader.
    opcode: 0x181f
    engines: [render]
    fields:
      primitive_id_override_attribute_select: { word: 1, bits: 4:0, since: gen8 }
      vertex_urb_entry_read_offset:
        - { word: 1, bits: 9:4, until: gen75 }
        - { word: 1, bits: 10:5, since: gen8 }
      vertex_urb_entry_read_length:       { word: 1, bits: 15:11 }
      primitive_id_override_component_x:  { word: 1, bits: 16, since: gen8 }
      primitive_id_override_component_y:  { word: 1, bits: 17, since: gen8 }
      primitive_id_override_component_z:  { word: 1, bits: 18, since: gen8 }
      primitive_id_override_component_w:  { word: 1, bits: 19, since: gen8 }
      point_sprite_texture_coordinate_origin: { word: 1, bits: 20 }
      attribute_swizzle_enable:           { word: 1, bits: 21 }
      number_of_sf_output_attributes:     { word: 1, bits: 27:22 }
      attribute_swizzle_control_mode:     { word: 1, bits: 28, until: gen75 }
      force_vertex_urb_entry_read_offset: { word: 1, bits: 28, since: gen8 }
      force_vertex_urb_entry_read_length: { word: 1, bits: 29, since: gen8 }
      vertex_attributes_bypass:           { word: 1, bits: 31, since: gen20 }
      attribute:                          { word: 2, type: SF_OUTPUT_ATTRIBUTE_DETAIL, count: 16, until: gen75 }
      point_sprite_texture_coordinate_enable:
        - { word: 10, show: hex, until: gen75 }
        - { word: 2, show: hex, since: gen8 }
      constant_interpolation_enable:
        - { word: 11, show: hex, until: gen75 }
        - { word: 3, show: hex, since: gen8 }
      attribute_active_component_format:  { word: 4-5, show: hex, since: gen9 }
      attribute_0_wrapshortest_enables:   { word: 12, bits: 3:0, show: hex, until: gen75 }
      attribute_1_wrapshortest_enables:   { word: 12, bits: 7:4, show: hex, until: gen75 }
      attribute_2_wrapshortest_enables:   { word: 12, bits: 11:8, show: hex, until: gen75 }
      attribute_3_wrapshortest_enables:   { word: 12, bits: 15:12, show: hex, until: gen75 }
      attribute_4_wrapshortest_enables:   { word: 12, bits: 19:16, show: hex, until: gen75 }
      attribute_5_wrapshortest_enables:   { word: 12, bits: 23:20, show: hex, until: gen75 }
      attribute_6_wrapshortest_enables:   { word: 12, bits: 27:24, show: hex, until: gen75 }
      attribute_7_wrapshortest_enables:   { word: 12, bits: 31:28, show: hex, until: gen75 }
      attribute_8_wrapshortest_enables:   { word: 13, bits: 3:0, show: hex, until: gen75 }
      attribute_9_wrapshortest_enables:   { word: 13, bits: 7:4, show: hex, until: gen75 }
      attribute_10_wrapshortest_enables:  { word: 13, bits: 11:8, show: hex, until: gen75 }
      attribute_11_wrapshortest_enables:  { word: 13, bits: 15:12, show: hex, until: gen75 }
      attribute_12_wrapshortest_enables:  { word: 13, bits: 19:16, show: hex, until: gen75 }
      attribute_13_wrapshortest_enables:  { word: 13, bits: 23:20, show: hex, until: gen75 }
      attribute_14_wrapshortest_enables:  { word: 13, bits: 27:24, show: hex, until: gen75 }
      attribute_15_wrapshortest_enables:  { word: 13, bits: 31:28, show: hex, until: gen75 }

  3DSTATE_WM:
    doc: Sets up the dispatch of pixels.
    opcode: 0x1814
    tags: [ps]
    engines: [render]
    fields:
      multisample_rasterization_mode:     { word: 1, bits: 1:0, until: gen75 }
      force_kill_pixel_enable:            { word: 1, bits: 1:0, since: gen8 }
      point_rasterization_rule:           { word: 1, bits: 2 }
      line_stipple_enable:                { word: 1, bits: 3 }
      polygon_stipple_enable:             { word: 1, bits: 4 }
      rt_independent_rasterization_enable: { word: 1, bits: 5, since: gen75, until: gen75 }
      line_antialiasing_region_width:     { word: 1, bits: 7:6 }
      line_end_cap_antialiasing_region_width: { word: 1, bits: 9:8 }
      pixel_shader_uses_input_coverage_mask: { word: 1, bits: 10, until: gen75 }
      barycentric_interpolation_mode:     { word: 1, bits: 16:11 }
      position_zw_interpolation_mode:     { word: 1, bits: 18:17 }
      pixel_shader_uses_source_w:         { word: 1, bits: 19, until: gen75 }
      force_thread_dispatch_enable:       { word: 1, bits: 20:19, since: gen8 }
      pixel_shader_uses_source_depth:     { word: 1, bits: 20, until: gen75 }
      early_depth_stencil_control:        { word: 1, bits: 22:21 }
      pixel_shader_computed_depth_mode:   { word: 1, bits: 24:23, until: gen75 }
      walker_direction:                   { word: 1, bits: 23, since: gen125 }
      walking_granularity:                { word: 1, bits: 25:24, since: gen125 }
      pixel_shader_kills_pixel:           { word: 1, bits: 25, until: gen75 }
      legacy_diamond_line_rasterization:  { word: 1, bits: 26 }
      hierarchical_depth_buffer_resolve_enable: { word: 1, bits: 27, until: gen75 }
      legacy_hierarchical_depth_buffer_resolve_enable: { word: 1, bits: 27, since: gen8 }
      depth_buffer_resolve_enable:        { word: 1, bits: 28, until: gen75 }
      legacy_depth_buffer_resolve_enable: { word: 1, bits: 28, since: gen8 }
      thread_dispatch_enable:             { word: 1, bits: 29, until: gen75 }
      depth_buffer_clear:                 { word: 1, bits: 30, until: gen75 }
      legacy_depth_buffer_clear_enable:   { word: 1, bits: 30, since: gen8 }
      statistics_enable:                  { word: 1, bits: 31 }
      ps_uav_only:                        { word: 2, bits: 30, since: gen75, until: gen75 }
      multisample_dispatch_mode:          { word: 2, bits: 31, until: gen75 }
    bases:
      thread_dispatch_enable: { sets: enabled }

  3DSTATE_PS:
    doc: Sets up the pixel shader.
    opcode: 0x1820
    tags: [ps]
    engines: [render]
    fields:
      kernel_0_enable:                    { word: 1, bits: 0, since: gen20 }
      kernel_0_simd_width:                { word: 1, bits: 1, since: gen20 }
      kernel_start_pointer_0:
        - { word: 1, bits: 31:6, type: address, until: gen75 }
        - { word: 1-2, bits: 63:6, type: address, since: gen8 }
      thread_priority:                    { word: 2, bits: 17, since: gen75, until: gen75 }
      denormal_mode:                      { word: 2, bits: 26, until: gen75 }
      registers_per_thread:               { word: 3, bits: 5:0, since: gen30 }
      software_exception_enable:
        - { word: 2, bits: 7, until: gen75 }
        - { word: 3, bits: 7, since: gen8 }
      mask_stack_exception_enable:
        - { word: 2, bits: 11, until: gen75 }
        - { word: 3, bits: 11, since: gen8 }
      illegal_opcode_exception_enable:
        - { word: 2, bits: 13, until: gen75 }
        - { word: 3, bits: 13, since: gen8 }
      rounding_mode:
        - { word: 2, bits: 15:14, until: gen75 }
        - { word: 3, bits: 15:14, since: gen8 }
      floating_point_mode:
        - { word: 2, bits: 16, until: gen75 }
        - { word: 3, bits: 16, since: gen8 }
      thread_dispatch_priority:           { word: 3, bits: 17, since: gen8 }
      binding_table_entry_count:
        - { word: 2, bits: 25:18, until: gen75 }
        - { word: 3, bits: 25:18, since: gen8 }
      single_precision_denormal_mode:     { word: 3, bits: 26, since: gen8 }
      sampler_count:
        - { word: 2, bits: 29:27, until: gen75 }
        - { word: 3, bits: 29:27, since: gen8 }
      vector_mask_enable:
        - { word: 2, bits: 30, until: gen75 }
        - { word: 3, bits: 30, since: gen8 }
      single_program_flow:
        - { word: 2, bits: 31, until: gen75 }
        - { word: 3, bits: 31, since: gen8 }
      per_thread_scratch_space:
        - { word: 3, bits: 3:0, until: gen75 }
        - { word: 4, bits: 3:0, since: gen8, until: gen12 }
      ps_accesses_uav:                    { word: 4, bits: 5, since: gen75, until: gen75 }
      dual_source_blend_enable:           { word: 4, bits: 7, until: gen75 }
      omask_present_to_rendertarget:      { word: 4, bits: 9, until: gen75 }
      scratch_space_base_pointer:
        - { word: 3, bits: 31:10, type: address, until: gen75 }
        - { word: 4-5, bits: 63:10, type: address, since: gen8, until: gen12 }
      attribute_enable:                   { word: 4, bits: 10, until: gen75 }
      scratch_space_buffer:               { word: 4, bits: 31:10, since: gen125 }
      sample_mask:                        { word: 4, bits: 19:12, show: hex, since: gen75, until: gen75 }
      maximum_number_of_threads:
        - { word: 4, bits: 31:24, until: gen7 }
        - { word: 4, bits: 31:23, since: gen75, until: gen75 }
      8_pixel_dispatch_enable:
        - { word: 4, bits: 0, until: gen75 }
        - { word: 6, bits: 0, since: gen8, until: gen125 }
      16_pixel_dispatch_enable:
        - { word: 4, bits: 1, until: gen75 }
        - { word: 6, bits: 1, since: gen8, until: gen125 }
      32_pixel_dispatch_enable:
        - { word: 4, bits: 2, until: gen75 }
        - { word: 6, bits: 2, since: gen8, until: gen125 }
      position_xy_offset_select:
        - { word: 4, bits: 4:3, until: gen75 }
        - { word: 6, bits: 4:3, since: gen8 }
      dual_simd8_dispatch_enable:         { word: 6, bits: 5, since: gen12, until: gen125 }
      render_target_resolve_enable:
        - { word: 4, bits: 6, until: gen75 }
        - { word: 6, bits: 6, since: gen8, until: gen8 }
      render_target_resolve_type:         { word: 6, bits: 7:6, since: gen9 }
      render_target_fast_clear_enable:
        - { word: 4, bits: 8, until: gen75 }
        - { word: 6, bits: 8, since: gen8 }
      overlapping_subspans_enable:        { word: 6, bits: 9, since: gen12 }
      3d_scoreboard_address_size_select:  { word: 6, bits: 10, since: gen20 }
      push_constant_enable:
        - { word: 4, bits: 11, until: gen75 }
        - { word: 6, bits: 11, since: gen8, until: gen125 }
      clear_resolve_bti_for_render_target: { word: 6, bits: 19:12, since: gen20 }
      pixel_scoreboard_disable:           { word: 6, bits: 21, since: gen20 }
      maximum_number_of_threads_per_psd:  { word: 6, bits: 31:23, since: gen8 }
      dispatch_grf_start_register_for_constant_setup_data_2:
        - { word: 5, bits: 6:0, until: gen75 }
        - { word: 7, bits: 6:0, since: gen8, until: gen125 }
      dispatch_grf_start_register_for_constant_setup_data_1:
        - { word: 5, bits: 14:8, until: gen75 }
        - { word: 7, bits: 14:8, since: gen8, until: gen125 }
        - { word: 7, bits: 15:8, since: gen20 }
      dispatch_grf_start_register_for_constant_setup_data_0:
        - { word: 5, bits: 22:16, until: gen75 }
        - { word: 7, bits: 22:16, since: gen8, until: gen125 }
        - { word: 7, bits: 23:16, since: gen20 }
      kernel_0_poly_packing_policy:       { word: 7, bits: 26:24, since: gen20 }
      kernel_0_maximum_polys_per_thread:  { word: 7, bits: 29:27, since: gen20 }
      kernel_1_selection_priority:        { word: 7, bits: 31, since: gen20 }
      kernel_1_enable:                    { word: 8, bits: 0, since: gen20 }
      kernel_1_simd_width:                { word: 8, bits: 1, since: gen20 }
      kernel_start_pointer_1:
        - { word: 6, bits: 31:6, type: address, until: gen75 }
        - { word: 8-9, bits: 63:6, type: address, since: gen8 }
      kernel_start_pointer_2:
        - { word: 7, bits: 31:6, type: address, until: gen75 }
        - { word: 10-11, bits: 63:6, type: address, since: gen8, until: gen125 }
    variants:
      - { words: 8, until: gen75 }
      - { words: 12, since: gen8 }
    bases:
      binding_table_entry_count: { sets: table_entries }
      sampler_count:             { sets: sampler_groups }
    pointers:
      kernel_start_pointer_0:
        - { to: KERNEL, base: instruction, tags: [kernel, simd8], until: gen125,
            when: { 8_pixel_dispatch_enable: true } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd16], until: gen125,
            when: { 8_pixel_dispatch_enable: false, 16_pixel_dispatch_enable: true, 32_pixel_dispatch_enable: false } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd32], until: gen125,
            when: { 8_pixel_dispatch_enable: false, 16_pixel_dispatch_enable: false, 32_pixel_dispatch_enable: true } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd16], since: gen20, when: { kernel_0_enable: true, kernel_0_simd_width: false } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd32], since: gen20, when: { kernel_0_enable: true, kernel_0_simd_width: true } }
      kernel_start_pointer_1:
        - { to: KERNEL, base: instruction, tags: [kernel, simd32], until: gen125,
            when: { 8_pixel_dispatch_enable: true, 32_pixel_dispatch_enable: true } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd32], until: gen125,
            when: { 8_pixel_dispatch_enable: false, 16_pixel_dispatch_enable: true, 32_pixel_dispatch_enable: true } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd16], since: gen20, when: { kernel_1_enable: true, kernel_1_simd_width: false } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd32], since: gen20, when: { kernel_1_enable: true, kernel_1_simd_width: true } }
      kernel_start_pointer_2:
        - { to: KERNEL, base: instruction, tags: [kernel, simd16], until: gen125,
            when: { 8_pixel_dispatch_enable: true, 16_pixel_dispatch_enable: true } }
        - { to: KERNEL, base: instruction, tags: [kernel, simd16], until: gen125,
            when: { 8_pixel_dispatch_enable: false, 16_pixel_dispatch_enable: true, 32_pixel_dispatch_enable: true } }

  3DSTATE_PS_EXTRA:
    doc: Says what the pixel shader reads and writes.
    opcode: 0x184f
    tags: [ps]
    since: gen8
    engines: [render]
    fields:
      input_coverage_mask_state:          { word: 1, bits: 1:0, since: gen9 }
      pixel_shader_uses_input_coverage_mask: { word: 1, bits: 1, until: gen8 }
      pixel_shader_has_uav:               { word: 1, bits: 2 }
      pixel_shader_pulls_bary:            { word: 1, bits: 3, since: gen9, until: gen125 }
      pixel_shader_is_per_coarse_pixel:   { word: 1, bits: 4, since: gen11 }
      pixel_shader_computes_stencil:      { word: 1, bits: 5, since: gen9 }
      pixel_shader_is_per_sample:         { word: 1, bits: 6 }
      pixel_shader_disables_alpha_to_coverage: { word: 1, bits: 7 }
      attribute_enable:                   { word: 1, bits: 8, until: gen125 }
      simple_ps_hint:                     { word: 1, bits: 9, since: gen11 }
      pixel_shader_requires_centroid_offsets: { word: 1, bits: 16, since: gen20 }
      enable_ps_dependency_on_cpsize_change: { word: 1, bits: 17, since: gen125 }
      pixel_shader_requires_subpixel_sample_offsets: { word: 1, bits: 18, since: gen11 }
      pixel_shader_requires_non_perspective_bary_plane_coefficients: { word: 1, bits: 19, since: gen11 }
      pixel_shader_requires_perspective_bary_plane_coefficients: { word: 1, bits: 20, since: gen11 }
      pixel_shader_requires_source_depth_and_or_w_plane_coefficients: { word: 1, bits: 21, since: gen11 }
      pixel_shader_requires_requested_coarse_pixel_shading_size: { word: 1, bits: 22, since: gen11 }
      pixel_shader_uses_source_w:         { word: 1, bits: 23 }
      pixel_shader_uses_source_depth:     { word: 1, bits: 24 }
      force_computed_depth:               { word: 1, bits: 25 }
      pixel_shader_computed_depth_mode:   { word: 1, bits: 27:26 }
      pixel_shader_kills_pixel:           { word: 1, bits: 28 }
      omask_present_to_render_target:     { word: 1, bits: 29 }
      pixel_shader_valid:                 { word: 1, bits: 31 }
    bases:
      pixel_shader_valid: { sets: enabled }

  3DSTATE_PS_BLEND:
    doc: Sums up the first render target's blending.
    opcode: 0x184d
    since: gen8
    engines: [render]
    fields:
      independent_alpha_blend_enable: { word: 1, bits: 7 }
      alpha_test_enable:              { word: 1, bits: 8 }
      destination_blend_factor:
        - { word: 1, bits: 13:9, until: gen8 }
        - { word: 1, bits: 13:9, type: BlendFactor, since: gen9 }
      source_blend_factor:
        - { word: 1, bits: 18:14, until: gen8 }
        - { word: 1, bits: 18:14, type: BlendFactor, since: gen9 }
      destination_alpha_blend_factor:
        - { word: 1, bits: 23:19, until: gen8 }
        - { word: 1, bits: 23:19, type: BlendFactor, since: gen9 }
      source_alpha_blend_factor:
        - { word: 1, bits: 28:24, until: gen8 }
        - { word: 1, bits: 28:24, type: BlendFactor, since: gen9 }
      color_buffer_blend_enable:      { word: 1, bits: 29 }
      has_writeable_rt:               { word: 1, bits: 30 }
      alpha_to_coverage_enable:       { word: 1, bits: 31 }

  3DSTATE_SBE_SWIZ:
    doc: Reorders the pixel shader's inputs.
    opcode: 0x1851
    since: gen8
    engines: [render]

  3DSTATE_WM_CHROMAKEY:
    doc: Lets the chroma key discard pixels.
    opcode: 0x184c
    since: gen8
    engines: [render]

records:
  SF_OUTPUT_ATTRIBUTE_DETAIL:
    doc: Where one input of the pixel shader comes from.
    size: 2
    fields:
      source_attribute:     { byte: 0-1, bits: 4:0 }
      swizzle_select:       { byte: 0-1, bits: 7:6 }
      constant_source:      { byte: 0-1, bits: 10:9 }
      swizzle_control_mode: { byte: 0-1, bits: 11 }
      component_override_x: { byte: 0-1, bits: 12 }
      component_override_y: { byte: 0-1, bits: 13 }
      component_override_z: { byte: 0-1, bits: 14 }
      component_override_w: { byte: 0-1, bits: 15 }
