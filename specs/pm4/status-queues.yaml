# yaml-language-server: $schema=../schema.json
# Where each queue is in its ring and its buffer.

records:
  HqdActive:
    doc: Whether a compute queue is mapped.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      active: { bits: 0 }
      busy_gate: { bits: 1 }

  HqdVmid:
    doc: The address spaces of a compute queue's ring and buffer.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    tags: [compiled]
    fields:
      vmid: { bits: 3:0 }
      ib_vmid: { bits: 11:8 }
      vqid: { bits: 25:16 }

  HqdRingControl:
    doc: The size and modes of a compute queue's ring.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      queue_size: { bits: 5:0 }
      wptr_carry: { bits: 6 }
      rptr_carry: { bits: 7 }
      rptr_block_size: { bits: 13:8 }
      queue_full_en: { bits: 14 }
      pq_empty: { bits: 15 }
      wpp_clamp_en: { bits: 16, gens: [gfx9] }
      endian_swap:
        - { bits: 18:17, gens: [gfx9] }
        - { bits: 17:16, gens: [gfx10] }
      min_avail_size: { bits: 21:20 }
      tmz: { bits: 22, since: gfx11 }
      exe_disable: { bits: 23 }
      cache_policy:
        - { bits: 24, gens: [gfx9] }
        - { bits: 25:24, since: gfx10 }
      slot_based_wptr:
        - { bits: 26:25, gens: [gfx9] }
        - { bits: 19:18, since: gfx10 }
      pq_volatile: { bits: 26, since: gfx10, until: gfx115 }
      no_update_rptr: { bits: 27 }
      unord_dispatch: { bits: 28 }
      roq_pq_ib_flip: { bits: 29, gens: [gfx9] }
      tunnel_dispatch: { bits: 29, since: gfx10 }
      priv_state: { bits: 30 }
      kmd_queue: { bits: 31 }

  HqdBufferControl:
    doc: The size of the buffer that a compute queue called last, and whether it is still in it.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    tags: [compiled]
    fields:
      ib_size: { bits: 19:0 }
      min_ib_avail_size: { bits: 21:20 }
      ib_exe_disable: { bits: 23 }
      ib_cache_policy:
        - { bits: 24, gens: [gfx9] }
        - { bits: 25:24, since: gfx10 }
      ib_volatile: { bits: 26, since: gfx10, until: gfx115 }
      ib_priv_state: { bits: 30, gens: [gfx11, gfx12] }
      processing_ib: { bits: 31 }

  HqdDequeueRequest:
    doc: A request that a compute queue give up its slot.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      dequeue_req:
        - { bits: 2:0, gens: [gfx9] }
        - { bits: 3:0, since: gfx10 }
      iq_req_pend: { bits: 4 }
      dequeue_int: { bits: 8 }
      iq_req_pend_en: { bits: 9 }
      dequeue_req_en: { bits: 10 }

  HqdError:
    doc: Memory errors that a compute queue met.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      edc_error_id: { bits: 3:0 }
      sua_error: { bits: 4 }
      aql_error: { bits: 5 }
      pq_utcl1_error: { bits: 8 }
      ib_utcl1_error: { bits: 9 }
      eop_utcl1_error: { bits: 10 }
      iq_utcl1_error: { bits: 11 }
      rrpt_utcl1_error: { bits: 12 }
      wpp_utcl1_error: { bits: 13 }
      sem_utcl1_error: { bits: 14, until: gfx115 }
      dma_src_utcl1_error: { bits: 15 }
      dma_dst_utcl1_error: { bits: 16 }
      sr_utcl1_error: { bits: 17 }
      qu_utcl1_error: { bits: 18 }
      tc_utcl1_error: { bits: 19 }

registers:
  CP_RB0_BASE: { address: 0xc100, since: gfx9, until: gfx12 }
  CP_RB0_RPTR: { address: 0x8700, since: gfx9, until: gfx12, doc: How many words of the ring are fetched. CP_RB_RPTR is the same register. }
  CP_RB0_WPTR: { address: 0xc150, since: gfx9, until: gfx12 }
  CP_RB1_BASE: { address: 0xc180, since: gfx9, until: gfx115 }
  CP_RB1_RPTR: { address: 0x86fc, since: gfx9, until: gfx115 }
  CP_RB1_WPTR: { address: 0xc158, since: gfx9, until: gfx115 }
  CP_IB1_BASE_LO: { address: 0x30330, since: gfx9, until: gfx12 }
  CP_IB1_BASE_HI: { address: 0x30334, since: gfx9, until: gfx12 }
  CP_IB1_BUFSZ: { address: 0x30338, since: gfx9, until: gfx12, doc: The words of that buffer that are still to be fetched. }
  CP_IB1_CMD_BUFSZ: { address: 0x30300, since: gfx9, until: gfx12, doc: The words in the buffer that the ring called. }
  CP_IB2_BASE_LO: { address: 0x3033c, since: gfx9, until: gfx12, doc: The buffer that a buffer called. It stays after the return. }
  CP_IB2_BASE_HI: { address: 0x30340, since: gfx9, until: gfx12 }
  CP_IB2_BUFSZ: { address: 0x30344, since: gfx9, until: gfx12 }
  CP_IB2_CMD_BUFSZ: { address: 0x30304, since: gfx9, until: gfx12 }
  CP_GFX_HQD_ACTIVE: { address: 0xc380, since: gfx10, until: gfx12 }
  CP_GFX_HQD_VMID: { address: 0xc384, since: gfx10, until: gfx12 }
  CP_GFX_HQD_BASE: { address: 0xc398, since: gfx10, until: gfx12 }
  CP_GFX_HQD_BASE_HI: { address: 0xc39c, since: gfx10, until: gfx12 }
  CP_GFX_HQD_RPTR: { address: 0xc3a0, since: gfx10, until: gfx12 }
  CP_GFX_HQD_WPTR: { address: 0xc3c4, since: gfx10, until: gfx12 }
  CP_GFX_HQD_WPTR_HI: { address: 0xc3c8, since: gfx10, until: gfx12 }
  CP_GFX_HQD_CSMD_RPTR: { address: 0xc3c0, since: gfx10, until: gfx12 }
  CP_HQD_ACTIVE:
    - { address: 0xc91c, gens: [gfx9], type: HqdActive }
    - { address: 0xc82c, since: gfx10, until: gfx12, type: HqdActive }
  CP_HQD_VMID:
    - { address: 0xc920, gens: [gfx9], type: HqdVmid }
    - { address: 0xc830, since: gfx10, until: gfx12, type: HqdVmid }
  CP_HQD_PQ_CONTROL:
    - { address: 0xc958, gens: [gfx9], type: HqdRingControl }
    - { address: 0xc868, since: gfx10, until: gfx12, type: HqdRingControl }
  CP_HQD_IB_CONTROL:
    - { address: 0xc968, gens: [gfx9], type: HqdBufferControl }
    - { address: 0xc878, since: gfx10, until: gfx12, type: HqdBufferControl }
  CP_HQD_DEQUEUE_REQUEST:
    - { address: 0xc974, gens: [gfx9], type: HqdDequeueRequest }
    - { address: 0xc884, since: gfx10, until: gfx12, type: HqdDequeueRequest }
  CP_HQD_ERROR:
    - { address: 0xc9e0, gens: [gfx9], type: HqdError }
    - { address: 0xc8f0, since: gfx10, until: gfx12, type: HqdError }
  CP_HQD_PQ_BASE:
    - { address: 0xc934, gens: [gfx9] }
    - { address: 0xc844, since: gfx10, until: gfx12 }
  CP_HQD_PQ_BASE_HI:
    - { address: 0xc938, gens: [gfx9] }
    - { address: 0xc848, since: gfx10, until: gfx12 }
  CP_HQD_PQ_RPTR:
    - { address: 0xc93c, gens: [gfx9] }
    - { address: 0xc84c, since: gfx10, until: gfx12 }
  CP_HQD_PQ_WPTR_LO:
    - { address: 0xc9ec, gens: [gfx9] }
    - { address: 0xc8fc, since: gfx10, until: gfx12 }
  CP_HQD_PQ_WPTR_HI:
    - { address: 0xc9f0, gens: [gfx9] }
    - { address: 0xc900, since: gfx10, until: gfx12 }
  CP_HQD_IB_BASE_ADDR:
    - { address: 0xc95c, gens: [gfx9] }
    - { address: 0xc86c, since: gfx10, until: gfx12 }
  CP_HQD_IB_BASE_ADDR_HI:
    - { address: 0xc960, gens: [gfx9] }
    - { address: 0xc870, since: gfx10, until: gfx12 }
  CP_HQD_IB_RPTR:
    - { address: 0xc964, gens: [gfx9] }
    - { address: 0xc874, since: gfx10, until: gfx12 }
  CP_HQD_EOP_RPTR:
    - { address: 0xc9b4, gens: [gfx9] }
    - { address: 0xc8c4, since: gfx10, until: gfx12 }
  CP_HQD_EOP_WPTR:
    - { address: 0xc9b8, gens: [gfx9] }
    - { address: 0xc8c8, since: gfx10, until: gfx12 }
