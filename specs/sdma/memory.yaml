# yaml-language-server: $schema=../schema.json
enums:
  GliInvalidate: { NONE: 0, ALL: 1, RANGE: 2, FIRST_LAST: 3 }
  Gl1Range: { ALL: 0, RANGE: 2, FIRST_LAST: 3 }
  Gl2Range: { ALL: 0, VOLATILE: 1, RANGE: 2, FIRST_LAST: 3 }
  CacheOrder: { PARALLEL: 0, FORWARD: 1, REVERSE: 2 }

groups:
  GcrControl:
    gli_inv:     { byte: 0, bits: 1:0, type: GliInvalidate, doc: How much of the instruction caches to invalidate. }
    gl1_range:   { byte: 0, bits: 3:2, type: Gl1Range, doc: Which addresses the actions on the caches above L2 cover. }
    glm_wb:      { byte: 0, bits: 4, doc: Writes the metadata cache back. }
    glm_inv:     { byte: 0, bits: 5, doc: Invalidates the metadata cache. }
    glk_wb:      { byte: 0, bits: 6, doc: Writes the scalar caches back. }
    glk_inv:     { byte: 0, bits: 7, doc: Invalidates the scalar caches. }
    glv_inv:     { byte: 1, bits: 0, doc: Invalidates the vector caches. }
    gl1_inv:     { byte: 1, bits: 1, doc: Invalidates the L1 cache of each shader array. }
    gl2_us:      { byte: 1, bits: 2, doc: Limits the L2 action to unshared lines. }
    gl2_range:   { byte: 1, bits: 4:3, type: Gl2Range, doc: Which addresses the L2 action covers. }
    gl2_discard: { byte: 1, bits: 5, doc: Drops L2's dirty lines without writing them. }
    gl2_inv:     { byte: 1, bits: 6, doc: Invalidates L2. }
    gl2_wb:      { byte: 1, bits: 7, doc: Writes L2's dirty lines back to memory. }
    seq:         { byte: 2, bits: 1:0, type: CacheOrder, doc: The order of the levels. }
    range_is_pa: { byte: 2, bits: 2, doc: The range is of physical addresses. }
  GcrRequest:
    broadcast: { word: 1, bits: 1, since: gfx12 }
    base_va:
      - { word: 1-2, bits: 47:7, type: address, until: gfx12, doc: The start of the range. }
      - { word: 1-2, bits: 56:7, type: address, since: gfx121, doc: The start of the range. }
    control:
      - { byte: 10, group: GcrControl, until: gfx12 }
      - { byte: 12, group: GcrControl, since: gfx121 }
    limit_va:
      - { word: 3-4, bits: 47:7, type: address, until: gfx12, doc: The end of the range. }
      - parts: [{ word: 3, bits: 31:23 }, { word: 4 }, { word: 5, bits: 8:0 }]
        shift: 7
        show: hex
        since: gfx121
        doc: The end of the range.

packets:
  GCR_REQ:
    doc: Writes back or invalidates the graphics caches.
    opcode: 17/0
    since: gfx10
    evidence: capture
    fields:
      request: { group: GcrRequest }
      vmid:
        - { word: 4, bits: 27:24, until: gfx12 }
        - { word: 5, bits: 29:26, since: gfx121 }
    examples:
      - { gen: gfx11, words: [0x11, 0, 0xc3a10000, 0, 0], values: { gli_inv: ALL, glm_inv: true, gl2_inv: true, gl2_wb: true } }

  GCR_USER:
    doc: GCR_REQ for the queue's own address space.
    opcode: 17/1
    gens: [gfx12]
    evidence: table
    fields:
      request: { group: GcrRequest }

  GPUVM_INV:
    doc: Invalidates address translations.
    opcode: 16/0
    since: gfx10
    evidence: table
    fields:
      per_vmid_inv_req: { word: 1, bits: 15:0, show: hex, doc: A bit for each address space. }
      flush_type:       { word: 1, bits: 18:16 }
      l2_ptes:          { word: 1, bits: 19 }
      l2_pde0:          { word: 1, bits: 20 }
      l2_pde1:          { word: 1, bits: 21 }
      l2_pde2:          { word: 1, bits: 22 }
      l1_ptes:          { word: 1, bits: 23 }
      clr_protection_fault_status_addr: { word: 1, bits: 24 }
      log_request:      { word: 1, bits: 25 }
      four_kilobytes:   { word: 1, bits: 26 }
      s:                { word: 2, bits: 0 }
      page_va:          { word: 2-3, bits: 36:1, shift: 12, show: hex, doc: The address of the page. }

  VM_INVALIDATION:
    doc: Asks a memory hub to invalidate address translations, and waits for its answer.
    opcode: 8/4
    since: gfx10
    tags: [wait]
    evidence: capture
    fields:
      gfx_eng_id:     { word: 0, bits: 20:16, since: gfx11, doc: The invalidation engine of the graphics hub. 31 is none. }
      mm_eng_id:      { word: 0, bits: 28:24, since: gfx11, doc: That of the multimedia hub. 31 is none. }
      invalidatereq:  { word: 1, show: hex, doc: The value for the engine's request register. }
      address_range:
        parts: [{ word: 2 }, { word: 3, bits: 20:16 }]
        show: hex
        doc: The value for its pair of range registers. All ones is every address.
      invalidateack:  { word: 3, bits: 15:0, show: hex, doc: A bit for each address space that must answer. }
      gfx_hub:        { word: 3, bits: 21, until: gfx103, doc: Asks the graphics hub. }
      mm_hub:         { word: 3, bits: 22, until: gfx103, doc: Asks the multimedia hub. }
    examples:
      - gen: gfx11
        words: [0x1f0c0408, 0xf80008, 0xffffffff, 0x1f0008]
        values: { gfx_eng_id: 12, address_range: 0x1fffffffff, invalidateack: 8 }

  WRITE_INCR:
    doc: Writes page-table entries whose addresses rise in even steps. Linux calls it GEN_PTEPDE.
    opcode: 12/0
    tags: [transfer]
    evidence: capture
    fields:
      cached:   { group: Cached }
      dst_addr: { word: 1-2, type: address }
      mask:     { word: 3, type: u64, show: hex, doc: The flags of every entry. }
      init:     { word: 5, type: u64, show: hex, doc: The address in the first entry. }
      incr:     { word: 7, type: u64, show: hex, doc: The step from one to the next. }
      count:
        - { word: 9, bits: 18:0, until: gfx8, doc: How many 8-byte entries. }
        - { word: 9, bits: 18:0, stored: minus_one, since: gfx9, doc: How many 8-byte entries. }
    examples:
      - { gen: gfx7, words: [0xc, 0x124000, 0xf4, 0x71, 0, 0x80000000, 0, 0x1000, 0, 0x200], values: { count: 512 } }
      - { gen: gfx11, words: [0xc, 0x124000, 0xf4, 0x71, 0, 0x80000000, 0, 0x1000, 0, 0x1ff], values: { count: 512 } }

  PTEPDE_COPY:
    doc: Copies page-table entries, and sets or clears bits in them.
    opcode: 12/1
    since: gfx9
    tags: [transfer]
    evidence: table
    fields:
      tmz:              { word: 0, bits: 18, since: gfx10 }
      cpv:              { word: 0, bits: 28, since: gfx11, until: gfx115 }
      ptepde_op:        { word: 0, bits: 31 }
      src_addr:         { word: 1-2, type: address }
      dst_addr:         { word: 3-4, type: address }
      mask:             { word: 5, type: u64, show: hex }
      raw_count:        { word: 7, bits: 18:0 }
      dst_cache_policy: { word: 7, bits: 24:22, since: gfx11, until: gfx115 }
      src_cache_policy: { word: 7, bits: 31:29, since: gfx11, until: gfx115 }

  PTEPDE_RMW:
    doc: Changes some bits of page-table entries.
    opcode: 12/2
    since: gfx9
    tags: [transfer]
    evidence: table
    fields:
      mtype:      { word: 0, bits: 18:16, since: gfx10, until: gfx115 }
      gcc:        { word: 0, bits: 19 }
      physical:   { group: Physical }
      cached:     { group: CachedByLevel }
      addr:       { word: 1-2, type: address }
      mask:       { word: 3, type: u64, show: hex }
      value:      { word: 5, type: u64, show: hex }
      num_of_pte: { word: 7, since: gfx11 }

  PTEPDE_COPY_BACKWARDS:
    doc: Copies page-table entries in either direction.
    opcode: 12/3
    since: gfx9
    tags: [transfer]
    evidence: table
    fields:
      pte_size:        { word: 0, bits: 29:28 }
      direction:       { word: 0, bits: 30 }
      ptepde_op:       { word: 0, bits: 31 }
      src_addr:        { word: 1-2, type: address }
      dst_addr:        { word: 3-4, type: address }
      mask_first_xfer: { word: 5, bits: 7:0, show: hex }
      mask_last_xfer:  { word: 5, bits: 15:8, show: hex }
      raw_count:       { word: 6, bits: 16:0 }
