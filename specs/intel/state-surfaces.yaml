# yaml-language-server: $schema=../schema.json
# Binding tables, and the surfaces and samplers that kernels use.

records:
  BINDING_TABLE_STATE:
    doc: One entry of a binding table, by whose index a kernel names a surface.
    fields:
      surface_state_pointer:
        - { word: 0, bits: 31:5, type: address, until: gen75 }
        - { word: 0, bits: 31:6, type: address, since: gen8 }
    pointers:
      surface_state_pointer: { to: RENDER_SURFACE_STATE, base: surface_state }

  RENDER_SURFACE_STATE:
    doc: A texture, render target or buffer. A buffer's last index is spread over width, height and depth.
    fields:
      cube_face_enable_positive_z:    { word: 0, bits: 0 }
      cube_face_enable_negative_z:    { word: 0, bits: 1 }
      cube_face_enable_positive_y:    { word: 0, bits: 2 }
      cube_face_enable_negative_y:    { word: 0, bits: 3 }
      cube_face_enable_positive_x:    { word: 0, bits: 4 }
      cube_face_enable_negative_x:    { word: 0, bits: 5 }
      media_boundary_pixel_mode:      { word: 0, bits: 7:6 }
      render_cache_read_write_mode:   { word: 0, bits: 8 }
      sampler_l2_bypass_mode_disable: { word: 0, bits: 9, since: gen8, until: gen125 }
      enable_sampler_route_to_lsc:    { word: 0, bits: 9, since: gen20 }
      surface_array_spacing:          { word: 0, bits: 10, until: gen75 }
      vertical_line_stride_offset:
        - { word: 0, bits: 11, until: gen75 }
        - { word: 0, bits: 10, since: gen8 }
      vertical_line_stride:
        - { word: 0, bits: 12, until: gen75 }
        - { word: 0, bits: 11, since: gen8 }
      tile_walk:                      { word: 0, bits: 13, until: gen75, doc: Set for Y tiles and clear for X tiles. }
      tiled_surface:                  { word: 0, bits: 14, until: gen75 }
      tile_mode:                      { word: 0, bits: 13:12, type: TileMode, since: gen8 }
      surface_horizontal_alignment:
        - { word: 0, bits: 15, type: uint, until: gen75 }
        - { word: 0, bits: 15:14, since: gen8 }
      surface_vertical_alignment:     { word: 0, bits: 17:16 }
      surface_format:
        - { word: 0, bits: 26:18, show: hex, until: gen8 }
        - { word: 0, bits: 27:18, show: hex, since: gen9, until: gen12 }
        - { word: 0, bits: 26:18, show: hex, since: gen125 }
      surface_array:                  { word: 0, bits: 28 }
      surface_type:                   { word: 0, bits: 31:29, type: SurfaceType }
      surface_base_address:
        - { word: 1, type: address, until: gen75 }
        - { word: 8-9, type: address, since: gen8 }
      surface_qpitch:                 { word: 1, bits: 14:0, since: gen8, doc: "The rows from one layer to the next, in fours." }
      sample_tap_discard_disable:     { word: 1, bits: 15, since: gen12 }
      double_fetch_disable:           { word: 1, bits: 17, since: gen12, until: gen125 }
      corner_texel_mode:              { word: 1, bits: 18, since: gen12 }
      base_mip_level:                 { word: 1, bits: 23:19, since: gen8, doc: "Up to gen12.5, in halves." }
      mocs:
        - { word: 5, bits: 19:16, until: gen75 }
        - { word: 1, bits: 30:24, since: gen8 }
      enable_unorm_path_in_color_pipe: { word: 1, bits: 31, since: gen11, until: gen12 }
      width:                          { word: 2, bits: 13:0, doc: Less one. }
      height:                         { word: 2, bits: 29:16, doc: Less one. }
      depth_stencil_resource:         { word: 2, bits: 31, since: gen12 }
      surface_pitch:                  { word: 3, bits: 17:0, doc: "The bytes of a row or an element, less one." }
      integer_surface_format:         { word: 3, bits: 20:18, gens: [gen75] }
      null_probing_enable:            { word: 3, bits: 18, since: gen12, until: gen125 }
      standard_tiling_mode_extensions: { word: 3, bits: 19, gens: [gen12] }
      tile_address_mapping_mode:      { word: 3, bits: 20, since: gen11, until: gen12 }
      depth:                          { word: 3, bits: 31:21, doc: Less one. }
      multisample_position_palette_index: { word: 4, bits: 2:0 }
      number_of_multisamples:         { word: 4, bits: 5:3, doc: As a power of two. }
      multisampled_surface_storage_format: { word: 4, bits: 6 }
      render_target_view_extent:      { word: 4, bits: 17:7 }
      minimum_array_element:          { word: 4, bits: 28:18 }
      render_target_rotation:         { word: 4, bits: 30:29, until: gen75 }
      render_target_and_sample_unorm_rotation: { word: 4, bits: 30:29, since: gen8 }
      decompress_in_l3:               { word: 4, bits: 31, since: gen12, until: gen125 }
      mip_count_lod:                  { word: 5, bits: 3:0, doc: "A texture's last level, or the level that is drawn to." }
      surface_min_lod:                { word: 5, bits: 7:4 }
      mip_tail_start_lod:             { word: 5, bits: 11:8, since: gen9 }
      coherency_type:                 { word: 5, bits: 14, since: gen8, until: gen12 }
      l1_cache_control:               { word: 5, bits: 18:16, since: gen125 }
      tiled_resource_mode:            { word: 5, bits: 19:18, since: gen9, until: gen12 }
      ewa_disable_for_cube:           { word: 5, bits: 20, since: gen8 }
      y_offset:
        - { word: 5, bits: 23:20, until: gen75 }
        - { word: 5, bits: 23:21, since: gen8 }
      x_offset:                       { word: 5, bits: 31:25 }
      mcs_enable:                     { word: 6, bits: 0, until: gen75 }
      append_counter_enable:          { word: 6, bits: 1, until: gen75 }
      auxiliary_surface_mode:         { word: 6, bits: 2:0, since: gen8, doc: "A planar format has its planes' offsets in words 6 and 11 instead." }
      auxiliary_surface_pitch:
        - { word: 6, bits: 11:3, until: gen12 }
        - { word: 6, bits: 12:3, since: gen125 }
      yuv_interpolation_enable:       { word: 6, bits: 15, since: gen12 }
      auxiliary_surface_qpitch:       { word: 6, bits: 30:16, since: gen8 }
      separate_uv_plane_enable:       { word: 6, bits: 31, since: gen8, until: gen125 }
      auxiliary_surface_base_address:
        - { word: 6, bits: 31:12, type: address, until: gen75 }
        - { word: 10-11, bits: 63:12, type: address, since: gen8 }
      resource_min_lod:               { word: 7, bits: 11:0, type: u4.8 }
      shader_channel_select_alpha:    { word: 7, bits: 18:16, type: ChannelSelect, since: gen75 }
      shader_channel_select_blue:     { word: 7, bits: 21:19, type: ChannelSelect, since: gen75 }
      shader_channel_select_green:    { word: 7, bits: 24:22, type: ChannelSelect, since: gen75 }
      shader_channel_select_red:      { word: 7, bits: 27:25, type: ChannelSelect, since: gen75 }
      memory_compression_enable:      { word: 7, bits: 30, since: gen9, until: gen125 }
      memory_compression_mode:        { word: 7, bits: 31, since: gen9, until: gen125 }
      quilt_width:                    { word: 10, bits: 4:0, since: gen9, until: gen11 }
      quilt_height:                   { word: 10, bits: 9:5, since: gen9, until: gen11 }
      mip_region_width_in_log2:       { word: 10, bits: 3:0, since: gen20 }
      mip_region_height_in_log2:      { word: 10, bits: 7:4, since: gen20 }
      clear_value_address_enable:     { word: 10, bits: 10, since: gen11, until: gen125 }
      caching_expanded_formats:       { word: 10, bits: 11, since: gen12, until: gen125 }
      procedural_texture:             { word: 10, bits: 11, since: gen20 }
      red_clear_color:
        - { word: 7, bits: 31, type: uint, until: gen8 }
        - { word: 12, show: hex, gens: [gen9] }
      green_clear_color:
        - { word: 7, bits: 30, type: uint, until: gen8 }
        - { word: 13, show: hex, gens: [gen9] }
      blue_clear_color:
        - { word: 7, bits: 29, type: uint, until: gen8 }
        - { word: 14, show: hex, since: gen9, until: gen11 }
      alpha_clear_color:
        - { word: 7, bits: 28, type: uint, until: gen8 }
        - { word: 15, show: hex, since: gen9, until: gen11 }
      compression_format:
        - { word: 12, bits: 4:0, gens: [gen125] }
        - { word: 12, bits: 3:0, since: gen20 }
      mip_region_depth_in_log2:       { word: 12, bits: 7:4, since: gen20 }
      clear_color_conversion_enable:  { word: 12, bits: 5, gens: [gen11] }
      clear_value_address:
        { word: 12-13, bits: 47:6, type: address, since: gen11, until: gen125, doc: "On gen11, red and green are here unless it is enabled." }
    variants:
      - { words: 8, until: gen75 }
      - { words: 16, since: gen8 }

  SAMPLER_STATE:
    doc: How a texture is filtered, and what lies beyond its edges.
    fields:
      anisotropic_algorithm:       { word: 0, bits: 0 }
      texture_lod_bias:            { word: 0, bits: 13:1, type: s4.8 }
      min_mode_filter:             { word: 0, bits: 16:14, type: MapFilter }
      mag_mode_filter:             { word: 0, bits: 19:17, type: MapFilter }
      mip_mode_filter:             { word: 0, bits: 21:20, type: MipFilter }
      base_mip_level:              { word: 0, bits: 26:22, type: u4.1, until: gen8 }
      coarse_lod_quality_mode:     { word: 0, bits: 26:22, since: gen9 }
      lod_preclamp_enable:         { word: 0, bits: 28, until: gen75 }
      lod_preclamp_mode:           { word: 0, bits: 28:27, since: gen8 }
      texture_border_color_mode:   { word: 0, bits: 29 }
      cps_lod_compensation_enable: { word: 0, bits: 30, since: gen11 }
      sampler_disable:             { word: 0, bits: 31 }
      cube_surface_control_mode:   { word: 1, bits: 0 }
      shadow_function:             { word: 1, bits: 3:1, type: CompareFunction, doc: The comparison under which a texel counts as 0. }
      chromakey_mode:
        - { word: 3, bits: 22, until: gen75 }
        - { word: 1, bits: 4, since: gen8 }
      chromakey_index:
        - { word: 3, bits: 24:23, until: gen75 }
        - { word: 1, bits: 6:5, since: gen8 }
      chromakey_enable:
        - { word: 3, bits: 25, until: gen75 }
        - { word: 1, bits: 7, since: gen8 }
      max_lod:                     { word: 1, bits: 19:8, type: u4.8 }
      min_lod:                     { word: 1, bits: 31:20, type: u4.8 }
      lod_clamp_magnification_mode: { word: 2, bits: 0, since: gen8 }
      srgb_decode:                 { word: 2, bits: 1, since: gen11 }
      return_filter_weight_for_null_texels:   { word: 2, bits: 2, since: gen11 }
      return_filter_weight_for_border_texels: { word: 2, bits: 3, since: gen11 }
      force_gather4_behavior:      { word: 2, bits: 5, since: gen11 }
      border_color_pointer:
        - { word: 2, bits: 31:5, type: address, until: gen75 }
        - { word: 2, bits: 23:6, type: address, since: gen8, until: gen11 }
        - { word: 2, bits: 31:6, type: address, since: gen12 }
      tcz_address_control_mode:    { word: 3, bits: 2:0, type: AddressMode }
      tcy_address_control_mode:    { word: 3, bits: 5:3, type: AddressMode }
      tcx_address_control_mode:    { word: 3, bits: 8:6, type: AddressMode }
      reduction_type_enable:       { word: 3, bits: 9, since: gen9 }
      non_normalized_coordinate_enable: { word: 3, bits: 10, doc: Coordinates count texels. }
      trilinear_filter_quality:    { word: 3, bits: 12:11 }
      r_address_min_filter_rounding_enable: { word: 3, bits: 13 }
      r_address_mag_filter_rounding_enable: { word: 3, bits: 14 }
      v_address_min_filter_rounding_enable: { word: 3, bits: 15 }
      v_address_mag_filter_rounding_enable: { word: 3, bits: 16 }
      u_address_min_filter_rounding_enable: { word: 3, bits: 17 }
      u_address_mag_filter_rounding_enable: { word: 3, bits: 18 }
      maximum_anisotropy:          { word: 3, bits: 21:19, doc: "Half the ratio, less one." }
      reduction_type:              { word: 3, bits: 23:22, since: gen9 }
      allow_low_quality_lod_calculation: { word: 3, bits: 24, since: gen11 }
      low_quality_filter:          { word: 3, bits: 26, since: gen12 }

enums:
  TileMode:
    LINEAR: 0
    WMAJOR: { value: 1, until: gen12 }
    TILE64: { value: 1, since: gen125 }
    XMAJOR: 2
    YMAJOR: { value: 3, until: gen12 }
    TILE4:  { value: 3, since: gen125 }
  ChannelSelect: { ZERO: 0, ONE: 1, RED: 4, GREEN: 5, BLUE: 6, ALPHA: 7 }
  MapFilter: { NEAREST: 0, LINEAR: 1, ANISOTROPIC: 2, MONO: 6 }
  MipFilter: { NONE: 0, NEAREST: 1, LINEAR: 3 }
  AddressMode: { WRAP: 0, MIRROR: 1, CLAMP: 2, CUBE: 3, CLAMP_BORDER: 4, MIRROR_ONCE: 5, HALF_BORDER: 6, MIRROR_101: 7 }
