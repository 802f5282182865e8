# yaml-language-server: $schema=../schema.json
# What shaders are told of buffers, images and samplers. These lie in memory or in user data, and have no header.
enums:
  ChannelSource: { ZERO: 0, ONE: 1, X: 4, Y: 5, Z: 6, W: 7 }
  BufferType: { BUFFER: 0 }
  BoundsCheck: { STRUCTURED_WITH_OFFSET: 0, STRUCTURED: 1, DISABLED: 2, RAW: 3 }
  ImageType: { 1D: 8, 2D: 9, 3D: 10, CUBE: 11, 1D_ARRAY: 12, 2D_ARRAY: 13, 2D_MSAA: 14, 2D_MSAA_ARRAY: 15 }
  BorderSwizzle: { XYZW: 0, XWYZ: 1, WZYX: 2, WXYZ: 3, ZYXW: 4, YXWZ: 5 }
  BorderColor: { TRANS_BLACK: 0, OPAQUE_BLACK: 1, OPAQUE_WHITE: 2, REGISTER: 3 }
  TextureClamp:
    { WRAP: 0, MIRROR: 1, CLAMP_LAST_TEXEL: 2, MIRROR_ONCE_LAST_TEXEL: 3, CLAMP_HALF_BORDER: 4,
      MIRROR_ONCE_HALF_BORDER: 5, CLAMP_BORDER: 6, MIRROR_ONCE_BORDER: 7 }
  TexelReduction: { BLEND: 0, MIN: 1, MAX: 2 }
  PlaneFilter: { POINT: 0, BILINEAR: 1, ANISO_POINT: 2, ANISO_BILINEAR: 3 }
  LayerFilter: { NONE: 0, POINT: 1, LINEAR: 2 }

groups:
  ChannelSources:
    dst_sel_x: { bits: 2:0, type: ChannelSource, doc: What the shader reads as the first channel. }
    dst_sel_y: { bits: 5:3, type: ChannelSource }
    dst_sel_z: { bits: 8:6, type: ChannelSource }
    dst_sel_w: { bits: 11:9, type: ChannelSource }

records:
  BufferDescriptor:
    doc: "A buffer, or V#."
    until: gfx12
    words: 4
    evidence: capture
    fields:
      base_address:   { word: 0-1, bits: 47:0, type: address }
      stride:         { word: 1, bits: 29:16, doc: The bytes from one record to the next. }
      num_records:    { word: 2, doc: "The size, in records. It is in bytes if the stride is 0, and on gfx8 unless swizzled." }
      data_format:    { word: 3, bits: 18:15, type: BufferDataFormat, until: gfx9 }
      num_format:     { word: 3, bits: 14:12, type: BufferNumberFormat, until: gfx9 }
      format:
        - { word: 3, bits: 18:12, type: Gfx10BufferFormat, since: gfx10, until: gfx103 }
        - { word: 3, bits: 17:12, type: Gfx11BufferFormat, since: gfx11 }
      channels:       { word: 3, group: ChannelSources }
      cache_swizzle:  { word: 1, bits: 30, until: gfx103 }
      swizzle_enable:
        - { word: 1, bits: 31, type: uint, until: gfx103, doc: "Records are interleaved, as in scratch memory." }
        - { word: 1, bits: 31:30, since: gfx11, doc: "Records are interleaved, as in scratch memory." }
      stride_scale:   { word: 3, bits: 19:18, since: gfx12, doc: "Multiplies the stride by 1, 4, 8 or 32." }
      element_size:   { word: 3, bits: 20:19, until: gfx8, doc: "Interleaves by 2, 4, 8 or 16 bytes." }
      user_vm_enable: { word: 3, bits: 19, gens: [gfx9] }
      user_vm_mode:   { word: 3, bits: 20, gens: [gfx9] }
      index_stride:   { word: 3, bits: 22:21, doc: "Interleaves 8, 16, 32 or 64 records." }
      add_tid_enable: { word: 3, bits: 23, doc: Adds the number of the lane to the index. }
      atc:            { word: 3, bits: 24, until: gfx8 }
      hash_enable:    { word: 3, bits: 25, until: gfx8 }
      heap:           { word: 3, bits: 26, until: gfx8 }
      mtype:          { word: 3, bits: 29:27, until: gfx8 }
      nv:             { word: 3, bits: 27, gens: [gfx9] }
      resource_level: { word: 3, bits: 24, default: true, since: gfx10, until: gfx103, doc: Must be set. }
      llc_noalloc:    { word: 3, bits: 27:26, since: gfx103, until: gfx115 }
      write_compress_enable:   { word: 3, bits: 24, since: gfx12 }
      compression_en:          { word: 3, bits: 25, since: gfx12 }
      compression_access_mode: { word: 3, bits: 27:26, since: gfx12 }
      oob_select:     { word: 3, bits: 29:28, type: BoundsCheck, since: gfx10, doc: How an access is found to be out of bounds. }
      type:           { word: 3, bits: 31:30, type: BufferType, doc: Any other value means that this is no buffer. }
    examples:
      - gen: gfx7
        words: [0x00400000, 0x00100001, 0x00010000, 0x00077fac]
        values: { base_address: 0x100400000, stride: 16, num_records: 65536, data_format: DATA_32_32_32_32, num_format: FLOAT }
      - gen: gfx103
        words: [0x00400000, 0x00108001, 0x00010000, 0x1104dfac]
        values: { base_address: 0x800100400000, stride: 16, format: 32_32_32_32_FLOAT, oob_select: STRUCTURED }

  ImageDescriptor:
    doc: "An image, or T#."
    until: gfx12
    words: 8
    evidence: table
    fields:
      type:         { word: 3, bits: 31:28, type: ImageType, default: 2D, doc: A value under 8 means that this is no image. }
      base_address: { word: 0-1, bits: 39:0, shift: 8, show: hex, doc: In a tiled image the low bits may hold a swizzle of pipes and banks. }
      width:
        - { word: 2, bits: 13:0, stored: minus_one, until: gfx9 }
        - { word: 1-2, bits: 43:30, stored: minus_one, since: gfx10, until: gfx115 }
        - { word: 1-2, bits: 45:30, stored: minus_one, since: gfx12 }
      height:
        - { word: 2, bits: 27:14, stored: minus_one, until: gfx115 }
        - { word: 2, bits: 29:14, stored: minus_one, since: gfx12 }
      data_format:  { word: 1, bits: 25:20, type: ImageDataFormat, until: gfx9 }
      num_format:   { word: 1, bits: 29:26, type: ImageNumberFormat, until: gfx9, doc: For gfx9's FMASK it numbers the layout instead. }
      format:
        - { word: 1, bits: 28:20, type: Gfx10ImageFormat, since: gfx10, until: gfx103 }
        - { word: 1, bits: 27:20, type: Gfx11ImageFormat, since: gfx11, until: gfx115 }
        - { word: 1, bits: 24:17, type: Gfx11ImageFormat, since: gfx12 }
      channels:     { word: 3, group: ChannelSources }
      tiling_index: { word: 3, bits: 24:20, until: gfx8, doc: Which GB_TILE_MODE register has the tiling. }
      sw_mode:      { word: 3, bits: 24:20, since: gfx9, doc: The tiling. 0 is linear. }
      base_level:
        - { word: 3, bits: 15:12, until: gfx115, doc: The first level of the view. }
        - { word: 1, bits: 29:25, since: gfx12, doc: The first level of the view. }
      last_level:
        - { word: 3, bits: 19:16, until: gfx115, doc: "The last level of the view, or log2 of the samples." }
        - { word: 3, bits: 19:15, since: gfx12, doc: "The last level of the view, or log2 of the samples." }
      max_mip:
        - { word: 5, bits: 31:28, gens: [gfx9], doc: The last level of the image. }
        - { word: 5, bits: 7:4, since: gfx10, until: gfx103, doc: The last level of the image. }
        - { word: 1, bits: 19:16, since: gfx11, until: gfx115, doc: The last level of the image. }
        - { word: 1, bits: 16:12, since: gfx12, doc: The last level of the image. }
      base_array:
        - { word: 5, bits: 12:0, until: gfx9, doc: The first layer of the view. }
        - { word: 4, bits: 28:16, since: gfx10, until: gfx115, doc: The first layer of the view. }
        - { word: 4, bits: 29:16, since: gfx12, doc: The first layer of the view. }
      array_pitch:
        - { word: 5, bits: 16:13, gens: [gfx9] }
        - { word: 5, bits: 3:0, since: gfx10, until: gfx115 }
      min_lod:
        - { word: 1, bits: 19:8, type: u4.8, until: gfx103 }
        - { word: 5-6, bits: 38:27, type: u4.8, since: gfx11, until: gfx115 }
        - { word: 5-6, bits: 38:26, type: u5.8, since: gfx12 }
      min_lod_warn:
        - { word: 6, bits: 11:0, type: u4.8, until: gfx9 }
        - { word: 5, bits: 19:8, type: u4.8, since: gfx10, until: gfx115 }
        - { word: 5, bits: 17:5, type: u5.8, since: gfx12 }
      bc_swizzle:
        - { word: 4, bits: 31:29, type: BorderSwizzle, gens: [gfx9], doc: The order of the border colour's channels. }
        - { word: 3, bits: 27:25, type: BorderSwizzle, since: gfx10, doc: The order of the border colour's channels. }
      perf_mod:
        - { word: 2, bits: 30:28, until: gfx9 }
        - { word: 5, bits: 22:20, since: gfx10 }
      interlaced:     { word: 2, bits: 31, until: gfx8 }
      pow2_pad:       { word: 3, bits: 25, until: gfx8 }
      mtype:          { parts: [{ word: 1, bits: 31:30 }, { word: 3, bits: 26 }], until: gfx8 }
      atc:            { word: 3, bits: 27, until: gfx8 }
      nv:             { word: 1, bits: 30, gens: [gfx9] }
      resource_level: { word: 2, bits: 31, default: true, since: gfx10, until: gfx103, doc: Must be set. }
      no_edge_clamp:  { word: 3, bits: 12, since: gfx12 }
      uav3d:          { word: 5, bits: 4, since: gfx12 }
      corner_samples: { word: 5, bits: 23, since: gfx10 }
      prt_default:    { word: 5, bits: 26, since: gfx10, until: gfx115 }
      iterate_256:    { word: 6, bits: 10, since: gfx10, until: gfx115 }
      sample_pattern_offset: { word: 6, bits: 14:11, since: gfx11 }
      big_page:
        - { word: 5, bits: 31, gens: [gfx103] }
        - { word: 1, bits: 15, since: gfx11, until: gfx115 }
      llc_noalloc:
        - { word: 6, bits: 9:8, gens: [gfx103] }
        - { word: 1, bits: 14:13, since: gfx11, until: gfx115 }
      lod_hdw_cnt_en:
        - { word: 6, bits: 20, until: gfx9 }
        - { word: 5, bits: 25, since: gfx10, until: gfx103 }
      counter_bank_id:
        - { word: 6, bits: 19:12, until: gfx9 }
        - { word: 6, bits: 7:0, since: gfx10, until: gfx103 }
      compression_en:            { word: 6, bits: 21, since: gfx8 }
      write_compress_enable:     { word: 6, bits: 20, since: gfx10 }
      compression_access_mode:   { word: 6, bits: 23:22, since: gfx12 }
      max_compressed_block_size: { word: 6, bits: 18:17, since: gfx10 }
      max_uncompressed_block_size:
        - { word: 6, bits: 16:15, since: gfx10, until: gfx115 }
        - { word: 6, bits: 15, type: uint, since: gfx12 }
      alpha_is_on_msb: { word: 6, bits: 22, since: gfx8, until: gfx115 }
      color_transform: { word: 6, bits: 23, since: gfx8, until: gfx115 }
      lost_alpha_bits: { word: 6, bits: 27:24, since: gfx8, until: gfx9 }
      lost_color_bits: { word: 6, bits: 31:28, since: gfx8, until: gfx9 }
      meta_direct:     { word: 1, bits: 31, gens: [gfx9] }
      meta_linear:     { word: 5, bits: 25, gens: [gfx9] }
      meta_rb_aligned: { word: 5, bits: 27, gens: [gfx9] }
      meta_pipe_aligned:
        - { word: 5, bits: 26, gens: [gfx9] }
        - { word: 6, bits: 19, since: gfx10, until: gfx115 }
      meta_data_address:
        - { word: 7, shift: 8, show: hex, gens: [gfx8], doc: Where the compression keys are. }
        - { parts: [{ word: 7 }, { word: 5, bits: 24:17 }], shift: 8, show: hex, gens: [gfx9], doc: Where the compression keys are. }
        - { word: 6-7, bits: 63:24, shift: 8, show: hex, since: gfx10, until: gfx115, doc: Where the compression keys are. }
    # Since gfx9, the low bits of word 4 have a meaning for each type.
    variants:
      - until: gfx8
        fields:
          depth:      { word: 4, bits: 12:0, stored: minus_one, doc: The slices or layers of the image. }
          pitch:      { word: 4, bits: 26:13, stored: minus_one, doc: The elements from one row to the next. }
          last_array: { word: 5, bits: 25:13, doc: The last layer of the view. }
      - since: gfx9
        when: { type: 3D }
        fields:
          depth:
            - { word: 4, bits: 12:0, stored: minus_one, until: gfx115 }
            - { word: 4, bits: 13:0, stored: minus_one, since: gfx12 }
          pitch: &pitch { word: 4, bits: 28:13, stored: minus_one, gens: [gfx9] }
      - doc: A single layer whose rows are longer than its width.
        since: gfx103
        until: gfx115
        when: { type: 1D | 2D | 2D_MSAA, pitch: 2..16384 }
        fields:
          pitch: { word: 4, bits: 13:0, stored: minus_one }
      - since: gfx12
        when: { type: 1D | 2D | 2D_MSAA, pitch: 2..65536 }
        fields:
          pitch: { word: 4, bits: 15:0, stored: minus_one }
      - since: gfx9
        fields:
          last_array:
            - { word: 4, bits: 12:0, until: gfx115 }
            - { word: 4, bits: 13:0, since: gfx12 }
          pitch: *pitch
    examples:
      - gen: gfx103
        words: [0x1000, 0xc3800000, 0x001fc03f, 0x90000fac, 0, 0, 0, 0]
        values: { type: 2D, base_address: 0x100000, width: 256, height: 128, format: 8_8_8_8_UNORM }

  SamplerDescriptor:
    doc: "How an image is filtered, or S#."
    until: gfx12
    words: 4
    evidence: table
    fields:
      clamp_x:            { word: 0, bits: 2:0, type: TextureClamp, doc: What is read beyond the edge. }
      clamp_y:            { word: 0, bits: 5:3, type: TextureClamp }
      clamp_z:            { word: 0, bits: 8:6, type: TextureClamp }
      xy_mag_filter:      { word: 2, bits: 21:20, type: PlaneFilter }
      xy_min_filter:      { word: 2, bits: 23:22, type: PlaneFilter }
      z_filter:           { word: 2, bits: 25:24, type: LayerFilter }
      mip_filter:         { word: 2, bits: 27:26, type: LayerFilter }
      filter_mode:        { word: 0, bits: 30:29, type: TexelReduction }
      min_lod:
        - { word: 1, bits: 11:0, type: u4.8, until: gfx115 }
        - { word: 1, bits: 12:0, type: u5.8, since: gfx12 }
      max_lod:
        - { word: 1, bits: 23:12, type: u4.8, until: gfx115 }
        - { word: 1, bits: 25:13, type: u5.8, since: gfx12 }
      lod_bias:           { word: 2, bits: 13:0, type: s5.8 }
      lod_bias_sec:       { word: 2, bits: 19:14 }
      max_aniso_ratio:    { word: 0, bits: 11:9, stored: log2, doc: The most samples that anisotropic filtering takes. }
      aniso_threshold:    { word: 0, bits: 18:16 }
      aniso_bias:         { word: 0, bits: 26:21 }
      aniso_override:
        - { word: 2, bits: 31, since: gfx8, until: gfx9, doc: An image of one level gets no anisotropic filtering. }
        - { word: 2, bits: 29, since: gfx10, doc: An image of one level gets no anisotropic filtering. }
      depth_compare_func: { word: 0, bits: 14:12, type: DepthComparison }
      border_color_type:  { word: 3, bits: 31:30, type: BorderColor }
      border_color_ptr:
        - { word: 3, bits: 11:0, until: gfx103, doc: The entry in the table of border colours. }
        - { word: 3, bits: 29:18, since: gfx11, doc: The entry in the table of border colours. }
      force_unnormalized: { word: 0, bits: 15, doc: Coordinates count texels. }
      mc_coord_trunc:     { word: 0, bits: 19 }
      trunc_coord:        { word: 0, bits: 27 }
      disable_cube_wrap:  { word: 0, bits: 28, doc: Filtering does not cross the edges of a cube's faces. }
      force_degamma:      { word: 0, bits: 20 }
      skip_degamma:
        - { word: 3, bits: 12, gens: [gfx9] }
        - { word: 0, bits: 31, since: gfx10 }
      compat_mode:        { word: 0, bits: 31, since: gfx8, until: gfx9 }
      perf_mip:
        - { word: 1, bits: 27:24, until: gfx115 }
        - { word: 2-3, bits: 33:30, since: gfx12 }
      perf_z:             { word: 1, bits: 31:28 }
      mip_point_preclamp: { word: 2, bits: 28, until: gfx103 }
      disable_lsb_ceil:   { word: 2, bits: 29, until: gfx8 }
      filter_prec_fix:    { word: 2, bits: 30, until: gfx9 }
      blend_zero_prt:
        - { word: 2, bits: 29, gens: [gfx9] }
        - { word: 2, bits: 30, since: gfx10, until: gfx103 }
      blend_prt:          { word: 2, bits: 30, since: gfx11, until: gfx115 }
