# yaml-language-server: $schema=../schema.json
# Fields of the registers that explain which shaders run.

enums:
  ExportFormat:
    ZERO: 0
    32_R: 1
    32_GR: 2
    32_AR: 3
    FP16_ABGR: 4
    UNORM16_ABGR: 5
    SNORM16_ABGR: 6
    UINT16_ABGR: 7
    SINT16_ABGR: 8
    32_ABGR: 9

records:
  ComputeRsrc1:
    doc: A compute shader's register budget and float modes.
    words: 1
    fields:
      vgprs:        { bits: 5:0 }
      sgprs:        { bits: 9:6 }
      priority:     { bits: 11:10 }
      float_mode:   { bits: 19:12, show: hex }
      priv:         { bits: 20 }
      dx10_clamp:   { bits: 21, until: gfx115 }
      wg_rr_en:     { bits: 21, since: gfx12 }
      debug_mode:   { bits: 22, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      ieee_mode:    { bits: 23, until: gfx115 }
      disable_perf: { bits: 23, since: gfx12 }
      bulky:        { bits: 24 }
      cdbg_user:    { bits: 25, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      fp16_ovfl:    { bits: 26, since: gfx9 }
      wgp_mode:     { bits: 29, since: gfx10 }
      mem_ordered:  { bits: 30, since: gfx10 }
      fwd_progress: { bits: 31, since: gfx10 }

  ComputeRsrc2:
    doc: A compute shader's inputs, scratch and local memory.
    words: 1
    fields:
      scratch_en:     { bits: 0 }
      user_sgpr:      { bits: 5:1 }
      trap_present:   { bits: 6, until: gfx115 }
      dynamic_vgpr:   { bits: 6, since: gfx12 }
      tgid_x_en:      { bits: 7 }
      tgid_y_en:      { bits: 8 }
      tgid_z_en:      { bits: 9 }
      tg_size_en:     { bits: 10 }
      tidig_comp_cnt: { bits: 12:11 }
      excp_en_msb:    { bits: 14:13 }
      lds_size:       { bits: 23:15 }
      excp_en:        { bits: 30:24, show: hex }
      skip_usgpr0:    { bits: 31, gens: [gfx9] }
      wgp_takeover:   { bits: 31, since: gfx12 }

  WorkgroupSize:
    doc: A workgroup's size along x or y.
    words: 1
    fields:
      num_thread_full:
        - { bits: 15:0, until: gfx115 }
        - { bits: 12:0, since: gfx12 }
      interleave_bits:    { bits: 15:13, since: gfx12 }
      num_thread_partial: { bits: 31:16 }
    examples:
      - { gen: gfx12, words: [0x6008], values: { num_thread_full: 8, interleave_bits: 3 } }

  WorkgroupDepth:
    doc: A workgroup's size along z, which is never interleaved.
    words: 1
    fields:
      num_thread_full:    { bits: 15:0 }
      num_thread_partial: { bits: 31:16 }

  ComputeLimits:
    doc: How many waves and workgroups may run at once.
    words: 1
    fields:
      waves_per_sh:
        - { bits: 5:0, until: gfx6 }
        - { bits: 9:0, since: gfx7 }
      tg_per_cu:       { bits: 15:12 }
      lock_threshold:  { bits: 21:16 }
      simd_dest_cntl:  { bits: 22 }
      force_simd_dist: { bits: 23 }
      cu_group_count:  { bits: 26:24 }
      simd_disable:    { bits: 30:27, gens: [gfx9] }

  ScratchRing:
    doc: The size of the scratch ring.
    words: 1
    fields:
      waves:    { bits: 11:0 }
      wavesize:
        - { bits: 24:12, until: gfx103 }
        - { bits: 26:12, since: gfx11, until: gfx115 }
        - { bits: 29:12, since: gfx12 }

  PixelRsrc1:
    doc: A pixel shader's register budget and float modes.
    words: 1
    fields:
      vgprs:              { bits: 5:0 }
      sgprs:              { bits: 9:6 }
      priority:           { bits: 11:10 }
      float_mode:         { bits: 19:12, show: hex }
      priv:               { bits: 20 }
      dx10_clamp:         { bits: 21, until: gfx115 }
      wg_rr_en:           { bits: 21, since: gfx12 }
      debug_mode:         { bits: 22, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      ieee_mode:          { bits: 23, until: gfx115 }
      disable_perf:       { bits: 23, since: gfx12 }
      cu_group_disable:   { bits: 24 }
      mem_ordered:        { bits: 25, since: gfx10, until: gfx115 }
      cache_ctl:          { bits: 27:25, until: gfx8 }
      fwd_progress:       { bits: 26, since: gfx10 }
      load_provoking_vtx: { bits: 27, since: gfx103 }
      cdbg_user:          { bits: 28, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      fp16_ovfl:          { bits: 29, since: gfx9 }

  PixelRsrc2:
    doc: A pixel shader's inputs and scratch.
    words: 1
    fields:
      scratch_en:               { bits: 0 }
      user_sgpr:                { bits: 5:1 }
      trap_present:             { bits: 6 }
      wave_cnt_en:              { bits: 7 }
      extra_lds_size:           { bits: 15:8 }
      excp_en:
        - { bits: 22:16, show: hex, until: gfx6 }
        - { bits: 24:16, show: hex, since: gfx7 }
      load_collision_waveid:    { bits: 25, since: gfx9 }
      load_intrawave_collision: { bits: 26, since: gfx9 }
      skip_usgpr0:              { bits: 27, gens: [gfx9] }
      user_sgpr_msb:
        - { bits: 28, gens: [gfx9] }
        - { bits: 27, since: gfx10 }
      shared_vgpr_cnt:          { bits: 31:28, since: gfx10 }

  VertexRsrc1:
    doc: A vertex shader's register budget and float modes.
    words: 1
    fields:
      vgprs:           { bits: 5:0 }
      sgprs:           { bits: 9:6 }
      priority:        { bits: 11:10 }
      float_mode:      { bits: 19:12, show: hex }
      priv:            { bits: 20 }
      dx10_clamp:      { bits: 21 }
      debug_mode:      { bits: 22, until: gfx9 }
      ieee_mode:       { bits: 23 }
      vgpr_comp_cnt:   { bits: 25:24 }
      cu_group_enable: { bits: 26 }
      mem_ordered:     { bits: 27, since: gfx10, until: gfx103 }
      cache_ctl:       { bits: 29:27, until: gfx8 }
      fwd_progress:    { bits: 28, since: gfx10, until: gfx103 }
      cdbg_user:       { bits: 30, until: gfx9 }
      fp16_ovfl:       { bits: 31, since: gfx9, until: gfx103 }

  VertexRsrc2:
    doc: A vertex shader's inputs, scratch and stream output.
    words: 1
    fields:
      scratch_en:       { bits: 0 }
      user_sgpr:        { bits: 5:1 }
      trap_present:     { bits: 6 }
      oc_lds_en:        { bits: 7 }
      so_base0_en:      { bits: 8 }
      so_base1_en:      { bits: 9 }
      so_base2_en:      { bits: 10 }
      so_base3_en:      { bits: 11 }
      so_en:            { bits: 12 }
      excp_en:
        - { bits: 19:13, show: hex, until: gfx6 }
        - { bits: 21:13, show: hex, since: gfx7, until: gfx103 }
      pc_base_en:       { bits: 22, since: gfx9, until: gfx103 }
      dispatch_draw_en: { bits: 24, since: gfx8, until: gfx103 }
      skip_usgpr0:      { bits: 27, gens: [gfx9] }
      user_sgpr_msb:
        - { bits: 28, gens: [gfx9] }
        - { bits: 27, since: gfx10, until: gfx103 }
      shared_vgpr_cnt:  { bits: 31:28, since: gfx10, until: gfx103 }

  GeometryRsrc1:
    doc: A geometry or NGG shader's register budget and float modes.
    words: 1
    fields:
      vgprs:            { bits: 5:0 }
      sgprs:            { bits: 9:6 }
      priority:         { bits: 11:10 }
      float_mode:       { bits: 19:12, show: hex }
      priv:             { bits: 20 }
      dx10_clamp:       { bits: 21, until: gfx115 }
      wg_rr_en:         { bits: 21, since: gfx12 }
      debug_mode:       { bits: 22, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      ieee_mode:        { bits: 23, until: gfx115 }
      disable_perf:     { bits: 23, since: gfx12 }
      cu_group_enable:  { bits: 24 }
      mem_ordered:      { bits: 25, since: gfx10, until: gfx115 }
      cache_ctl:        { bits: 27:25, until: gfx8 }
      fwd_progress:     { bits: 26, since: gfx10 }
      wgp_mode:         { bits: 27, since: gfx10 }
      cdbg_user:        { bits: 28, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      gs_vgpr_comp_cnt: { bits: 30:29, since: gfx9 }
      fp16_ovfl:        { bits: 31, since: gfx9 }

  GeometryRsrc2:
    doc: A geometry or NGG shader's inputs, scratch and local memory.
    words: 1
    fields:
      scratch_en:       { bits: 0 }
      user_sgpr:        { bits: 5:1 }
      trap_present:     { bits: 6 }
      excp_en:
        - { bits: 13:7, show: hex, until: gfx6 }
        - { bits: 15:7, show: hex, since: gfx7 }
      es_vgpr_comp_cnt: { bits: 17:16, since: gfx9 }
      oc_lds_en:        { bits: 18, since: gfx9 }
      lds_size:         { bits: 26:19, since: gfx9 }
      skip_usgpr0:      { bits: 27, gens: [gfx9] }
      user_sgpr_msb:
        - { bits: 28, gens: [gfx9] }
        - { bits: 27, since: gfx10 }
      shared_vgpr_cnt:  { bits: 31:28, since: gfx10 }

  HullRsrc1:
    doc: A hull shader's register budget and float modes.
    words: 1
    fields:
      vgprs:            { bits: 5:0 }
      sgprs:            { bits: 9:6 }
      priority:         { bits: 11:10 }
      float_mode:       { bits: 19:12, show: hex }
      priv:             { bits: 20 }
      dx10_clamp:       { bits: 21, until: gfx115 }
      wg_rr_en:         { bits: 21, since: gfx12 }
      debug_mode:       { bits: 22, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      ieee_mode:        { bits: 23, until: gfx115 }
      disable_perf:     { bits: 23, since: gfx12 }
      mem_ordered:      { bits: 24, since: gfx10, until: gfx115 }
      cache_ctl:        { bits: 26:24, until: gfx8 }
      fwd_progress:     { bits: 25, since: gfx10 }
      wgp_mode:         { bits: 26, since: gfx10 }
      cdbg_user:        { bits: 27, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
      ls_vgpr_comp_cnt: { bits: 29:28, since: gfx9 }
      fp16_ovfl:        { bits: 30, since: gfx9 }

  HullRsrc2:
    doc: A hull shader's inputs, scratch and local memory.
    words: 1
    fields:
      scratch_en:      { bits: 0 }
      user_sgpr:       { bits: 5:1 }
      trap_present:    { bits: 6 }
      oc_lds_en:       { bits: 7, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
      excp_en:
        - { bits: 15:9, show: hex, until: gfx6 }
        - { bits: 17:9, show: hex, gens: [gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
        - { bits: 15:7, show: hex, gens: [gfx9] }
      tg_size_en:      { bits: 8, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
      lds_size:
        - { bits: 24:16, gens: [gfx9] }
        - { bits: 26:18, since: gfx10 }
      skip_usgpr0:     { bits: 27, gens: [gfx9] }
      user_sgpr_msb:
        - { bits: 28, gens: [gfx9] }
        - { bits: 27, since: gfx10 }
      shared_vgpr_cnt: { bits: 31:28, since: gfx10 }

  PixelInputs:
    doc: The system values that a pixel shader receives.
    words: 1
    fields:
      persp_sample_ena:     { bits: 0 }
      persp_center_ena:     { bits: 1 }
      persp_centroid_ena:   { bits: 2 }
      persp_pull_model_ena: { bits: 3 }
      linear_sample_ena:    { bits: 4 }
      linear_center_ena:    { bits: 5 }
      linear_centroid_ena:  { bits: 6 }
      line_stipple_tex_ena: { bits: 7 }
      pos_x_float_ena:      { bits: 8 }
      pos_y_float_ena:      { bits: 9 }
      pos_z_float_ena:      { bits: 10 }
      pos_w_float_ena:      { bits: 11 }
      front_face_ena:       { bits: 12 }
      ancillary_ena:        { bits: 13 }
      sample_coverage_ena:  { bits: 14 }
      pos_fixed_pt_ena:     { bits: 15 }
      coverage_to_shader_select: { bits: 17:16, since: gfx12 }

  ColorExports:
    doc: The format in which a pixel shader exports each colour.
    words: 1
    fields:
      col0_export_format: { bits: 3:0, type: ExportFormat }
      col1_export_format: { bits: 7:4, type: ExportFormat }
      col2_export_format: { bits: 11:8, type: ExportFormat }
      col3_export_format: { bits: 15:12, type: ExportFormat }
      col4_export_format: { bits: 19:16, type: ExportFormat }
      col5_export_format: { bits: 23:20, type: ExportFormat }
      col6_export_format: { bits: 27:24, type: ExportFormat }
      col7_export_format: { bits: 31:28, type: ExportFormat }

  ShaderAddressLow:
    doc: Bits 39 to 8 of a shader's address.
    fields:
      mem_base: { word: 0, shift: 8, show: hex }
