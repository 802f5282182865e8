# yaml-language-server: $schema=../schema.json
doc: The packets of HSA's user queues, through which ROCm starts kernels.
file: { extensions: [aql] }
stream: { header: Header, body: words }

enums:
  FenceScope: { NONE: 0, AGENT: 1, SYSTEM: 2 }
  SignalCondition: { EQUAL: 0, NOT_EQUAL: 1, LESS: 2, GREATER_EQUAL: 3 }

headers:
  Header:
    doc: Opens a slot of a queue.
    key: type
    size: 4
    length: 64
    fields:
      type:          { byte: 0-1, bits: 7:0 }
      barrier:       { byte: 0-1, bits: 8, doc: Starts only when the packets before it are done. }
      acquire_scope: { byte: 0-1, bits: 10:9, type: FenceScope, doc: Whose writes it sees when it starts. }
      release_scope: { byte: 0-1, bits: 12:11, type: FenceScope, doc: Who sees its writes when it ends. }

groups:
  Workgroup:
    workgroup_size_x: { byte: 4, type: u16, doc: In work-items. }
    workgroup_size_y: { byte: 6, type: u16 }
    workgroup_size_z: { byte: 8, type: u16 }
  Kernel:
    private_segment_size: { word: 6, doc: The bytes of scratch memory for each work-item. }
    group_segment_size:   { word: 7, doc: The bytes of shared memory for each workgroup. }
    kernel_object:        { word: 8-9, type: address, doc: "The kernel's descriptor, which leads to its code." }
    kernarg_address:      { word: 10-11, type: address, doc: Its arguments. }
  Completion:
    completion_signal: { word: 14-15, type: address, doc: The signal that goes down by one at the end. 0 is none. }
  Barrier:
    dep_signals: { word: 2-3, type: address, count: 5, doc: The signals to wait for. 0 is none. }
    completion:  { group: Completion }

packets:
  INVALID:
    doc: A slot that is not ready, or that was used. Its body is stale.
    opcode: 1
    tags: [padding]
    evidence: source
    fields:
      stale_setup: { byte: 2, type: u16, show: hex }
      stale:       { word: 1, count: 15, show: hex }

  KERNEL_DISPATCH:
    doc: Runs a kernel over a grid.
    opcode: 2
    tags: [dispatch]
    evidence: capture
    fields:
      dimensions:  { byte: 2, bits: 1:0, doc: How many axes the grid has. }
      workgroup:   { group: Workgroup }
      grid_size_x: { word: 3, doc: "In work-items, not workgroups." }
      grid_size_y: { word: 4 }
      grid_size_z: { word: 5 }
      kernel:      { group: Kernel }
      completion:  { group: Completion }
    examples:
      - words: [0x30002, 0x10040, 1, 0x40, 1, 1, 0, 0, 0xf60fc880, 0x7fff, 0xe4e00000, 0x7ffe, 0, 0, 0, 0]
        values: { dimensions: 3, workgroup_size_x: 64, grid_size_x: 64, kernel_object: 0x7ffff60fc880, kernarg_address: 0x7ffee4e00000 }

  BARRIER_AND:
    doc: Holds the queue until each of its signals has been 0.
    opcode: 3
    tags: [wait]
    evidence: source
    fields:
      signals: { group: Barrier }

  AGENT_DISPATCH:
    doc: Asks an agent, such as the CPU, to run one of its functions.
    opcode: 4
    tags: [dispatch]
    evidence: source
    fields:
      function:       { byte: 2, type: u16 }
      return_address: { word: 2-3, type: address, doc: Where the result goes. }
      args:           { word: 4, type: u64, count: 4, show: hex }
      completion:     { group: Completion }

  BARRIER_OR:
    doc: Holds the queue until one of its signals is 0.
    opcode: 5
    tags: [wait]
    evidence: source
    fields:
      signals: { group: Barrier }

  AMD_PM4_IB:
    doc: Runs a buffer of PM4.
    opcode: 0
    tags: [call]
    evidence: source
    fields:
      amd_format:   { byte: 2, type: u8, const: 1 }
      pm4_header:   { word: 1, show: hex, default: 0xc0023f00, doc: That of the INDIRECT_BUFFER which the next three words complete. }
      ib_base:      { word: 2-3, bits: 63:2, type: address }
      ib_size:      { word: 4, bits: 19:0, doc: In words. }
      valid:        { word: 4, bits: 23 }
      vmid:         { word: 4, bits: 27:24 }
      cache_policy: { word: 4, bits: 29:28 }
      words_left:   { word: 5, default: 10, doc: The words of the slot after this one. }
      completion:   { group: Completion }

  AMD_BARRIER_VALUE:
    doc: Holds the queue until a signal's masked value passes a comparison.
    opcode: 0
    tags: [wait]
    evidence: source
    fields:
      amd_format: { byte: 2, type: u8, const: 2 }
      signal:     { word: 2-3, type: address }
      value:      { word: 4, type: i64 }
      mask:       { word: 6, type: u64, show: hex }
      cond:       { word: 8, type: SignalCondition }
      completion: { group: Completion }

  AMD_EXT_KERNEL_DISPATCH:
    doc: Runs a kernel over a grid of clusters of workgroups.
    opcode: 0
    tags: [dispatch]
    evidence: source
    fields:
      amd_format:      { byte: 2, type: u8, const: 3 }
      dimensions:      { byte: 3, bits: 1:0, doc: How many axes the grid has. }
      workgroup:       { group: Workgroup }
      cluster_count_x: { word: 3 }
      cluster_count_y: { byte: 16, type: u16 }
      cluster_count_z: { byte: 18, type: u16 }
      cluster_size_x:  { byte: 20, type: u8, doc: In workgroups. }
      cluster_size_y:  { byte: 21, type: u8 }
      cluster_size_z:  { byte: 22, type: u8 }
      perf_hint:       { byte: 23, type: u8, show: hex }
      kernel:          { group: Kernel }
      dep_signal:      { word: 12-13, type: address, doc: A signal to wait for first. 0 is none. }
      completion:      { group: Completion }

  VENDOR_SPECIFIC:
    doc: A vendor's packet of another format. A slot of zeros reads as one.
    opcode: 0
    evidence: size
    fields:
      format: { byte: 2, type: u16 }
      data:   { word: 1, count: 15, show: hex }
