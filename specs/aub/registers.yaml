# yaml-language-server: $schema=../schema.json
# Memtrace records that write or check a register.

packets:
  REG_CMP:
    doc: Checks a register's value.
    opcode: 0x01
    evidence: source
    fields:
      register:  { word: 1, show: hex }
      read_only: { word: 2, bits: 0, doc: Reads the register without checking it. }
      access:    { group: RegisterAccess }

  REG_POLL:
    doc: Waits until a register's masked bits have a value.
    opcode: 0x02
    evidence: capture
    fields:
      register:       { word: 1, show: hex }
      timeout_action: { word: 2, bits: 1, type: TimeoutAction }
      not_equal:      { word: 2, bits: 2 }
      operation:      { word: 2, bits: 7:4, type: PollOperation }
      access:         { group: RegisterAccess }

  REG_WRITE:
    doc: Writes a register. Writes to an engine's execution list submit work.
    opcode: 0x03
    evidence: capture
    fields:
      register: { word: 1, show: hex }
      source:   { word: 2, bits: 7:4, type: WriteSource }
      access:   { group: RegisterAccess }
    examples:
      - words: [0xf7030005, 0x229c, 0x20000, 0xffffffff, 0, 0x80008000]
        values: { register: 0x229c, value_size: DWORD, value: 0x80008000 }

groups:
  RegisterAccess:
    value_size:     { word: 2, bits: 19:16, type: ValueSize }
    register_space: { word: 2, bits: 31:28, type: RegisterSpace }
    mask:           { word: 3, type: u64, show: hex }
    value:          { word: 5, show: hex }
    value_high:     { word: 6, show: hex, optional: true }

enums:
  ValueSize: { BYTE: 0, WORD: 1, DWORD: 2, QWORD: 3 }
  RegisterSpace: { MMIO: 0, MCHBAR: 1, PCI_CONFIG: 2, AZALIA_BAR: 3, IO: 4, VTD_BAR: 5 }
  TimeoutAction: { ABORT: 0, IGNORE: 1 }
  PollOperation: { NORMAL: 0, INTERLACED_CRC: 1 }
  WriteSource: { IA: 0, ME: 1, GT: 2, PCH: 3, WORKAROUND: 4 }
