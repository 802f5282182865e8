# yaml-language-server: $schema=../schema.json
# The `_BC` packets, with which gfx10 and gfx11 work on images that are tiled as on gfx8.
groups:
  BankOrigin:
    x: { word: 0, bits: 13:0 }
    y: { word: 0, bits: 29:16 }
    z: { word: 1, bits: 10:0 }
  BankLayout:
    raw_height: { word: 0, bits: 13:0 }
    raw_depth:  { word: 0, bits: 27:16 }
    element:    { word: 1, group: ElementSize }
    banks:      { word: 1, group: BankTiling }
  BankWindow:
    addr:      { word: 0-1, type: address }
    origin:    { word: 2, group: BankOrigin }
    raw_width: { word: 3, bits: 29:16 }
    layout:    { word: 4, group: BankLayout }
  BankImage:
    raw_width: { word: 0, bits: 13:0 }
    layout:    { word: 1, group: BankLayout }
    origin:    { word: 3, group: BankOrigin }
  BankLinearWindow:
    addr:            { word: 0-1, type: address }
    origin:          { word: 2, group: BankOrigin }
    raw_pitch:       { word: 3, bits: 26:13 }
    raw_slice_pitch: { word: 4, bits: 27:0 }

packets:
  COPY_LINEAR_SUBWIN_BC:
    doc: Copies a box between linear images.
    opcode: 1/20
    gens: &versions_5_and_6 [gfx10, gfx103, gfx11, gfx115]
    tags: [transfer]
    evidence: table
    fields:
      element_size: { word: 0, bits: 31:29, stored: log2, doc: The bytes of an element. }
      src:          { word: 1, group: BankLinearWindow, prefix: src_ }
      dst:          { word: 6, group: BankLinearWindow, prefix: dst_ }
      rect:         { word: 11, group: BankOrigin, prefix: raw_rect_ }
      dst_access:   { byte: 50, group: LegacyAccess, prefix: dst_ }
      src_access:   { byte: 51, group: LegacyAccess, prefix: src_ }

  COPY_TILED_SUBWIN_BC:
    doc: Copies a box between a tiled image and a linear one.
    opcode: 1/21
    gens: *versions_5_and_6
    tags: [transfer]
    evidence: table
    fields:
      detile:                 { word: 0, bits: 31, doc: The linear image is the destination. }
      tiled:                  { word: 1, group: BankWindow, prefix: tiled_ }
      linear_addr:            { word: 7-8, type: address }
      linear:                 { word: 9, group: BankOrigin, prefix: linear_ }
      linear_raw_pitch:       { word: 10, bits: 29:16 }
      linear_raw_slice_pitch: { word: 11, bits: 27:0 }
      rect:                   { word: 12, group: BankOrigin, prefix: raw_rect_ }
      linear_sw:              { word: 13, bits: 17:16 }
      tiled_sw:               { word: 13, bits: 25:24 }

  COPY_T2T_BC:
    doc: Copies a box between tiled images.
    opcode: 1/22
    gens: *versions_5_and_6
    tags: [transfer]
    evidence: table
    fields:
      src:    { word: 1, group: BankWindow, prefix: src_ }
      dst:    { word: 7, group: BankWindow, prefix: dst_ }
      rect:   { word: 13, group: BankOrigin, prefix: raw_rect_ }
      dst_sw: { word: 14, bits: 17:16 }
      src_sw: { word: 14, bits: 25:24 }

  COPY_TILED_BC:
    doc: Copies a run of elements between a tiled image and linear memory.
    opcode: 1/17
    gens: *versions_5_and_6
    tags: [transfer]
    evidence: table
    fields:
      broadcast:              { word: 0, bits: 27:26, const: 0 }
      detile:                 { word: 0, bits: 31, doc: The linear memory is the destination. }
      tiled_addr:             { word: 1-2, type: address }
      image:                  { word: 3, group: BankImage }
      linear_sw:              { word: 7, bits: 17:16 }
      tiled_sw:               { word: 7, bits: 25:24 }
      linear_addr:            { word: 8-9, type: address }
      raw_linear_pitch:       { word: 10, bits: 18:0 }
      raw_linear_slice_pitch: { word: 11, since: gfx11 }
      raw_count:
        - { word: 11, bits: 21:2, until: gfx103 }
        - { word: 12, bits: 21:2, since: gfx11 }

  COPY_L2T_BROADCAST_BC:
    doc: Copies linear memory to two tiled images. AMD's headers do not have it, so only the addresses are known.
    opcode: 1/17
    gens: *versions_5_and_6
    when: { mode: FRAME_TO_FIELD | BROADCAST | 3 }
    words: 16
    tags: [transfer]
    evidence: source
    fields:
      mode:        { word: 0, bits: 27:26, type: BroadcastMode, default: BROADCAST }
      tiled_addr0: { word: 1-2, type: address }
      tiled_addr1: { word: 3-4, type: address }
      linear_addr: { word: 11-12, type: address }

  WRITE_TILED_BC:
    doc: Writes the words that it holds to a tiled image.
    opcode: 2/17
    gens: *versions_5_and_6
    tags: [transfer]
    evidence: table
    fields:
      dst_addr: { word: 1-2, type: address }
      image:    { word: 3, group: BankImage }
      sw:       { word: 7, bits: 25:24 }
      count:    { word: 8, bits: 21:2, stored: minus_one }
    sequence:
      data: { list: u32, length: count, show: hex }
