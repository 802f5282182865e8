# yaml-language-server: $schema=../schema.json
# What the recorders add to the kernel's stream. A file opens with one of each, in this order.

packets:
  VERSION:
    doc: The version of the file format.
    opcode: [{ value: 0x10000, gens: [i915] }, { value: 4, gens: [xe] }]
    size: 16
    evidence: source
    fields:
      version: { byte: 8, type: u32, default: 1 }
    examples:
      - { gen: i915, words: [0x10000, 0x100000, 1, 0], values: { version: 1 } }
      - { gen: xe, words: [4, 0x100000, 1, 0], values: { version: 1 } }

  DEVICE_INFO:
    doc: The GPU, and the metric set that it was programmed with.
    opcode: [{ value: 0x10001, gens: [i915] }, { value: 5, gens: [xe] }]
    size: 344
    evidence: source
    fields:
      timestamp_frequency: { byte: 8, type: u64, doc: In Hz. }
      device_id:           { byte: 16, type: u32, show: hex, doc: The PCI device id. }
      device_revision:     { byte: 20, type: u32 }
      gt_min_frequency:    { byte: 24, type: u32 }
      gt_max_frequency:    { byte: 28, type: u32 }
      engine_class:        { byte: 32-35, type: EngineClass }
      engine_instance:     { byte: 36, type: u32 }
      oa_format:           { byte: 40-43, type: OaFormat, doc: The layout of the reports. }
      metric_set_name:     { byte: 44, type: string, size: 256, doc: The set's symbol name in the metric XML. }
      metric_set_uuid:     { byte: 300, type: string, size: 40 }

  DEVICE_TOPOLOGY:
    doc: Which slices, subslices and execution units (EUs) are enabled, as bit masks that start with the slices'.
    opcode: [{ value: 0x10002, gens: [i915] }, { value: 6, gens: [xe] }]
    evidence: source
    fields:
      flags:                { byte: 8, type: u16, show: hex }
      max_slices:           { byte: 10, type: u16 }
      max_subslices:        { byte: 12, type: u16, doc: In one slice. }
      max_eus_per_subslice: { byte: 14, type: u16 }
      subslice_offset:      { byte: 16, type: u16, doc: Where the subslice masks start in `data`. }
      subslice_stride:      { byte: 18, type: u16, doc: Bytes from one slice's mask to the next. }
      eu_offset:            { byte: 20, type: u16, doc: Where the EU masks start in `data`. }
      eu_stride:            { byte: 22, type: u16, doc: Bytes from one subslice's mask to the next. }
    sequence:
      data: { type: bytes }

  TIMESTAMP_CORRELATION:
    doc: The CPU's clock and the command streamer's, read at the same moment.
    opcode: [{ value: 0x10003, gens: [i915] }, { value: 7, gens: [xe] }]
    evidence: source
    fields:
      cpu_timestamp: { byte: 8, type: u64, doc: In nanoseconds. }
      gpu_timestamp: { byte: 16, type: u64, doc: In ticks. }
    examples:
      - gen: i915
        words: [0x10003, 0x180000, 0x6a7760be, 0x1f1f, 0xb2f92a00, 4]
        values: { cpu_timestamp: 0x1f1f6a7760be, gpu_timestamp: 0x4b2f92a00 }
