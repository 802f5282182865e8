# yaml-language-server: $schema=../schema.json
enums:
  SpmBlock:
    CPF: 0x00
    IA: 0x01
    VGT: 0x02
    PA: 0x03
    SC: 0x04
    SPI: 0x05
    SQ: 0x06
    SX: 0x07
    TA: 0x08
    TD: 0x09
    TCP: 0x0a
    TCC: 0x0b
    TCA: 0x0c
    DB: 0x0d
    CB: 0x0e
    GDS: 0x0f
    SRBM: 0x10
    GRBM: 0x11
    GRBMSE: 0x12
    RLC: 0x13
    DMA: 0x14
    MC: 0x15
    CPG: 0x16
    CPC: 0x17
    WD: 0x18
    TCS: 0x19
    ATC: 0x1a
    ATCL2: 0x1b
    MCVML2: 0x1c
    EA: 0x1d
    RPB: 0x1e
    RMI: 0x1f
    UMCCH: 0x20
    GE: 0x21
    GL1A: 0x22
    GL1C: 0x23
    GL1CG: 0x24
    GL2A: 0x25
    GL2C: 0x26
    CHA: 0x27
    CHC: 0x28
    CHCG: 0x29
    GUS: 0x2a
    GCR: 0x2b
    PH: 0x2c
    UTCL1: 0x2d
    GEDIST: 0x2e
    GESE: 0x2f
    DFMALL: 0x30
    SQWGP: 0x31
    PC: 0x32
    GL1XA: 0x33
    GL1XC: 0x34
    WGS: 0x35
    EACPWD: 0x36
    EASE: 0x37
    RLCLOCAL: 0x38

# Writers count each `data_offset` from the end of the chunk's fixed part.
records:
  SpmCounter:
    doc: One sampled counter.
    evidence: source
    fields:
      block:       { word: 0, type: SpmBlock }
      instance:    { word: 1 }
      event_index: { word: 2 }
      data_offset: { word: 3 }
      data_size:   { word: 4, doc: The bytes of one sample. }

  SpmCounterV1:
    doc: One sampled counter, in version 1.3. Its samples have 16 bits.
    evidence: capture
    fields:
      block:       { word: 0, type: SpmBlock }
      instance:    { word: 1 }
      data_offset: { word: 2 }
      event_index: { word: 3 }
    examples:
      - { words: [0x26, 0, 0xc0, 0x23], values: { block: GL2C, data_offset: 192, event_index: 35 } }

  DfSpmCounter:
    doc: One sampled counter of the data fabric.
    evidence: source
    fields:
      block:             { word: 0, type: SpmBlock }
      event_qualifier:   { word: 1, show: hex }
      instance:          { word: 2 }
      event_index:       { word: 3 }
      data_valid_offset: { word: 4 }
      data_offset:       { word: 5 }
      data_size:         { word: 6, doc: The bytes of one sample. }

packets:
  SPM_DB:
    doc: Performance counters sampled at an interval. Each counter's samples lie together.
    opcode: 8
    evidence: capture
    variants:
      - when: { major_version: 2, minor_version: 0, preamble_size: 40, counter_size: 20 }
        fields:
          flags:           { word: 4, show: hex }
          preamble_size:   { word: 5, default: 40 }
          timestamp_count: { word: 6 }
          counter_count:   { word: 7 }
          counter_size:    { word: 8, default: 20 }
          sample_interval: { word: 9 }
        sequence:
          timestamps: { list: u64, length: timestamp_count }
          counters:   { list: SpmCounter, length: counter_count }
          samples:    { type: bytes }
      - when: { major_version: 1, minor_version: 3 }
        fields:
          flags:           { word: 4, show: hex }
          timestamp_count: { word: 5 }
          counter_count:   { word: 6 }
          sample_interval: { word: 7 }
        sequence:
          timestamps:  { list: u64, length: timestamp_count }
          counters_v1: { list: SpmCounterV1, length: counter_count }
          samples:     { type: bytes }
      - doc: The fixed part or the descriptors have another size.
        when: { major_version: 2, minor_version: 0 }
        size: 40
        sequence: { undecoded: { type: bytes } }
      - { when: { major_version: 0 | 3..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 1, minor_version: 0..2 | 4..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 2, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }

  DF_SPM_DB:
    doc: Counters of the data fabric, sampled at an interval.
    opcode: 13
    evidence: source
    variants:
      - when: { major_version: 0, minor_version: 0, preamble_size: 40, counter_size: 28 }
        fields:
          overflow:        { word: 4, bits: 0 }
          gtsc_limit_hit:  { word: 4, bits: 1 }
          preamble_size:   { word: 5, default: 40 }
          timestamp_count: { word: 6 }
          counter_count:   { word: 7 }
          counter_size:    { word: 8, default: 28 }
          sample_interval: { word: 9 }
        sequence:
          timestamps: { list: u64, length: timestamp_count }
          counters:   { list: DfSpmCounter, length: counter_count }
          samples:    { type: bytes }
      - doc: The fixed part or the descriptors have another size.
        when: { major_version: 0, minor_version: 0 }
        size: 40
        sequence: { undecoded: { type: bytes } }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
