# yaml-language-server: $schema=../schema.json
# Where an engine stands, and what went wrong. Hang reports read these.
engine_bases:
  render: 0x2000
  copy: 0x22000
  video:
    - { value: 0x12000, until: gen9 }
    - { value: 0x1c0000, since: gen11 }
  compute: { value: 0x1a000, since: gen12 }

enums:
  FaultType:
    PAGE_FAULT:              { value: 0, until: gen75 }
    INVALID_PD:              { value: 1, until: gen75 }
    UNLOADED_PD:             { value: 2, until: gen75 }
    INVALID_AND_UNLOADED_PD: { value: 3, until: gen75 }
    INVALID_PTE:             { value: 0, since: gen8 }
    INVALID_PDE:             { value: 1, since: gen8 }
    INVALID_PDPE:            { value: 2, since: gen8 }
    INVALID_PML4E:           { value: 3, since: gen8 }

records:
  RingPointer:
    doc: A place in a ring.
    tags: [compiled]
    fields:
      offset:     { word: 0, bits: 20:2, type: address, doc: The bytes from the ring's start. }
      wrap_count: { word: 0, bits: 31:21, doc: How often the engine has passed the ring's end. }

  RingControl:
    doc: A ring's size, and what its engine waits for.
    tags: [compiled]
    fields:
      enable:         { word: 0, bits: 0 }
      report_head:    { word: 0, bits: 2:1, doc: How often the head is written to the status page. }
      semaphore_wait: { word: 0, bits: 10, doc: The engine waits on a semaphore. }
      event_wait:     { word: 0, bits: 11, doc: The engine waits for an event of the display. }
      pages:          { word: 0, bits: 20:12, stored: minus_one, doc: The ring's size in pages of 4 KiB. }

  BatchAddress:
    doc: A place in a batch.
    tags: [compiled]
    fields:
      valid:   { word: 0, bits: 0, doc: "Set while the batch runs. Otherwise, the address is the last batch's end." }
      address: { word: 0, bits: 31:2, type: address }

  EngineErrors:
    doc: The errors that stop an engine.
    tags: [compiled]
    fields:
      instruction_error: { word: 0, bits: 0, doc: A header is of no command that this engine runs. }
      privilege_error:   { word: 0, bits: 2, doc: A batch used a command or register that only the kernel may. }
      page_table_error:  { word: 0, bits: 4 }

  FaultStatus:
    doc: The first page fault since the register was cleared.
    tags: [compiled]
    fields:
      valid:      { word: 0, bits: 0, doc: The other fields tell of a fault. }
      fault_type: { word: 0, bits: 2:1, type: FaultType, doc: The level of the page tables that failed. }
      source_id:  { word: 0, bits: 10:3, doc: The unit that made the access. }
      in_ggtt:    { word: 0, bits: 11, until: gen75 }
      address:    { word: 0, bits: 31:12, type: address, until: gen75 }
      engine_id:  { word: 0, bits: 16:12, since: gen8 }

  FaultPage:
    doc: The page of the fault that FAULT_REG tells of.
    tags: [compiled]
    fields:
      address: { word: 0-1, bits: 35:0, shift: 12, show: hex }
      in_ggtt: { word: 1, bits: 4 }

registers:
  RING_TAIL:  { offset: 0x30, type: RingPointer, doc: Where the ring's commands end. }
  RING_HEAD:  { offset: 0x34, type: RingPointer, doc: Where the engine reads in the ring. }
  RING_START: { offset: 0x38, doc: The ring's address in the GGTT. }
  RING_CTL:   { offset: 0x3c, type: RingControl }
  ACTHD_UDW:  { offset: 0x5c, since: gen8, doc: The high word of ACTHD. }
  DMA_FADD_UDW: { offset: 0x60, since: gen8, doc: The high word of DMA_FADD. }
  IPEIR:      { offset: 0x64, doc: Where the parser was when it met an error. }
  IPEHR:      { offset: 0x68, doc: The header of the command that was parsed last. }
  INSTPS:     { offset: 0x70, doc: The state of the parser. }
  ACTHD:      { offset: 0x74, doc: "The end of the command that was parsed last. In the ring, it is a copy of RING_HEAD." }
  DMA_FADD:   { offset: 0x78, doc: "How far commands have been fetched, which is beyond those that were parsed." }
  HWS_PGA:    { offset: 0x80, since: gen8, doc: The address of the status page. }
  EIR:        { offset: 0xb0, type: EngineErrors, doc: The errors of ESR that EMR lets through. }
  EMR:        { offset: 0xb4, type: EngineErrors, doc: A set bit keeps its error out of EIR. }
  ESR:        { offset: 0xb8, type: EngineErrors }
  BB_STATE:
    offset: 0x110
    doc: How the current batch was started.
    fields:
      in_ppgtt: { bits: 5 }
  SBBADDR:    { offset: 0x114, since: gen75, type: BatchAddress, doc: Where the engine is in a second-level batch. }
  BBADDR:     { offset: 0x140, type: BatchAddress, doc: Where the engine is in a first-level batch. }
  BBADDR_UDW: { offset: 0x168, since: gen8, doc: The high word of BBADDR. }
  MI_MODE:
    offset: 0x9c
    doc: Stops the ring, and shows whether it is idle.
    fields:
      stop_ring: { bits: 8 }
      idle:      { bits: 9 }
      mask:      { bits: 31:16, show: hex, doc: The low bits that a write changes. }
  FAULT_REG:
    - { address: 0x4094, until: gen11, type: FaultStatus }
    - { address: 0xcec4, since: gen12, type: FaultStatus }
  FAULT_TLB_DATA:
    - { address: 0x4b10, since: gen8, until: gen11, type: FaultPage }
    - { address: 0xceb8, since: gen12, type: FaultPage }
