# yaml-language-server: $schema=../schema.json
# The older record set. Mesa writes it for gen7.5 and before; Intel's writers use three of its records.

packets:
  HEADER:
    doc: Opens a legacy trace.
    header: Legacy
    opcode: 0x05
    evidence: capture
    fields:
      minor_version: { word: 1, bits: 23:16 }
      major_version: { word: 1, bits: 31:24 }
      application:   { word: 2, type: string, size: 32 }
      timestamp:     { word: 10, type: u64 }
    sequence:
      comment: { type: string, length: u32, align: 4, doc: Mesa puts the PCI id here. }

  PPGTT_CREATE:
    doc: Gives a set of page tables a handle, for the dump records to name.
    header: Legacy
    opcode: 0x14
    evidence: capture
    fields:
      handle:           { word: 1, show: hex }
      advanced_context: { word: 2, bits: 0 }
      addressing_64bit: { word: 2, bits: 1 }
      tables:           { word: 3, type: u64, count: 4, show: hex, doc: "The top table, or four page directories." }

  DUMP_BIN:
    doc: Asks the simulator to save a buffer as raw bytes.
    header: Legacy
    opcode: 0x15
    evidence: capture
    words: 13
    fields:
      address:      { word: 1, type: u64, show: hex }
      width:        { word: 3, type: u64 }
      height:       { word: 5, type: u64 }
      pitch:        { word: 7, type: u64 }
      surface_type: { word: 9, bits: 3:0 }
      gtt:          { word: 9, bits: 5:4, type: GttKind }
      ppgtt_handle: { word: 10, show: hex }
    sequence:
      file_name: { type: string, align: 4 }

  BMP:
    doc: Asks the simulator to save a surface as a picture. Written by libdrm.
    header: Legacy
    opcode: 0x1e
    evidence: source
    fields:
      x:               { word: 1, bits: 15:0 }
      y:               { word: 1, bits: 31:16 }
      pitch:           { word: 2, bits: 18:0, shift: 2 }
      bytes_per_pixel: { word: 2, bits: 23:19 }
      format:          { word: 2, bits: 31:24, type: BmpFormat }
      width:           { word: 3, bits: 15:0 }
      height:          { word: 3, bits: 31:16 }
      address:         { word: 4, show: hex }
      tiled:           { word: 5, bits: 2 }
      y_major:         { word: 5, bits: 3 }

  BLOCK:
    doc: Writes memory, or puts commands on a ring and runs them. The payload lies outside the header's count.
    header: Legacy
    opcode: 0x41
    evidence: capture
    length: 4 * (dword_count + 2) + byte_count
    fields:
      operation:     { word: 1, bits: 7:0, type: BlockOperation }
      address_space: { word: 1, bits: 23:16, type: BlockSpace }
      subtype:       { word: 2 }
      address:       { word: 3, show: hex }
      byte_count:    { word: 4 }
    variants:
      - when: { dword_count: 4, operation: COMMAND_WRITE }
        fields:
          ring:         { word: 1, bits: 15:8, type: LegacyRing }
          address_high: { word: 5, show: hex }
      - when: { dword_count: 4 }
        fields:
          data_type:    { word: 1, bits: 15:8, type: BlockDataType }
          address_high: { word: 5, show: hex }
      - when: { dword_count: 3, operation: COMMAND_WRITE }
        fields:
          ring: { word: 1, bits: 15:8, type: LegacyRing }
      - when: { dword_count: 3 }
        fields:
          data_type: { word: 1, bits: 15:8, type: BlockDataType }
    sequence:
      data: { type: bytes, length: byte_count }

  DUMP_BMP:
    doc: Asks the simulator to save a surface as a picture. Written by Intel's OpenCL runtime.
    header: Legacy
    opcode: 0x44
    evidence: source
    fields:
      x:              { word: 1 }
      y:              { word: 2 }
      pitch:          { word: 3 }
      bits_per_pixel: { word: 4, bits: 7:0 }
      format:         { word: 4, bits: 15:8 }
      width:          { word: 5 }
      height:         { word: 6 }
      address:        { word: 7, type: u64, show: hex }
      secure:         { word: 9, bits: 0 }
      use_fence:      { word: 9, bits: 1 }
      tiled:          { word: 9, bits: 2 }
      y_walk:         { word: 9, bits: 3 }
      use_ppgtt:      { word: 9, bits: 4 }
      dump_32bit:     { word: 9, bits: 5 }
      full_format:    { word: 9, bits: 6 }
      ppgtt_handle:   { word: 10, show: hex }

enums:
  BlockOperation: { COMMENT: 0, DATA_WRITE: 1, COMMAND_WRITE: 2, MMIO_WRITE: 3 }
  BlockSpace: { GTT: 0, LOCAL: 1, NONLOCAL: 2, PCI: 3, GTT_ENTRY: 4 }
  LegacyRing: { HWB: 1, RENDER: 2, VIDEO: 3, COPY: 4 }
  BmpFormat: { 8BIT: 1, ARGB4444: 4, RGB0888: 6, ARGB8888: 7 }

  BlockDataType:
    NONE: 0
    BATCH: 1
    VERTEX_BUFFER: 5
    MAP_2D: 6
    CUBE_MAP: 7
    VOLUME_MAP: 9
    MAP_1D: 10
    CONSTANT_BUFFER: 11
    CONSTANT_URB_ENTRY: 12
    INDEX_BUFFER: 13
    GENERAL_STATE: 14
    SURFACE_STATE: 15
