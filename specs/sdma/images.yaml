# yaml-language-server: $schema=../schema.json
packets:
  COPY_LINEAR_SUBWIN:
    doc: Copies a box between linear images.
    opcode: 1/4
    tags: [transfer]
    evidence: capture
    fields:
      secure:       { group: Secure }
      cpv:          { word: 0, bits: 19, since: gfx103, until: gfx115, doc: The cache policies are valid. }
      element_size: { word: 0, bits: 31:29, stored: log2, doc: The bytes of an element. }
      src:          { word: 1, group: LinearWindow, prefix: src_ }
      dst:          { word: 6, group: LinearWindow, prefix: dst_ }
      rect:         { word: 11, group: Rectangle }
      dst_access:   { byte: 50, group: HostAccess, prefix: dst_ }
      src_access:   { byte: 51, group: HostAccess, prefix: src_ }
    examples:
      - gen: gfx103
        words: [0x40000401, 0x10000, 0x8001, 0x40008, 0x1fe000, 0x7fff, 0x80000, 0x8001, 0x40020, 0x1fe000, 0x7fff, 0x1f003f, 0]
        values: { element_size: 4, src_x: 8, src_pitch: 256, src_slice_pitch: 32768, rect_x: 64, rect_y: 32, rect_z: 1 }

  COPY_LINEAR_SUBWIN_LARGE:
    doc: COPY_LINEAR_SUBWIN with wider fields.
    opcode: 1/36
    since: gfx103
    tags: [transfer]
    evidence: table
    fields:
      secure:     { group: Secure }
      cpv:        { word: 0, bits: 19, until: gfx115, doc: The cache policies are valid. }
      src:        { word: 1, group: LargeWindow, prefix: src_ }
      dst:        { word: 9, group: LargeWindow, prefix: dst_ }
      dst_access: { byte: 66, group: Access, prefix: dst_ }
      src_access: { byte: 67, group: Access, prefix: src_ }
      raw_rect_x: { word: 17 }
      raw_rect_y: { word: 18 }
      raw_rect_z: { word: 19 }

  COPY_TILED_SUBWIN:
    doc: Copies a box between a tiled image and a linear one.
    opcode: 1/5
    tags: [transfer]
    evidence: capture
    fields:
      secure:        { group: Secure }
      dcc:           { word: 0, bits: 19, since: gfx10, doc: The tiled image is compressed. Words about that follow. }
      mip_max:       { word: 0, bits: 23:20, gens: [gfx9], doc: The last level of the image. }
      mip_id:        { word: 0, bits: 27:24, gens: [gfx9], doc: The level to work on. }
      cpv:           { word: 0, bits: 28, since: gfx103, until: gfx115, doc: The cache policies are valid. }
      detile:        { word: 0, bits: 31, doc: The linear image is the destination. }
      tiled:         { word: 1, group: TiledWindow, prefix: tiled_ }
      element:       { word: 6, group: ElementSize, prefix: tiled_, until: gfx8 }
      linear:        { word: 7, group: UntiledWindow, prefix: linear_ }
      rect:          { word: 12, group: Rectangle }
      linear_access: { byte: 54, group: Access, prefix: linear_ }
      tiled_access:  { byte: 55, group: Access, prefix: tiled_ }
    variants:
      - { until: gfx9 }
      - { since: gfx10, when: { dcc: false } }
      - { since: gfx10, until: gfx115, when: { dcc: true }, fields: { metadata: { word: 14, group: Metadata } } }
      - { since: gfx12, when: { dcc: true }, fields: { compression: { word: 14, group: Compression } } }
    examples:
      - gen: gfx103
        words: [0x80080501, 0x200000, 0x8001, 0x180010, 0x1ff0000, 0xff, 0x2da, 0x10000, 0x8001, 0x40008, 0xff0000, 0x7fff,
                0x1f003f, 0, 0x300000, 0x8001, 0x8a00000a]
        values: { detile: true, tiled_width: 512, tiled_height: 256, linear_x: 8, linear_y: 4, meta_addr: 0x800100300000 }

  COPY_T2T:
    doc: Copies a box between tiled images.
    opcode: 1/6
    tags: [transfer]
    evidence: capture
    fields:
      secure:     { group: Secure }
      dcc:        { word: 0, bits: 19, since: gfx10, doc: An image is compressed. Words about that follow. }
      mip_max:    { word: 0, bits: 23:20, gens: [gfx9], doc: The last level of the images. }
      cpv:        { word: 0, bits: 28, since: gfx103, until: gfx115, doc: The cache policies are valid. }
      dcc_dir:    { word: 0, bits: 31, since: gfx10, until: gfx115, doc: The compressed image is the source. }
      src:        { word: 1, group: TiledWindow, prefix: src_ }
      element:    { word: 6, group: ElementSize, prefix: src_, until: gfx8 }
      dst:        { word: 7, group: TiledWindow, prefix: dst_ }
      rect:       { word: 13, group: TiledRectangle }
      dst_access: { byte: 58, group: Access, prefix: dst_ }
      src_access: { byte: 59, group: Access, prefix: src_ }
    variants:
      - { until: gfx9 }
      - { since: gfx10, when: { dcc: false } }
      - { since: gfx10, until: gfx115, when: { dcc: true }, fields: { metadata: { word: 15, group: Metadata } } }
      - { since: gfx12, when: { dcc: true }, fields: { compression: { word: 15, group: Compression } } }
    examples:
      - gen: gfx103
        words: [0x601, 0x200000, 0x8001, 0x180010, 0x1ff0000, 0xff, 0x2da, 0x400000, 0x8001, 0x300010, 0x1ff0000, 0xff, 0x2da,
                0x1f003f, 0]
        values: { src_y: 24, dst_y: 48, dst_width: 512, dst_dimension: 2D, rect_x: 64 }

  COPY_TILED:
    doc: Copies a run of elements between a tiled image and linear memory.
    opcode: 1/1
    tags: [transfer]
    evidence: table
    fields:
      header:        { group: TiledHeader }
      cpv:           { word: 0, bits: 19, since: gfx103, until: gfx115, doc: The cache policies are valid. }
      broadcast:     { word: 0, bits: 27:26, const: 0 }
      detile:        { word: 0, bits: 31, doc: The linear memory is the destination. }
      tiled_addr:    { word: 1-2, type: address }
      image:         { word: 3, group: TiledImage }
      linear_access: { byte: 30, group: Access, prefix: linear_ }
      linear_cc:     { word: 7, bits: 20, gens: [gfx10] }
      tiled_access:  { byte: 31, group: Access, prefix: tiled_ }
      run:           { word: 8, group: LinearRun }

  COPY_L2T_BROADCAST:
    doc: Copies linear memory to two tiled images, whole or as the two fields of a video frame.
    opcode: 1/1
    when: { mode: FRAME_TO_FIELD | BROADCAST | 3 }
    tags: [transfer]
    evidence: table
    fields:
      header:        { group: TiledHeader }
      cpv:           { word: 0, bits: 19, since: gfx103, until: gfx115, doc: The cache policies are valid. }
      mode:          { word: 0, bits: 27:26, type: BroadcastMode, default: BROADCAST }
      tiled_addr0:   { word: 1-2, type: address }
      tiled_addr1:   { word: 3-4, type: address }
      image:         { word: 5, group: TiledImage }
      dst2_access:   { byte: 41, group: HostAccess, prefix: dst2_ }
      linear_access: { byte: 42, group: Access, prefix: linear_ }
      tiled_access:  { byte: 43, group: Access, prefix: tiled_ }
      run:           { word: 11, group: LinearRun }

  WRITE_TILED:
    doc: Writes the words that it holds to a tiled image.
    opcode: 2/1
    tags: [transfer]
    evidence: table
    fields:
      header:   { group: TiledHeader }
      cpv:      { word: 0, bits: 28, since: gfx103, until: gfx115, doc: The cache policy is valid. }
      dst_addr: { word: 1-2, type: address }
      image:    { word: 3, group: TiledImage }
      access:   { byte: 31, group: Access }
      count:
        - { word: 8, bits: 21:0, until: gfx8 }
        - { word: 8, bits: 19:0, stored: minus_one, since: gfx9 }
    sequence:
      data: { list: u32, length: count, show: hex }

  DECOMPRESS_BLT_SUBWIN:
    doc: Decompresses a box of a tiled image in place.
    opcode: 11/2
    since: gfx12
    tags: [transfer]
    evidence: table
    fields:
      secure: { group: Secure }
      mall:   { group: Mall }
      tiled:  { word: 1, group: TiledWindow, prefix: tiled_ }
      rect:   { word: 7, group: Rectangle }

enums:
  BroadcastMode: { FRAME_TO_FIELD: 1, BROADCAST: 2 }

groups:
  # Until gfx8 the box of a COPY_T2T is whole tiles, and its sizes are shown as stored.
  TiledRectangle:
    raw_rect_x: { word: 0, bits: 13:0, until: gfx8 }
    raw_rect_y: { word: 0, bits: 29:16, until: gfx8 }
    raw_rect_z: { word: 1, bits: 10:0, until: gfx8 }
    rect:       { group: Rectangle, since: gfx9 }
