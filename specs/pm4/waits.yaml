# yaml-language-server: $schema=../schema.json
enums:
  WaitOperation: { WAIT: 0, WRITE_WAIT_WRITE: 1, WAIT_CONDITIONAL: 2, WAIT_PREEMPTABLE: 3 }
  SemaphoreAction: { SIGNAL: 6, WAIT: 7 }
  SemaphoreSignal: { INCREMENT: 0, WRITE: 1 }

groups:
  WaitControl:
    function:      { bits: 2:0, type: Comparison, doc: How the masked value must compare with the reference for the wait to end. }
    mem_space:     { bits: 5:4, type: PollSpace, doc: Whether a register or memory is polled. }
    operation:     { bits: 7:6, type: WaitOperation, since: gfx7, doc: "WRITE_WAIT_WRITE writes one register and then polls another, as a VM flush does." }
    engine_sel:    { bits: 9:8, type: CpEngine, doc: The stage of the command processor that waits. PFP also holds back the fetch of later packets. }
    die_sel:       { bits: 11:10, type: Die, since: gfx121 }
    mid_die_id:    { bits: 13:12, since: gfx121 }
    xcd_die_id:    { bits: 17:14, since: gfx121 }
    mes_intr_pipe: { bits: 23:22, since: gfx10 }
    mes_action:    { bits: 24, since: gfx10 }
    cache_policy:  { bits: 26:25, type: CachePolicy, gens: [gfx7, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  PolledRegisters:
    register:  { word: 0, shift: 2, show: hex, doc: The register to poll. WRITE_WAIT_WRITE writes it instead. }
    register2: { word: 1, shift: 2, show: hex, doc: The register that WRITE_WAIT_WRITE polls. }

packets:
  WAIT_REG_MEM:
    doc: Polls a register or memory until its masked value passes a comparison.
    opcode: 0x3c
    tags: [wait]
    evidence: capture
    fields:
      control:                   { word: 1, group: WaitControl }
      reference:                 { word: 4, show: hex, doc: The value to compare with. WRITE_WAIT_WRITE writes it. }
      mask:                      { word: 5, show: hex, doc: The bits of the polled value that count. }
      poll_interval:             { word: 6, bits: 15:0, doc: "The pause between polls, in units of 16 clocks." }
      optimize_ace_offload_mode: { word: 6, bits: 31, since: gfx9 }
    variants:
      - when: { mem_space: REGISTER }
        fields:
          registers: { word: 2, group: PolledRegisters }
      - fields:
          address: { word: 2-3, bits: 63:2, type: address, doc: The memory to poll. }
    examples:
      - gen: gfx10
        words: [0xc0053c00, 0x13, 0x41004, 0xffff8000, 0x1, 0xffffffff, 0x4]
        values: { address: 0xffff800000041004, reference: 1, mask: 0xffffffff }

  WAIT_REG_MEM64:
    doc: WAIT_REG_MEM with a 64-bit comparison.
    opcode: 0x93
    since: gfx9
    tags: [wait]
    evidence: source
    fields:
      control:                   { word: 1, group: WaitControl }
      reference:                 { word: 4, type: u64, show: hex, doc: The value to compare with. WRITE_WAIT_WRITE writes it. }
      mask:                      { word: 6, type: u64, show: hex, doc: The bits of the polled value that count. }
      poll_interval:             { word: 8, bits: 15:0, doc: "The pause between polls, in units of 16 clocks." }
      optimize_ace_offload_mode: { word: 8, bits: 31 }
    variants:
      - when: { mem_space: REGISTER }
        fields:
          registers: { word: 2, group: PolledRegisters }
      - fields:
          address: { word: 2-3, bits: 63:3, type: address, doc: The memory to poll. }

  MEM_SEMAPHORE:
    doc: Signals a semaphore in memory, or waits for it.
    opcode: 0x39
    until: gfx103
    tags: [wait]
    evidence: source
    fields:
      address:
        - { word: 1-2, bits: 39:3, type: address, until: gfx6 }
        - { word: 1-2, bits: 47:3, type: address, since: gfx7, until: gfx8 }
        - { word: 1-2, bits: 63:3, type: address, since: gfx9 }
      wait_on_signal: { word: 2, bits: 12, until: gfx6 }
      use_mailbox:
        - { word: 2, bits: 16, until: gfx8 }
        - { word: 3, bits: 16, since: gfx9 }
      signal_type:
        - { word: 2, bits: 20, type: SemaphoreSignal, until: gfx8 }
        - { word: 3, bits: 20, type: SemaphoreSignal, since: gfx9 }
      client_code:    { word: 2, bits: 25:24, until: gfx8 }
      sem_sel:
        - { word: 2, bits: 31:29, type: SemaphoreAction, until: gfx8 }
        - { word: 3, bits: 31:29, type: SemaphoreAction, since: gfx9 }

  PFP_SYNC_ME:
    doc: Holds the prefetch parser until the micro engine has caught up.
    opcode: 0x42
    evidence: capture
    fields:
      dummy: { word: 1 }
    examples:
      - gen: gfx10
        words: [0xc0004200, 0]
        values: { dummy: 0 }

  REWIND:
    doc: Waits until its own valid bit is set, then fetches the following packets again.
    opcode: 0x59
    since: gfx7
    tags: [wait]
    evidence: source
    fields:
      offload_enable: { word: 1, bits: 24 }
      valid:          { word: 1, bits: 31 }
