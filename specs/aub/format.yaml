# yaml-language-server: $schema=../schema.json
doc: >-
  Intel AUB traces: the memory writes, register writes and waits that a driver would send to a GPU,
  logged for a simulator to replay.

stream: { header: Memtrace }

headers:
  Memtrace:
    doc: Opens a record of the current set. The count covers the payload.
    key: subopcode
    length: 4 * (dword_count + 1)
    fields:
      dword_count: { word: 0, bits: 15:0 }
      subopcode:   { word: 0, bits: 22:16, show: hex }
      opcode:      { word: 0, bits: 28:23, const: 0x2e }
      type:        { word: 0, bits: 31:29, const: 7 }

  Legacy:
    doc: Opens a record of the older set. One file may hold both sets.
    key: subopcode
    length: 4 * (dword_count + 2)
    fields:
      dword_count: { word: 0, bits: 15:0 }
      subopcode:   { word: 0, bits: 22:16, show: hex }
      opcode:      { word: 0, bits: 28:23, const: 0x01 }
      type:        { word: 0, bits: 31:29, const: 7 }
