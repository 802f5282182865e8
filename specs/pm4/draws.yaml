# yaml-language-server: $schema=../schema.json
# A `_loc` field is the offset, in the shader register space, of the register that receives a value.
enums:
  IndexSource: { DMA: 0, IMMEDIATE: 1, AUTO_INDEX: 2 }
  IndexWidth:
    INDEX_16: 0
    INDEX_32: 1
    INDEX_8: { value: 2, since: gfx8 }
  BaseIndex:
    DISPLAY_LIST: 0
    INDIRECT_ARGUMENTS: 1
    CE_DESTINATION: 2
    CE_PARTITION: 3
    LOAD_REG_INDEX: 4
    INDIRECT_DATA: 5
    EXECUTE_INDIRECT_V2: 6

groups:
  DrawInitiator:
    source_select:    { bits: 1:0, type: IndexSource, doc: "Where the indices come from. DMA reads an index buffer, and AUTO_INDEX counts up." }
    major_mode:       { bits: 3:2, until: gfx115 }
    sprite_en_r6xx:   { bits: 4, until: gfx115 }
    not_eop:          { bits: 5, doc: Another draw follows that may share this one's waves. }
    use_opaque:       { bits: 6, doc: The vertex count comes from a stream-out buffer's filled size. }
    unrolled_inst:    { bits: 7, since: gfx9, until: gfx10 }
    grbm_skew_no_dec: { bits: 8, since: gfx9, until: gfx10 }
    reg_rt_index:     { bits: 31:29, since: gfx9 }
  MultiDraw:
    draw_index_loc:               { word: 0, bits: 15:0, show: hex, doc: The user register that receives each draw's number. }
    bottom_of_pipe_ts_after_draw: { word: 0, bits: 26, since: gfx12 }
    use_vgprs:                    { word: 0, bits: 27, since: gfx10 }
    thread_trace_marker_enable:   { word: 0, bits: 29, since: gfx10 }
    count_indirect_enable:        { word: 0, bits: 30, doc: The number of draws is read from count_addr. }
    draw_index_enable:            { word: 0, bits: 31, doc: Passes each draw's number to the shader. }
    draw_count:                   { word: 1, doc: "The number of draws, or the most if it is read from memory." }
    count_addr:                   { word: 2-3, bits: 63:2, type: address, doc: Where the number of draws is. }
    stride:                       { word: 4, doc: The bytes from one draw's arguments to the next. }

packets:
  DRAW_INDEX_AUTO:
    doc: Draws without an index buffer.
    opcode: 0x2d
    tags: [draw]
    evidence: capture
    fields:
      index_count: { word: 1, doc: The number of vertices. }
      initiator:   { word: 2, group: DrawInitiator }
    examples:
      - gen: gfx10
        words: [0xc0012d00, 0x3, 0x2]
        values: { index_count: 3, source_select: AUTO_INDEX }

  DRAW_INDEX_2:
    doc: Draws from the index buffer at an address.
    opcode: 0x27
    tags: [draw]
    evidence: capture
    fields:
      max_size:    { word: 1, doc: How many indices the buffer holds. }
      index_base:  { word: 2-3, type: address, doc: The address of the first index. }
      index_count: { word: 4, doc: The number of indices to draw. }
      initiator:   { word: 5, group: DrawInitiator }
    examples:
      - gen: gfx10
        words: [0xc0042700, 0x7fd38, 0x400b20, 0xffff8001, 0x1a49, 0]
        values: { max_size: 0x7fd38, index_count: 0x1a49 }

  DRAW_INDEX_OFFSET_2:
    doc: Draws from the index buffer that INDEX_BASE set.
    opcode: 0x35
    tags: [draw]
    evidence: source
    fields:
      max_size:     { word: 1, doc: How many indices the buffer holds. }
      index_offset: { word: 2, doc: "The first index to read, counted from INDEX_BASE." }
      index_count:  { word: 3, doc: The number of indices to draw. }
      initiator:    { word: 4, group: DrawInitiator }

  DRAW_INDIRECT:
    doc: Draws with arguments from memory, at an offset from SET_BASE.
    opcode: 0x24
    tags: [draw]
    evidence: capture
    fields:
      data_offset:    { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
      start_vtx_loc:  { word: 2, bits: 15:0, show: hex, doc: The user register that receives the vertex offset. }
      start_inst_loc: { word: 3, bits: 15:0, show: hex, doc: The user register that receives the first instance. }
      initiator:      { word: 4, group: DrawInitiator }
    examples:
      - gen: gfx10
        words: [0xc0032400, 0, 0x8d, 0x8e, 0x2]
        values: { start_vtx_loc: 0x8d, start_inst_loc: 0x8e, source_select: AUTO_INDEX }

  DRAW_INDEX_INDIRECT:
    doc: DRAW_INDIRECT with an index buffer.
    opcode: 0x25
    tags: [draw]
    evidence: capture
    fields:
      data_offset:         { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
      base_vtx_loc:        { word: 2, bits: 15:0, show: hex, doc: The user register that receives the vertex offset. }
      start_indx_loc:      { word: 2, bits: 31:16, show: hex, since: gfx9, doc: The user register that receives the first index. }
      start_inst_loc:      { word: 3, bits: 15:0, show: hex, doc: The user register that receives the first instance. }
      disable_cpvgtdma_sm: { word: 3, bits: 26, since: gfx10, until: gfx103 }
      start_indx_enable:   { word: 3, bits: 28, since: gfx9 }
      initiator:           { word: 4, group: DrawInitiator }
    examples:
      - gen: gfx10
        words: [0xc0032501, 0, 0x8d, 0x8e, 0]
        values: { predicate: true, base_vtx_loc: 0x8d, source_select: DMA }

  DRAW_INDIRECT_MULTI:
    doc: Several draws with arguments from memory. Their number may come from memory too.
    opcode: 0x2c
    tags: [draw]
    evidence: capture
    fields:
      data_offset:    { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
      start_vtx_loc:  { word: 2, bits: 15:0, show: hex, doc: The user register that receives the vertex offset. }
      start_inst_loc: { word: 3, bits: 15:0, show: hex, doc: The user register that receives the first instance. }
      multi:          { word: 4, group: MultiDraw }
      initiator:      { word: 9, group: DrawInitiator }
    examples:
      - gen: gfx10
        words: [0xc0082c00, 0, 0x8d, 0x8f, 0x8000008e, 0xa, 0, 0, 0x20, 0x2]
        values: { draw_index_loc: 0x8e, draw_index_enable: true, draw_count: 10, stride: 32 }

  DRAW_INDEX_INDIRECT_MULTI:
    doc: DRAW_INDIRECT_MULTI with an index buffer.
    opcode: 0x38
    tags: [draw]
    evidence: capture
    fields:
      data_offset:         { word: 1, show: hex, doc: The bytes from SET_BASE's address to the arguments. }
      base_vtx_loc:        { word: 2, bits: 15:0, show: hex, doc: The user register that receives the vertex offset. }
      start_indx_loc:      { word: 2, bits: 31:16, show: hex, since: gfx9, doc: The user register that receives the first index. }
      start_inst_loc:      { word: 3, bits: 15:0, show: hex, doc: The user register that receives the first instance. }
      task_shader_mode:    { word: 4, bits: 25, since: gfx11 }
      disable_cpvgtdma_sm: { word: 4, bits: 26, since: gfx10, until: gfx103 }
      start_indx_enable:   { word: 4, bits: 28, since: gfx9 }
      multi:               { word: 4, group: MultiDraw }
      initiator:           { word: 9, group: DrawInitiator }
    examples:
      - gen: gfx10
        words: [0xc0083801, 0, 0x8d, 0x8e, 0x40000000, 0xb, 0xa00034, 0xffff8001, 0x14, 0]
        values: { count_indirect_enable: true, count_addr: 0xffff800100a00034, stride: 20 }

  NUM_INSTANCES:
    doc: Sets the instance count of later draws.
    opcode: 0x2f
    tags: [draw_setting]
    evidence: capture
    fields:
      num_instances: { word: 1 }
    examples:
      - gen: gfx10
        words: [0xc0002f00, 0x1]
        values: { num_instances: 1 }

  INDEX_TYPE:
    doc: Sets the width of indices. From gfx9 drivers write VGT_INDEX_TYPE instead.
    opcode: 0x2a
    tags: [draw_setting]
    evidence: capture
    fields:
      index_type:   { word: 1, bits: 1:0, type: IndexWidth }
      swap_mode:    { word: 1, bits: 3:2, type: ByteSwap }
      buf_type:     { word: 1, bits: 5:4, until: gfx8 }
      rdreq_policy:
        - { word: 1, bits: 7:6, until: gfx7 }
        - { word: 1, bits: 6, type: uint, gens: [gfx8] }
      atc:          { word: 1, bits: 8, until: gfx7 }
      not_eop:      { word: 1, bits: 9, until: gfx8 }
      req_path:     { word: 1, bits: 10, until: gfx8 }
      mtype:        { word: 1, bits: 12:11, gens: [gfx8] }
    examples:
      - gen: gfx6
        words: [0xc0002a00, 0]
        values: { index_type: INDEX_16 }

  INDEX_BASE:
    doc: Sets the address of the index buffer.
    opcode: 0x26
    tags: [draw_setting]
    evidence: capture
    fields:
      index_base:
        - { word: 1-2, bits: 47:0, type: address, until: gfx8 }
        - { word: 1-2, type: address, since: gfx9 }
      base_select: { word: 2, bits: 31:30, until: gfx8 }
    examples:
      - gen: gfx10
        words: [0xc0012600, 0x401d00, 0xffff8001]
        values: { index_base: 0xffff800100401d00 }
      - gen: gfx8
        words: [0xc0012600, 0x1000, 0x40000001]
        values: { index_base: 0x100001000, base_select: 1 }

  INDEX_BUFFER_SIZE:
    doc: Sets how many indices the index buffer holds.
    opcode: 0x13
    tags: [draw_setting]
    evidence: capture
    fields:
      index_buffer_size: { word: 1 }
    examples:
      - gen: gfx10
        words: [0xc0001300, 0xff180]
        values: { index_buffer_size: 0xff180 }

  SET_BASE:
    doc: Sets the address that later packets give offsets from.
    opcode: 0x11
    tags: [setting]
    evidence: capture
    fields:
      base_index: { word: 1, bits: 3:0, type: BaseIndex }
    variants:
      - when: { base_index: CE_PARTITION }
        fields:
          cs1_index: { word: 2, bits: 15:0 }
          cs2_index: { word: 3, bits: 15:0 }
      - fields:
          address: { word: 2-3, type: address }
    examples:
      - gen: gfx10
        words: [0xc0021100, 0x1, 0x6003a0, 0xffff8001]
        values: { base_index: INDIRECT_ARGUMENTS, address: 0xffff8001006003a0 }
