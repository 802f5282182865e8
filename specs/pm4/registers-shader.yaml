# yaml-language-server: $schema=../schema.json
# Graphics shader registers.

registers:
  SPI_ATTRIBUTE_RING_BASE: { address: 0x31118, since: gfx11 }
  SPI_ATTRIBUTE_RING_SIZE: { address: 0x3111c, since: gfx11 }
  SPI_BARYC_CNTL:
    - { address: 0x286e0, until: gfx115 }
    - { address: 0x28658, since: gfx12 }
  SPI_BARYC_SSAA_CNTL:
    - { address: 0x286dc, gens: [gfx115] }
    - { address: 0x286e4, since: gfx12 }
  SPI_GS_THROTTLE_CNTL1: { address: 0x31110, since: gfx11 }
  SPI_GS_THROTTLE_CNTL2: { address: 0x31114, since: gfx11 }
  SPI_INTERP_CONTROL_0:
    - { address: 0x286d4, until: gfx115 }
    - { address: 0x28644, since: gfx12 }
  SPI_PS_INPUT_ADDR:
    - { address: 0x286d0, until: gfx115, type: PixelInputs }
    - { address: 0x28660, since: gfx12, type: PixelInputs }
  SPI_PS_INPUT_CNTL_0:
    - { address: 0x28644, until: gfx115 }
    - { address: 0x28664, since: gfx12 }
  SPI_PS_INPUT_CNTL_1:
    - { address: 0x28648, until: gfx115 }
    - { address: 0x28668, since: gfx12 }
  SPI_PS_INPUT_CNTL_2:
    - { address: 0x2864c, until: gfx115 }
    - { address: 0x2866c, since: gfx12 }
  SPI_PS_INPUT_CNTL_3:
    - { address: 0x28650, until: gfx115 }
    - { address: 0x28670, since: gfx12 }
  SPI_PS_INPUT_CNTL_4:
    - { address: 0x28654, until: gfx115 }
    - { address: 0x28674, since: gfx12 }
  SPI_PS_INPUT_CNTL_5:
    - { address: 0x28658, until: gfx115 }
    - { address: 0x28678, since: gfx12 }
  SPI_PS_INPUT_CNTL_6:
    - { address: 0x2865c, until: gfx115 }
    - { address: 0x2867c, since: gfx12 }
  SPI_PS_INPUT_CNTL_7:
    - { address: 0x28660, until: gfx115 }
    - { address: 0x28680, since: gfx12 }
  SPI_PS_INPUT_CNTL_8:
    - { address: 0x28664, until: gfx115 }
    - { address: 0x28684, since: gfx12 }
  SPI_PS_INPUT_CNTL_9:
    - { address: 0x28668, until: gfx115 }
    - { address: 0x28688, since: gfx12 }
  SPI_PS_INPUT_CNTL_10:
    - { address: 0x2866c, until: gfx115 }
    - { address: 0x2868c, since: gfx12 }
  SPI_PS_INPUT_CNTL_11:
    - { address: 0x28670, until: gfx115 }
    - { address: 0x28690, since: gfx12 }
  SPI_PS_INPUT_CNTL_12:
    - { address: 0x28674, until: gfx115 }
    - { address: 0x28694, since: gfx12 }
  SPI_PS_INPUT_CNTL_13:
    - { address: 0x28678, until: gfx115 }
    - { address: 0x28698, since: gfx12 }
  SPI_PS_INPUT_CNTL_14:
    - { address: 0x2867c, until: gfx115 }
    - { address: 0x2869c, since: gfx12 }
  SPI_PS_INPUT_CNTL_15:
    - { address: 0x28680, until: gfx115 }
    - { address: 0x286a0, since: gfx12 }
  SPI_PS_INPUT_CNTL_16:
    - { address: 0x28684, until: gfx115 }
    - { address: 0x286a4, since: gfx12 }
  SPI_PS_INPUT_CNTL_17:
    - { address: 0x28688, until: gfx115 }
    - { address: 0x286a8, since: gfx12 }
  SPI_PS_INPUT_CNTL_18:
    - { address: 0x2868c, until: gfx115 }
    - { address: 0x286ac, since: gfx12 }
  SPI_PS_INPUT_CNTL_19:
    - { address: 0x28690, until: gfx115 }
    - { address: 0x286b0, since: gfx12 }
  SPI_PS_INPUT_CNTL_20:
    - { address: 0x28694, until: gfx115 }
    - { address: 0x286b4, since: gfx12 }
  SPI_PS_INPUT_CNTL_21:
    - { address: 0x28698, until: gfx115 }
    - { address: 0x286b8, since: gfx12 }
  SPI_PS_INPUT_CNTL_22:
    - { address: 0x2869c, until: gfx115 }
    - { address: 0x286bc, since: gfx12 }
  SPI_PS_INPUT_CNTL_23:
    - { address: 0x286a0, until: gfx115 }
    - { address: 0x286c0, since: gfx12 }
  SPI_PS_INPUT_CNTL_24:
    - { address: 0x286a4, until: gfx115 }
    - { address: 0x286c4, since: gfx12 }
  SPI_PS_INPUT_CNTL_25:
    - { address: 0x286a8, until: gfx115 }
    - { address: 0x286c8, since: gfx12 }
  SPI_PS_INPUT_CNTL_26:
    - { address: 0x286ac, until: gfx115 }
    - { address: 0x286cc, since: gfx12 }
  SPI_PS_INPUT_CNTL_27:
    - { address: 0x286b0, until: gfx115 }
    - { address: 0x286d0, since: gfx12 }
  SPI_PS_INPUT_CNTL_28:
    - { address: 0x286b4, until: gfx115 }
    - { address: 0x286d4, since: gfx12 }
  SPI_PS_INPUT_CNTL_29:
    - { address: 0x286b8, until: gfx115 }
    - { address: 0x286d8, since: gfx12 }
  SPI_PS_INPUT_CNTL_30:
    - { address: 0x286bc, until: gfx115 }
    - { address: 0x286dc, since: gfx12 }
  SPI_PS_INPUT_CNTL_31:
    - { address: 0x286c0, until: gfx115 }
    - { address: 0x286e0, since: gfx12 }
  SPI_PS_INPUT_ENA:
    - { address: 0x286cc, until: gfx115, type: PixelInputs }
    - { address: 0x2865c, since: gfx12, type: PixelInputs }
  SPI_PS_IN_CONTROL:
    - { address: 0x286d8, until: gfx115 }
    - { address: 0x28640, since: gfx12 }
  SPI_SHADER_COL_FORMAT:
    - { address: 0x28714, until: gfx115, type: ColorExports }
    - { address: 0x28654, since: gfx12, type: ColorExports }
  SPI_SHADER_IDX_FORMAT:
    - { address: 0x28708, since: gfx10, until: gfx115 }
    - { address: 0x28648, since: gfx12 }
  SPI_SHADER_LATE_ALLOC_VS: { address: 0xb11c, since: gfx7, until: gfx103 }
  SPI_SHADER_PGM_HI_ES:
    - { address: 0xb324, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
    - { address: 0xb214, gens: [gfx9] }
    - { address: 0xb218, since: gfx12 }
  SPI_SHADER_PGM_HI_GS:
    - { address: 0xb224, until: gfx115 }
    - { address: 0xb214, since: gfx12 }
  SPI_SHADER_PGM_HI_HS:
    - { address: 0xb424, until: gfx115 }
    - { address: 0xb414, since: gfx12 }
  SPI_SHADER_PGM_HI_LS:
    - { address: 0xb524, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
    - { address: 0xb414, gens: [gfx9] }
    - { address: 0xb418, since: gfx12 }
  SPI_SHADER_PGM_HI_PS: { address: 0xb024 }
  SPI_SHADER_PGM_HI_VS: { address: 0xb124, until: gfx103 }
  SPI_SHADER_PGM_LO_ES:
    - { address: 0xb320, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115], type: ShaderAddressLow }
    - { address: 0xb210, gens: [gfx9], type: ShaderAddressLow }
    - { address: 0xb224, since: gfx12, type: ShaderAddressLow }
  SPI_SHADER_PGM_LO_GS:
    - { address: 0xb220, until: gfx115, type: ShaderAddressLow }
    - { address: 0xb210, since: gfx12, type: ShaderAddressLow }
  SPI_SHADER_PGM_LO_HS:
    - { address: 0xb420, until: gfx115, type: ShaderAddressLow }
    - { address: 0xb410, since: gfx12, type: ShaderAddressLow }
  SPI_SHADER_PGM_LO_LS:
    - { address: 0xb520, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115], type: ShaderAddressLow }
    - { address: 0xb410, gens: [gfx9], type: ShaderAddressLow }
    - { address: 0xb424, since: gfx12, type: ShaderAddressLow }
  SPI_SHADER_PGM_LO_PS: { address: 0xb020, type: ShaderAddressLow }
  SPI_SHADER_PGM_LO_VS: { address: 0xb120, until: gfx103, type: ShaderAddressLow }
  SPI_SHADER_PGM_RSRC1_GS: { address: 0xb228, type: GeometryRsrc1 }
  SPI_SHADER_PGM_RSRC1_HS: { address: 0xb428, type: HullRsrc1 }
  SPI_SHADER_PGM_RSRC1_LS: { address: 0xb528, gens: [gfx6, gfx7, gfx8, gfx10] }
  SPI_SHADER_PGM_RSRC1_PS: { address: 0xb028, type: PixelRsrc1 }
  SPI_SHADER_PGM_RSRC1_VS: { address: 0xb128, until: gfx103, type: VertexRsrc1 }
  SPI_SHADER_PGM_RSRC2_GS: { address: 0xb22c, type: GeometryRsrc2 }
  SPI_SHADER_PGM_RSRC2_HS: { address: 0xb42c, type: HullRsrc2 }
  SPI_SHADER_PGM_RSRC2_LS: { address: 0xb52c, gens: [gfx6, gfx7, gfx8, gfx10] }
  SPI_SHADER_PGM_RSRC2_PS: { address: 0xb02c, type: PixelRsrc2 }
  SPI_SHADER_PGM_RSRC2_VS: { address: 0xb12c, until: gfx103, type: VertexRsrc2 }
  SPI_SHADER_PGM_RSRC3_ES: { address: 0xb31c, gens: [gfx7, gfx8, gfx10] }
  SPI_SHADER_PGM_RSRC3_GS:
    - { address: 0xb21c, gens: [gfx7, gfx8, gfx9, gfx12, gfx121] }
    - { address: 0xb21c, since: gfx10, until: gfx115, write_index: 3 }
  SPI_SHADER_PGM_RSRC3_HS:
    - { address: 0xb41c, gens: [gfx7, gfx8, gfx9, gfx12, gfx121] }
    - { address: 0xb41c, since: gfx10, until: gfx115, write_index: 3 }
  SPI_SHADER_PGM_RSRC3_LS: { address: 0xb51c, gens: [gfx7, gfx8, gfx10] }
  SPI_SHADER_PGM_RSRC3_PS:
    - { address: 0xb01c, since: gfx7, until: gfx9 }
    - { address: 0xb01c, since: gfx10, until: gfx115, write_index: 3 }
    - { address: 0xb018, since: gfx12 }
  SPI_SHADER_PGM_RSRC3_VS:
    - { address: 0xb118, since: gfx7, until: gfx9 }
    - { address: 0xb118, since: gfx10, until: gfx103, write_index: 3 }
  SPI_SHADER_PGM_RSRC4_GS:
    - { address: 0xb204, gens: [gfx9] }
    - { address: 0xb204, since: gfx10, until: gfx115, write_index: 3 }
    - { address: 0xb220, since: gfx12 }
  SPI_SHADER_PGM_RSRC4_HS:
    - { address: 0xb404, gens: [gfx9] }
    - { address: 0xb404, since: gfx10, until: gfx115, write_index: 3 }
    - { address: 0xb420, since: gfx12 }
  SPI_SHADER_PGM_RSRC4_PS:
    - { address: 0xb004, since: gfx10, until: gfx115, write_index: 3 }
    - { address: 0xb01c, since: gfx12 }
  SPI_SHADER_PGM_RSRC4_VS: { address: 0xb104, since: gfx10, until: gfx103, write_index: 3 }
  SPI_SHADER_POS_FORMAT:
    - { address: 0x2870c, until: gfx115 }
    - { address: 0x2864c, since: gfx12 }
  SPI_SHADER_REQ_CTRL_PS: { address: 0xb0c0, since: gfx10 }
  SPI_SHADER_REQ_CTRL_VS: { address: 0xb1c0, since: gfx10, until: gfx103 }
  SPI_SHADER_Z_FORMAT:
    - { address: 0x28710, until: gfx115 }
    - { address: 0x28650, since: gfx12 }
  SPI_TMPRING_SIZE: { address: 0x286e8, type: ScratchRing }
  SPI_VS_OUT_CONFIG: { address: 0x286c4, until: gfx115 }
