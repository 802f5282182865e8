# yaml-language-server: $schema=../schema.json
# What the unit that fetches rings and buffers is doing.

records:
  CpfStatus:
    doc: The busy parts of the fetcher.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      post_wptr_gfx_busy: { bits: 0 }
      csf_busy: { bits: 1 }
      roq_align_busy: { bits: 4 }
      roq_ring_busy: { bits: 5 }
      roq_indirect1_busy: { bits: 6 }
      roq_indirect2_busy: { bits: 7 }
      roq_state_busy: { bits: 8 }
      roq_ce_ring_busy: { bits: 9 }
      roq_ce_indirect1_busy: { bits: 10 }
      roq_ce_indirect2_busy: { bits: 11 }
      semaphore_busy: { bits: 12, until: gfx115 }
      interrupt_busy: { bits: 13 }
      tciu_busy: { bits: 14 }
      hqd_busy: { bits: 15 }
      prt_busy: { bits: 16 }
      utcl2iu_busy: { bits: 17 }
      rciu_busy: { bits: 18, since: gfx10 }
      rciu_gfx_busy: { bits: 19, since: gfx10 }
      rciu_cmp_busy: { bits: 20, since: gfx10 }
      roq_data_busy: { bits: 21, since: gfx10 }
      roq_ce_data_busy: { bits: 22, since: gfx10 }
      gcriu_busy: { bits: 23, since: gfx10 }
      mes_hqd_busy: { bits: 24, since: gfx10 }
      cpf_gfx_busy: { bits: 26 }
      cpf_cmp_busy: { bits: 27 }
      grbm_cpf_stat_busy: { bits: 29:28 }
      cpc_cpf_busy: { bits: 30 }
      cpf_busy: { bits: 31 }

  CpfBusyStat:
    doc: The fetcher's queues that hold requests or data.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      reg_bus_fifo_busy: { bits: 0 }
      csf_ring_busy: { bits: 1 }
      csf_indirect1_busy: { bits: 2 }
      csf_indirect2_busy: { bits: 3 }
      csf_state_busy: { bits: 4 }
      csf_ce_indr1_busy: { bits: 5 }
      csf_ce_indr2_busy: { bits: 6 }
      csf_arbiter_busy: { bits: 7 }
      csf_input_busy: { bits: 8 }
      outstanding_read_tags: { bits: 9, gens: [gfx9] }
      csf_data_busy: { bits: 9, since: gfx10 }
      csf_ce_data_busy: { bits: 10, since: gfx10 }
      hpd_processing_eop_busy: { bits: 11 }
      hqd_dispatch_busy: { bits: 12 }
      hqd_iq_timer_busy: { bits: 13 }
      hqd_dma_offload_busy: { bits: 14 }
      hqd_wait_semaphore_busy: { bits: 15, until: gfx115 }
      hqd_signal_semaphore_busy: { bits: 16, until: gfx115 }
      hqd_message_busy: { bits: 17 }
      hqd_pq_fetcher_busy: { bits: 18 }
      hqd_ib_fetcher_busy: { bits: 19 }
      hqd_iq_fetcher_busy: { bits: 20 }
      hqd_eop_fetcher_busy: { bits: 21 }
      hqd_consumed_rptr_busy: { bits: 22 }
      hqd_fetcher_arb_busy: { bits: 23 }
      hqd_roq_align_busy: { bits: 24 }
      hqd_roq_eop_busy: { bits: 25 }
      hqd_roq_iq_busy: { bits: 26 }
      hqd_roq_pq_busy: { bits: 27 }
      hqd_roq_ib_busy: { bits: 28 }
      hqd_wptr_poll_busy: { bits: 29 }
      hqd_pq_busy: { bits: 30 }
      hqd_ib_busy: { bits: 31 }

  CpfBusyStat2:
    doc: The fetcher's work for the scheduler.
    since: gfx10
    until: gfx12
    words: 1
    evidence: source
    fields:
      cp_sdma_cpg_busy: { bits: 0, since: gfx11 }
      cp_sdma_cpc_busy: { bits: 1, since: gfx11 }
      mes_hqd_dispatch_busy: { bits: 12 }
      mes_hqd_dma_offload_busy: { bits: 14 }
      mes_hqd_message_busy: { bits: 17 }
      mes_hqd_pq_fetcher_busy: { bits: 18 }
      mes_hqd_consumed_rptr_busy: { bits: 22 }
      mes_hqd_fetcher_arb_busy: { bits: 23 }
      mes_hqd_roq_align_busy: { bits: 24 }
      mes_hqd_roq_pq_busy: { bits: 27 }
      mes_hqd_pq_busy: { bits: 30 }
      mes_unmapped_doorbell_busy: { bits: 31, gens: [gfx12] }

  CpfStalledStat1:
    doc: What the fetcher waits for.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      ring_fetching_data: { bits: 0 }
      indr1_fetching_data: { bits: 1 }
      indr2_fetching_data: { bits: 2 }
      state_fetching_data: { bits: 3 }
      tciu_waiting_on_free: { bits: 5 }
      tciu_waiting_on_tags: { bits: 6 }
      utcl2iu_waiting_on_free: { bits: 7 }
      utcl2iu_waiting_on_tags: { bits: 8 }
      gfx_utcl1_waiting_on_trans: { bits: 9 }
      cmp_utcl1_waiting_on_trans: { bits: 10 }
      rciu_waiting_on_free: { bits: 11 }
      data_fetching_data: { bits: 12, since: gfx10 }
      gcriu_wait_on_free: { bits: 13, since: gfx10 }

registers:
  CP_CPF_STATUS: { address: 0x821c, since: gfx9, until: gfx12, type: CpfStatus }
  CP_CPF_BUSY_STAT: { address: 0x8220, since: gfx9, until: gfx12, type: CpfBusyStat }
  CP_CPF_BUSY_STAT2: { address: 0x824c, since: gfx10, until: gfx12, type: CpfBusyStat2 }
  CP_CPF_STALLED_STAT1: { address: 0x8224, since: gfx9, until: gfx12, type: CpfStalledStat1 }
