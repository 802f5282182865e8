# yaml-language-server: $schema=../schema.json
enums:
  GpuType: { UNKNOWN: 0, INTEGRATED: 1, DISCRETE: 2, VIRTUAL: 3 }

  GfxipLevel:
    NONE: 0
    GFXIP_6: 1
    GFXIP_7: 2
    GFXIP_8: 3
    GFXIP_8_1: 4
    GFXIP_9: 5
    GFXIP_10_1: 7
    GFXIP_10_3: 9
    GFXIP_11_0: 12
    GFXIP_11_5: 13
    GFXIP_12: 16
    GFXIP_11_7: 17

  MemoryType:
    UNKNOWN: 0
    DDR: 1
    DDR2: 2
    DDR3: 3
    DDR4: 4
    DDR5: 5
    GDDR3: 0x10
    GDDR4: 0x11
    GDDR5: 0x12
    GDDR6: 0x13
    HBM: 0x20
    HBM2: 0x21
    HBM3: 0x22
    LPDDR4: 0x30
    LPDDR5: 0x31

groups:
  Asic:
    sc_packer_numbering:            { byte: 16, bits: 0 }
    ps1_event_tokens_enabled:       { byte: 16, bits: 1 }
    trace_shader_core_clock:        { byte: 24, type: u64 }
    trace_memory_clock:             { byte: 32, type: u64 }
    device_id:                      { byte: 40, type: u32, show: hex }
    device_revision_id:             { byte: 44, type: u32, show: hex }
    vgprs_per_simd:                 { byte: 48, type: i32 }
    sgprs_per_simd:                 { byte: 52, type: i32 }
    shader_engines:                 { byte: 56, type: i32 }
    compute_unit_per_shader_engine: { byte: 60, type: i32 }
    simd_per_compute_unit:          { byte: 64, type: i32 }
    wavefronts_per_simd:            { byte: 68, type: i32 }
    minimum_vgpr_alloc:             { byte: 72, type: i32 }
    vgpr_alloc_granularity:         { byte: 76, type: i32 }
    minimum_sgpr_alloc:             { byte: 80, type: i32 }
    sgpr_alloc_granularity:         { byte: 84, type: i32 }
    hardware_contexts:              { byte: 88, type: i32 }
    gpu_type:                       { byte: 92-95, type: GpuType }
    gfxip_level:                    { byte: 96-99, type: GfxipLevel }
    gpu_index:                      { byte: 100, type: i32 }
    gds_size:                       { byte: 104, type: i32 }
    gds_per_shader_engine:          { byte: 108, type: i32 }
    ce_ram_size:                    { byte: 112, type: i32 }
    ce_ram_size_graphics:           { byte: 116, type: i32 }
    ce_ram_size_compute:            { byte: 120, type: i32 }
    max_number_of_dedicated_cus:    { byte: 124, type: i32 }
    vram_size:                      { byte: 128, type: i64 }
    vram_bus_width:                 { byte: 136, type: i32, doc: In bits. }
    l2_cache_size:                  { byte: 140, type: i32 }
    l1_cache_size:                  { byte: 144, type: i32 }
    lds_size:                       { byte: 148, type: i32 }
    gpu_name:                       { byte: 152, type: string, size: 256 }
    alu_per_clock:                  { byte: 408, type: f32 }
    texture_per_clock:              { byte: 412, type: f32 }
    prims_per_clock:                { byte: 416, type: f32 }
    pixels_per_clock:               { byte: 420, type: f32 }
    gpu_timestamp_frequency:        { byte: 424, type: u64 }
    max_shader_core_clock:          { byte: 432, type: u64 }
    max_memory_clock:               { byte: 440, type: u64 }
    memory_ops_per_clock:           { byte: 448, type: u32 }
    memory_chip_type:               { byte: 452-455, type: MemoryType }
    lds_granularity:                { byte: 456, type: u32 }
    cu_mask:                        { byte: 460, type: u16, count: 64, show: hex, doc: The compute units present in the two shader arrays of each shader engine. }

packets:
  ASIC_INFO:
    doc: The GPU. Sizes are in bytes, and clocks in Hz.
    opcode: 0
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 5..6 }
        size: 768
        fields:
          asic:                     { byte: 0, group: Asic }
          active_pixel_packer_mask: { byte: 716, type: u32, count: 4, show: hex }
          gl1_cache_size:           { byte: 748, type: u32 }
          instruction_cache_size:   { byte: 752, type: u32 }
          scalar_cache_size:        { byte: 756, type: u32 }
          mall_cache_size:          { byte: 760, type: u32 }
      - when: { major_version: 0, minor_version: 4 }
        size: 720
        fields:
          asic: { byte: 0, group: Asic }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 0..3 | 7..0xffff }, sequence: { undecoded: { type: bytes } } }

  CPU_INFO:
    doc: The host.
    opcode: 7
    evidence: capture
    variants:
      - when: { major_version: 0, minor_version: 0 }
        fields:
          vendor_id:          { byte: 16, type: string, size: 16 }
          processor_brand:    { byte: 32, type: string, size: 48 }
          cpu_timestamp_freq: { byte: 88, type: u64, doc: In Hz. }
          clock_speed:        { byte: 96, type: u32, doc: In MHz. }
          num_logical_cores:  { byte: 100, type: u32 }
          num_physical_cores: { byte: 104, type: u32 }
          system_ram_size:    { byte: 108, type: u32, doc: In MiB. }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }

  CLOCK_CALIBRATION:
    doc: The CPU's and the GPU's clock, read at one moment.
    opcode: 6
    evidence: source
    variants:
      - when: { major_version: 0, minor_version: 0 }
        size: 40
        fields:
          cpu_timestamp: { byte: 16, type: u64 }
          gpu_timestamp: { byte: 24, type: u64 }
      - { when: { major_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 0, minor_version: 1..0xffff }, sequence: { undecoded: { type: bytes } } }
