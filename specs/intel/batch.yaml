# yaml-language-server: $schema=../schema.json
# The commands that steer a batch, and those that move single values. They have Rust types.

packets:
  MI_NOOP:
    doc: Does nothing. Pads rings and batches.
    header: Mi
    tags: [padding, compiled]
    opcode: 0x00
    length: 4
    fields:
      identification_number:              { word: 0, bits: 21:0, show: hex }
      identification_number_register_write_enable: { word: 0, bits: 22 }

  MI_BATCH_BUFFER_START:
    doc: Runs the batch at an address, as a call from a ring or with the second-level flag, else as a jump.
    tags: [compiled]
    header: Mi
    opcode: 0x31
    fields:
      # An import of gen4 or gen5 gets gen7's layout, and there bit 7 is a flag that the kernel sets.
      dword_length:
        - { word: 0, bits: 5:0, until: gen7 }
        - { word: 0, bits: 7:0, since: gen75 }
      address_space_indicator:     { word: 0, bits: 8, type: BatchSpace }
      resource_streamer_enable:    { word: 0, bits: 10, since: gen75 }
      clear_command_buffer_enable: { word: 0, bits: 11, until: gen75 }
      non_privileged:              { word: 0, bits: 13, since: gen75, until: gen75 }
      predication_enable:          { word: 0, bits: 15, since: gen75 }
      add_offset_enable:           { word: 0, bits: 16, since: gen75, until: gen9 }
      indirect_address_enable:     { word: 0, bits: 18, since: gen125, doc: The target is in general register 0 and not in the command. }
      enable_command_cache:        { word: 0, bits: 19, since: gen12 }
      posh_enable:                 { word: 0, bits: 20, since: gen12, until: gen125 }
      posh_start:                  { word: 0, bits: 21, since: gen12, until: gen125 }
      second_level_batch_buffer:   { word: 0, bits: 22, since: gen75 }
      batch_buffer_start_address:
        - { word: 1, bits: 31:2, type: address, until: gen75 }
        - { word: 1-2, bits: 47:2, type: address, since: gen8, until: gen8 }
        - { word: 1-2, bits: 63:2, type: address, since: gen9 }
    examples:
      - { gen: gen7, words: [0x18800000, 0x10000], values: { batch_buffer_start_address: 0x10000 } }
      - { gen: gen125, words: [0x18800101, 0xa0fa1000, 0x5592], values: { batch_buffer_start_address: 0x5592a0fa1000 } }
      - { gen: gen20, words: [0x18840101, 0, 0], values: { indirect_address_enable: true } }

  MI_BATCH_BUFFER_END:
    doc: Returns to whatever called the batch.
    tags: [compiled]
    header: Mi
    opcode: 0x0a
    length: 4
    fields:
      end_context: { word: 0, bits: 0, since: gen11 }
      predicate_enable: { word: 0, bits: 15, since: gen125 }

  MI_STORE_DATA_IMM:
    doc: Writes a constant to memory.
    header: Mi
    opcode: 0x20
    fields:
      dword_length:
        - { word: 0, bits: 5:0, until: gen75 }
        - { word: 0, bits: 9:0, since: gen8 }
      force_write_completion_check: { word: 0, bits: 10, since: gen12 }
      workload_partition_id_offset_enable: { word: 0, bits: 11, since: gen125 }
      mocs_index:                   { word: 0, bits: 19:14, gens: [gen125] }
      mocs_enable:                  { word: 0, bits: 20, gens: [gen125] }
      store_qword:                  { word: 0, bits: 21, since: gen8 }
      use_global_gtt:               { word: 0, bits: 22 }
      core_mode_enable:
        - { word: 2, bits: 0, until: gen75 }
        - { word: 1, bits: 0, since: gen8 }
      address:
        - { word: 2, bits: 31:2, type: address, until: gen75 }
        - { word: 1-2, bits: 47:2, type: address, since: gen8, until: gen12 }
        - { word: 1-2, bits: 63:2, type: address, since: gen125 }
      immediate_data:               { word: 3, show: hex }
      immediate_data_high:          { word: 4, show: hex, optional: true }
    examples:
      - gen: gen20
        words: [0x10000002, 0x12340000, 0xff00ab00, 0x7]
        values: { address: 0xff00ab0012340000, immediate_data: 7 }

  MI_LOAD_REGISTER_IMM:
    doc: Writes constants to registers.
    header: Mi
    opcode: 0x22
    fields:
      byte_write_disables:      { word: 0, bits: 11:8, show: hex }
      force_posted:             { word: 0, bits: 12 }
      mmio_remap_enable:        { word: 0, bits: 17, since: gen12 }
      add_cs_mmio_start_offset: { word: 0, bits: 19, since: gen11 }
    sequence:
      writes: { list: RegisterWrite }
    writes:
      - { each: writes, to: register_offset, value: data_dword, until: gen9 }
      - { each: writes, to: register_offset, value: data_dword, when: { add_cs_mmio_start_offset: false } }
      - { each: writes, to: register_offset, value: data_dword, when: { add_cs_mmio_start_offset: true }, relative: true }

  MI_LOAD_REGISTER_MEM:
    doc: Loads a register from memory.
    header: Mi
    opcode: 0x29
    fields:
      workload_partition_id_offset_enable: { word: 0, bits: 16, since: gen125 }
      mmio_remap_enable:        { word: 0, bits: 17, since: gen12 }
      add_cs_mmio_start_offset: { word: 0, bits: 19, since: gen11 }
      add_loop_variable:        { word: 0, bits: 20, since: gen11 }
      async_mode_enable:        { word: 0, bits: 21 }
      use_global_gtt:           { word: 0, bits: 22 }
      register_address:         { word: 1, bits: 22:2, type: address }
      memory_address:
        - { word: 2, bits: 31:2, type: address, until: gen75 }
        - { word: 2-3, bits: 63:2, type: address, since: gen8 }
    register_fields:
      register_address:
        - { until: gen9 }
        - { when: { add_cs_mmio_start_offset: false } }
        - { when: { add_cs_mmio_start_offset: true }, relative: true }

  MI_STORE_REGISTER_MEM:
    doc: Saves a register to memory.
    header: Mi
    opcode: 0x24
    fields:
      workload_partition_id_offset_enable: { word: 0, bits: 16, since: gen125 }
      mmio_remap_enable:        { word: 0, bits: 17, since: gen12 }
      add_cs_mmio_start_offset: { word: 0, bits: 19, since: gen11 }
      predicate_enable:         { word: 0, bits: 21, since: gen75 }
      use_global_gtt:           { word: 0, bits: 22 }
      register_address:         { word: 1, bits: 22:2, type: address }
      memory_address:
        - { word: 2, bits: 31:2, type: address, until: gen75 }
        - { word: 2-3, bits: 63:2, type: address, since: gen8 }
    register_fields:
      register_address:
        - { until: gen9 }
        - { when: { add_cs_mmio_start_offset: false } }
        - { when: { add_cs_mmio_start_offset: true }, relative: true }

records:
  RegisterWrite:
    doc: One register and its new value.
    fields:
      register_offset: { word: 0, bits: 22:2, type: address }
      data_dword:      { word: 1, show: hex }
