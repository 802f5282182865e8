# yaml-language-server: $schema=../schema.json
# Memtrace records that describe the trace or steer the simulator.

packets:
  VERSION:
    doc: The layout is not public, so the record keeps its bytes.
    opcode: 0x00

  FRAME_BEGIN:
    doc: Marks the start of a frame.
    opcode: 0x07
    evidence: source
    fields:
      frame_number: { word: 1, bits: 15:0 }

  COMMENT:
    doc: Text for whoever reads the trace.
    opcode: 0x08
    evidence: capture
    fields:
      sync_on_comment: { word: 1, bits: 0 }
      sync_on_display: { word: 1, bits: 1 }
    sequence:
      text: { type: string, align: 4 }

  TRACE_DELAY:
    doc: Pauses the replay. The unit of time is not public.
    opcode: 0x09
    evidence: source
    fields:
      time: { word: 1 }

  TEST_PHASE_MARKER:
    doc: Marks the phase that a test has reached.
    opcode: 0x0c
    evidence: source
    fields:
      sub_phase: { word: 1, bits: 11:0 }
      phase:     { word: 1, bits: 15:12, type: TestPhase }

  VERSION_EXT:
    doc: Opens a trace, and names the device and the tool that wrote it.
    opcode: 0x0e
    evidence: capture
    fields:
      file_version:     { word: 1 }
      metal:            { word: 2, bits: 2:0 }
      stepping:         { word: 2, bits: 7:3, doc: 0 is stepping A. }
      device:           { word: 2, bits: 15:8, type: Device }
      csx_swizzling:    { word: 2, bits: 17:16 }
      recording_method: { word: 2, bits: 19:18, type: RecordingMethod }
      pch:              { word: 2, bits: 27:20, type: Pch }
      capture_tool:     { word: 2, bits: 31:28, type: CaptureTool }
    variants:
      - doc: The newest parts have a name instead of a device number.
        when: { device: 0 }
        fields:
          product: { word: 3, type: string, size: 8 }
      - fields:
          primary_version:   { word: 3 }
          secondary_version: { word: 4 }
    sequence:
      command_line: { type: string, align: 4, doc: Mesa puts the PCI id here. }

  PREDICATE:
    doc: Restricts the records that follow to one kind of target.
    opcode: 0x0f
    evidence: source
    fields:
      enabled: { word: 1, bits: 0 }
      target:  { word: 1, bits: 4:1, type: PredicateTarget }

enums:
  Device:
    IVB: 7
    HSW: 9
    BYT: 10
    BDW: 11
    SKL: 12
    CHV: 13
    BXT: 14
    CNL: 15
    KBL: 16
    GLK: 17
    ICL: 19
    TGL: 22
    CFL: 24
    LKF: 25
    EHL: 28
    XEHP_SDV: { value: 29, doc: Mesa writes this for DG2 too. }
    DG1: 30
    ADL_P: 34
    DG2: 36
    ADL_S: 37
    PVC: 39
    MTL: 42
    BMG: 43
    LNL: 45
    PTL: 51

  RecordingMethod: { GRAPHICS: 0, PHYSICAL: 1 }
  Pch: { DEFAULT: 0, IBEX_PEAK: 1, COUGAR_POINT: 2, PANTHER_POINT: 3, LYNX_POINT: 4 }
  CaptureTool: { AUBLOAD: 0, GEN_KMD_CAPTURE: 1, GHAL3D_ULT: 2, AMBER: 3, AUB_DUMP: 4, AUB_STREAM: 5 }
  TestPhase: { MEMORY_INIT: 0, SETUP: 2, DISPATCH: 3, EXECUTE: 4, POLL_FOR_COMPLETION: 8, VERIFY: 10 }

  PredicateTarget:
    SIMULATOR: 0
    PIPE: 1
    PIPE_GT: 2
    EMULATOR: 3
    SILICON: 4
    FPGA_MEDIA: 5
    UNCORE: 6
    PIPE_2D: 7
    FPGA_RUN_LIST: 8
