# yaml-language-server: $schema=../../specs/schema.json
doc: The command stream of Qualcomm's Adreno GPUs from the 5xx on, with a few packets and registers of the 630.
stream: { header: Type7, body: words, misfits: keep }

headers:
  Type4:
    doc: Opens a write to consecutive registers.
    length: 4 * (count + 1)
    fields:
      count:           { bits: 6:0 }
      count_parity:    { bits: 7, checksum: odd_parity, of: count }
      register:        { bits: 25:8, show: hex, doc: The first register's address in words. }
      register_parity: { bits: 27, checksum: odd_parity, of: register }
      type:            { bits: 31:28, const: 4 }

  Type7:
    doc: Opens a command.
    key: opcode
    length: 4 * (count + 1)
    fields:
      count:         { bits: 13:0 }
      count_parity:  { bits: 15, checksum: odd_parity, of: count }
      opcode:        { bits: 22:16, show: hex }
      opcode_parity: { bits: 23, checksum: odd_parity, of: opcode }
      type:          { bits: 31:28, const: 7 }

enums:
  Event: { CACHE_FLUSH_TS: 4, LRZ_FLUSH: 0x26, CACHE_INVALIDATE: 0x31 }
  Stage: { VS: 0x1, HS: 0x2, DS: 0x4, GS: 0x8, FS: 0x10, CS: 0x20 }

records:
  DrawStateGroup:
    fields:
      size:               { word: 0, bits: 15:0, doc: In words. }
      disable_all_groups: { word: 0, bits: 18 }
      group_id:           { word: 0, bits: 28:24 }
      address:            { word: 1-2, type: address }
    pointers:
      address: { size: 4 * size }

  Corner:
    fields:
      x: { bits: 13:0 }
      y: { bits: 29:16 }

packets:
  PKT4:
    header: Type4
    sequence:
      values: { list: u32, show: hex }
    writes: { to: 4 * register, values: values }
    examples:
      - { words: [0x48ae0401, 8], values: { register: 0xae04, values: [8] } }

  CP_NOP: { opcode: 0x10 }

  CP_WAIT_FOR_IDLE:
    opcode: 0x26
    words: 1
    tags: [wait]
    examples:
      - { words: [0x70268000] }

  CP_SET_DRAW_STATE:
    opcode: 0x43
    sequence:
      groups: { list: DrawStateGroup }
    examples:
      - { words: [0x70438003, 0x40000, 0, 0], values: { groups: [{ disable_all_groups: true }] } }

  CP_EVENT_WRITE:
    opcode: 0x46
    fields:
      event:   { word: 1, bits: 7:0, type: Event }
      address: { word: 2-3, type: address, optional: true }
      value:   { word: 4, optional: true }
    examples:
      - { words: [0x70460001, 0x31], values: { event: CACHE_INVALIDATE } }

  CP_SET_MARKER:
    opcode: 0x65
    fields:
      mode: { word: 1, bits: 3:0 }
    examples:
      - { words: [0x70e50001, 2], values: { mode: 2 } }

  CP_REG_WRITE:
    doc: Writes one register whose value the firmware keeps track of.
    opcode: 0x6d
    fields:
      tracker:  { word: 1, bits: 3:0 }
      register: { word: 2, show: hex }
      value:    { word: 3, show: hex }
    writes: { to: 4 * register, value: value }
    examples:
      - { words: [0x706d8003, 2, 0x8801, 0x90], values: { register: 0x8801 } }

# Addresses count bytes, so each is four times the number in freedreno's tables.
registers:
  CP_SCRATCH#: { address: 0x220c, count: 8 }
  GRAS_BIN_CONTROL:
    address: 0x20284
    fields:
      width:  { bits: 5:0, shift: 5 }
      height: { bits: 14:8, shift: 4 }
  GRAS_SC_WINDOW_SCISSOR_TL: { address: 0x203c0, type: Corner }
  GRAS_SC_WINDOW_SCISSOR_BR: { address: 0x203c4, type: Corner }
  RB_RENDER_CNTL: 0x22004
  RB_MRT#_BUF_INFO:    { address: 0x22088, count: 8, stride: 32 }
  RB_MRT#_PITCH:       { address: 0x2208c, count: 8, stride: 32, fields: { pitch: { bits: 15:0, shift: 6 } } }
  RB_MRT#_ARRAY_PITCH: { address: 0x22090, count: 8, stride: 32, fields: { pitch: { bits: 28:0, shift: 6 } } }
  RB_MRT#_BASE:        { address: 0x22094, count: 8, stride: 32, words: 2, fields: { low: { show: hex }, high: { word: 1, show: hex } } }
  RB_MRT#_BASE_GMEM:   { address: 0x2209c, count: 8, stride: 32 }
  SP_PERFCTR_ENABLE:
    address: 0x2b83c
    fields:
      stages: { bits: 5:0, type: Stage, show: flags }
