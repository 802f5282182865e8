# yaml-language-server: $schema=../schema.json
# Page faults, as the memory hubs and the first-level translation caches record them.

enums:
  FaultClient:
    CB:        { value: 0, gens: [gfx9, gfx12], doc: The colour back end. }
    CB_DB:     { value: 0, since: gfx10, until: gfx115, doc: The colour or depth back end. }
    DB:        { value: 1, gens: [gfx9, gfx12], doc: The depth back end. }
    IA:        { value: 2, until: gfx9, doc: The input assembler. }
    GE1:       { value: 2, since: gfx10, doc: The geometry engine. }
    WD:        { value: 3, until: gfx9, doc: The work distributor. }
    GE2:       { value: 3, since: gfx10, doc: The geometry engine. }
    CPF:       { value: 4, doc: The fetcher of rings and buffers. }
    CPC:       { value: 5, doc: The compute command processor. }
    CPG:       { value: 6, doc: The graphics command processor. }
    RLC:       { value: 7, doc: The run list controller. }
    TCP:       { value: 8, doc: A shader's vector or texture access. }
    SQC_INST:  { value: 9, doc: A shader's instruction fetch. }
    SQC_DATA:  { value: 10, doc: "A shader's scalar access, as for a descriptor or a constant." }
    SQG:       { value: 11, until: gfx115, doc: The shader sequencer. }
    SQG_PC_SC: { value: 11, since: gfx12, doc: "The shader sequencer, the parameter cache or the scan converter." }
    PA:
      - { value: 12, until: gfx9, doc: The primitive assembler. }
      - { value: 20, since: gfx12 }
    SDMA0:     { value: 13, since: gfx10, doc: A copy engine. }
    SDMA1:     { value: 14, since: gfx10, doc: A copy engine. }
    GCR:       { value: 15, since: gfx10, doc: A request to flush caches. }
    SDMA2:     { value: 16, since: gfx10, until: gfx115, doc: A copy engine. }
    SDMA3:     { value: 17, since: gfx10, until: gfx115, doc: A copy engine. }
    WGS:       { value: 18, since: gfx12 }
    DSM:       { value: 19, since: gfx12 }

groups:
  FaultFields:
    more_faults: { bits: 0 }
    walker_error: { bits: 3:1 }
    permission_faults: { bits: 7:4, show: hex, doc: "The page is not valid (1), readable (2), writable (4) or executable (8)." }
    mapping_error: { bits: 8 }
    cid: { bits: 17:9, type: FaultClient }
    rw: { bits: 18, doc: The access was a write. }
    atomic: { bits: 19 }
    vmid: { bits: 23:20 }
    vf: { bits: 24 }
    vfid:
      - { bits: 28:25, gens: [gfx9, gfx11, gfx115] }
      - { bits: 29:25, gens: [gfx10, gfx103, gfx12] }
    uce:
      - { bits: 29, gens: [gfx9] }
      - { bits: 31, gens: [gfx12] }
    prt:
      - { bits: 29, since: gfx11, until: gfx115 }
      - { bits: 30, gens: [gfx12] }
    fed: { bits: 30, gens: [gfx9, gfx11, gfx115] }

records:
  FaultStatus:
    doc: Who made the graphics hub's last faulting access, and what was wrong with it.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    tags: [compiled]
    fields:
      status: { word: 0, group: FaultFields }

  GCVM_L2_PROTECTION_FAULT_STATUS:
    doc: The kernel's log still gives GCVM_L2_PROTECTION_FAULT_STATUS_LO32 this name.
    gens: [gfx12]
    words: 1
    evidence: source
    fields:
      status: { word: 0, group: FaultFields }

  TranslationStatus:
    doc: Whether a command processor's address translation faulted.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      fault_detected: { bits: 0 }
      retry_detected: { bits: 1 }
      prt_detected: { bits: 2 }
      fault_utcl1id: { bits: 13:8 }
      retry_utcl1id: { bits: 21:16 }
      prt_utcl1id: { bits: 29:24 }

  MMVM_L2_PROTECTION_FAULT_STATUS:
    doc: The same for the multimedia hub, whose address and clients differ from chip to chip.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    tags: [compiled]
    fields:
      more_faults: { bits: 0 }
      walker_error: { bits: 3:1 }
      permission_faults: { bits: 7:4, show: hex }
      mapping_error: { bits: 8 }
      cid: { bits: 17:9 }
      rw: { bits: 18 }
      atomic: { bits: 19 }
      vmid: { bits: 23:20 }
      vf: { bits: 24 }

registers:
  # On GC 11.0.3 these lie where they do on gfx11.5.
  VM_L2_PROTECTION_FAULT_STATUS: { address: 0xa12c, gens: [gfx9], type: FaultStatus }
  GCVM_L2_PROTECTION_FAULT_STATUS:
    - { address: 0xa130, gens: [gfx10], type: FaultStatus }
    - { address: 0xa0a0, since: gfx103, until: gfx11, type: FaultStatus }
    - { address: 0xa0b0, gens: [gfx115], type: FaultStatus }
  GCVM_L2_PROTECTION_FAULT_STATUS_LO32: { address: 0xa0c0, gens: [gfx12], type: FaultStatus }
  VM_L2_PROTECTION_FAULT_ADDR_LO32: { address: 0xa130, gens: [gfx9] }
  VM_L2_PROTECTION_FAULT_ADDR_HI32: { address: 0xa134, gens: [gfx9] }
  GCVM_L2_PROTECTION_FAULT_ADDR_LO32:
    - { address: 0xa134, gens: [gfx10] }
    - { address: 0xa0a4, since: gfx103, until: gfx11 }
    - { address: 0xa0b4, gens: [gfx115] }
    - { address: 0xa0c8, gens: [gfx12] }
  GCVM_L2_PROTECTION_FAULT_ADDR_HI32:
    - { address: 0xa138, gens: [gfx10] }
    - { address: 0xa0a8, since: gfx103, until: gfx11 }
    - { address: 0xa0b8, gens: [gfx115] }
    - { address: 0xa0cc, gens: [gfx12] }
  CPF_UTCL1_STATUS: { address: 0xc6d8, since: gfx9, until: gfx12, type: TranslationStatus }
  CPC_UTCL1_STATUS: { address: 0xc6d4, since: gfx9, until: gfx12, type: TranslationStatus }
  CPG_UTCL1_STATUS: { address: 0xc6d0, since: gfx9, until: gfx12, type: TranslationStatus }
