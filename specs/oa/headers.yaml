# yaml-language-server: $schema=../schema.json
doc: >-
  Reports of Intel's Observation Architecture (OA) unit: snapshots of free-running counters.
  A report does not name its layout, so each layout is a record and the caller picks one.

# `any` stands for a GPU that is not known. It has the fields that all of a layout's GPUs agree on.
generations: [any, gen75, gen8, gen9, gen10, gen11, gen12, gen125, gen127, gen20]

groups:
  HaswellHeader:
    report_id: { word: 0, show: hex }
    timestamp: { word: 1, counter: timestamp }

  Header32:
    timestamp:  { word: 1, counter: timestamp }
    context_id: { word: 2, show: hex, doc: All ones where there is no context. }
    gpu_ticks:  { word: 3, counter: gpu_ticks }

  Header64:
    timestamp:  { byte: 8, type: u64, counter: timestamp }
    context_id: { byte: 16, type: u32, show: hex, doc: All ones where there is no context. }
    gpu_ticks:  { byte: 24, type: u64, counter: gpu_ticks }

  # The first word from Gen8 to Gen12. Any number of reasons may be set at once.
  Gen8Status:
    unslice_clock_ratio: { bits: 8:0, doc: In units of 16.67 MHz. }
    slice_clock_ratio:   { parts: [{ word: 0, bits: 31:25 }, { word: 0, bits: 10:9 }], since: gen9, until: gen11 }
    context_valid:
      - { bits: 25, gens: [gen8] }
      - { bits: 16, since: gen9 }
    reason_timer:              { bits: 19 }
    reason_trigger1:           { bits: 20 }
    reason_trigger2:           { bits: 21 }
    reason_context_switch:     { bits: 22 }
    reason_go_transition:      { bits: 23, doc: The GPU is entering RC6. }
    reason_clock_ratio_change: { bits: 24, since: gen9 }
    reason_mmio_trigger:       { bits: 25, since: gen12 }

  # The first word from DG2 on.
  Gen125Status:
    unslice_clock_ratio:       { bits: 8:0, doc: In units of 16.67 MHz. }
    context_valid:             { bits: 16 }
    reason_timer:              { bits: 19 }
    reason_trigger1:           { bits: 20 }
    reason_trigger2:           { bits: 21 }
    reason_context_switch:     { bits: 22 }
    reason_go_transition:      { bits: 23, doc: The GPU is entering RC6. }
    reason_clock_ratio_change: { bits: 24 }
    reason_mmio_trigger:       { bits: 25 }
    source_id:                 { bits: 31:26, since: gen127 }
