# yaml-language-server: $schema=../schema.json
# What a submission consists of from gen8 on: engine registers, a descriptor and a context image.

records:
  ExeclistControl:
    doc: The value of an engine's EXECLIST_CONTROL register.
    evidence: capture
    size: 4
    fields:
      load: { word: 0, bits: 0, doc: Submits the contexts in the queue. }

  ContextDescriptor:
    doc: Names a context to run. Two register writes carry it.
    evidence: capture
    size: 8
    fields:
      valid:                   { word: 0, bits: 0 }
      force_directory_restore: { word: 0, bits: 1 }
      force_restore:           { word: 0, bits: 2 }
      legacy_context:          { word: 0, bits: 3 }
      wide_addressing:         { word: 0, bits: 4, doc: The PPGTT has four or five levels instead of 32-bit addresses. }
      coherent:                { word: 0, bits: 5 }
      fault_mode:              { word: 0, bits: 7:6 }
      ppgtt:                   { word: 0, bits: 8 }
      priority:                { word: 0, bits: 11:9 }
      context_address:         { word: 0, bits: 31:12, type: address, doc: In the GGTT. }
      context_id:              { word: 1, bits: 22:7 }
    examples:
      - words: [0x3339, 0x40000000]
        values: { valid: true, wide_addressing: true, context_address: 0x3000 }

  ContextImage:
    doc: >-
      The start of a context's saved registers, one page past its address. They are laid out as two
      MI_LOAD_REGISTER_IMM commands, so each value follows its register's offset.
    evidence: capture
    words: 52
    fields:
      ring_load:             { word: 1, show: hex, default: 0x11001009 }
      control_register:      { word: 2, show: hex }
      control:               { word: 3, show: hex }
      ring_head_register:    { word: 4, show: hex }
      ring_head:             { word: 5, bits: 20:2, type: address }
      ring_tail_register:    { word: 6, show: hex }
      ring_tail:             { word: 7, bits: 20:2, type: address }
      ring_start_register:   { word: 8, show: hex }
      ring_start:            { word: 9, show: hex, doc: In the GGTT. }
      ring_control_register: { word: 10, show: hex }
      ring_enable:           { word: 11, bits: 0 }
      ring_last_page:        { word: 11, bits: 20:12, type: address, doc: The ring's size less 4 KiB. }
      tables_load:           { word: 35, show: hex, default: 0x1100100f }
      tables:                { word: 36, type: TablePointer, count: 4, doc: PDP3 down to PDP0. A wide PPGTT uses PDP0 only. }

  TablePointer:
    doc: The pair of registers that holds a top page table's physical address.
    words: 4
    fields:
      high_register: { word: 0, show: hex }
      low_register:  { word: 2, show: hex }
      address:       { parts: [{ word: 3 }, { word: 1 }], show: hex }

  RegisterAddress:
    doc: The parts of an engine register's MMIO offset.
    size: 4
    fields:
      register: { word: 0, bits: 11:0, type: EngineRegister }
      engine:   { word: 0, bits: 23:12, type: EngineBase }
      tile:     { word: 0, bits: 31:24 }
    examples:
      - words: [0x22550]
        values: { register: EXECLIST_CONTROL, engine: BCS0, tile: 0 }

enums:
  # The register base in units of 4 KiB.
  EngineBase:
    RCS:     0x002
    OLD_VCS: { value: 0x012, doc: The video engine before gen11. Mesa uses it on every generation. }
    CCS0:    0x01a
    CCS1:    0x01c
    CCS2:    0x01e
    BCS0:    0x022
    CCS3:    0x026
    VCS0:    0x1c0
    VCS1:    0x1c4
    VECS0:   0x1c8
    VCS2:    0x1d0
    VCS3:    0x1d4
    VECS1:   0x1d8
    BCS1:    0x3e0
    BCS2:    0x3e2
    BCS3:    0x3e4
    BCS4:    0x3e6
    BCS5:    0x3e8
    BCS6:    0x3ea
    BCS7:    0x3ec
    BCS8:    0x3ee

  EngineRegister:
    RING_TAIL:        0x030
    RING_HEAD:        0x034
    RING_START:       0x038
    RING_CONTROL:     0x03c
    STATUS_PAGE:      0x080
    SUBMIT_PORT:      { value: 0x230, doc: Takes descriptors a word at a time (ELSP). }
    EXECLIST_STATUS:  0x234
    CONTEXT_CONTROL:  0x244
    PDP0_LOW:         { value: 0x270, doc: The first of four pairs of registers. }
    MODE:             0x29c
    SUBMIT_QUEUE:     { value: 0x510, doc: The first of eight descriptors (ELSQ). }
    EXECLIST_CONTROL: { value: 0x550, doc: Writing 1 runs the queued descriptors. }
