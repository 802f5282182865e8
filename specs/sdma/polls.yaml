# yaml-language-server: $schema=../schema.json
enums:
  Comparison: { ALWAYS: 0, LESS: 1, LESS_EQUAL: 2, EQUAL: 3, NOT_EQUAL: 4, GREATER_EQUAL: 5, GREATER: 6 }

groups:
  PollCached:
    cache_policy: { bits: 22:20, since: gfx103, until: gfx115 }
    mall_policy:  { bits: 23:22, since: gfx12, doc: How the last-level cache keeps the data. }
    cpv:          { bits: 24, since: gfx103, until: gfx115, doc: The cache policy is valid. }
  RegisterRoute:
    virtual_die_id: { bits: 17:16, since: gfx12 }
    domain:         { bits: 18, since: gfx12 }
    bridge:         { bits: 19, since: gfx12 }

packets:
  POLL_REGMEM:
    doc: Polls a register or memory until its masked value passes a comparison.
    opcode: 8/0
    tags: [wait]
    evidence: capture
    fields:
      route:       { group: RegisterRoute }
      cached:      { group: PollCached }
      hdp_flush:   { word: 0, bits: 26, until: gfx115, doc: Writes the value to register2 first. }
      mode:        { word: 0, bits: 27:26, since: gfx12, doc: 1 writes the value to register2 first. }
      func:        { word: 0, bits: 30:28, type: Comparison, doc: How what is read must compare with the value for the wait to end. }
      mem_poll:    { word: 0, bits: 31, doc: Polls memory and not a register. }
      value:       { word: 3, show: hex }
      mask:        { word: 4, show: hex, doc: The bits that count. }
      interval:    { word: 5, bits: 15:0, doc: The pause between polls. }
      retry_count: { word: 5, bits: 27:16, doc: How often to poll. 4095 is for ever. }
    variants:
      - when: { mem_poll: true }
        fields:
          addr: { word: 1-2, type: address, doc: The memory to poll. }
      - fields:
          register:  { word: 1, show: hex, doc: The byte address of the register to poll. }
          register2: { word: 2, show: hex, doc: The byte address of the register to write first. }
    register_fields: { register: {} }
    examples:
      - gen: gfx9
        words: [0xd0000008, 0x1000, 0x7f12, 6, 0xffffffff, 0xfff0004]
        values: { func: GREATER_EQUAL, addr: 0x7f1200001000, value: 6, retry_count: 4095 }
      - { gen: gfx12, words: [0x30000008, 0xa4e4, 0, 8, 8, 0xfff000a], values: { func: EQUAL, register: 0xa4e4 } }

  POLL_REG_WRITE_MEM:
    doc: Copies a register to memory.
    opcode: 8/1
    since: gfx9
    evidence: table
    fields:
      route:       { group: RegisterRoute }
      mall_policy: { word: 0, bits: 23:22, since: gfx12 }
      cached:      { group: Cached }
      register:    { word: 1, bits: 31:2, shift: 2, show: hex, doc: Its byte address. }
      addr:        { word: 2-3, type: address }
    register_fields: { register: {} }

  POLL_DBIT_WRITE_MEM:
    doc: Copies the dirty bits of a range of pages to memory.
    opcode: 8/2
    since: gfx9
    evidence: table
    fields:
      ea:          { word: 0, bits: 17:16, until: gfx115 }
      mall_policy: { word: 0, bits: 17:16, since: gfx12 }
      dp:          { word: 0, bits: 23, since: gfx12 }
      vfid:        { word: 0, bits: 28:24, since: gfx12 }
      cached:      { group: Cached }
      addr:        { word: 1-2, type: address }
      start_page:
        - { word: 3, bits: 31:4, show: hex, until: gfx115 }
        - { word: 3, bits: 22:0, show: hex, since: gfx12 }
      page_num:    { word: 4 }

  POLL_MEM_VERIFY:
    doc: Compares memory with a pattern or with other memory, and records where it differs.
    opcode: 8/3
    since: gfx9
    words: 13
    evidence: table
    fields:
      cache_policy: { word: 0, bits: 26:24, since: gfx103 }
      cpv:          { word: 0, bits: 28, since: gfx103 }
      mode:         { word: 0, bits: 31 }
      pattern:      { word: 1, show: hex }
      cmp0_start:   { word: 2-3, type: address }
      cmp0_end:     { word: 4-5, type: address }
      cmp1_start:   { word: 6-7, type: address }
      cmp1_end:     { word: 8-9, type: address }
      rec:          { word: 10-11, type: address, doc: Where the result goes. }

  SEMAPHORE:
    doc: Signals a semaphore in memory, or waits for it.
    opcode: 7/0
    tags: [wait]
    evidence: table
    fields:
      write_one: { word: 0, bits: 29, doc: A signal sets it to one and does not add one. }
      signal:    { word: 0, bits: 30, doc: Signals and does not wait. }
      mailbox:   { word: 0, bits: 31 }
      addr:      { word: 1-2, type: address }

  SRBM_WRITE:
    doc: Writes a register.
    opcode: 14/0
    until: gfx115
    evidence: capture
    fields:
      byte_en:    { word: 0, bits: 31:28, show: hex, doc: A bit for each byte to write. }
      register:
        - { word: 1, bits: 15:0, shift: 2, show: hex, until: gfx8, doc: Its byte address. }
        - { word: 1, bits: 17:0, shift: 2, show: hex, since: gfx9, doc: Its byte address. }
      apertureid: { word: 1, bits: 31:20, since: gfx10 }
      data:       { word: 2, show: hex }
    writes:
      - { to: register, value: data, when: { byte_en: 15 }, until: gfx9 }
      - { to: register, value: data, when: { byte_en: 15, apertureid: 0 }, since: gfx10 }
    examples:
      - { gen: gfx7, words: [0xf000000e, 0x552, 0xf4123], values: { register: 0x1548, data: 0xf4123 } }

  REGISTER_WRITE:
    doc: Writes a register.
    opcode: 14/0
    since: gfx12
    evidence: capture
    fields:
      route:    { group: RegisterRoute }
      register: { word: 1, bits: 31:2, shift: 2, show: hex, doc: Its byte address. }
      data:     { word: 2, show: hex }
    writes: { to: register, value: data }
    examples:
      - { gen: gfx12, words: [0xe, 0xa49c, 0xf80008], values: { register: 0xa49c, data: 0xf80008 } }

  REGISTER_RMW:
    doc: Changes some bits of a register.
    opcode: 14/1
    since: gfx10
    evidence: table
    fields:
      route:       { group: RegisterRoute }
      register:
        - { word: 1, bits: 17:0, shift: 2, show: hex, until: gfx103, doc: Its byte address. }
        - { word: 1, bits: 19:0, shift: 2, show: hex, since: gfx11, until: gfx115, doc: Its byte address. }
        - { word: 1, bits: 31:2, shift: 2, show: hex, since: gfx12, doc: Its byte address. }
      aperture_id: { word: 1, bits: 31:20, until: gfx115 }
      mask:        { word: 2, show: hex }
      value:       { word: 3, show: hex }
      stride:      { word: 4, bits: 19:0, since: gfx11, until: gfx115 }
      num_of_reg:  { word: 4, bits: 31:20, since: gfx11, until: gfx115 }
    register_fields: { register: {} }
