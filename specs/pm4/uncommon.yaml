# yaml-language-server: $schema=../schema.json
# Packets with a public layout that few drivers emit.

packets:
  ATOMIC_GDS:
    doc: Performs an atomic operation on the global data share.
    opcode: 0x1d
    until: gfx115
    evidence: source
    fields:
      atom_op:        { word: 1, bits: 7:0 }
      atom_cmp_swap:  { word: 1, bits: 16 }
      atom_complete:  { word: 1, bits: 17 }
      atom_read:      { word: 1, bits: 18 }
      atom_rd_cntl:   { word: 1, bits: 20:19 }
      engine_sel:     { word: 1, bits: 31:30, type: CpEngine, since: gfx9 }
      auto_inc_bytes: { word: 2, bits: 5:0 }
      dmode:          { word: 2, bits: 8 }
      atom_base:      { word: 3, bits: 15:0, show: hex }
      atom_size:      { word: 4, bits: 15:0 }
      atom_offset0:   { word: 5, bits: 7:0 }
      atom_offset1:   { word: 5, bits: 23:16 }
      atom_dst:       { word: 6, show: hex }
      atom_src0:      { word: 7, type: u64, show: hex }
      atom_src1:      { word: 9, type: u64, show: hex }

  DMA_DATA_FILL_MULTI:
    doc: Fills evenly spaced ranges of memory.
    opcode: 0x9a
    since: gfx9
    tags: [transfer]
    evidence: source
    fields:
      engine:           { word: 1, bits: 0, type: DmaEngine }
      memlog_clear:     { word: 1, bits: 10 }
      dst_sel:          { word: 1, bits: 21:20, type: DmaDestination }
      dst_cache_policy: { word: 1, bits: 26:25, type: CachePolicy }
      src_sel:          { word: 1, bits: 30:29, type: DmaSource }
      cp_sync:          { word: 1, bits: 31 }
      byte_stride:      { word: 2 }
      dma_count:        { word: 3 }
      dst_addr:         { word: 4-5, type: address }
      byte_count:       { word: 6, bits: 25:0 }

  DRAW_INDEX_IMMD:
    doc: Draws with the indices that follow.
    opcode: 0x2e
    until: gfx6
    tags: [draw]
    evidence: source
    fields:
      index_count: { word: 1 }
      initiator:   { word: 2, group: DrawInitiator }
    sequence:
      indices: { list: u32, show: hex }

  DRAW_INDEX_MULTI_AUTO:
    doc: Draws several primitives of one size without an index buffer.
    opcode: 0x30
    tags: [draw]
    evidence: source
    fields:
      prim_count:        { word: 1 }
      initiator:         { word: 2, group: DrawInitiator }
      num_input_cp:      { word: 3, bits: 11:6, since: gfx12 }
      prim_per_subgroup: { word: 3, bits: 20:12, since: gfx12 }
      index_offset:
        - { word: 3, bits: 15:0, until: gfx115 }
        - { word: 4, bits: 15:0, since: gfx12 }
      prim_type:
        - { word: 3, bits: 20:16, until: gfx115 }
        - { word: 4, bits: 20:16, since: gfx12 }
      index_count:
        - { word: 3, bits: 31:21, until: gfx115 }
        - { word: 4, bits: 31:21, since: gfx12 }

  DRAW_INDEX_MULTI_INST:
    doc: Draws instances whose object ids are in memory.
    opcode: 0x3a
    since: gfx9
    until: gfx115
    tags: [draw]
    evidence: source
    fields:
      instance_count: { word: 1 }
      obj_id_addr:    { word: 2-3, type: address }
      max_size:       { word: 4 }
      index_base:     { word: 5-6, type: address }
      index_count:    { word: 7 }
      initiator:      { word: 8, group: DrawInitiator }

  MPEG_INDEX:
    doc: Draws rectangles from the indices that follow.
    opcode: 0x3a
    until: gfx6
    tags: [draw]
    evidence: source
    fields:
      num_indices: { word: 1 }
      initiator:   { word: 2, group: DrawInitiator }
    sequence:
      rect_indices: { list: u32, show: hex }

  SCRATCH_RAM_WRITE:
    doc: Writes to the command processor's scratch RAM.
    opcode: 0x7d
    until: gfx8
    evidence: source
    fields:
      scratch_addr: { word: 1, bits: 7:0, show: hex }
      eng_sel:      { word: 1, bits: 31:30 }
    sequence:
      data: { list: u32, show: hex }

  GFX_PIPE_LOCK:
    doc: Locks the graphics pipeline to this queue.
    opcode: 0x75
    since: gfx9
    until: gfx115
    words: 2
    evidence: source
    fields:
      sync_ssu_cntx_mgr: { word: 1, bits: 0, since: gfx10 }
      sync_dma:          { word: 1, bits: 1, since: gfx10 }

  UPDATE_DB_SUMMARIZER_TIMEOUT:
    doc: Sets the timeouts of the depth block's summarizer.
    opcode: 0xef
    since: gfx12
    evidence: source
    fields:
      reg_value: { word: 1, show: hex }
