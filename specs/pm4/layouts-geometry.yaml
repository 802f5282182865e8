# yaml-language-server: $schema=../schema.json
# Fields of the registers that explain how primitives are made.

enums:
  PrimitiveType:
    NONE: 0
    POINTLIST: 1
    LINELIST: 2
    LINESTRIP: 3
    TRILIST: 4
    TRIFAN: 5
    TRISTRIP: 6
    2D_RECTANGLE: { value: 7, since: gfx9 }
    PATCH: 9
    LINELIST_ADJ: 10
    LINESTRIP_ADJ: 11
    TRILIST_ADJ: 12
    TRISTRIP_ADJ: 13
    TRI_WITH_WFLAGS: { value: 16, until: gfx103 }
    RECTLIST: 17
    LINELOOP: 18
    QUADLIST: 19
    QUADSTRIP: 20
    POLYGON: 21
    2D_COPY_RECT_LIST_V0: { value: 22, until: gfx8 }
    2D_COPY_RECT_LIST_V1: { value: 23, until: gfx8 }
    2D_COPY_RECT_LIST_V2: { value: 24, until: gfx8 }
    2D_COPY_RECT_LIST_V3: { value: 25, until: gfx8 }
    2D_FILL_RECT_LIST: { value: 26, until: gfx8 }
    2D_LINE_STRIP: { value: 27, until: gfx8 }
    2D_TRI_STRIP: { value: 28, until: gfx8 }
  OutputPrimitive:
    POINTLIST: 0
    LINESTRIP: 1
    TRISTRIP: 2
    RECTLIST:
      - { value: 3, since: gfx9, until: gfx103 }
      - { value: 4, since: gfx11 }
    RECT_2D: { value: 3, since: gfx11 }
  TessPartitioning:
    INTEGER: 0
    POW2: 1
    FRAC_ODD: 2
    FRAC_EVEN: 3
  TessTopology:
    POINT: 0
    LINE: 1
    TRIANGLE_CW: 2
    TRIANGLE_CCW: 3
  TessDomain:
    ISOLINE: 0
    TRIANGLE: 1
    QUAD: 2

records:
  PrimitiveSetup:
    doc: What the vertices of a draw form.
    words: 1
    fields:
      prim_type:          { bits: 5:0, type: PrimitiveType }
      num_input_cp:       { bits: 11:6, since: gfx12 }
      prims_per_subgroup: { bits: 20:12, since: gfx12 }

  IndexSetup:
    doc: The width of indices.
    words: 1
    fields:
      index_type:               { bits: 1:0, type: IndexWidth }
      primgen_en:               { bits: 8, gens: [gfx9] }
      disable_instance_packing: { bits: 14, since: gfx103 }

  ShaderStages:
    doc: Which shader stages run.
    words: 1
    tags: [compiled]
    fields:
      ls_en:                   { bits: 1:0, until: gfx115 }
      hs_en:                   { bits: 2 }
      es_en:                   { bits: 4:3, until: gfx115 }
      gs_en:                   { bits: 5 }
      vs_en:                   { bits: 7:6, until: gfx115 }
      dynamic_hs:              { bits: 8, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
      dispatch_draw_en:        { bits: 9, since: gfx8, until: gfx103 }
      dis_dealloc_accum_0:     { bits: 10, since: gfx8, until: gfx103 }
      dis_dealloc_accum_1:     { bits: 11, since: gfx8, until: gfx103 }
      vs_wave_id_en:           { bits: 12, since: gfx8, until: gfx115 }
      primgen_en:              { bits: 13, since: gfx9, until: gfx115 }
      ordered_id_mode:         { bits: 14, since: gfx9, until: gfx115 }
      max_primgrp_in_wave:     { bits: 18:15, since: gfx9, until: gfx115 }
      gs_fast_launch:
        - { bits: 20:19, since: gfx9, until: gfx115 }
        - { bits: 19, type: uint, since: gfx12 }
      hs_w32_en:               { bits: 21, since: gfx10 }
      gs_w32_en:               { bits: 22, since: gfx10 }
      vs_w32_en:               { bits: 23, since: gfx10, until: gfx115 }
      ngg_wave_id_en:          { bits: 24, since: gfx10 }
      primgen_passthru_en:     { bits: 25, since: gfx10, until: gfx115 }
      primgen_passthru_no_msg: { bits: 26, since: gfx103 }

  GeometryOutput:
    doc: What the geometry stage emits.
    words: 1
    fields:
      outprim_type:           { bits: 5:0, type: OutputPrimitive }
      outprim_type_1:         { bits: 13:8, type: OutputPrimitive, until: gfx103 }
      outprim_type_2:         { bits: 21:16, type: OutputPrimitive, until: gfx103 }
      outprim_type_3:         { bits: 27:22, type: OutputPrimitive, until: gfx103 }
      unique_type_per_stream: { bits: 31, until: gfx103 }

  PatchSetup:
    doc: Patches per workgroup and control points per patch.
    words: 1
    fields:
      num_patches:      { bits: 7:0 }
      hs_num_input_cp:  { bits: 13:8, until: gfx115 }
      hs_num_output_cp: { bits: 19:14 }

  TessellatorSetup:
    doc: How patches are subdivided.
    words: 1
    fields:
      type:                  { bits: 1:0, type: TessDomain }
      partitioning:          { bits: 4:2, type: TessPartitioning }
      topology:              { bits: 7:5, type: TessTopology }
      deprecated:            { bits: 9, until: gfx103 }
      not_used:              { bits: 9, since: gfx11, until: gfx115 }
      num_ds_waves_per_simd: { bits: 13:10, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
      disable_donuts:        { bits: 14 }
      rdreq_policy:
        - { bits: 16:15, gens: [gfx6, gfx7, gfx10, gfx103, gfx11, gfx115] }
        - { bits: 15, type: uint, since: gfx8, until: gfx9 }
      temporal:              { bits: 16:15, since: gfx12 }
      distribution_mode:     { bits: 18:17, since: gfx8 }
      detect_one:            { bits: 19, since: gfx10 }
      mtype:
        - { bits: 20:19, gens: [gfx8] }
        - { bits: 25:23, since: gfx10 }
      detect_zero:           { bits: 20, since: gfx10 }
      spec_data_read:        { bits: 29:28, since: gfx12 }

  ClipSetup:
    doc: Clipping, and whether anything is rasterised.
    words: 1
    fields:
      ucp_ena_0:                 { bits: 0 }
      ucp_ena_1:                 { bits: 1 }
      ucp_ena_2:                 { bits: 2 }
      ucp_ena_3:                 { bits: 3 }
      ucp_ena_4:                 { bits: 4 }
      ucp_ena_5:                 { bits: 5 }
      ps_ucp_y_scale_neg:        { bits: 13 }
      ps_ucp_mode:               { bits: 15:14 }
      clip_disable:              { bits: 16 }
      ucp_cull_only_ena:         { bits: 17 }
      boundary_edge_flag_ena:    { bits: 18 }
      dx_clip_space_def:         { bits: 19 }
      dis_clip_err_detect:       { bits: 20 }
      vtx_kill_or:               { bits: 21 }
      dx_rasterization_kill:     { bits: 22 }
      dx_linear_attr_clip_ena:   { bits: 24 }
      vte_vport_provoke_disable: { bits: 25 }
      zclip_near_disable:        { bits: 26 }
      zclip_far_disable:         { bits: 27 }
      zclip_prog_near_ena:       { bits: 28, since: gfx9 }

  RasterSetup:
    doc: Culling, winding and polygon mode.
    words: 1
    fields:
      cull_front:                            { bits: 0 }
      cull_back:                             { bits: 1 }
      face:                                  { bits: 2 }
      poly_mode:                             { bits: 4:3 }
      polymode_front_ptype:                  { bits: 7:5 }
      polymode_back_ptype:                   { bits: 10:8 }
      poly_offset_front_enable:              { bits: 11 }
      poly_offset_back_enable:               { bits: 12 }
      poly_offset_para_enable:               { bits: 13 }
      vtx_window_offset_enable:              { bits: 16 }
      provoking_vtx_last:                    { bits: 19 }
      persp_corr_dis:                        { bits: 20 }
      multi_prim_ib_ena:                     { bits: 21 }
      right_triangle_alternate_gradient_ref: { bits: 22, since: gfx9 }
      new_quad_decomposition:                { bits: 23, since: gfx9 }
      keep_together_enable:                  { bits: 24, since: gfx10, until: gfx115 }

  ScissorTopLeft:
    doc: A viewport scissor's upper left corner.
    words: 1
    fields:
      tl_x:
        - { bits: 14:0, until: gfx115 }
        - { bits: 15:0, since: gfx12 }
      tl_y:
        - { bits: 30:16, until: gfx115 }
        - { bits: 31:16, since: gfx12 }
      window_offset_disable: { bits: 31, until: gfx115 }

  ScissorBottomRight:
    doc: A viewport scissor's lower right corner.
    words: 1
    fields:
      br_x:
        - { bits: 14:0, until: gfx115 }
        - { bits: 15:0, since: gfx12 }
      br_y:
        - { bits: 30:16, until: gfx115 }
        - { bits: 31:16, since: gfx12 }

  Multisampling:
    doc: Samples per pixel, as powers of two.
    words: 1
    fields:
      msaa_num_samples:           { bits: 2:0 }
      aa_mask_centroid_dtmn:      { bits: 4 }
      max_sample_dist:            { bits: 16:13, until: gfx115 }
      msaa_exposed_samples:       { bits: 22:20 }
      detail_to_exposed_mode:     { bits: 25:24 }
      coverage_to_shader_select:  { bits: 27:26, since: gfx9, until: gfx115 }
      sample_coverage_encoding:   { bits: 28, since: gfx103, until: gfx115 }
      covered_centroid_is_center: { bits: 29, since: gfx103, until: gfx115 }
      ps_iter_samples:            { bits: 31:30, since: gfx12 }

  FloatRegister:
    doc: A register that holds one float.
    fields:
      value: { word: 0, type: f32 }
