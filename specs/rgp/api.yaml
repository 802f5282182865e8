# yaml-language-server: $schema=../schema.json
enums:
  ApiType: { DIRECTX_12: 0, VULKAN: 1, GENERIC: 2, OPENCL: 3, HIP: 5 }
  ProfilingMode: { PRESENT: 0, USER_MARKERS: 1, INDEX: 2, TAG: 3 }
  InstructionTraceMode: { DISABLED: 0, FULL_FRAME: 1, API_PSO: 2 }

groups:
  Api:
    api_type:          { word: 0, type: ApiType }
    api_major_version: { word: 1, bits: 15:0 }
    api_minor_version: { word: 1, bits: 31:16 }

records:
  Profiling:
    doc: What started and stopped the capture.
    evidence: source
    size: 520
    fields:
      mode: { word: 0, type: ProfilingMode }
    variants:
      - when: { mode: USER_MARKERS }
        fields:
          start_marker: { byte: 8, type: string, size: 256 }
          end_marker:   { byte: 264, type: string, size: 256 }
      - when: { mode: INDEX }
        fields:
          start_index: { word: 2 }
          end_index:   { word: 3 }
      - when: { mode: TAG }
        fields:
          begin_tag: { parts: [{ word: 3 }, { word: 2 }], show: hex }
          end_tag:   { parts: [{ word: 5 }, { word: 4 }], show: hex }
      - {}

  InstructionTrace:
    doc: Which shaders had each instruction traced.
    evidence: source
    size: 16
    fields:
      mode: { word: 0, type: InstructionTraceMode }
    variants:
      - when: { mode: API_PSO }
        fields:
          api_pso_filter: { word: 2, type: u64, show: hex }
      - fields:
          shader_engine_mask: { word: 2, show: hex }

  InstructionTraceV1:
    doc: The longer form of `InstructionTrace`, in version 0.1 of API_INFO.
    evidence: capture
    size: 520
    fields:
      mode:           { word: 0, type: InstructionTraceMode }
      api_pso_filter: { word: 2, type: u64, show: hex }

packets:
  API_INFO:
    doc: The graphics or compute API, and how the capture was set up.
    opcode: 3
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 2 }
        fields:
          api: { word: 4, group: Api }
        sequence:
          profiling:         { type: Profiling }
          instruction_trace: { type: InstructionTrace }
      - when: { major_version: 0, minor_version: 1 }
        fields:
          api: { word: 4, group: Api }
        sequence:
          profiling:            { type: Profiling }
          instruction_trace_v1: { type: InstructionTraceV1 }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 0 | 3..0xffff }, sequence: { undecoded: { type: bytes } } }
