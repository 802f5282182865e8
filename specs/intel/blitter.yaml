# yaml-language-server: $schema=../schema.json
# The commands of the copy engine.


packets:
  XY_BLOCK_COPY_BLT:
    doc: Copies a rectangle between surfaces of any tiling.
    header: Blitter
    opcode: 0x41
    since: gen12
    engines: [copy]
    fields:
      special_mode_of_operation:          { word: 0, bits: 13:12, since: gen125 }
      color_depth:                        { word: 0, bits: 21:19 }
      destination_pitch:                  { word: 1, bits: 17:0 }
      destination_auxiliary_surface_mode: { word: 1, bits: 20:18, since: gen125, until: gen125 }
      destination_mocs:                   { word: 1, bits: 27:21, until: gen125 }
      destination_encrypt_en:             { word: 1, bits: 21, since: gen20 }
      destination_mocs_index:             { word: 1, bits: 27:24, since: gen20 }
      destination_control_surface_type:   { word: 1, bits: 28, since: gen125, until: gen125 }
      destination_compression_enable:     { word: 1, bits: 29, since: gen125, until: gen125 }
      destination_tiling:                 { word: 1, bits: 31:30 }
      destination_x1:                     { word: 2, bits: 15:0, type: int }
      destination_y1:                     { word: 2, bits: 31:16, type: int }
      destination_x2:                     { word: 3, bits: 15:0, type: int }
      destination_y2:                     { word: 3, bits: 31:16, type: int }
      destination_base_address:           { word: 4-5, type: address }
      destination_x_offset:               { word: 6, bits: 13:0 }
      destination_y_offset:               { word: 6, bits: 29:16 }
      destination_target_memory:          { word: 6, bits: 31, since: gen125 }
      source_x1:                          { word: 7, bits: 15:0, type: int }
      source_y1:                          { word: 7, bits: 31:16, type: int }
      source_pitch:                       { word: 8, bits: 17:0 }
      source_auxiliary_surface_mode:      { word: 8, bits: 20:18, since: gen125, until: gen125 }
      source_mocs:                        { word: 8, bits: 27:21, until: gen125 }
      source_encrypt_en:                  { word: 8, bits: 21, since: gen20 }
      source_mocs_index:                  { word: 8, bits: 27:24, since: gen20 }
      source_control_surface_type:        { word: 8, bits: 28, since: gen125, until: gen125 }
      source_compression_enable:          { word: 8, bits: 29, since: gen125, until: gen125 }
      source_tiling:                      { word: 8, bits: 31:30 }
      source_base_address:                { word: 9-10, type: address }
      source_x_offset:                    { word: 11, bits: 13:0 }
      source_y_offset:                    { word: 11, bits: 29:16 }
      source_target_memory:               { word: 11, bits: 31, since: gen125 }
      source_compression_format:          { word: 12, bits: 4:0, show: hex, since: gen125 }
      source_clear_value_enable:          { word: 12, bits: 5, since: gen125 }
      source_clear_address:               { word: 12-13, bits: 47:6, type: address, since: gen125 }
      destination_compression_format:     { word: 14, bits: 4:0, show: hex, since: gen125 }
      destination_clear_value_enable:     { word: 14, bits: 5, since: gen125 }
      destination_clear_address:          { word: 14-15, bits: 47:6, type: address, since: gen125 }
      destination_surface_height:         { word: 16, bits: 13:0, since: gen125 }
      destination_surface_width:          { word: 16, bits: 27:14, since: gen125 }
      destination_surface_type:           { word: 16, bits: 31:29, since: gen125 }
      destination_lod:                    { word: 17, bits: 3:0, since: gen125 }
      destination_surface_qpitch:         { word: 17, bits: 18:4, since: gen125 }
      destination_surface_depth:          { word: 17, bits: 31:21, since: gen125 }
      destination_horizontal_align:       { word: 18, bits: 1:0, since: gen125 }
      destination_vertical_align:         { word: 18, bits: 4:3, since: gen125 }
      destination_mip_tail_start_lod:     { word: 18, bits: 11:8, since: gen125 }
      destination_depth_stencil_resource: { word: 18, bits: 18, since: gen125, until: gen125 }
      destination_array_index:            { word: 18, bits: 31:21, since: gen125 }
      source_surface_height:              { word: 19, bits: 13:0, since: gen125 }
      source_surface_width:               { word: 19, bits: 27:14, since: gen125 }
      source_surface_type:                { word: 19, bits: 31:29, since: gen125 }
      source_lod:                         { word: 20, bits: 3:0, since: gen125 }
      source_surface_qpitch:              { word: 20, bits: 18:4, since: gen125 }
      source_surface_depth:               { word: 20, bits: 31:21, since: gen125 }
      source_horizontal_align:            { word: 21, bits: 1:0, since: gen125 }
      source_vertical_align:              { word: 21, bits: 4:3, since: gen125 }
      source_mip_tail_start_lod:          { word: 21, bits: 11:8, since: gen125 }
      source_depth_stencil_resource:      { word: 21, bits: 18, since: gen125, until: gen125 }
      source_array_index:                 { word: 21, bits: 31:21, since: gen125 }

  XY_FAST_COLOR_BLT:
    doc: Fills a rectangle with one colour.
    header: Blitter
    opcode: 0x44
    since: gen12
    engines: [copy]

  COLOR_BLT:
    doc: Fills linear memory with one colour.
    header: Blitter
    opcode: 0x40
    engines: [copy]

  XY_FAST_COPY_BLT:
    doc: Copies a rectangle with no raster operation.
    header: Blitter
    opcode: 0x42
    since: gen9
    engines: [copy]

  SRC_COPY_BLT:
    doc: Copies linear memory.
    header: Blitter
    opcode: 0x43
    engines: [copy]

  XY_COLOR_BLT:
    doc: Fills a rectangle through a raster operation.
    header: Blitter
    opcode: 0x50
    engines: [copy]

  XY_SRC_COPY_BLT:
    doc: Copies a rectangle through a raster operation.
    header: Blitter
    opcode: 0x53
    engines: [copy]

  MEM_COPY:
    doc: Copies a range or a matrix of bytes.
    header: Blitter
    opcode: 0x5a
    since: gen125
    engines: [copy]

  MEM_SET:
    doc: Fills a range or a matrix of bytes.
    header: Blitter
    opcode: 0x5b
    since: gen125
    engines: [copy]
