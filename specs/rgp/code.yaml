# yaml-language-server: $schema=../schema.json
enums:
  LoaderEventType: { LOAD: 0, UNLOAD: 1 }

groups:
  RecordTable:
    chunk_offset: { word: 4, computed: offset }
    flags:        { word: 5, show: hex }
    record_count: { word: 7 }

records:
  CodeObjectRecord:
    doc: One ELF file, padded to a multiple of 4 bytes.
    evidence: capture
    sequence:
      elf: { type: bytes, length: u32 }

  LoaderEvent:
    doc: A code object entered or left GPU memory.
    evidence: capture
    fields:
      event_type:            { word: 0, type: LoaderEventType }
      base_address:          { word: 2, type: u64, show: hex }
      code_object_hash_low:  { word: 4, type: u64, show: hex }
      code_object_hash_high: { word: 6, type: u64, show: hex }
      timestamp:             { word: 8, type: u64, doc: On the CPU's clock. }
    examples:
      - words: [0, 0, 0x400400, 0x8000, 0x56c369be, 0x0a1ac1a0, 0x56c369be, 0x0a1ac1a0, 0x240470e3, 0x682]
        values: { event_type: LOAD, base_address: 0x800000400400 }

  PsoCorrelationRecord:
    doc: Ties the API's pipeline, as bind markers name it, to a code object.
    evidence: capture
    fields:
      api_pso_hash:       { word: 0, type: u64, show: hex }
      pipeline_hash_low:  { word: 2, type: u64, show: hex }
      pipeline_hash_high: { word: 4, type: u64, show: hex }
      api_object_name:    { byte: 24, type: string, size: 64 }

packets:
  CODE_OBJECT_DATABASE:
    doc: The shader code, as it was uploaded.
    opcode: 9
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 0 }
        fields:
          table:      { word: 0, group: RecordTable }
          chunk_size: { word: 6, computed: size }
        sequence:
          records: { list: CodeObjectRecord, length: record_count }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }

  CODE_OBJECT_LOADER_EVENTS:
    doc: Where and when each code object was in GPU memory.
    opcode: 10
    evidence: capture
    variants:
      - when: { major_version: 1, minor_version: 0..1, record_size: 40 }
        fields:
          table:       { word: 0, group: RecordTable }
          record_size: { word: 6, default: 40 }
        sequence:
          records: { list: LoaderEvent, length: record_count }
      - doc: Each record is a `LoaderEvent` with more bytes after it.
        when: { major_version: 1, minor_version: 0..1, record_size: 41..0xffffffff }
        fields:
          table:       { word: 0, group: RecordTable }
          record_size: { word: 6, default: 40 }
        sequence:
          longer_records: { type: bytes }
      - { when: { major_version: 0 | 2..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 1, minor_version: 2..0xffff }, sequence: { undecoded: { type: bytes } } }

  PSO_CORRELATION:
    doc: The code objects behind the API's pipelines.
    opcode: 11
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 0, record_size: 88 }
        fields:
          table:       { word: 0, group: RecordTable }
          record_size: { word: 6, default: 88 }
        sequence:
          records: { list: PsoCorrelationRecord, length: record_count }
      - doc: Each record is a `PsoCorrelationRecord` with more bytes after it.
        when: { major_version: 0, minor_version: 0, record_size: 89..0xffffffff }
        fields:
          table:       { word: 0, group: RecordTable }
          record_size: { word: 6, default: 88 }
        sequence:
          longer_records: { type: bytes }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
