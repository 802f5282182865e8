# yaml-language-server: $schema=../schema.json
# The parts of the packets that work on images. Sizes and places count elements.
enums:
  Dimension: { 1D: 0, 2D: 1, 3D: 2 }

groups:
  Origin:
    x:
      - { word: 0, bits: 13:0, until: gfx115 }
      - { word: 0, bits: 15:0, since: gfx12 }
    y:
      - { word: 0, bits: 29:16, until: gfx115 }
      - { word: 0, bits: 31:16, since: gfx12 }
    z:
      - { word: 1, bits: 11:0, until: gfx8 }
      - { word: 1, bits: 10:0, gens: [gfx9] }
      - { word: 1, bits: 12:0, since: gfx10, until: gfx115 }
      - { word: 1, bits: 13:0, since: gfx12 }
  Rectangle:
    rect_x:
      - { word: 0, bits: 13:0, until: gfx7, doc: The width of the box. }
      - { word: 0, bits: 13:0, stored: minus_one, since: gfx8, until: gfx115, doc: The width of the box. }
      - { word: 0, bits: 15:0, stored: minus_one, since: gfx12, doc: The width of the box. }
    rect_y:
      - { word: 0, bits: 29:16, until: gfx7, doc: Its height. }
      - { word: 0, bits: 29:16, stored: minus_one, since: gfx8, until: gfx115, doc: Its height. }
      - { word: 0, bits: 31:16, stored: minus_one, since: gfx12, doc: Its height. }
    rect_z:
      - { word: 1, bits: 10:0, until: gfx7, doc: Its depth. }
      - { word: 1, bits: 10:0, stored: minus_one, since: gfx8, until: gfx9, doc: Its depth. }
      - { word: 1, bits: 12:0, stored: minus_one, since: gfx10, until: gfx115, doc: Its depth. }
      - { word: 1, bits: 13:0, stored: minus_one, since: gfx12, doc: Its depth. }
  SlicePitch:
    slice_pitch:
      - { bits: 27:0, stored: minus_one, until: gfx115 }
      - { bits: 31:0, stored: minus_one, since: gfx12 }
  # One side of a copy between linear images.
  LinearWindow:
    addr:   { word: 0-1, type: address }
    origin: { word: 2, group: Origin }
    pitch:
      - { word: 3, bits: 29:16, stored: minus_one, until: gfx8 }
      - { word: 3, bits: 31:13, stored: minus_one, since: gfx9, until: gfx115 }
      - { word: 3, bits: 31:16, stored: minus_one, since: gfx12 }
    slice:  { word: 4, group: SlicePitch }
  # The linear side of a copy to or from a tiled image.
  UntiledWindow:
    addr:   { word: 0-1, type: address }
    origin: { word: 2, group: Origin }
    pitch:
      - { word: 3, bits: 29:16, stored: minus_one, until: gfx115 }
      - { word: 3, bits: 31:16, stored: minus_one, since: gfx12 }
    slice:  { word: 4, group: SlicePitch }
  LargeWindow:
    addr:            { word: 0-1, type: address }
    x:               { word: 2 }
    y:               { word: 3 }
    z:               { word: 4 }
    raw_pitch:       { word: 5 }
    raw_slice_pitch: { word: 6-7, bits: 47:0 }
  ElementSize:
    element_size: { bits: 2:0, stored: log2, doc: The bytes of an element. }
  # The tiling of gfx7 and gfx8, which the `_BC` packets keep.
  BankTiling:
    array_mode:     { bits: 6:3 }
    mit_mode:       { bits: 10:8 }
    tilesplit_size: { bits: 13:11 }
    bank_w:         { bits: 16:15 }
    bank_h:         { bits: 19:18 }
    num_bank:       { bits: 22:21 }
    mat_aspt:       { bits: 25:24 }
    pipe_config:    { bits: 30:26 }
  # The second and third words of the description of a tiled image.
  Tiling:
    slice_pitch:  { word: 0, bits: 21:0, stored: minus_one, until: gfx8, doc: The tiles in a slice. }
    height:
      - { word: 0, bits: 13:0, stored: minus_one, since: gfx9, until: gfx115 }
      - { word: 0, bits: 15:0, stored: minus_one, since: gfx12 }
    depth:
      - { word: 0, bits: 26:16, stored: minus_one, gens: [gfx9] }
      - { word: 0, bits: 28:16, stored: minus_one, since: gfx10, until: gfx115 }
      - { word: 0, bits: 29:16, stored: minus_one, since: gfx12 }
    element:      { word: 1, group: ElementSize, since: gfx9 }
    banks:        { word: 1, group: BankTiling, until: gfx8 }
    swizzle_mode: { word: 1, bits: 7:3, since: gfx9 }
    dimension:    { word: 1, bits: 10:9, type: Dimension, since: gfx9 }
    epitch:       { word: 1, bits: 31:16, gens: [gfx9] }
  # A tiled image, for the packets that work on a box in it.
  TiledWindow:
    addr:          { word: 0-1, type: address }
    origin:        { word: 2, group: Origin }
    pitch_in_tile: { word: 3, bits: 27:16, stored: minus_one, until: gfx8 }
    width:
      - { word: 3, bits: 29:16, stored: minus_one, since: gfx9, until: gfx115 }
      - { word: 3, bits: 31:16, stored: minus_one, since: gfx12 }
    tiling:        { word: 4, group: Tiling }
    mip_max:
      - { word: 5, bits: 19:16, since: gfx10, until: gfx115, doc: The last level of the image. }
      - { word: 5, bits: 20:16, since: gfx12, doc: The last level of the image. }
    mip_id:
      - { word: 5, bits: 23:20, since: gfx10, until: gfx115, doc: The level to work on. }
      - { word: 5, bits: 28:24, since: gfx12, doc: The level to work on. }
  # A tiled image, for the packets that work on a run of it.
  TiledImage:
    pitch_in_tile: { word: 0, bits: 10:0, stored: minus_one, until: gfx8 }
    raw_height:    { word: 0, bits: 29:16, until: gfx8 }
    width:
      - { word: 0, bits: 13:0, stored: minus_one, since: gfx9, until: gfx115 }
      - { word: 0, bits: 15:0, stored: minus_one, since: gfx12 }
    tiling:        { word: 1, group: Tiling }
    element:       { word: 2, group: ElementSize, until: gfx8 }
    mip_max:       { word: 2, bits: 19:16, since: gfx10, until: gfx115, doc: The last level of the image. }
    origin:        { word: 3, group: Origin }
  TiledHeader:
    flags: { group: Encrypted }
    mip_max:
      - { bits: 23:20, gens: [gfx9], doc: The last level of the image. }
      - { bits: 24:20, since: gfx12, doc: The last level of the image. }
  # The linear side of the packets that copy a run of a tiled image.
  LinearRun:
    linear_addr:            { word: 0-1, type: address }
    raw_linear_pitch:
      - { word: 2, bits: 18:0, until: gfx115 }
      - { word: 2, bits: 15:0, since: gfx12 }
    raw_linear_slice_pitch: { word: 3, since: gfx9 }
    raw_count:
      - { word: 3, bits: 19:0, until: gfx8 }
      - { word: 4, bits: 19:0, gens: [gfx9] }
      - { word: 4, bits: 21:0, gens: [gfx10] }
      - { word: 4, bits: 29:0, since: gfx103 }
  # What follows a copy of a compressed image, until gfx115.
  Metadata:
    meta_addr:               { word: 0-1, type: address, doc: Where the image's compression keys are. }
    data_format:             { word: 2, bits: 6:0 }
    color_transform_disable: { word: 2, bits: 7 }
    alpha_is_on_msb:         { word: 2, bits: 8 }
    number_type:             { word: 2, bits: 11:9 }
    surface_type:            { word: 2, bits: 13:12 }
    meta_llc:                { word: 2, bits: 14, since: gfx103 }
    max_comp_block_size:     { word: 2, bits: 25:24 }
    max_uncomp_block_size:   { word: 2, bits: 27:26 }
    write_compress_enable:   { word: 2, bits: 28 }
    meta_tmz:                { word: 2, bits: 29 }
    pipe_aligned:            { word: 2, bits: 31 }
