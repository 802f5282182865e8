# yaml-language-server: $schema=../schema.json
enums:
  SqttVersion:
    NONE: 0
    V2_0: { value: 3, doc: GFX6. }
    V2_1: { value: 4, doc: GFX7. }
    V2_2: { value: 5, doc: GFX8. }
    V2_3: { value: 6, doc: GFX9. }
    V2_4: { value: 7, doc: GFX10 and GFX10.3. }
    V3_2: { value: 11, doc: GFX11. }
    V3_3: { value: 12, doc: GFX12. }

packets:
  SQTT_DESC:
    doc: Describes the SQTT_DATA chunk that has the same index.
    opcode: 1
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 2 }
        fields:
          shader_engine_index:          { word: 4, type: i32 }
          sqtt_version:                 { word: 5, type: SqttVersion, doc: The format of the tokens. }
          instrumentation_spec_version: { byte: 24, type: i16, default: 1 }
          instrumentation_api_version:  { byte: 26, type: i16 }
          compute_unit_index:           { word: 7, type: i32, doc: A workgroup processor from GFX10 on. }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 0..1 | 3..0xffff }, sequence: { undecoded: { type: bytes } } }
    examples:
      - words: [0x101, 2, 32, 0, 1, 7, 1, 0]
        values: { chunk_index: 1, shader_engine_index: 1, sqtt_version: V2_4 }

  SQTT_DATA:
    doc: The tokens that one shader engine wrote.
    opcode: 2
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 0 }
        fields:
          data_offset: { word: 4, type: i32, computed: offset + 24 }
          data_size:   { word: 5 }
        sequence:
          data: { type: bytes, length: data_size }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
