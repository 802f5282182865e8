# yaml-language-server: $schema=../schema.json
# Opcodes known by name only. Their words are shown and kept.

packets:
  INDIRECT_BUFFER_END: { opcode: 0x17, since: gfx9, evidence: table }
  INDIRECT_BUFFER_CNST_END: { opcode: 0x19, since: gfx9, evidence: table }
  INDIRECT_BUFFER_PRIV: { opcode: 0x32, since: gfx9, evidence: table, tags: [call] }
  DRAW_PREAMBLE: { opcode: 0x36, since: gfx7, evidence: table }
  COPY_DW: { opcode: 0x3b, gens: [gfx6, gfx7, gfx9, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121], evidence: table }
  MEM_WRITE: { opcode: 0x3d, until: gfx6, evidence: table }
  ME_INITIALIZE: { opcode: 0x44, gens: [gfx6, gfx9, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121], evidence: table }
  GFX_CNTX_UPDATE: { opcode: 0x52, since: gfx9, evidence: table }
  BLK_CNTX_UPDATE: { opcode: 0x53, since: gfx9, evidence: table }
  INCR_UPDT_STATE: { opcode: 0x55, since: gfx9, evidence: table }
  ONE_REG_WRITE: { opcode: 0x57, until: gfx6, evidence: table }
  INTERRUPT: { opcode: 0x5a, since: gfx9, evidence: table }
  LOAD_COMPUTE_STATE: { opcode: 0x62, since: gfx9, evidence: table }
  SET_VGPR_REG_DI_MULTI: { opcode: 0x71, since: gfx9, evidence: table }
  SET_SH_REG_DI: { opcode: 0x72, since: gfx9, evidence: table }
  SET_CONTEXT_REG_INDIRECT: { opcode: 0x73, evidence: table }
  SET_SH_REG_DI_MULTI: { opcode: 0x74, since: gfx9, evidence: table }
  FORWARD_HEADER: { opcode: 0x7c, since: gfx9, evidence: table }
  SCRATCH_RAM_READ: { opcode: 0x7e, evidence: table }
  WAIT_ON_DE_COUNTER: { opcode: 0x87, until: gfx6, evidence: table, tags: [wait] }
  WAIT_FOR_WRITE_CONFIRM: { opcode: 0x92, since: gfx103, evidence: table, tags: [wait] }
  COND_PREEMPT: { opcode: 0x94, since: gfx9, evidence: table }
  DRAW_INDIRECT_COUNT_MULTI: { opcode: 0x9c, since: gfx9, evidence: table, tags: [draw] }
  DRAW_INDEX_INDIRECT_COUNT_MULTI: { opcode: 0x9d, since: gfx9, evidence: table, tags: [draw] }
  MAP_PROCESS_VM: { opcode: 0xa6, since: gfx9, evidence: table }
  CONTEXT_PUSH: { opcode: 0xab, since: gfx103, evidence: table }
  CONTEXT_POP: { opcode: 0xac, since: gfx103, evidence: table }
  DISPATCH_NODES: { opcode: 0xb0, since: gfx10, evidence: table, tags: [dispatch] }
  UBER_DRAWS: { opcode: 0xb3, since: gfx11, evidence: table, tags: [draw] }
  MARKER: { opcode: 0xb7, since: gfx11, evidence: table }
  DRAW_MULTI_PREAMBLE:
    opcode:
      - { value: 0x8f, until: gfx10 }
      - { value: 0xfe, since: gfx103 }
    since: gfx9
    evidence: table
  AQL_PACKET:
    opcode:
      - { value: 0x99, until: gfx10 }
      - { value: 0xff, since: gfx103 }
    since: gfx9
    evidence: table

  # These have a layout on other generations.
  ATOMIC_GDS_OPAQUE: { name: ATOMIC_GDS, opcode: 0x1d, since: gfx12, evidence: table }
  INDIRECT_BUFFER_CONST_OPAQUE: { name: INDIRECT_BUFFER_CONST, opcode: 0x33, since: gfx11, evidence: table, tags: [call] }
  STRMOUT_BUFFER_UPDATE_OPAQUE: { name: STRMOUT_BUFFER_UPDATE, opcode: 0x34, since: gfx12, evidence: table }
  MEM_SEMAPHORE_OPAQUE: { name: MEM_SEMAPHORE, opcode: 0x39, since: gfx11, evidence: table, tags: [wait] }
  CP_DMA_OPAQUE: { name: CP_DMA, opcode: 0x41, since: gfx9, evidence: table, tags: [transfer] }
  SURFACE_SYNC_OPAQUE: { name: SURFACE_SYNC, opcode: 0x43, since: gfx9, evidence: table, tags: [sync] }
  EVENT_WRITE_EOP_OPAQUE: { name: EVENT_WRITE_EOP, opcode: 0x47, since: gfx9, evidence: table, tags: [fence] }
  EVENT_WRITE_EOS_OPAQUE: { name: EVENT_WRITE_EOS, opcode: 0x48, since: gfx9, evidence: table }
  SET_QUEUE_REG_OPAQUE: { name: SET_QUEUE_REG, opcode: 0x78, since: gfx7, until: gfx8, evidence: table }
  SCRATCH_RAM_WRITE_OPAQUE: { name: SCRATCH_RAM_WRITE, opcode: 0x7d, since: gfx9, evidence: table }
  LOAD_CONST_RAM_OPAQUE: { name: LOAD_CONST_RAM, opcode: 0x80, since: gfx11, evidence: table }
  WRITE_CONST_RAM_OPAQUE: { name: WRITE_CONST_RAM, opcode: 0x81, since: gfx11, evidence: table }
  DUMP_CONST_RAM_OPAQUE: { name: DUMP_CONST_RAM, opcode: 0x83, since: gfx11, evidence: table }
  INCREMENT_CE_COUNTER_OPAQUE: { name: INCREMENT_CE_COUNTER, opcode: 0x84, since: gfx11, evidence: table }
  WAIT_ON_CE_COUNTER_OPAQUE: { name: WAIT_ON_CE_COUNTER, opcode: 0x86, since: gfx12, evidence: table, tags: [wait] }
  WAIT_ON_DE_COUNTER_DIFF_OPAQUE: { name: WAIT_ON_DE_COUNTER_DIFF, opcode: 0x88, since: gfx11, evidence: table, tags: [wait] }
  DUMP_CONST_RAM_OFFSET_OPAQUE: { name: DUMP_CONST_RAM_OFFSET, opcode: 0x9e, since: gfx11, evidence: table }
