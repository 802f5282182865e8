# yaml-language-server: $schema=../schema.json
# What the compute command processor is doing, and what holds it up.

records:
  CpcStatus:
    doc: The busy parts of the compute command processor.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      mec1_busy: { bits: 0 }
      mec2_busy: { bits: 1 }
      dc0_busy: { bits: 2 }
      dc1_busy: { bits: 3 }
      rciu1_busy: { bits: 4 }
      rciu2_busy: { bits: 5 }
      roq1_busy: { bits: 6 }
      roq2_busy: { bits: 7 }
      tciu_busy: { bits: 10 }
      scratch_ram_busy: { bits: 11 }
      qu_busy: { bits: 12 }
      utcl2iu_busy: { bits: 13 }
      save_restore_busy: { bits: 14 }
      gcriu_busy: { bits: 15, since: gfx10 }
      mes_busy: { bits: 16, since: gfx10 }
      mes_scratch_ram_busy: { bits: 17, since: gfx10 }
      rciu3_busy: { bits: 18, since: gfx10 }
      mes_instruction_cache_busy: { bits: 19, since: gfx10 }
      mes_data_cache_busy: { bits: 20, since: gfx11 }
      mec_data_cache_busy: { bits: 21, since: gfx11 }
      cpg_cpc_busy: { bits: 29 }
      cpf_cpc_busy: { bits: 30 }
      cpc_busy: { bits: 31 }

  CpcBusyStat:
    doc: The work that each compute micro engine has in hand.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      mec1_load_busy: { bits: 0 }
      mec1_semapohre_busy: { bits: 1, until: gfx103 }
      mec1_semaphore_busy: { bits: 1, since: gfx11, until: gfx115 }
      mec1_mutex_busy: { bits: 2 }
      mec1_message_busy: { bits: 3 }
      mec1_eop_queue_busy: { bits: 4 }
      mec1_iq_queue_busy: { bits: 5 }
      mec1_ib_queue_busy: { bits: 6 }
      mec1_tc_busy: { bits: 7 }
      mec1_dma_busy: { bits: 8 }
      mec1_partial_flush_busy: { bits: 9 }
      mec1_pipe0_busy: { bits: 10 }
      mec1_pipe1_busy: { bits: 11 }
      mec1_pipe2_busy: { bits: 12 }
      mec1_pipe3_busy: { bits: 13 }
      mec2_load_busy: { bits: 16 }
      mec2_semapohre_busy: { bits: 17, until: gfx103 }
      mec2_semaphore_busy: { bits: 17, since: gfx11, until: gfx115 }
      mec2_mutex_busy: { bits: 18 }
      mec2_message_busy: { bits: 19 }
      mec2_eop_queue_busy: { bits: 20 }
      mec2_iq_queue_busy: { bits: 21 }
      mec2_ib_queue_busy: { bits: 22 }
      mec2_tc_busy: { bits: 23 }
      mec2_dma_busy: { bits: 24 }
      mec2_partial_flush_busy: { bits: 25 }
      mec2_pipe0_busy: { bits: 26 }
      mec2_pipe1_busy: { bits: 27 }
      mec2_pipe2_busy: { bits: 28 }
      mec2_pipe3_busy: { bits: 29 }

  CpcBusyStat2:
    doc: The work that the scheduler has in hand.
    since: gfx10
    until: gfx12
    words: 1
    evidence: source
    fields:
      mes_load_busy: { bits: 0 }
      mes_mutex_busy: { bits: 2 }
      mes_message_busy: { bits: 3 }
      mes_tc_busy: { bits: 7 }
      mes_dma_busy: { bits: 8 }
      mes_pipe0_busy: { bits: 10 }
      mes_pipe1_busy: { bits: 11 }
      mes_pipe2_busy: { bits: 12 }
      mes_pipe3_busy: { bits: 13 }
      mes_pipe0_dc_busy: { bits: 14, gens: [gfx12] }
      mes_pipe1_dc_busy: { bits: 15, gens: [gfx12] }
      mes_pipe2_dc_busy: { bits: 16, gens: [gfx12] }
      mes_pipe3_dc_busy: { bits: 17, gens: [gfx12] }
      mec1_pipe0_dc_busy: { bits: 18, gens: [gfx12] }
      mec1_pipe1_dc_busy: { bits: 19, gens: [gfx12] }
      mec1_pipe2_dc_busy: { bits: 20, gens: [gfx12] }
      mec1_pipe3_dc_busy: { bits: 21, gens: [gfx12] }

  CpcStalledStat1:
    doc: What the compute micro engines wait for.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      rciu_tx_free_stall: { bits: 3 }
      rciu_priv_violation: { bits: 4 }
      tciu_tx_free_stall: { bits: 6 }
      tciu_waiting_on_tags: { bits: 7, since: gfx11 }
      mec1_decoding_packet: { bits: 8 }
      mec1_wait_on_rciu: { bits: 9 }
      mec1_wait_on_rciu_read: { bits: 10 }
      mec1_wait_on_roq_data: { bits: 13 }
      mec2_decoding_packet: { bits: 16 }
      mec2_wait_on_rciu: { bits: 17 }
      mec2_wait_on_rciu_read: { bits: 18 }
      mec2_wait_on_roq_data: { bits: 21 }
      utcl2iu_waiting_on_free: { bits: 22 }
      utcl2iu_waiting_on_tags: { bits: 23 }
      utcl1_waiting_on_trans: { bits: 24 }
      gcriu_waiting_on_free: { bits: 25, since: gfx10 }

  CpMecCntl:
    doc: Halts, steps and resets the compute micro engines.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      mec_invalidate_icache:
        - { bits: 4, gens: [gfx9] }
        - { bits: 27, since: gfx10 }
      mec_me1_pipe0_reset: { bits: 16 }
      mec_me1_pipe1_reset: { bits: 17 }
      mec_me1_pipe2_reset: { bits: 18, until: gfx115 }
      mec_me1_pipe3_reset: { bits: 19, until: gfx115 }
      mec_me2_pipe0_reset: { bits: 20, until: gfx115 }
      mec_me2_pipe1_reset: { bits: 21, until: gfx115 }
      mec_me2_pipe2_reset: { bits: 22, since: gfx10, until: gfx115 }
      mec_me2_pipe3_reset: { bits: 23, since: gfx10, until: gfx115 }
      mec_me2_halt: { bits: 28, until: gfx115 }
      mec_me2_step: { bits: 29, until: gfx115 }
      mec_me1_halt: { bits: 30 }
      mec_me1_step: { bits: 31 }

registers:
  CP_CPC_STATUS: { address: 0x8210, since: gfx9, until: gfx12, type: CpcStatus }
  CP_CPC_BUSY_STAT: { address: 0x8214, since: gfx9, until: gfx12, type: CpcBusyStat }
  CP_CPC_BUSY_STAT2: { address: 0x8228, since: gfx10, until: gfx12, type: CpcBusyStat2 }
  CP_CPC_STALLED_STAT1: { address: 0x8218, since: gfx9, until: gfx12, type: CpcStalledStat1 }
  CP_MEC_CNTL:
    - { address: 0x8234, since: gfx9, until: gfx10, type: CpMecCntl }
    - { address: 0x86d4, gens: [gfx103], type: CpMecCntl }
    - { address: 0x2a008, since: gfx11, until: gfx12, type: CpMecCntl }
  CP_MEC_ME1_HEADER_DUMP: { address: 0x8238, since: gfx9, until: gfx12 }
  CP_MEC_ME2_HEADER_DUMP: { address: 0x823c, since: gfx9, until: gfx115 }
  CP_MES_HEADER_DUMP: { address: 0x32034, since: gfx10, until: gfx12 }
  CP_MEC1_INSTR_PNTR: { address: 0x86a0, since: gfx9, until: gfx115 }
  CP_MEC2_INSTR_PNTR: { address: 0x86a4, since: gfx9, until: gfx115 }
