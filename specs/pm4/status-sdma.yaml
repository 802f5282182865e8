# yaml-language-server: $schema=../schema.json
# What the first copy engine is doing, and where the kernel's queue on it is. On gfx9 its base is 0x1260 words.

records:
  SdmaStatus:
    doc: The idle and stalled parts of a copy engine.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      idle: { bits: 0 }
      reg_idle: { bits: 1 }
      rb_empty: { bits: 2 }
      rb_full: { bits: 3 }
      rb_cmd_idle: { bits: 4 }
      rb_cmd_full: { bits: 5 }
      ib_cmd_idle: { bits: 6 }
      ib_cmd_full: { bits: 7 }
      block_idle: { bits: 8 }
      inside_ib: { bits: 9 }
      ex_idle: { bits: 10, until: gfx115 }
      fetch_idle: { bits: 10, gens: [gfx12] }
      ex_idle_poll_timer_expire: { bits: 11, until: gfx103 }
      cgcg_fence: { bits: 11, since: gfx11 }
      packet_ready: { bits: 12 }
      mc_wr_idle: { bits: 13 }
      srbm_idle: { bits: 14 }
      context_empty: { bits: 15 }
      delta_rptr_full: { bits: 16 }
      rb_mc_rreq_idle: { bits: 17 }
      ib_mc_rreq_idle: { bits: 18 }
      mc_rd_idle: { bits: 19 }
      delta_rptr_empty: { bits: 20 }
      mc_rd_ret_stall: { bits: 21, until: gfx115 }
      mc_rd_no_poll_idle: { bits: 22, until: gfx115 }
      drm_idle: { bits: 23, gens: [gfx11] }
      drm_mask_full: { bits: 24, gens: [gfx11] }
      prev_cmd_idle: { bits: 25, until: gfx115 }
      exec_eng_idle: { bits: 25, gens: [gfx12] }
      sem_idle: { bits: 26, until: gfx115 }
      proc_cntl_idle: { bits: 26, gens: [gfx12] }
      sem_req_stall: { bits: 27, until: gfx115 }
      ucode_init_done: { bits: 27, gens: [gfx12] }
      sem_resp_state: { bits: 29:28, until: gfx115 }
      int_idle: { bits: 30 }
      int_req_stall: { bits: 31 }

  SdmaBufferControl:
    doc: Whether a copy queue may call buffers, and in which address space.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      ib_enable: { bits: 0 }
      ib_swap_enable: { bits: 4 }
      switch_inside_ib: { bits: 8 }
      cmd_vmid: { bits: 19:16 }
      ib_priv: { bits: 31, gens: [gfx11] }

registers:
  SDMA0_STATUS_REG:
    - { address: 0x4a14, since: gfx9, until: gfx115, type: SdmaStatus }
    - { address: 0x4a10, gens: [gfx12], type: SdmaStatus }
  SDMA0_GFX_IB_CNTL: { address: 0x4ba8, since: gfx9, until: gfx103, type: SdmaBufferControl }
  SDMA0_QUEUE0_IB_CNTL:
    - { address: 0x4ba8, since: gfx11, until: gfx115, type: SdmaBufferControl }
    - { address: 0x4ba4, gens: [gfx12], type: SdmaBufferControl }
  SDMA0_GFX_RB_RPTR: { address: 0x4b8c, since: gfx9, until: gfx103 }
  SDMA0_GFX_RB_WPTR: { address: 0x4b94, since: gfx9, until: gfx103 }
  SDMA0_GFX_IB_BASE_LO: { address: 0x4bb4, since: gfx9, until: gfx103 }
  SDMA0_GFX_IB_BASE_HI: { address: 0x4bb8, since: gfx9, until: gfx103 }
  SDMA0_GFX_IB_SIZE: { address: 0x4bbc, since: gfx9, until: gfx103 }
  SDMA0_GFX_IB_RPTR: { address: 0x4bac, since: gfx9, until: gfx103 }
  SDMA0_GFX_IB_OFFSET: { address: 0x4bb0, since: gfx9, until: gfx103 }
  SDMA0_QUEUE0_RB_RPTR: { address: 0x4b8c, since: gfx11, until: gfx12 }
  SDMA0_QUEUE0_RB_WPTR: { address: 0x4b94, since: gfx11, until: gfx12 }
  SDMA0_QUEUE0_IB_BASE_LO:
    - { address: 0x4bb4, since: gfx11, until: gfx115 }
    - { address: 0x4bb0, gens: [gfx12] }
  SDMA0_QUEUE0_IB_BASE_HI:
    - { address: 0x4bb8, since: gfx11, until: gfx115 }
    - { address: 0x4bb4, gens: [gfx12] }
  SDMA0_QUEUE0_IB_SIZE:
    - { address: 0x4bbc, since: gfx11, until: gfx115 }
    - { address: 0x4bb8, gens: [gfx12] }
  SDMA0_QUEUE0_IB_RPTR:
    - { address: 0x4bac, since: gfx11, until: gfx115 }
    - { address: 0x4ba8, gens: [gfx12] }
  SDMA0_QUEUE0_IB_OFFSET:
    - { address: 0x4bb0, since: gfx11, until: gfx115 }
    - { address: 0x4bac, gens: [gfx12] }
