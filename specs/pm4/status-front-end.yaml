# yaml-language-server: $schema=../schema.json
# What the graphics command processor is doing, and what holds it up.

records:
  CpStat:
    doc: The busy parts of the command processor.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      roq_db_busy: { bits: 5, since: gfx10 }
      roq_ce_db_busy: { bits: 6, since: gfx10 }
      roq_ring_busy: { bits: 9 }
      roq_indirect1_busy: { bits: 10 }
      roq_indirect2_busy: { bits: 11 }
      roq_state_busy: { bits: 12 }
      dc_busy: { bits: 13 }
      utcl2iu_busy: { bits: 14 }
      pfp_busy: { bits: 15 }
      meq_busy: { bits: 16 }
      me_busy: { bits: 17 }
      query_busy: { bits: 18 }
      semaphore_busy: { bits: 19, until: gfx115 }
      interrupt_busy: { bits: 20 }
      surface_sync_busy: { bits: 21 }
      dma_busy: { bits: 22 }
      rciu_busy: { bits: 23 }
      scratch_ram_busy: { bits: 24 }
      gcriu_busy: { bits: 25, since: gfx10 }
      ce_busy: { bits: 26 }
      tciu_busy: { bits: 27 }
      roq_ce_ring_busy: { bits: 28 }
      roq_ce_indirect1_busy: { bits: 29 }
      roq_ce_indirect2_busy: { bits: 30 }
      cp_busy: { bits: 31 }

  CpBusyStat:
    doc: The finer work that the command processor has in hand.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      reg_bus_fifo_busy: { bits: 0 }
      pfp_data_cache_busy: { bits: 1, gens: [gfx12] }
      me_data_cache_busy: { bits: 2, gens: [gfx12] }
      coher_cnt_neq_zero: { bits: 6 }
      pfp_parsing_packets: { bits: 7 }
      me_parsing_packets: { bits: 8 }
      rciu_pfp_busy: { bits: 9 }
      rciu_me_busy: { bits: 10 }
      sem_cmdfifo_not_empty: { bits: 12, until: gfx115 }
      sem_failed_and_holding: { bits: 13, until: gfx115 }
      sem_polling_for_pass: { bits: 14, until: gfx115 }
      gfx_context_busy: { bits: 15 }
      me_parser_busy: { bits: 17 }
      eop_done_busy: { bits: 18 }
      strm_out_busy: { bits: 19 }
      pipe_stats_busy: { bits: 20 }
      rciu_ce_busy: { bits: 21 }
      ce_parsing_packets: { bits: 22 }
      pfp_pipe0_dc_busy: { bits: 23, gens: [gfx12] }
      me_pipe0_dc_busy: { bits: 24, gens: [gfx12] }
      pfp_pipe1_dc_busy: { bits: 25, gens: [gfx12] }
      me_pipe1_dc_busy: { bits: 26, gens: [gfx12] }

  CpStalledStat1:
    doc: Stalls between the command processor and the rest of the chip.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      rbiu_to_dma_not_rdy_to_rcv: { bits: 0 }
      rbiu_to_sem_not_rdy_to_rcv: { bits: 2, until: gfx10 }
      rbiu_to_sem_not_rdy_to_rcv_r0: { bits: 2, since: gfx103, until: gfx115 }
      rbiu_to_sem_not_rdy_to_rcv_r1: { bits: 3, since: gfx103, until: gfx115 }
      rbiu_to_memwr_not_rdy_to_rcv: { bits: 4, until: gfx10 }
      rbiu_to_memwr_not_rdy_to_rcv_r0: { bits: 4, since: gfx103 }
      rbiu_to_memwr_not_rdy_to_rcv_r1: { bits: 5, since: gfx103 }
      me_has_active_ce_buffer_flag: { bits: 10 }
      me_has_active_de_buffer_flag: { bits: 11 }
      me_stalled_on_tc_wr_confirm: { bits: 12 }
      me_stalled_on_atomic_rtn_data: { bits: 13 }
      me_waiting_on_tc_read_data: { bits: 14 }
      me_waiting_on_reg_read_data: { bits: 15 }
      rciu_waiting_on_gds_free: { bits: 23 }
      rciu_waiting_on_grbm_free: { bits: 24 }
      rciu_waiting_on_vgt_free: { bits: 25 }
      rciu_stalled_on_me_read: { bits: 26 }
      rciu_stalled_on_dma_read: { bits: 27 }
      rciu_stalled_on_append_read: { bits: 28 }
      rciu_halted_by_reg_violation: { bits: 29 }

  CpStalledStat2:
    doc: What the prefetch parser, the micro engine and end-of-pipe events wait for.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      pfp_to_csf_not_rdy_to_rcv: { bits: 0 }
      pfp_to_meq_not_rdy_to_rcv: { bits: 1 }
      pfp_to_rciu_not_rdy_to_rcv: { bits: 2 }
      pfp_to_vgt_writes_pending: { bits: 4 }
      pfp_rciu_read_pending: { bits: 5 }
      pfp_to_meq_ddid_not_rdy_to_rcv: { bits: 6, since: gfx10 }
      pfp_waiting_on_buffer_data: { bits: 8 }
      me_wait_on_ce_counter: { bits: 9 }
      me_wait_on_avail_buffer: { bits: 10 }
      gfx_cntx_not_avail_to_me: { bits: 11 }
      me_rciu_not_rdy_to_rcv: { bits: 12 }
      me_to_const_not_rdy_to_rcv: { bits: 13 }
      me_waiting_data_from_pfp: { bits: 14 }
      me_waiting_on_partial_flush: { bits: 15 }
      meq_to_me_not_rdy_to_rcv: { bits: 16 }
      stq_to_me_not_rdy_to_rcv: { bits: 17 }
      me_waiting_data_from_stq: { bits: 18 }
      pfp_stalled_on_tc_wr_confirm: { bits: 19 }
      pfp_stalled_on_atomic_rtn_data: { bits: 20 }
      eopd_fifo_needs_sc_eop_done: { bits: 21, until: gfx10 }
      qu_stalled_on_eop_done_pulse: { bits: 21, since: gfx103 }
      eopd_fifo_needs_wr_confirm: { bits: 22, until: gfx10 }
      qu_stalled_on_eop_done_wr_confirm: { bits: 22, since: gfx103 }
      strmo_wr_of_prim_data_pending: { bits: 23 }
      pipe_stats_wr_data_pending: { bits: 24 }
      append_rdy_wait_on_cs_done: { bits: 25 }
      append_rdy_wait_on_ps_done: { bits: 26 }
      append_wait_on_wr_confirm: { bits: 27 }
      append_active_partition: { bits: 28 }
      append_waiting_to_send_memwrite: { bits: 29 }
      surf_sync_needs_idle_cntxs: { bits: 30 }
      surf_sync_needs_all_clean: { bits: 31 }

  CpStalledStat3:
    doc: Stalls of the constant engine and of memory requests.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      ce_to_csf_not_rdy_to_rcv: { bits: 0 }
      ce_to_ram_init_fetcher_not_rdy_to_rcv: { bits: 1 }
      ce_waiting_on_data_from_ram_init_fetcher: { bits: 2 }
      ce_to_ram_init_not_rdy: { bits: 3 }
      ce_to_ram_dump_not_rdy: { bits: 4 }
      ce_to_ram_write_not_rdy: { bits: 5 }
      ce_to_inc_fifo_not_rdy_to_rcv: { bits: 6 }
      ce_to_wr_fifo_not_rdy_to_rcv: { bits: 7 }
      ce_waiting_on_buffer_data: { bits: 10 }
      ce_waiting_on_ce_buffer_flag: { bits: 11 }
      ce_waiting_on_de_counter: { bits: 12 }
      ce_waiting_on_de_counter_underflow: { bits: 13 }
      tciu_waiting_on_free: { bits: 14 }
      tciu_waiting_on_tags: { bits: 15 }
      ce_stalled_on_tc_wr_confirm: { bits: 16 }
      ce_stalled_on_atomic_rtn_data: { bits: 17 }
      utcl2iu_waiting_on_free: { bits: 18 }
      utcl2iu_waiting_on_tags: { bits: 19 }
      utcl1_waiting_on_trans: { bits: 20 }
      gcriu_waiting_on_free: { bits: 21, since: gfx10 }

  CpMeCntl:
    doc: Halts, steps and resets the graphics engines.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      ce_invalidate_icache: { bits: 4 }
      pfp_invalidate_icache: { bits: 6 }
      me_invalidate_icache: { bits: 8 }
      pfp_pipe0_disable: { bits: 12, since: gfx11 }
      pfp_pipe1_disable: { bits: 13, since: gfx11 }
      me_pipe0_disable: { bits: 14, since: gfx11 }
      me_pipe1_disable: { bits: 15, since: gfx11 }
      ce_pipe0_reset: { bits: 16 }
      ce_pipe1_reset: { bits: 17 }
      pfp_pipe0_reset: { bits: 18 }
      pfp_pipe1_reset: { bits: 19 }
      me_pipe0_reset: { bits: 20 }
      me_pipe1_reset: { bits: 21 }
      ce_halt: { bits: 24 }
      ce_step: { bits: 25 }
      pfp_halt: { bits: 26 }
      pfp_step: { bits: 27 }
      me_halt: { bits: 28 }
      me_step: { bits: 29 }

  CpGfxError:
    doc: Memory errors that the graphics command processor met.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      edc_error_id: { bits: 3:0, until: gfx103 }
      me_instr_cache_utcl1_error: { bits: 0, since: gfx11 }
      pfp_instr_cache_utcl1_error: { bits: 1, since: gfx11 }
      ddid_draw_utcl1_error: { bits: 2, since: gfx11 }
      ddid_dispatch_utcl1_error: { bits: 3, since: gfx11 }
      sua_error: { bits: 4 }
      ce_data_fetcher_utcl1_error: { bits: 5, since: gfx10, until: gfx103 }
      data_fetcher_utcl1_error: { bits: 6, since: gfx10 }
      sem_utcl1_error: { bits: 7, until: gfx115 }
      qu_strm_utcl1_error: { bits: 8, until: gfx103 }
      qu_eop_utcl1_error: { bits: 9 }
      qu_pipe_utcl1_error: { bits: 10 }
      qu_read_utcl1_error: { bits: 11 }
      sync_memrd_utcl1_error: { bits: 12 }
      sync_memwr_utcl1_error: { bits: 13 }
      shadow_utcl1_error: { bits: 14 }
      append_utcl1_error: { bits: 15 }
      ce_dma_utcl1_error: { bits: 16, until: gfx103 }
      pfp_vgtdma_utcl1_error: { bits: 17, until: gfx103 }
      dma_src_utcl1_error: { bits: 18 }
      dma_dst_utcl1_error: { bits: 19 }
      pfp_tc_utcl1_error: { bits: 20 }
      me_tc_utcl1_error: { bits: 21 }
      ce_tc_utcl1_error: { bits: 22, until: gfx103 }
      prt_lod_utcl1_error: { bits: 23 }
      rdptr_rpt_utcl1_error: { bits: 24 }
      rb_fetcher_utcl1_error: { bits: 25 }
      i1_fetcher_utcl1_error: { bits: 26 }
      i2_fetcher_utcl1_error: { bits: 27 }
      c1_fetcher_utcl1_error: { bits: 28, until: gfx103 }
      c2_fetcher_utcl1_error: { bits: 29, until: gfx103 }
      st_fetcher_utcl1_error: { bits: 30 }
      ce_init_utcl1_error: { bits: 31, until: gfx103 }

registers:
  CP_STAT: { address: 0x8680, since: gfx9, until: gfx12, type: CpStat }
  CP_BUSY_STAT: { address: 0x867c, since: gfx9, until: gfx12, type: CpBusyStat }
  CP_STALLED_STAT1: { address: 0x8674, since: gfx9, until: gfx12, type: CpStalledStat1 }
  CP_STALLED_STAT2: { address: 0x8678, since: gfx9, until: gfx12, type: CpStalledStat2 }
  CP_STALLED_STAT3: { address: 0x8670, since: gfx9, until: gfx12, type: CpStalledStat3 }
  CP_ME_CNTL:
    - { address: 0x86d8, since: gfx9, until: gfx103, type: CpMeCntl }
    - { address: 0x2a00c, since: gfx11, until: gfx12, type: CpMeCntl }
  CP_GFX_ERROR: { address: 0xc0ec, since: gfx9, until: gfx12, type: CpGfxError }
  CP_PFP_HEADER_DUMP: { address: 0x8688, since: gfx9, until: gfx12 }
  CP_ME_HEADER_DUMP: { address: 0x8684, since: gfx9, until: gfx12 }
  CP_CE_HEADER_DUMP: { address: 0x8690, since: gfx9, until: gfx103 }
  CP_PFP_INSTR_PNTR: { address: 0x8694, since: gfx9, until: gfx12 }
  CP_ME_INSTR_PNTR: { address: 0x8698, since: gfx9, until: gfx12 }
  CP_CE_INSTR_PNTR: { address: 0x869c, since: gfx9, until: gfx103 }
