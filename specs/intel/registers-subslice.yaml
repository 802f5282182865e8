# yaml-language-server: $schema=../schema.json
# Which units of a subslice have finished their work.

registers:
  SAMPLER_INSTDONE:
    address: 0xe160
    doc: The sampler and the data port of a subslice. A clear bit is a busy unit.
    fields:
      vme_done:                { bits: 0, until: gen7 }
      ime_done:                { bits: 0, since: gen75, until: gen12 }
      pl0_done:                { bits: 1, until: gen12 }
      so0_done:                { bits: 2, until: gen12 }
      dg0_done:                { bits: 3, until: gen12 }
      ft0_done:                { bits: 4, until: gen12 }
      dm0_done:                { bits: 5, until: gen12 }
      sc_done:
        - { bits: 6, until: gen12 }
        - { bits: 14, since: gen125 }
      fl0_done:                { bits: 7, until: gen12 }
      qc_done:                 { bits: 8, until: gen11 }
      st_done:                 { bits: 8, since: gen12 }
      svsm_done:
        - { bits: 9, until: gen12 }
        - { bits: 3, since: gen125 }
      si0_done:                { bits: 10, until: gen12 }
      mt0_done:                { bits: 11, until: gen12 }
      avs_done:                { bits: 12, until: gen12 }
      ief_done:                { bits: 13, until: gen11 }
      vafe_done:               { bits: 13, since: gen12, until: gen12 }
      vdi_done:                { bits: 14, until: gen7 }
      cre_done:                { bits: 14, since: gen75, until: gen12 }
      svsm_arb3_done:          { bits: 15, until: gen11 }
      media_sampler_arb_done:  { bits: 15, since: gen12, until: gen12 }
      svsm_arb2_done:          { bits: 16, until: gen12 }
      svsm_arb1_done:          { bits: 17, until: gen12 }
      svsm_adapter_done:
        - { bits: 18, until: gen12 }
        - { bits: 1, since: gen125 }
      ft1_done:                { bits: 19, since: gen75, until: gen75 }
      dm1_done:                { bits: 20, since: gen75, until: gen75 }
      mt1_done:                { bits: 21, since: gen75, until: gen75 }
      bdm_done:
        - { bits: 19, since: gen8, until: gen12 }
        - { bits: 13, since: gen125 }
      so1_done:                { bits: 22, since: gen12, until: gen12 }
      fl1_done:                { bits: 23, since: gen12, until: gen12 }
      dg1_done:                { bits: 24, since: gen12, until: gen12 }
      pl1_done:                { bits: 25, since: gen12, until: gen12 }
      si1_done:                { bits: 26, since: gen12, until: gen12 }
      media_sampler_arb2_done: { bits: 27, since: gen12, until: gen12 }
      media_sampler_arb1_done: { bits: 28, since: gen12, until: gen12 }
      ms_fork_done:            { bits: 29, since: gen12, until: gen12 }
      vmesc_done:              { bits: 30, since: gen12, until: gen12 }
      rde_done:                { bits: 31, since: gen12, until: gen12 }
      si_done:                 { bits: 0, since: gen125 }
      svsm_arb_done:           { bits: 2, since: gen125 }
      pl_done:                 { bits: 4, since: gen125 }
      dg_done:                 { bits: 5, since: gen125 }
      ssla_done:               { bits: 6, since: gen125 }
      st_arb_done:             { bits: 7, since: gen125 }
      ft_done:                 { bits: 9, since: gen125 }
      mt_done:                 { bits: 11, since: gen125 }
      dm_done:                 { bits: 12, since: gen125 }
      fl_done:                 { bits: 15, since: gen125 }
      so_done:                 { bits: 16, since: gen125 }
      lsc_bank0_done:          { bits: 18, since: gen125 }
      lsc_bank1_done:          { bits: 19, since: gen125 }
      lsc_bank2_done:          { bits: 20, since: gen125 }
      lsc_bank3_done:          { bits: 21, since: gen125 }
      lsc_seq0_done:           { bits: 22, since: gen125 }
      lsc_seq1_done:           { bits: 23, since: gen125 }
      lsc_seq2_done:           { bits: 24, since: gen125 }
      lsc_seq3_done:           { bits: 25, since: gen125 }
      lsc_seq_intf_done:       { bits: 26, since: gen125 }
      lsc_l3_intf_done:        { bits: 27, since: gen125 }

  ROW_INSTDONE:
    address: 0xe164
    doc: The execution units of a subslice, and what feeds them. A clear bit is a busy unit.
    fields:
      bc_done:          { bits: 0 }
      psd_done:         { bits: 1, doc: Pixel shader dispatch. }
      dc_done:          { bits: 2, until: gen75 }
      tdp_done:         { bits: 2, since: gen12 }
      dapr_done:        { bits: 3 }
      cpss_done:        { bits: 4, since: gen12 }
      rt_render_done:   { bits: 5, since: gen125 }
      tdl_done:         { bits: 6, doc: Thread dispatch within the subslice. }
      gw_done:          { bits: 8, until: gen75 }
      ic_done:          { bits: 12, doc: The instruction cache. }
      btd_render_done:  { bits: 13, since: gen125 }
      rt_compute_done:  { bits: 14, since: gen125 }
      btd_compute_done: { bits: 20, since: gen125 }
      ma0_ss0_done:
        - { bits: 20, until: gen7 }
        - { bits: 15, since: gen75 }
      ma1_ss0_done:
        - { bits: 25, until: gen7 }
        - { bits: 26, since: gen75, until: gen11 }
      ma0_ss1_done:     { bits: 11, since: gen12 }
      tsl_done:         { bits: 26, since: gen125 }
      eu00_ss0_done:    { bits: 16, doc: An execution unit. The digits are its row and its place there. }
      eu01_ss0_done:    { bits: 17 }
      eu02_ss0_done:    { bits: 18 }
      eu03_ss0_done:    { bits: 19 }
      eu04_ss0_done:    { bits: 20, since: gen75, until: gen75 }
      eu10_ss0_done:    { bits: 21 }
      eu11_ss0_done:    { bits: 22 }
      eu12_ss0_done:    { bits: 23 }
      eu13_ss0_done:    { bits: 24 }
      eu14_ss0_done:    { bits: 25, since: gen75, until: gen75 }
      eu00_ss1_done:    { bits: 7, since: gen12 }
      eu01_ss1_done:    { bits: 8, since: gen12 }
      eu02_ss1_done:    { bits: 9, since: gen12 }
      eu03_ss1_done:    { bits: 10, since: gen12 }
      eu10_ss1_done:    { bits: 27, since: gen12 }
      eu11_ss1_done:    { bits: 28, since: gen12 }
      eu12_ss1_done:    { bits: 29, since: gen12 }
      eu13_ss1_done:    { bits: 30, since: gen12 }
