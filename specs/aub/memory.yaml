# yaml-language-server: $schema=../schema.json
# Memtrace records that write, check or describe memory.

packets:
  MEM_CMP:
    doc: Checks that memory holds the given bytes. Changes nothing.
    opcode: 0x04
    evidence: capture
    fields:
      address:       { word: 1, type: u64, show: hex }
      read_only:     { word: 3, bits: 0, doc: Reads the memory without checking it. }
      repeat:        { word: 3, bits: 1 }
      tiling:        { word: 3, bits: 3:2, type: Tiling }
      crc_compare:   { word: 3, bits: 6 }
      not_equal:     { word: 3, bits: 7 }
      defer_verdict: { word: 3, bits: 9, doc: A following compare decides the outcome. }
      hint:          { word: 3, bits: 27:20, type: Hint }
      address_space: { word: 3, bits: 31:28, type: AddressSpace }
      byte_count:    { word: 4 }
    sequence:
      data: { type: bytes, length: byte_count, align: 4 }

  MEM_POLL:
    doc: Waits until a masked value in memory passes a comparison.
    opcode: 0x05
    evidence: source
    fields:
      address:        { word: 1, type: u64, show: hex }
      not_equal:      { word: 3, bits: 0 }
      tiling:         { word: 3, bits: 3:2, type: Tiling }
      value_size:     { word: 3, bits: 5:4, type: ValueSize }
      timeout_action: { word: 3, bits: 8, type: TimeoutAction }
      comparison:     { word: 3, bits: 12:10, type: Comparison }
      hint:           { word: 3, bits: 27:20, type: Hint }
      address_space:  { word: 3, bits: 31:28, type: AddressSpace }
      mask:           { word: 4, type: u64, show: hex }
      value:          { word: 6, show: hex }
      value_high:     { word: 7, show: hex, optional: true }

  MEM_WRITE:
    doc: Writes bytes to memory. They may be unaligned and may span pages.
    opcode: 0x06
    evidence: capture
    fields:
      address:       { word: 1, type: u64, show: hex }
      front_door:    { word: 3, bits: 0 }
      repeat:        { word: 3, bits: 1 }
      tiling:        { word: 3, bits: 3:2, type: Tiling }
      hint:          { word: 3, bits: 27:20, type: Hint }
      address_space: { word: 3, bits: 31:28, type: AddressSpace }
      byte_count:    { word: 4 }
    sequence:
      data: { type: bytes, length: byte_count, align: 4 }
    examples:
      - words: [0xf7060006, 0, 0, 0x40000000, 8, 1, 0]
        values: { address: 0, address_space: GGTT_ENTRY }

  MEM_DUMP:
    doc: Asks the simulator to save a rectangle of memory to a file.
    opcode: 0x0a
    evidence: source
    fields:
      address: { word: 1, type: u64, show: hex }
      stride:  { word: 3 }
      width:   { word: 4 }
      height:  { word: 5 }
      space:   { word: 6, bits: 1:0, type: MemDumpSpace }
      tiling:  { word: 6, bits: 5:4, type: Tiling }
    sequence:
      file_name: { type: string }

  MEM_WRITE_DISCONT:
    doc: >-
      Writes up to 63 separate pieces of memory. The record always has room for 63 slots, and the
      unused ones may hold stale values.
    opcode: 0x0b
    evidence: capture
    fields:
      front_door:    { word: 1, bits: 0 }
      repeat:        { word: 1, bits: 1 }
      tiling:        { word: 1, bits: 3:2, type: Tiling }
      slot_count:    { word: 1, bits: 19:4 }
      hint:          { word: 1, bits: 27:20, type: Hint }
      address_space: { word: 1, bits: 31:28, type: AddressSpace }
    sequence:
      slots: { list: WriteSlot, length: slot_count, capacity: 63 }

  MEM_CONT_REGION:
    doc: Declares a range of physical memory to be contiguous. Changes no bytes.
    opcode: 0x0d
    evidence: capture
    fields:
      address:     { word: 1, type: u64, show: hex }
      region_size: { word: 3, type: u64 }

  DUMP_COMPRESS:
    doc: Asks the simulator to decompress a surface and save it.
    opcode: 0x10
    evidence: capture
    fields:
      surface_address:     { word: 1, type: u64, show: hex }
      surface_width:       { word: 3 }
      surface_height:      { word: 4 }
      surface_pitch:       { word: 5 }
      surface_format:      { word: 6, bits: 11:0, show: hex }
      output:              { word: 6, bits: 14:12, type: DumpOutput }
      surface_tiling:      { word: 6, bits: 18:16, type: SurfaceTiling }
      surface_type:        { word: 6, bits: 24:22, type: SurfaceType }
      tiled_resource:      { word: 6, bits: 29:28, type: TiledResource }
      use_clear_value:     { word: 6, bits: 31 }
      aux_address:         { word: 7, type: u64, show: hex }
      aux_width:           { word: 9 }
      aux_height:          { word: 10 }
      aux_pitch:           { word: 11 }
      aux_qpitch:          { word: 12, bits: 16:0 }
      aux_tiling:          { word: 12, bits: 23:21, type: SurfaceTiling }
      aux_encoding:        { word: 12, bits: 30:24 }
      aux_encoding_valid:  { word: 12, bits: 31 }
      block_width:         { word: 13, bits: 7:0 }
      block_height:        { word: 13, bits: 15:8 }
      block_depth:         { word: 13, bits: 23:16 }
      horizontal:          { word: 13, bits: 24 }
      algorithm:           { word: 13, bits: 27:25, type: Compression }
      tile_width:          { word: 14 }
      tile_height:         { word: 15 }
      tile_depth:          { word: 16 }
      clear_color_red:     { word: 17, show: hex }
      clear_color_green:   { word: 18, show: hex }
      clear_color_blue:    { word: 19, show: hex }
      clear_color_alpha:   { word: 20, show: hex }
      gtt:                 { word: 21, bits: 1:0, type: GttKind }
      clear_color_is_held: { word: 21, bits: 2, doc: The clear colour is at clear_color_address. }
      ppgtt_handle:        { word: 22, show: hex }
      clear_color_address: { word: 23, type: u64, show: hex }

records:
  WriteSlot:
    doc: One piece of a MEM_WRITE_DISCONT. The pieces' bytes follow the last slot, in slot order.
    fields:
      address:    { word: 0, type: u64, show: hex }
      byte_count: { word: 2 }
    sequence:
      data: { type: bytes, length: byte_count }

enums:
  AddressSpace:
    GGTT:              { value: 0, doc: A virtual address that the GGTT translates. }
    LOCAL:             { value: 1, doc: A physical address in the device's own memory. }
    NONLOCAL:          { value: 2, doc: A physical address in system memory. }
    GTT_PD_ENTRY:      3
    GGTT_ENTRY:        { value: 4, doc: A byte offset in the GGTT itself. }
    PPGTT:             5
    PPGTT_ENTRY:       { value: 6, doc: A page table in system memory. }
    NON_APERTURE_GGTT: 7
    PDP_ENTRY:         { value: 8, doc: A third-level table in system memory. }
    PPGTT_PD_ENTRY:    { value: 9, doc: A page directory in system memory. }
    PML4_ENTRY:        { value: 10, doc: A fourth-level table in system memory. }
    POWER_CONTEXT:     11

  Tiling: { NONE: 0, X: 1, Y: 2, W: 3 }
  Comparison: { BY_FLAG: 0, EQUAL: 1, NOT_EQUAL: 2, LESS: 3, LESS_EQUAL: 4, GREATER: 5, GREATER_EQUAL: 6 }
  MemDumpSpace: { GGTT: 0, LOCAL: 1 }
  GttKind: { GGTT: 0, PPGTT: 1 }
  DumpOutput: { BMP: 0, BIN: 1, BMP32: 2, TRE: 3, PNG: 4 }
  SurfaceTiling: { LINEAR: 0, W: 1, X: 2, Y: 3, YS: 4, YF: 5 }
  SurfaceType: { 1D: 0, 2D: 1, 3D: 2, CUBE: 3, BUFFER: 4, STRUCTURED_BUFFER: 5, NULL_SURFACE: 6 }
  TiledResource: { NONE: 0, YF: 1, YS: 2 }
  Compression: { MEDIA: 0, ASTC: 1, LOSSLESS: 2, MSAA: 3, UNCOMPRESSED: 4 }
