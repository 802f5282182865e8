# yaml-language-server: $schema=../schema.json
# The other commands of the memory interface.


packets:
  MI_ARB_CHECK:
    doc: Marks a point at which the engine may switch to another context.
    header: Mi
    opcode: 0x05
    length: 4
    fields:
      pre_parser_disable:      { word: 0, bits: 0, since: gen12 }
      disable_multi_q_switching: { word: 0, bits: 1, since: gen35 }
      pre_parser_disable_mask: { word: 0, bits: 8, since: gen12 }
      disable_multi_q_switching_mask: { word: 0, bits: 9, since: gen35 }

  MI_SEMAPHORE_WAIT:
    doc: Stalls until a value in memory passes a comparison.
    header: Mi
    opcode: 0x1c
    since: gen8
    fields:
      queue_switch_mode:      { word: 0, bits: 11, since: gen35 }
      compare_operation:      { word: 0, bits: 14:12, type: SemaphoreCompare, doc: How the value in memory must compare with the command's for the wait to end. }
      wait_mode:              { word: 0, bits: 15, doc: "Set to poll, and clear to wait for a signal." }
      register_poll_mode:     { word: 0, bits: 16, since: gen9, doc: The address names a register. }
      indirect_semaphore_data_dword: { word: 0, bits: 17, since: gen125 }
      workload_partition_id_offset_enable: { word: 0, bits: 18, since: gen125 }
      compare_64_bits_with_gpr: { word: 0, bits: 19, since: gen35 }
      memory_type:            { word: 0, bits: 22, doc: "Set if the address is in the GGTT, and clear for the PPGTT." }
      semaphore_data_dword:   { word: 1, show: hex, doc: The value to compare with. }
      semaphore_address:
        - { word: 2, bits: 31:2, type: address, until: gen8, doc: The value to wait on is here. }
        - { word: 2-3, bits: 63:2, type: address, since: gen9, doc: The value to wait on is here. }
      semaphore_address_high: { word: 3, bits: 15:0, type: address, until: gen8 }
      wait_token_number:
        - { word: 4, bits: 9:5, optional: true, since: gen12, until: gen125 }
        - { word: 4, bits: 9:2, optional: true, since: gen20 }

  MI_SEMAPHORE_WAIT_64:
    doc: MI_SEMAPHORE_WAIT with a 64-bit comparison.
    header: Mi
    opcode: 0x3b
    since: gen35
    fields:
      sw_token_info:                 { word: 0, bits: 10:8 }
      queue_switch_mode:             { word: 0, bits: 11 }
      compare_operation:             { word: 0, bits: 14:12, type: SemaphoreCompare, doc: How the value in memory must compare with the command's for the wait to end. }
      inhibit_context_switch:        { word: 0, bits: 15 }
      register_poll_mode:            { word: 0, bits: 16, doc: The address names a register. }
      indirect_semaphore_data_dword: { word: 0, bits: 17 }
      workload_partition_id_offset_enable: { word: 0, bits: 18 }
      compare_64_bits_disable:       { word: 0, bits: 19 }
      semaphore_interrupt:           { word: 0, bits: 20 }
      fast_mode_poll:                { word: 0, bits: 21 }
      memory_type:                   { word: 0, bits: 22, doc: "Set if the address is in the GGTT, and clear for the PPGTT." }
      semaphore_data:                { word: 1-2, show: hex, doc: The value to compare with. }
      semaphore_address:             { word: 3-4, bits: 63:2, type: address, doc: The value to wait on is here. }
      semaphore_token:               { word: 5-6, show: hex }

  MI_FLUSH_DW:
    doc: Flushes a copy or video engine, then optionally writes a value.
    tags: [flush]
    header: Mi
    opcode: 0x26
    fields:
      dword_length:                    { word: 0, bits: 5:0 }
      video_pipeline_cache_invalidate: { word: 0, bits: 7 }
      notify_enable:                   { word: 0, bits: 8 }
      flush_llc:                       { word: 0, bits: 9, since: gen9 }
      post_sync_operation:             { word: 0, bits: 15:14, type: PostSync }
      flush_ccs:                       { word: 0, bits: 16, since: gen125 }
      synchronize_gfdt_surface:        { word: 0, bits: 17, until: gen75 }
      tlb_invalidate:                  { word: 0, bits: 18 }
      store_data_index:                { word: 0, bits: 21 }
      destination_address_type:        { word: 1, bits: 2 }
      address:
        - { word: 1, bits: 31:3, type: address, until: gen75 }
        - { word: 1-2, bits: 47:3, type: address, since: gen8, until: gen20 }
        - { word: 1-2, bits: 63:3, type: address, since: gen30 }
      immediate_data:
        - { word: 2, show: hex, until: gen75 }
        - { word: 3, show: hex, since: gen8 }
      immediate_data_high:
        - { word: 3, show: hex, optional: true, until: gen75 }
        - { word: 4, show: hex, optional: true, since: gen8 }

  MI_PREDICATE:
    doc: Works out the flag on which predicated commands depend.
    header: Mi
    opcode: 0x0c
    length: 4
    fields:
      compare_operation: { word: 0, bits: 1:0, type: PredicateCompare }
      combine_operation: { word: 0, bits: 4:3, type: PredicateCombine }
      load_operation:    { word: 0, bits: 7:6, type: PredicateLoad }

  MI_MATH:
    doc: Runs arithmetic on the engine's general registers.
    header: Mi
    opcode: 0x1a
    since: gen75
    fields:
      dword_length:
        - { word: 0, bits: 5:0, until: gen8 }
        - { word: 0, bits: 7:0, since: gen9 }
      mocs:               { word: 0, bits: 14:8, since: gen125 }
      predication_enable: { word: 0, bits: 15, since: gen125 }
    sequence:
      instruction: { list: MI_MATH_ALU_INSTRUCTION }

  MI_REPORT_PERF_COUNT:
    doc: Writes an OA counter report to memory.
    header: Mi
    opcode: 0x28
    fields:
      dword_length:     { word: 0, bits: 5:0 }
      use_global_gtt:   { word: 1, bits: 0 }
      core_mode_enable: { word: 1, bits: 4, since: gen75 }
      memory_address:
        - { word: 1, bits: 31:6, type: address, until: gen75 }
        - { word: 1-2, bits: 63:6, type: address, since: gen8 }
      report_id:
        - { word: 2, show: hex, until: gen75 }
        - { word: 3, show: hex, since: gen8 }

  MI_LOAD_REGISTER_REG:
    doc: Copies one register to another.
    header: Mi
    opcode: 0x2a
    since: gen75
    fields:
      mmio_remap_enable_source:           { word: 0, bits: 16, since: gen12 }
      mmio_remap_enable_destination:      { word: 0, bits: 17, since: gen12 }
      add_cs_mmio_start_offset_source:    { word: 0, bits: 18, since: gen11 }
      add_cs_mmio_start_offset_destination: { word: 0, bits: 19, since: gen11 }
      source_register_address:            { word: 1, bits: 22:2, type: address }
      destination_register_address:       { word: 2, bits: 22:2, type: address }
    register_fields:
      source_register_address:
        - { until: gen9 }
        - { when: { add_cs_mmio_start_offset_source: false } }
        - { when: { add_cs_mmio_start_offset_source: true }, relative: true }
      destination_register_address:
        - { until: gen9 }
        - { when: { add_cs_mmio_start_offset_destination: false } }
        - { when: { add_cs_mmio_start_offset_destination: true }, relative: true }

  MI_COPY_MEM_MEM:
    doc: Copies a word within memory.
    header: Mi
    opcode: 0x2e
    since: gen8
    fields:
      use_global_gtt_destination: { word: 0, bits: 21 }
      use_global_gtt_source:      { word: 0, bits: 22 }
      destination_memory_address: { word: 1-2, bits: 63:2, type: address }
      source_memory_address:      { word: 3-4, bits: 63:2, type: address }

  MI_ATOMIC:
    doc: Changes a value in memory atomically.
    header: Mi
    opcode: 0x2f
    since: gen8
    fields:
      atomic_opcode:         { word: 0, bits: 15:8, type: AtomicOpcode }
      return_data_control:   { word: 0, bits: 16 }
      cs_stall:              { word: 0, bits: 17 }
      inline_data:           { word: 0, bits: 18 }
      data_size:             { word: 0, bits: 20:19 }
      post_sync_operation:   { word: 0, bits: 21 }
      memory_type:           { word: 0, bits: 22 }
      workload_partition_id_offset_enable: { word: 1, bits: 0, since: gen125 }
      memory_address:
        - { word: 1-2, bits: 47:2, type: address, until: gen12 }
        - { word: 1-2, bits: 63:2, type: address, since: gen125 }
      operand1_data_dword_0: { word: 3, show: hex, optional: true }
      operand2_data_dword_0: { word: 4, show: hex, optional: true }
      operand1_data_dword_1: { word: 5, show: hex, optional: true }
      operand2_data_dword_1: { word: 6, show: hex, optional: true }
      operand1_data_dword_2: { word: 7, show: hex, optional: true }
      operand2_data_dword_2: { word: 8, show: hex, optional: true }
      operand1_data_dword_3: { word: 9, show: hex, optional: true }
      operand2_data_dword_3: { word: 10, show: hex, optional: true }

  MI_ARB_ON_OFF:
    doc: Allows or forbids context switches.
    header: Mi
    opcode: 0x08
    length: 4

  MI_CLFLUSH:
    doc: Flushes cache lines.
    header: Mi
    opcode: 0x27
    fields:
      dword_length: { word: 0, bits: 9:0 }
    sequence:
      words: { list: u32, show: hex }

  MI_CONDITIONAL_BATCH_BUFFER_END:
    doc: Ends the batch, depending on a value in memory.
    header: Mi
    opcode: 0x36

  MI_FLUSH:
    doc: Flushes the render pipeline.
    tags: [flush]
    header: Mi
    opcode: 0x04
    until: gen75
    length: 4

  MI_FORCE_WAKEUP:
    doc: Keeps a power well awake.
    header: Mi
    opcode: 0x1d
    since: gen9

  MI_REPORT_HEAD:
    doc: Writes the ring's head to the status page.
    header: Mi
    opcode: 0x07
    length: 4

  MI_SEMAPHORE_MBOX:
    doc: Signals or waits for another engine through a mailbox register.
    header: Mi
    opcode: 0x16
    until: gen75

  MI_SEMAPHORE_SIGNAL:
    doc: Tells another engine to test its semaphore again.
    header: Mi
    opcode: 0x1b
    since: gen8

  MI_SET_APPID:
    doc: Selects a protected session.
    header: Mi
    opcode: 0x0e
    since: gen12
    length: 4

  MI_SET_CONTEXT:
    doc: Switches the logical context from a legacy ring.
    header: Mi
    opcode: 0x18

  MI_SET_PREDICATE:
    doc: Says when the commands that follow are skipped.
    header: Mi
    opcode: 0x01
    since: gen75
    length: 4

  MI_STORE_DATA_INDEX:
    doc: Writes a constant to the status page.
    header: Mi
    opcode: 0x21

  MI_SUSPEND_FLUSH:
    doc: Holds back flushes that the host asks for.
    header: Mi
    opcode: 0x0b
    length: 4

  MI_TOPOLOGY_FILTER:
    doc: Drops draws of other topologies.
    header: Mi
    opcode: 0x0d
    length: 4

  MI_USER_INTERRUPT:
    doc: Interrupts the host.
    header: Mi
    opcode: 0x02
    length: 4

  MI_WAIT_FOR_EVENT:
    doc: Stalls until a display event.
    header: Mi
    opcode: 0x03
    length: 4

  MI_WAIT_FOR_EVENT_2:
    doc: MI_WAIT_FOR_EVENT for the further display planes.
    header: Mi
    opcode: 0x04
    since: gen11
    length: 4

  MI_LOAD_SCAN_LINES_INCL:
    doc: Sets the scan lines within which a display wait holds.
    header: Mi
    opcode: 0x12
    since: gen75
    fields:
      dword_length: { word: 0, bits: 5:0 }
    sequence:
      words: { list: u32, show: hex }

  MI_LOAD_SCAN_LINES_EXCL:
    doc: Sets the scan lines outside which a display wait holds.
    header: Mi
    opcode: 0x13
    since: gen75
    fields:
      dword_length: { word: 0, bits: 5:0 }
    sequence:
      words: { list: u32, show: hex }

  MI_DISPLAY_FLIP:
    doc: Shows another buffer on a display plane.
    header: Mi
    opcode: 0x14
    since: gen9

  MI_MEM_FENCE:
    doc: Orders memory accesses against other devices.
    header: Mi
    opcode: 0x09
    since: gen125
    length: 4

records:
  MI_MATH_ALU_INSTRUCTION:
    doc: One step of an MI_MATH.
    since: gen75
    fields:
      operand_2:  { word: 0, bits: 9:0, type: AluOperand }
      operand_1:  { word: 0, bits: 19:10, type: AluOperand }
      alu_opcode: { word: 0, bits: 31:20, type: AluOpcode }
