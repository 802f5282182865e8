# yaml-language-server: $schema=../schema.json
# Stream output, queries and performance counters.
enums:
  StreamoutSource: { PACKET: 0, FILLED_SIZE: 1, MEMORY: 2, NONE: 3 }
  StreamoutUnit: { DWORDS: 0, BYTES: 1 }
  CounterWindow: { STOP: 0, START: 7 }

groups:
  FilledSizes:
    streamout_ctrl_buf: { word: 0-1, bits: 63:3, type: address }
    streamout_target0:  { word: 2-3, bits: 63:2, type: address }
    streamout_target1:  { word: 4-5, bits: 63:2, type: address }
    streamout_target2:  { word: 6-7, bits: 63:2, type: address }
    streamout_target3:  { word: 8-9, bits: 63:2, type: address }

packets:
  STRMOUT_BUFFER_UPDATE:
    doc: Sets or stores how full a stream output buffer is.
    opcode: 0x34
    until: gfx115
    evidence: capture
    fields:
      update_memory:         { word: 1, bits: 0 }
      source_select:         { word: 1, bits: 2:1, type: StreamoutSource }
      data_type:             { word: 1, bits: 7, type: StreamoutUnit }
      buffer_select:         { word: 1, bits: 9:8 }
      dst_address:           { word: 2-3, type: address, until: gfx103 }
      offset_or_src_address: { word: 4-5, type: address, until: gfx103 }
      offset_or_address:     { word: 2-3, type: address, since: gfx11 }
      control_address:       { word: 4-5, type: address, since: gfx11 }
    examples:
      - gen: gfx10
        words: [0xc0043400, 0x80, 0, 0, 0, 0]
        values: { source_select: PACKET, data_type: BYTES }

  LOAD_BUFFER_FILLED_SIZE:
    doc: Reads from memory how full the four stream output buffers are.
    opcode: 0xc0
    since: gfx12
    evidence: source
    fields:
      sizes: { word: 1, group: FilledSizes }

  SET_BUFFER_FILLED_SIZE:
    doc: Sets how full one stream output buffer is.
    opcode: 0xc1
    since: gfx12
    evidence: source
    fields:
      streamout_ctrl_buf: { word: 1-2, bits: 63:3, type: address }
      buffer_id:          { word: 3, bits: 1:0 }
      buffer_offset:      { word: 4 }

  SAVE_BUFFER_FILLED_SIZE:
    doc: Writes to memory how full the four stream output buffers are.
    opcode: 0xc2
    since: gfx12
    evidence: source
    fields:
      sizes: { word: 1, group: FilledSizes }

  STRMOUT_STATS_QUERY:
    doc: Writes one stream's primitive counts.
    opcode: 0xc3
    since: gfx12
    evidence: source
    fields:
      streamout_ctrl_buf: { word: 1-2, bits: 63:3, type: address }
      stream_index:       { word: 3, bits: 1:0 }
      streamout_dst:      { word: 4-5, bits: 63:3, type: address }

  OCCLUSION_QUERY:
    doc: Sums the occlusion counters of every render backend into one result.
    opcode: 0x1f
    evidence: source
    fields:
      start_addr: { word: 1-2, bits: 63:4, type: address }
      query_addr: { word: 3-4, bits: 63:2, type: address }

  GET_LOD_STATS:
    doc: Reports which texture detail levels were sampled.
    opcode: 0x8e
    gens: [gfx9, gfx103]
    evidence: source
    fields:
      bu_size:          { word: 1 }
      base:             { word: 2-3, bits: 63:6, type: address }
      interval:         { word: 4, bits: 9:2 }
      reset_cnt:        { word: 4, bits: 17:10 }
      reset_force:      { word: 4, bits: 18 }
      report_and_reset: { word: 4, bits: 19 }
      cache_policy:     { word: 4, bits: 29:28, type: CachePolicy }

  PERFMON_CONTROL:
    doc: Programs one data fabric performance counter.
    opcode: 0x54
    since: gfx103
    evidence: source
    fields:
      pmc_id:        { word: 1, bits: 2:0 }
      pmc_en:        { word: 1, bits: 15 }
      pmc_unit_mask: { word: 1, bits: 23:16, show: hex }
      pmc_event:     { word: 2, bits: 13:0, show: hex }

  PERF_COUNTER_WINDOW:
    doc: Opens or closes the window in which performance counters count.
    opcode: 0x3d
    since: gfx11
    evidence: source
    fields:
      op: { word: 1, bits: 2:0, type: CounterWindow }
