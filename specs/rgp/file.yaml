# yaml-language-server: $schema=../schema.json
doc: >-
  Captures for Radeon GPU Profiler: a description of the machine, the shader code,
  and a thread trace (SQTT) for each shader engine.

stream: { first: FILE_HEADER, header: ChunkHeader }

records:
  FILE_HEADER:
    doc: Opens the file. The time is local, in the form of C's `struct tm`.
    evidence: capture
    length: chunk_offset
    fields:
      magic:                         { word: 0, const: 0x50303042 }
      version_major:                 { word: 1, default: 1 }
      version_minor:                 { word: 2, default: 5 }
      is_semaphore_queue_timing_etw: { word: 3, bits: 0 }
      no_queue_semaphore_timestamps: { word: 3, bits: 1 }
      chunk_offset:                  { word: 4, doc: Where the first chunk starts. }
      second:                        { word: 5, type: i32 }
      minute:                        { word: 6, type: i32 }
      hour:                          { word: 7, type: i32 }
      day_in_month:                  { word: 8, type: i32 }
      month:                         { word: 9, type: i32, doc: From 0. }
      year:                          { word: 10, type: i32, doc: From 1900. }
      day_in_week:                   { word: 11, type: i32 }
      day_in_year:                   { word: 12, type: i32 }
      is_daylight_savings:           { word: 13, type: i32 }
    examples:
      - words: [0x50303042, 1, 5, 1, 56, 0, 56, 14, 2, 0, 127, 6, 1, 0]
        values: { version_minor: 5, is_semaphore_queue_timing_etw: true, minute: 56, hour: 14, year: 127 }

# A chunk's last variants keep the bytes of versions with no known layout. They leave out the
# known versions, so that a chunk that is too short for its version is damage.
headers:
  ChunkHeader:
    doc: Opens each chunk. Some Mesa releases leave stack garbage in its reserved bytes.
    size: 16
    key: chunk_type
    length: size_in_bytes
    fields:
      chunk_type:    { byte: 0, type: u8 }
      chunk_index:   { byte: 1, type: i8, doc: Counts the chunks of one type. }
      minor_version: { byte: 4, type: u16 }
      major_version: { byte: 6, type: u16 }
      size_in_bytes: { byte: 8, type: u32 }

packets:
  RESERVED:
    doc: Once PAL's shader ISA database.
    opcode: 4

  INSTRUMENTATION_TABLE:
    doc: Has no public layout.
    opcode: 12

  PAL_INSTRUMENTATION_TABLE:
    doc: The instrumentation table under the number that newer PAL gives it.
    opcode: 14

  DERIVED_SPM_DB:
    doc: Counters that the driver has worked out from the sampled ones.
    opcode: 128
