# yaml-language-server: $schema=../schema.json
enums:
  FillSize: { BYTE: 0, DWORD: 2 }

records:
  AddressPair:
    doc: One more piece of a COPY_PHYSICAL_LINEAR.
    evidence: table
    fields:
      src_addr: { word: 0-1, type: address }
      dst_addr: { word: 2-3, type: address }

groups:
  LinearCopy:
    flags:     { group: Encrypted }
    cpv:       { word: 0, bits: 19, since: gfx103, until: gfx115, doc: The cache policies are valid. }
    count:
      - { word: 1, bits: 21:0, until: gfx8, doc: How many bytes. }
      - { word: 1, bits: 21:0, stored: minus_one, since: gfx9, until: gfx10, doc: How many bytes. }
      - { word: 1, bits: 29:0, stored: minus_one, since: gfx103, doc: How many bytes. }
    src:       { byte: 11, group: HostAccess, prefix: src_ }
    src_addr:  { word: 3-4, type: address }
  PhysicalCopy:
    dst_mtype:     { bits: 5:3, since: gfx10, until: gfx115 }
    dst_l2_policy: { bits: 7:6, since: gfx10, until: gfx115 }
    dst_llc:       { bits: 8, since: gfx103, until: gfx115 }
    src_mtype:     { bits: 13:11, since: gfx10, until: gfx115 }
    src_l2_policy: { bits: 15:14, since: gfx10, until: gfx115 }
    src_llc:       { bits: 16, since: gfx103, until: gfx115 }
    dst_sw:
      - { bits: 17:16, until: gfx10 }
      - { bits: 18:17, since: gfx103, until: gfx115 }
    dst_gcc:       { bits: 19 }
    dst_sys:       { bits: 20 }
    dst_snoop:     { bits: 22 }
    dst_gpa:       { bits: 23 }
    src_sw:        { bits: 25:24, until: gfx115 }
    src_sys:       { bits: 28 }
    src_snoop:     { bits: 30 }
    src_gpa:       { bits: 31 }
  # How one side of a `_BC` copy is accessed.
  LegacyAccess:
    sw: { byte: 0, bits: 1:0, doc: How bytes are swapped. }
    ha:
      - { byte: 0, bits: 6, until: gfx103 }
      - { byte: 0, bits: 3, since: gfx11 }

packets:
  COPY_LINEAR:
    doc: Copies a run of bytes.
    opcode: 1/0
    tags: [transfer]
    evidence: capture
    fields:
      copy:      { group: LinearCopy }
      dcc:       { word: 0, bits: 19, since: gfx12, doc: A word about compression follows. }
      backwards: { word: 0, bits: 25, since: gfx10, doc: Copies from the end. }
      broadcast: { word: 0, bits: 27, const: 0 }
      dst:       { byte: 10, group: HostAccess, prefix: dst_ }
      dst_addr:  { word: 5-6, type: address }
    variants:
      - { until: gfx115 }
      - { since: gfx12, when: { dcc: false } }
      - since: gfx12
        when: { dcc: true }
        fields:
          compression: { word: 7, group: Compression }
    examples:
      - { gen: gfx7, words: [1, 0x80, 0, 0x900100, 0, 0x125000, 0xf4], values: { count: 128, dst_addr: 0xf400125000 } }
      - { gen: gfx103, words: [1, 0xfff, 0, 0x1000, 0x8001, 0x2000, 0x8001], values: { count: 4096, src_addr: 0x800100001000 } }
      - { gen: gfx12, words: [0x80001, 0xffff, 0, 0x100000, 0, 0x200000, 0xf4, 0], values: { dcc: true, count: 65536 } }

  COPY_BROADCAST_LINEAR:
    doc: Copies a run of bytes to two places.
    opcode: 1/0
    tags: [transfer]
    evidence: table
    fields:
      copy:      { group: LinearCopy }
      broadcast: { word: 0, bits: 27, const: 1 }
      dst2:      { byte: 9, group: HostAccess, prefix: dst2_ }
      dst1:      { byte: 10, group: HostAccess, prefix: dst1_ }
      dst1_addr: { word: 5-6, type: address }
      dst2_addr: { word: 7-8, type: address }

  COPY_LINEAR_BC:
    doc: COPY_LINEAR in the manner of gfx8.
    opcode: 1/16
    since: gfx10
    until: gfx115
    tags: [transfer]
    evidence: table
    fields:
      raw_count: { word: 1, bits: 21:0 }
      dst:       { byte: 10, group: LegacyAccess, prefix: dst_ }
      src:       { byte: 11, group: LegacyAccess, prefix: src_ }
      src_addr:  { word: 3-4, type: address }
      dst_addr:  { word: 5-6, type: address }

  COPY_STRUCT:
    doc: Copies between a structured buffer and a linear one.
    opcode: 1/3
    tags: [transfer]
    evidence: table
    fields:
      secure:      { group: Secure }
      cpv:         { word: 0, bits: 28, since: gfx103, until: gfx115 }
      detile:      { word: 0, bits: 31, doc: The linear buffer is the destination. }
      sb_addr:     { word: 1-2, type: address }
      start_index: { word: 3 }
      raw_count:   { word: 4 }
      raw_stride:  { word: 5, bits: 10:0 }
      linear:
        - { byte: 23, group: HostAccess, prefix: linear_, until: gfx8 }
        - { byte: 22, group: HostAccess, prefix: linear_, since: gfx9 }
      struct:
        - { byte: 22, group: HostAccess, prefix: struct_, until: gfx8 }
        - { byte: 23, group: HostAccess, prefix: struct_, since: gfx9 }
      linear_addr: { word: 6-7, type: address }

  COPY_DIRTY_PAGE:
    doc: Copies the pages that were written to.
    opcode: 1/7
    since: gfx9
    tags: [transfer]
    evidence: table
    fields:
      secure:          { group: Secure }
      cpv:             { word: 0, bits: 19, since: gfx103, until: gfx115 }
      all:             { word: 0, bits: 31, doc: Copies clean pages too. }
      raw_count:       { word: 1, bits: 21:0 }
      dst_mall_policy: { word: 2, bits: 3:2, since: gfx12 }
      src_mall_policy: { word: 2, bits: 11:10, since: gfx12 }
      access:          { word: 2, group: PhysicalCopy }
      src_addr:        { word: 3-4, type: address }
      dst_addr:        { word: 5-6, type: address }

  COPY_PHYSICAL_LINEAR:
    doc: Copies runs of bytes between physical addresses.
    opcode: 1/8
    since: gfx9
    tags: [transfer]
    evidence: table
    fields:
      secure:          { group: Secure }
      cpv:             { word: 0, bits: 19, since: gfx103, until: gfx115 }
      nsd:             { word: 0, bits: 28, since: gfx12 }
      raw_count:       { word: 1, bits: 21:0 }
      addr_pair_num:   { word: 1, bits: 31:24, since: gfx10 }
      dst_mall_policy: { word: 2, bits: 9:8, since: gfx12 }
      src_mall_policy: { word: 2, bits: 17:16, since: gfx12 }
      access:          { word: 2, group: PhysicalCopy }
      dst_log:         { word: 2, bits: 21 }
      src_gcc:         { word: 2, bits: 27 }
      compression:     { word: 3, group: Compression, since: gfx12 }
      dcc:             { word: 3, bits: 31, since: gfx12 }
      src_addr:
        - { word: 3-4, type: address, until: gfx115 }
        - { word: 4-5, type: address, since: gfx12 }
      dst_addr:
        - { word: 5-6, type: address, until: gfx115 }
        - { word: 6-7, type: address, since: gfx12 }
    sequence:
      more_pairs: { list: AddressPair, length: addr_pair_num, since: gfx10 }

  COPY_PAGE_TRANSFER:
    doc: Moves pages between the GPU's memory and the system's, and updates their page-table entries.
    opcode: 1/12
    since: gfx12
    tags: [transfer]
    evidence: table
    fields:
      secure:                { group: Secure }
      page_size:             { word: 0, bits: 27:24 }
      direction:             { word: 0, bits: 31 }
      pte_mall_policy:       { word: 1, bits: 1:0 }
      pte_sys:               { word: 1, bits: 4 }
      pte_snp:               { word: 1, bits: 6 }
      localmem_mall_policy:  { word: 1, bits: 9:8 }
      localmem_snp:          { word: 1, bits: 14 }
      sysmem_mall_policy:    { word: 1, bits: 17:16 }
      sysmem_snp:            { word: 1, bits: 22 }
      sysmem_addr_array_num: { word: 1, bits: 31:24, stored: minus_one }
      compression:           { word: 2, group: Compression }
      dcc:                   { word: 2, bits: 31 }
      mask:                  { word: 3, type: u64, show: hex }
      pte_addr:              { word: 5-6, bits: 63:3, type: address }
      localmem_addr:         { word: 7-8, type: address }
    sequence:
      sysmem_addrs: { list: u64, length: sysmem_addr_array_num, show: hex }

  WRITE_UNTILED:
    doc: Writes the words that it holds to memory. Linux calls it WRITE_LINEAR.
    opcode: 2/0
    tags: [transfer]
    evidence: capture
    fields:
      flags:      { group: Encrypted }
      nopte_comp: { word: 0, bits: 16, since: gfx12 }
      cpv:        { word: 0, bits: 28, since: gfx103, until: gfx115, doc: The cache policy is valid. }
      dst_addr:   { word: 1-2, type: address }
      count:
        - { word: 3, bits: 21:0, until: gfx8 }
        - { word: 3, bits: 19:0, stored: minus_one, since: gfx9 }
      physical:   { word: 3, group: Physical, since: gfx12 }
      access:     { byte: 15, group: Access }
    sequence:
      data: { list: u32, length: count, show: hex }
    examples:
      - { gen: gfx9, words: [2, 0x2000, 0x7f12, 0, 0x1234], values: { dst_addr: 0x7f1200002000, data: [0x1234] } }
      - gen: gfx7
        words: [2, 0x123000, 0xf4, 6, 0x12345067, 0, 0x12346067, 0, 0x12347067, 0]
        values: { data: [0x12345067, 0, 0x12346067, 0, 0x12347067, 0] }

  CONSTANT_FILL:
    doc: Fills memory with a byte or a word.
    opcode: 11/0
    tags: [transfer]
    evidence: capture
    fields:
      sw:         { word: 0, bits: 17:16, until: gfx115, doc: How bytes are swapped. }
      nopte_comp: { word: 0, bits: 16, since: gfx12 }
      physical:   { group: Physical, since: gfx12 }
      cached:     { group: Cached }
      mall:       { group: Mall }
      fillsize:   { word: 0, bits: 31:30, type: FillSize }
      dst_addr:   { word: 1-2, type: address }
      src_data:   { word: 3, show: hex }
      count:
        - { word: 4, bits: 21:0, until: gfx8, doc: How many bytes. }
        - { word: 4, bits: 21:0, stored: minus_one, since: gfx9, until: gfx103, doc: How many bytes. }
        - { word: 4, bits: 29:0, stored: minus_one, since: gfx11, doc: How many bytes. }
    examples:
      - { gen: gfx7, words: [0xb, 0x400000, 0xf4, 0xa5a5a5a5, 0x1000], values: { count: 4096 } }
      - { gen: gfx103, words: [0x8000000b, 0x3000, 0x8001, 0x11223344, 0xff], values: { fillsize: DWORD, count: 256 } }

  DATA_FILL_MULTI:
    doc: Fills evenly spaced runs of memory.
    opcode: 11/1
    since: gfx9
    tags: [transfer]
    evidence: table
    fields:
      cached:        { group: Cached }
      mall_policy:   { word: 0, bits: 25:24, since: gfx12 }
      memlog_clr:    { word: 0, bits: 31 }
      byte_stride:   { word: 1 }
      raw_dma_count: { word: 2 }
      dst_addr:      { word: 3-4, type: address }
      raw_count:     { word: 5, bits: 25:0 }

  DECOMPRESS_BLT_LINEAR:
    doc: Decompresses a run of memory in place.
    opcode: 11/3
    since: gfx12
    tags: [transfer]
    evidence: table
    fields:
      secure:    { group: Secure }
      mall:      { group: Mall }
      src_addr:  { word: 1-2, bits: 63:8, type: address }
      raw_count: { word: 3, bits: 31:8 }
