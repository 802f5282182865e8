# yaml-language-server: $schema=../schema.json
# Which units have finished their work.

records:
  RenderUnits:
    doc: The render engine's own units. A clear bit is a busy unit.
    fields:
      ring_enable: { bits: 0, doc: The ring is enabled. This is no unit. }
      vfg_done:       { bits: 1, doc: Vertex fetch. }
      vs_done:        { bits: 2, doc: The vertex shader stage. }
      hs_done:        { bits: 3, doc: The hull shader stage. }
      te_done:        { bits: 4, doc: The tessellator. }
      ds_done:        { bits: 5, doc: The domain shader stage. }
      gs_done:        { bits: 6, doc: The geometry shader stage. }
      sol_done:       { bits: 7, doc: Stream output. }
      cl_done:        { bits: 8, doc: The clipper. }
      sf_done:        { bits: 9, doc: Triangle setup. }
      tdg1_done:      { bits: 11, since: gen11 }
      tdg_done:       { bits: 12, doc: Thread dispatch. }
      urbm_done:      { bits: 13, doc: The URB manager. }
      svg_done:       { bits: 14 }
      gafs_done:      { bits: 15 }
      vfe_done:       { bits: 16, doc: The front end of compute work. }
      tsg_done:       { bits: 17, doc: The spawner of compute threads. }
      gafm_done:      { bits: 18 }
      gam_done:       { bits: 19, doc: The memory arbiter. }
      rs_done:        { bits: 20, since: gen75, doc: The resource streamer. }
      cs_done:        { bits: 21, since: gen75, doc: The command streamer. }
      sde_done:       { bits: 22 }
      rccfbc_cs_done: { bits: 23 }
      tsg1_done:      { bits: 24, since: gen11 }

  CopyUnits:
    doc: The copy engine's units. A clear bit is a busy unit.
    fields:
      ring_enable: { bits: 0, doc: The ring is enabled. This is no unit. }
      blitter_done: { bits: 1 }
      gab_done:     { bits: 2 }
      bcs_done:     { bits: 3, doc: The command streamer. }

  VideoUnits:
    doc: The video engine's units. A clear bit is a busy unit.
    fields:
      ring_enable: { bits: 0, doc: The ring is enabled. This is no unit. }
      usb_done: { bits: 1 }
      qrc_done: { bits: 2 }
      sec_done: { bits: 3 }
      mpc_done: { bits: 4 }
      vft_done: { bits: 5 }
      bsp_done: { bits: 6 }
      vlf_done: { bits: 7 }
      vop_done: { bits: 8 }
      vmc_done: { bits: 9 }
      vip_done: { bits: 10 }
      vit_done: { bits: 11 }
      vds_done: { bits: 12 }
      vmx_done: { bits: 13 }
      vcp_done: { bits: 14 }
      vcd_done: { bits: 15 }
      vad_done: { bits: 16 }
      vmd_done: { bits: 17 }
      vis_done: { bits: 18 }
      vac_done: { bits: 19 }
      vam_done: { bits: 20 }
      jpg_done: { bits: 21 }
      vbp_done: { bits: 22 }
      vhr_done: { bits: 23 }
      vci_done: { bits: 24 }
      vcr_done: { bits: 25, until: gen9 }
      vin_done: { bits: 26 }
      vpr_done: { bits: 27 }
      vtq_done: { bits: 28 }
      vcs_done: { bits: 30, doc: The command streamer. }
      gac_done: { bits: 31 }

  ComputeUnits:
    doc: A compute engine's own units. A clear bit is a busy unit.
    fields:
      ring_enable: { bits: 0, doc: The ring is enabled. This is no unit. }
      vfe_done: { bits: 16, doc: The front end of compute work. }
      tsg_done: { bits: 17, doc: The spawner of compute threads. }
      cs_done:  { bits: 21, doc: The command streamer. }

registers:
  INSTDONE:
    - { offset: 0x6c, engines: [render], type: RenderUnits }
    - { offset: 0x6c, engines: [copy], type: CopyUnits }
    - { offset: 0x6c, engines: [video], type: VideoUnits }
    - { offset: 0x6c, engines: [compute], since: gen12, type: ComputeUnits }

  INSTDONE_GEOM:
    address: 0x666c
    since: gen125
    doc: The geometry units of a slice. A clear bit is a busy unit.
    fields:
      vfl_done:  { bits: 1, doc: Vertex fetch. }
      vs_done:   { bits: 2, doc: The vertex shader stage. }
      hs_done:   { bits: 3, doc: The hull shader stage. }
      te_done:   { bits: 4, doc: The tessellator. }
      ds_done:   { bits: 5, doc: The domain shader stage. }
      gs_done:   { bits: 6, doc: The geometry shader stage. }
      sol_done:  { bits: 7, doc: Stream output. }
      cl_done:   { bits: 8, doc: The clipper. }
      sf_done:   { bits: 9, doc: Triangle setup. }
      tdg1_done: { bits: 11 }
      urbm_done: { bits: 13, doc: The URB manager. }
      svg_done:  { bits: 14 }
      tsg_done:  { bits: 17, doc: The spawner of compute threads. }
      sde_done:  { bits: 22 }

  SC_INSTDONE:
    address: 0x7100
    doc: The units that a slice shares. A clear bit is a busy unit.
    fields:
      svl_done:    { bits: 0 }
      wmfe_done:   { bits: 1, doc: The rasteriser's front end. }
      wmbe_done:   { bits: 2, doc: The rasteriser's back end. }
      hiz_done:    { bits: 3, doc: Hierarchical depth. }
      stc_done:    { bits: 4, until: gen11 }
      izbe_done:   { bits: 4, since: gen12, until: gen12 }
      iz_done:     { bits: 5, until: gen11 }
      izfe_done:   { bits: 5, since: gen12 }
      sbe_done:    { bits: 6 }
      rcz_done:    { bits: 8, until: gen11, doc: The depth cache. }
      rcc_done:    { bits: 9, doc: The colour cache. }
      rcpbe_done:  { bits: 10 }
      rcpfe_done:  { bits: 11 }
      dapb_done:   { bits: 12 }
      daprbe_done: { bits: 13 }
      iecp_done:   { bits: 14, until: gen7 }
      sarb_done:   { bits: 15 }
      vsc_done:    { bits: 16, until: gen7 }
      dc0_done:    { bits: 16, since: gen8 }
      dc1_done:    { bits: 17, since: gen8 }
      dc2_done:    { bits: 18, since: gen8 }
      dc3_done:
        - { bits: 19, since: gen9, until: gen11 }
        - { bits: 19, since: gen125 }
      gw0_done:    { bits: 20, since: gen8 }
      gw1_done:    { bits: 21, since: gen8 }
      gw2_done:    { bits: 22, since: gen8 }
      gw3_done:
        - { bits: 23, since: gen9, until: gen11 }
        - { bits: 23, since: gen125 }
      tdc_done:    { bits: 24, since: gen8 }
      sfbe_done:   { bits: 25, since: gen11 }
      pss_done:    { bits: 26, since: gen12 }
      amfs_done:   { bits: 27, since: gen12 }

  SC_INSTDONE_EXTRA:
    address: 0x7104
    since: gen125
    doc: A slice's second set of pixel units. A clear bit is a busy unit.
    fields:
      rcc1_done:    { bits: 9 }
      rcpbe1_done:  { bits: 10 }
      rcpfe1_done:  { bits: 11 }
      dapb1_done:   { bits: 12 }
      daprbe1_done: { bits: 13 }
      dc4_done:     { bits: 16 }
      dc5_done:     { bits: 17 }
      dc6_done:     { bits: 18 }
      dc7_done:     { bits: 19 }
      gw4_done:     { bits: 20 }
      gw5_done:     { bits: 21 }
      gw6_done:     { bits: 22 }
      gw7_done:     { bits: 23 }
      tdc1_done:    { bits: 24 }
      pss1_done:    { bits: 26 }

  SC_INSTDONE_EXTRA2:
    address: 0x7108
    since: gen125
    doc: A slice's third set of pixel units. A clear bit is a busy unit.
    fields:
      rcc2_done:    { bits: 9 }
      rcpbe2_done:  { bits: 10 }
      rcpfe2_done:  { bits: 11 }
      dapb2_done:   { bits: 12 }
      daprbe2_done: { bits: 13 }
