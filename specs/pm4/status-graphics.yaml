# yaml-language-server: $schema=../schema.json
# Which units of the graphics block are busy.
# An address is the offset in the kernel's headers plus the block's base: 0x2000 or 0xa000 words on gfx9, then 0x1260 or 0xa000.

records:
  GrbmStatus:
    doc: The busy units of the whole graphics block.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    tags: [compiled]
    fields:
      me0pipe0_cmdfifo_avail: { bits: 3:0 }
      rsmu_rq_pending: { bits: 5, gens: [gfx9, gfx10, gfx11] }
      sdma_rq_pending: { bits: 6, since: gfx11 }
      me0pipe0_cf_rq_pending: { bits: 7 }
      me0pipe0_pf_rq_pending: { bits: 8 }
      gds_dma_rq_pending: { bits: 9, until: gfx115 }
      sc_clean: { bits: 11, gens: [gfx12] }
      db_clean: { bits: 12 }
      cb_clean: { bits: 13 }
      ta_busy: { bits: 14 }
      gds_busy: { bits: 15, until: gfx115 }
      wd_busy_no_dma: { bits: 16, gens: [gfx9] }
      ge_busy_no_dma: { bits: 16, since: gfx10 }
      vgt_busy: { bits: 17, gens: [gfx9] }
      ia_busy_no_dma: { bits: 18, gens: [gfx9] }
      ia_busy: { bits: 19, gens: [gfx9] }
      sx_busy: { bits: 20 }
      wd_busy: { bits: 21, gens: [gfx9] }
      ge_busy: { bits: 21, since: gfx10 }
      spi_busy: { bits: 22 }
      bci_busy: { bits: 23 }
      sc_busy: { bits: 24 }
      pa_busy: { bits: 25 }
      db_busy: { bits: 26 }
      any_active: { bits: 27, since: gfx11 }
      cp_coherency_busy: { bits: 28 }
      cp_busy: { bits: 29 }
      cb_busy: { bits: 30 }
      gui_active: { bits: 31 }

  GrbmStatus2:
    doc: Pending register requests, and the busy units that GRBM_STATUS has no room for.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      me0pipe1_cmdfifo_avail: { bits: 3:0 }
      me0pipe1_cf_rq_pending: { bits: 4 }
      me0pipe1_pf_rq_pending: { bits: 5 }
      me1pipe0_rq_pending: { bits: 6 }
      me1pipe1_rq_pending: { bits: 7 }
      me1pipe2_rq_pending: { bits: 8, until: gfx115 }
      me1pipe3_rq_pending: { bits: 9, until: gfx115 }
      me2pipe0_rq_pending: { bits: 10, until: gfx103 }
      me2pipe1_rq_pending: { bits: 11, until: gfx103 }
      me2pipe2_rq_pending: { bits: 12, until: gfx103 }
      me2pipe3_rq_pending: { bits: 13, until: gfx103 }
      rlc_rq_pending: { bits: 14 }
      utcl2_busy: { bits: 15 }
      ea_busy: { bits: 16 }
      rmi_busy: { bits: 17, until: gfx115 }
      utcl2_rq_pending: { bits: 18 }
      cpf_rq_pending: { bits: 19, until: gfx10 }
      sdma_sch_rq_pending: { bits: 19, since: gfx103 }
      ea_link_busy: { bits: 20 }
      sdma_busy: { bits: 21, since: gfx10 }
      sdma0_rq_pending: { bits: 22, since: gfx10 }
      sdma1_rq_pending: { bits: 23, gens: [gfx10, gfx103, gfx11, gfx12] }
      rlc_busy:
        - { bits: 24, until: gfx10 }
        - { bits: 26, since: gfx103 }
      sdma2_rq_pending: { bits: 24, gens: [gfx103] }
      tc_busy: { bits: 25, gens: [gfx9] }
      tcp_busy:
        - { bits: 25, gens: [gfx10] }
        - { bits: 27, since: gfx103 }
      sdma3_rq_pending: { bits: 25, gens: [gfx103] }
      tcc_cc_resident: { bits: 26, gens: [gfx9] }
      cpf_busy: { bits: 28 }
      cpc_busy: { bits: 29 }
      cpg_busy: { bits: 30 }
      cpaxi_busy: { bits: 31, until: gfx115 }

  GrbmStatus3:
    doc: Busy caches, and the requests of the scheduler.
    since: gfx10
    until: gfx12
    words: 1
    evidence: source
    fields:
      grbm_rlc_intr_credit_pending: { bits: 5 }
      grbm_utcl2_intr_credit_pending: { bits: 6, until: gfx103 }
      grbm_cpf_intr_credit_pending: { bits: 7 }
      mespipe0_rq_pending: { bits: 8 }
      mespipe1_rq_pending: { bits: 9 }
      mespipe2_rq_pending: { bits: 10, until: gfx103 }
      mespipe3_rq_pending: { bits: 11, until: gfx103 }
      ph_busy: { bits: 13, until: gfx115 }
      ch_busy: { bits: 14 }
      gl2cc_busy: { bits: 15 }
      gl1cc_busy: { bits: 16 }
      sedc_busy: { bits: 25, gens: [gfx11] }
      pc_busy: { bits: 26, since: gfx11 }
      gl1h_busy: { bits: 27, since: gfx11, until: gfx115 }
      gl1xcc_busy: { bits: 27, gens: [gfx12] }
      gus_link_busy: { bits: 28, until: gfx115 }
      gus_busy: { bits: 29, until: gfx115 }
      utcl1_busy: { bits: 30 }
      pmm_busy: { bits: 31 }

  ShaderEngineStatus:
    doc: The busy units of one shader engine.
    since: gfx9
    until: gfx12
    words: 1
    evidence: source
    fields:
      sc_clean: { bits: 0, gens: [gfx12] }
      db_clean: { bits: 1 }
      cb_clean: { bits: 2 }
      utcl1_busy: { bits: 3, since: gfx10 }
      tcp_busy: { bits: 4, since: gfx10 }
      gl1cc_busy: { bits: 5, since: gfx10 }
      gl1h_busy: { bits: 6, since: gfx11, until: gfx115 }
      gl1xcc_busy: { bits: 6, gens: [gfx12] }
      pc_busy: { bits: 7, since: gfx11 }
      sedc_busy: { bits: 8, gens: [gfx11] }
      rmi_busy: { bits: 21, until: gfx115 }
      bci_busy: { bits: 22 }
      vgt_busy: { bits: 23, gens: [gfx9] }
      pa_busy: { bits: 24 }
      ta_busy: { bits: 25 }
      sx_busy: { bits: 26 }
      spi_busy: { bits: 27 }
      sc_busy: { bits: 29 }
      db_busy: { bits: 30 }
      cb_busy: { bits: 31 }

registers:
  GRBM_STATUS: { address: 0x8010, since: gfx9, until: gfx12, type: GrbmStatus }
  GRBM_STATUS2: { address: 0x8008, since: gfx9, until: gfx12, type: GrbmStatus2 }
  GRBM_STATUS3: { address: 0x801c, since: gfx10, until: gfx12, type: GrbmStatus3 }
  GRBM_STATUS_SE0: { address: 0x8014, since: gfx9, until: gfx12, type: ShaderEngineStatus }
  GRBM_STATUS_SE1: { address: 0x8018, gens: [gfx9, gfx10, gfx103, gfx11, gfx12], type: ShaderEngineStatus }
  GRBM_STATUS_SE2: { address: 0x8038, gens: [gfx9, gfx10, gfx103, gfx11, gfx12], type: ShaderEngineStatus }
  GRBM_STATUS_SE3: { address: 0x803c, gens: [gfx9, gfx10, gfx103, gfx11, gfx12], type: ShaderEngineStatus }
  GRBM_STATUS_SE4: { address: 0x8040, gens: [gfx11], type: ShaderEngineStatus }
  GRBM_STATUS_SE5: { address: 0x8044, gens: [gfx11], type: ShaderEngineStatus }
