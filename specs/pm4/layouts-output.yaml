# yaml-language-server: $schema=../schema.json
# Fields of the registers that explain how pixels are written.

enums:
  BlendFactor:
    ZERO: 0
    ONE: 1
    SRC_COLOR: 2
    ONE_MINUS_SRC_COLOR: 3
    SRC_ALPHA: 4
    ONE_MINUS_SRC_ALPHA: 5
    DST_ALPHA: 6
    ONE_MINUS_DST_ALPHA: 7
    DST_COLOR: 8
    ONE_MINUS_DST_COLOR: 9
    SRC_ALPHA_SATURATE: 10
    BOTH_SRC_ALPHA: { value: 11, until: gfx103 }
    CONSTANT_COLOR:
      - { value: 13, until: gfx103 }
      - { value: 11, since: gfx11 }
    BOTH_INV_SRC_ALPHA: { value: 12, until: gfx103 }
    ONE_MINUS_CONSTANT_COLOR:
      - { value: 14, until: gfx103 }
      - { value: 12, since: gfx11 }
    SRC1_COLOR:
      - { value: 15, until: gfx103 }
      - { value: 13, since: gfx11 }
    INV_SRC1_COLOR:
      - { value: 16, until: gfx103 }
      - { value: 14, since: gfx11 }
    SRC1_ALPHA:
      - { value: 17, until: gfx103 }
      - { value: 15, since: gfx11 }
    INV_SRC1_ALPHA:
      - { value: 18, until: gfx103 }
      - { value: 16, since: gfx11 }
    CONSTANT_ALPHA:
      - { value: 19, until: gfx103 }
      - { value: 17, since: gfx11 }
    ONE_MINUS_CONSTANT_ALPHA:
      - { value: 20, until: gfx103 }
      - { value: 18, since: gfx11 }
  ColorMode:
    DISABLE: 0
    NORMAL: 1
    ELIMINATE_FAST_CLEAR: 2
    RESOLVE: { value: 3, until: gfx103 }
    DCC_DECOMPRESS:
      - { value: 6, since: gfx8, until: gfx103 }
      - { value: 3, since: gfx11 }
    DECOMPRESS: { value: 4, until: gfx103 }
    FMASK_DECOMPRESS: { value: 5, until: gfx103 }
  ColorFormat:
    COLOR_INVALID: 0
    COLOR_8: 1
    COLOR_16: 2
    COLOR_8_8: 3
    COLOR_32: 4
    COLOR_16_16: 5
    COLOR_10_11_11: 6
    COLOR_11_11_10: 7
    COLOR_10_10_10_2: 8
    COLOR_2_10_10_10: 9
    COLOR_8_8_8_8: 10
    COLOR_32_32: 11
    COLOR_16_16_16_16: 12
    COLOR_32_32_32_32: 14
    COLOR_5_6_5: 16
    COLOR_1_5_5_5: 17
    COLOR_5_5_5_1: 18
    COLOR_4_4_4_4: 19
    COLOR_8_24: 20
    COLOR_24_8: 21
    COLOR_X24_8_32_FLOAT: 22
    COLOR_5_9_9_9: { value: 24, since: gfx103 }
    COLOR_2_10_10_10_7E3: { value: 30, since: gfx12 }
    COLOR_2_10_10_10_6E4: { value: 31, gens: [gfx9, gfx10, gfx12, gfx121] }
  BlendFunction:
    DST_PLUS_SRC: 0
    SRC_MINUS_DST: 1
    MIN_DST_SRC: 2
    MAX_DST_SRC: 3
    DST_MINUS_SRC: 4
  DepthComparison:
    NEVER: 0
    LESS: 1
    EQUAL: 2
    LEQUAL: 3
    GREATER: 4
    NOTEQUAL: 5
    GEQUAL: 6
    ALWAYS: 7
  NumberType:
    UNORM: 0
    SNORM: 1
    USCALED: 2
    SSCALED: 3
    UINT: 4
    SINT: 5
    SRGB: 6
    FLOAT: 7
  DepthFormat:
    Z_INVALID: 0
    Z_16: 1
    Z_24: 2
    Z_32_FLOAT: 3

records:
  DepthTest:
    doc: The depth and stencil tests.
    words: 1
    fields:
      stencil_enable:                     { bits: 0 }
      z_enable:                           { bits: 1 }
      z_write_enable:                     { bits: 2 }
      depth_bounds_enable:                { bits: 3 }
      zfunc:                              { bits: 6:4, type: DepthComparison }
      backface_enable:                    { bits: 7 }
      stencilfunc:                        { bits: 10:8, type: DepthComparison }
      stencilfunc_bf:                     { bits: 22:20, type: DepthComparison }
      enable_color_writes_on_depth_fail:  { bits: 30, until: gfx115 }
      disable_color_writes_on_depth_pass: { bits: 31, until: gfx115 }

  DepthShading:
    doc: What the pixel shader does to depth and coverage.
    words: 1
    fields:
      z_export_enable:                  { bits: 0 }
      stencil_test_val_export_enable:   { bits: 1 }
      stencil_op_val_export_enable:     { bits: 2 }
      z_order:                          { bits: 5:4 }
      kill_enable:                      { bits: 6 }
      coverage_to_mask_enable:          { bits: 7 }
      mask_export_enable:               { bits: 8 }
      exec_on_hier_fail:                { bits: 9 }
      exec_on_noop:                     { bits: 10 }
      alpha_to_mask_disable:            { bits: 11 }
      depth_before_shader:              { bits: 12 }
      conservative_z_export:            { bits: 14:13 }
      dual_quad_disable:                { bits: 15, since: gfx9 }
      primitive_ordered_pixel_shader:   { bits: 16, since: gfx9 }
      exec_if_overlapped:               { bits: 17, since: gfx9, until: gfx103 }
      pops_overlap_num_samples:         { bits: 22:20, since: gfx9, until: gfx103 }
      pre_shader_depth_coverage_enable: { bits: 23, since: gfx10 }
      oreo_blend_enable:                { bits: 24, since: gfx11 }
      override_intrinsic_rate_enable:   { bits: 25, since: gfx11 }
      override_intrinsic_rate:          { bits: 28:26, since: gfx11 }

  DepthSurface:
    doc: The depth buffer's format.
    words: 1
    fields:
      format:                  { bits: 1:0, type: DepthFormat }
      num_samples:             { bits: 3:2 }
      sw_mode:                 { bits: 8:4, since: gfx9 }
      fault_behavior:
        - { bits: 14:13, gens: [gfx9] }
        - { bits: 10:9, since: gfx10, until: gfx115 }
      iterate_flush:
        - { bits: 15, gens: [gfx9] }
        - { bits: 11, since: gfx10, until: gfx115 }
      partially_resident:      { bits: 12, since: gfx9, until: gfx115 }
      tile_split:              { bits: 15:13, until: gfx8 }
      maxmip:
        - { bits: 19:16, since: gfx9, until: gfx115 }
        - { bits: 19:15, since: gfx12 }
      iterate_256:             { bits: 20, since: gfx10, until: gfx115 }
      tile_mode_index:         { bits: 22:20, until: gfx8 }
      decompress_on_n_zplanes: { bits: 26:23, since: gfx8 }
      allow_expclear:          { bits: 27, until: gfx115 }
      read_size:               { bits: 28, until: gfx115 }
      tile_surface_enable:     { bits: 29 }
      clear_disallowed:        { bits: 30, since: gfx8, until: gfx9 }
      zrange_precision:        { bits: 31, until: gfx115 }

  ColorSetup:
    doc: The colour block's mode and raster operation.
    words: 1
    fields:
      disable_dual_quad:      { bits: 0, since: gfx9 }
      enable_1frag_ps_invoke: { bits: 1, since: gfx103 }
      degamma_enable:         { bits: 3 }
      mode:                   { bits: 6:4, type: ColorMode }
      rop3:                   { bits: 23:16, show: hex }

  ColorWriteMask:
    doc: Which channels of each render target are written.
    words: 1
    fields:
      target0_enable: { bits: 3:0, show: hex }
      target1_enable: { bits: 7:4, show: hex }
      target2_enable: { bits: 11:8, show: hex }
      target3_enable: { bits: 15:12, show: hex }
      target4_enable: { bits: 19:16, show: hex }
      target5_enable: { bits: 23:20, show: hex }
      target6_enable: { bits: 27:24, show: hex }
      target7_enable: { bits: 31:28, show: hex }

  Blending:
    doc: One render target's blend equation.
    words: 1
    fields:
      color_srcblend:       { bits: 4:0, type: BlendFactor }
      color_comb_fcn:       { bits: 7:5, type: BlendFunction }
      color_destblend:      { bits: 12:8, type: BlendFactor }
      alpha_srcblend:       { bits: 20:16, type: BlendFactor }
      alpha_comb_fcn:       { bits: 23:21, type: BlendFunction }
      alpha_destblend:      { bits: 28:24, type: BlendFactor }
      separate_alpha_blend: { bits: 29 }
      enable:               { bits: 30 }
      disable_rop3:         { bits: 31 }

  ColorSurface:
    doc: One render target's format.
    words: 1
    fields:
      endian:                                 { bits: 1:0, until: gfx103 }
      format:
        - { bits: 6:2, type: ColorFormat, until: gfx103 }
        - { bits: 4:0, type: ColorFormat, since: gfx11 }
      linear_general:                         { bits: 7, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
      number_type:                            { bits: 10:8, type: NumberType }
      comp_swap:                              { bits: 12:11 }
      fast_clear:                             { bits: 13, until: gfx103 }
      compression:                            { bits: 14, until: gfx103 }
      blend_clamp:                            { bits: 15 }
      blend_bypass:                           { bits: 16 }
      simple_float:                           { bits: 17 }
      round_mode:                             { bits: 18 }
      cmask_is_linear:                        { bits: 19, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
      disable_wa_for_partial_target_mask_all: { bits: 19, since: gfx12 }
      blend_opt_dont_rd_dst:                  { bits: 22:20, until: gfx115 }
      blend_opt_discard_pixel:                { bits: 25:23, until: gfx115 }
      fmask_compression_disable:              { bits: 26, until: gfx103 }
      fmask_compress_1frag_only:              { bits: 27, since: gfx8, until: gfx103 }
      dcc_enable:                             { bits: 28, since: gfx8, until: gfx103 }
      cmask_addr_type:                        { bits: 30:29, since: gfx8, until: gfx103 }
      alt_tile_mode:                          { bits: 31, gens: [gfx10] }
      nbc_tiling:                             { bits: 31, gens: [gfx103] }
