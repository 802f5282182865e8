# yaml-language-server: $schema=../schema.json
enums:
  QueueType: { UNKNOWN: 0, UNIVERSAL: 1, COMPUTE: 2, DMA: 3 }

  EngineType:
    UNKNOWN: 0
    UNIVERSAL: 1
    COMPUTE: 2
    EXCLUSIVE_COMPUTE: 3
    DMA: 4
    HIGH_PRIORITY_UNIVERSAL: 7
    HIGH_PRIORITY_GRAPHICS: 8

  QueueEventType: { CMDBUF_SUBMIT: 0, SIGNAL_SEMAPHORE: 1, WAIT_SEMAPHORE: 2, PRESENT: 3 }

records:
  QueueInfo:
    doc: A queue whose events were timed.
    evidence: source
    size: 24
    fields:
      queue_id:      { word: 0, type: u64, show: hex }
      queue_context: { word: 2, type: u64, show: hex }
      queue_type:    { byte: 16, type: QueueType }
      engine_type:   { byte: 17, type: EngineType }

  QueueEvent:
    doc: A submit, semaphore operation or present, with its times.
    evidence: source
    fields:
      event_type:       { word: 0, type: QueueEventType }
      sqtt_cb_id:       { word: 1, doc: The command buffer of a submit. }
      frame_index:      { word: 2, type: u64 }
      queue_info_index: { word: 4 }
      submit_sub_index: { word: 5 }
      api_id:           { word: 6, type: u64, show: hex, doc: The API's command buffer or semaphore. }
      cpu_timestamp:    { word: 8, type: u64 }
      gpu_timestamps:   { word: 10, type: u64, count: 2 }

packets:
  QUEUE_EVENT_TIMINGS:
    doc: What happened on each queue during the capture.
    opcode: 5
    evidence: source
    variants:
      - when: { major_version: 1, minor_version: 1 }
        fields:
          queue_count:      { word: 4 }
          queue_table_size: { word: 5, computed: 24 * queues }
          event_count:      { word: 6 }
          event_table_size: { word: 7, computed: 56 * events }
        sequence:
          queues: { list: QueueInfo, length: queue_count }
          events: { list: QueueEvent, length: event_count }
      - { when: { major_version: 0 | 2..0xffff }, sequence: { undecoded: { type: bytes } } }
      - { when: { major_version: 1, minor_version: 0 | 2..0xffff }, sequence: { undecoded: { type: bytes } } }
