# yaml-language-server: $schema=../schema.json
# Tags 0 to 63. Tag 0 is unassigned on every generation.
enums:
  EventType:
    SAMPLE_STREAMOUTSTATS1: 1
    SAMPLE_STREAMOUTSTATS2: 2
    SAMPLE_STREAMOUTSTATS3: 3
    CACHE_FLUSH_TS: 4
    CONTEXT_DONE: 5
    CACHE_FLUSH: 6
    CS_PARTIAL_FLUSH: 7
    VGT_STREAMOUT_SYNC: 8
    SET_FE_ID: { value: 9, since: gfx10, until: gfx103 }
    EVENT_STATE_CHANGE: { value: 9, since: gfx12 }
    VGT_STREAMOUT_RESET: 10
    END_OF_PIPE_INCR_DE: 11
    END_OF_PIPE_IB_END: 12
    RST_PIX_CNT: 13
    BREAK_BATCH: { value: 14, since: gfx9 }
    VS_PARTIAL_FLUSH: 15
    PS_PARTIAL_FLUSH: 16
    FLUSH_HS_OUTPUT: 17
    FLUSH_LS_OUTPUT: { value: 18, until: gfx8 }
    FLUSH_DFSM: { value: 18, since: gfx9 }
    RESET_TO_LOWEST_VGT: { value: 19, since: gfx9 }
    CACHE_FLUSH_AND_INV_TS_EVENT: 20
    ZPASS_DONE: { value: 21, until: gfx103 }
    WAIT_SYNC: { value: 21, since: gfx11 }
    CACHE_FLUSH_AND_INV_EVENT: 22
    PERFCOUNTER_START: 23
    PERFCOUNTER_STOP: 24
    PIPELINESTAT_START: 25
    PIPELINESTAT_STOP: 26
    PERFCOUNTER_SAMPLE: 27
    FLUSH_ES_OUTPUT: { value: 28, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
    FLUSH_GS_OUTPUT: { value: 29, until: gfx8 }
    BIN_CONF_OVERRIDE_CHECK: { value: 29, since: gfx10 }
    SAMPLE_PIPELINESTAT: 30
    SO_VGTSTREAMOUT_FLUSH: 31
    SAMPLE_STREAMOUTSTATS: 32
    RESET_VTX_CNT: 33
    BLOCK_CONTEXT_DONE: 34
    CS_CONTEXT_DONE: 35
    VGT_FLUSH: 36
    TGID_ROLLOVER: { value: 37, since: gfx8 }
    SQ_NON_EVENT: 38
    SC_SEND_DB_VPZ: 39
    BOTTOM_OF_PIPE_TS: 40
    FLUSH_SX_TS: 41
    DB_CACHE_FLUSH_AND_INV: 42
    FLUSH_AND_INV_DB_DATA_TS: 43
    FLUSH_AND_INV_DB_META: 44
    FLUSH_AND_INV_CB_DATA_TS: 45
    FLUSH_AND_INV_CB_META: 46
    CS_DONE: 47
    PS_DONE: 48
    FLUSH_AND_INV_CB_PIXEL_DATA: 49
    SX_CB_RAT_ACK_REQUEST: 50
    THREAD_TRACE_START: 51
    THREAD_TRACE_STOP: 52
    THREAD_TRACE_MARKER: 53
    THREAD_TRACE_FLUSH: { value: 54, until: gfx9 }
    THREAD_TRACE_DRAW: { value: 54, since: gfx10 }
    THREAD_TRACE_FINISH: 55
    PIXEL_PIPE_STAT_CONTROL: 56
    PIXEL_PIPE_STAT_DUMP: 57
    PIXEL_PIPE_STAT_RESET: 58
    CONTEXT_SUSPEND: 59
    OFFCHIP_HS_DEALLOC: { value: 60, since: gfx8 }
    ENABLE_NGG_PIPELINE: { value: 61, since: gfx9 }
    ENABLE_LEGACY_PIPELINE: { value: 62, since: gfx9, until: gfx115 }
    ENABLE_PIPELINE_NOT_USED: { value: 62, since: gfx12 }
    DRAW_DONE: { value: 63, since: gfx10 }
