# yaml-language-server: $schema=../schema.json
doc: The command stream of SDMA, the copy engine of AMD GPUs, in versions 2 (gfx7) to 7 (gfx12).
generations: [gfx7, gfx8, gfx9, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121]
file: { extensions: [sdma] }
stream: { header: Header, body: words }

headers:
  Header:
    doc: Opens a packet. It has no length, so nothing can be framed after an unknown one.
    key: op/sub_op
    size: 4
    fields:
      op:     { word: 0, bits: 7:0 }
      sub_op: { word: 0, bits: 15:8 }

groups:
  Secure:
    tmz: { bits: 18, since: gfx9, doc: The memory is in the trusted zone. }
  Encrypted:
    encrypt: { bits: 16, since: gfx9, until: gfx115 }
    secure:  { group: Secure }
  Cached:
    cache_policy: { bits: 26:24, since: gfx103, until: gfx115 }
    cpv:          { bits: 28, since: gfx103, until: gfx115, doc: The cache policy is valid. }
  CachedByLevel:
    l2_policy:  { bits: 25:24, since: gfx10, until: gfx115 }
    llc_policy: { bits: 26, since: gfx103, until: gfx115 }
    cpv:        { bits: 28, since: gfx103, until: gfx115, doc: The cache policy is valid. }
  Mall:
    mall_policy: { bits: 27:26, since: gfx12, doc: How the last-level cache keeps the data. }
  Physical:
    sys: { bits: 20, doc: The address is in system memory. }
    snp: { bits: 22, doc: Snoops the CPU's caches. }
    gpa: { bits: 23, doc: The address is a guest's physical one. }
  # How one side of a copy is accessed. Each takes a byte of a word.
  Access:
    sw:           { byte: 0, bits: 1:0, until: gfx115, doc: How bytes are swapped. }
    cache_policy: { byte: 0, bits: 4:2, since: gfx103, until: gfx115 }
    mall_policy:  { byte: 0, bits: 5:4, since: gfx12, doc: How the last-level cache keeps the data. }
  HostAccess:
    access: { group: Access }
    ha:     { byte: 0, bits: 6, until: gfx8 }
  Compression:
    data_format:            { bits: 5:0 }
    number_type:            { bits: 11:9 }
    read_compression_mode:  { bits: 17:16 }
    write_compression_mode: { bits: 19:18 }
    max_comp_block_size:    { bits: 25:24 }
    max_uncomp_block_size:  { bits: 26, type: uint }
