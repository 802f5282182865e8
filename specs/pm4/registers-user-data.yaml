# yaml-language-server: $schema=../schema.json
# Registers through which drivers pass values to graphics shaders.

registers:
  SPI_SHADER_USER_ACCUM_ESGS_0: { address: 0xb2c8, since: gfx10 }
  SPI_SHADER_USER_ACCUM_ESGS_1: { address: 0xb2cc, since: gfx10 }
  SPI_SHADER_USER_ACCUM_ESGS_2: { address: 0xb2d0, since: gfx10 }
  SPI_SHADER_USER_ACCUM_ESGS_3: { address: 0xb2d4, since: gfx10 }
  SPI_SHADER_USER_ACCUM_LSHS_0: { address: 0xb4c8, since: gfx10 }
  SPI_SHADER_USER_ACCUM_LSHS_1: { address: 0xb4cc, since: gfx10 }
  SPI_SHADER_USER_ACCUM_LSHS_2: { address: 0xb4d0, since: gfx10 }
  SPI_SHADER_USER_ACCUM_LSHS_3: { address: 0xb4d4, since: gfx10 }
  SPI_SHADER_USER_ACCUM_PS_0: { address: 0xb0c8, since: gfx10 }
  SPI_SHADER_USER_ACCUM_PS_1: { address: 0xb0cc, since: gfx10 }
  SPI_SHADER_USER_ACCUM_PS_2: { address: 0xb0d0, since: gfx10 }
  SPI_SHADER_USER_ACCUM_PS_3: { address: 0xb0d4, since: gfx10 }
  SPI_SHADER_USER_ACCUM_VS_0: { address: 0xb1c8, since: gfx10, until: gfx103 }
  SPI_SHADER_USER_ACCUM_VS_1: { address: 0xb1cc, since: gfx10, until: gfx103 }
  SPI_SHADER_USER_ACCUM_VS_2: { address: 0xb1d0, since: gfx10, until: gfx103 }
  SPI_SHADER_USER_ACCUM_VS_3: { address: 0xb1d4, since: gfx10, until: gfx103 }
  SPI_SHADER_USER_DATA_ADDR_HI_GS: { address: 0xb20c, since: gfx9 }
  SPI_SHADER_USER_DATA_ADDR_HI_HS: { address: 0xb40c, since: gfx9 }
  SPI_SHADER_USER_DATA_ADDR_LO_GS: { address: 0xb208, since: gfx9 }
  SPI_SHADER_USER_DATA_ADDR_LO_HS: { address: 0xb408, since: gfx9 }
  SPI_SHADER_USER_DATA_COMMON_0: { address: 0xb530, gens: [gfx9] }
  SPI_SHADER_USER_DATA_ES_0: { address: 0xb330, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_1: { address: 0xb334, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_2: { address: 0xb338, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_3: { address: 0xb33c, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_4: { address: 0xb340, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_5: { address: 0xb344, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_6: { address: 0xb348, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_7: { address: 0xb34c, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_8: { address: 0xb350, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_9: { address: 0xb354, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_10: { address: 0xb358, until: gfx10 }
  SPI_SHADER_USER_DATA_ES_11: { address: 0xb35c, until: gfx10 }
  SPI_SHADER_USER_DATA_GS_0: { address: 0xb230, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_1: { address: 0xb234, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_2: { address: 0xb238, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_3: { address: 0xb23c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_4: { address: 0xb240, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_5: { address: 0xb244, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_6: { address: 0xb248, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_7: { address: 0xb24c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_8: { address: 0xb250, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_9: { address: 0xb254, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_10: { address: 0xb258, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_11: { address: 0xb25c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_12: { address: 0xb260, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_13: { address: 0xb264, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_14: { address: 0xb268, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_15: { address: 0xb26c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_GS_16: { address: 0xb270, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_17: { address: 0xb274, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_18: { address: 0xb278, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_19: { address: 0xb27c, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_20: { address: 0xb280, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_21: { address: 0xb284, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_22: { address: 0xb288, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_23: { address: 0xb28c, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_24: { address: 0xb290, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_25: { address: 0xb294, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_26: { address: 0xb298, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_27: { address: 0xb29c, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_28: { address: 0xb2a0, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_29: { address: 0xb2a4, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_30: { address: 0xb2a8, since: gfx10 }
  SPI_SHADER_USER_DATA_GS_31: { address: 0xb2ac, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_0: { address: 0xb430, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_1: { address: 0xb434, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_2: { address: 0xb438, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_3: { address: 0xb43c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_4: { address: 0xb440, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_5: { address: 0xb444, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_6: { address: 0xb448, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_7: { address: 0xb44c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_8: { address: 0xb450, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_9: { address: 0xb454, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_10: { address: 0xb458, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_11: { address: 0xb45c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_12: { address: 0xb460, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_13: { address: 0xb464, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_14: { address: 0xb468, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_15: { address: 0xb46c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115, gfx12, gfx121] }
  SPI_SHADER_USER_DATA_HS_16: { address: 0xb470, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_17: { address: 0xb474, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_18: { address: 0xb478, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_19: { address: 0xb47c, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_20: { address: 0xb480, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_21: { address: 0xb484, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_22: { address: 0xb488, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_23: { address: 0xb48c, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_24: { address: 0xb490, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_25: { address: 0xb494, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_26: { address: 0xb498, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_27: { address: 0xb49c, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_28: { address: 0xb4a0, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_29: { address: 0xb4a4, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_30: { address: 0xb4a8, since: gfx10 }
  SPI_SHADER_USER_DATA_HS_31: { address: 0xb4ac, since: gfx10 }
  SPI_SHADER_USER_DATA_LS_0:
    - { address: 0xb530, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb430, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_1:
    - { address: 0xb534, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb434, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_2:
    - { address: 0xb538, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb438, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_3:
    - { address: 0xb53c, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb43c, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_4:
    - { address: 0xb540, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb440, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_5:
    - { address: 0xb544, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb444, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_6:
    - { address: 0xb548, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb448, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_7:
    - { address: 0xb54c, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb44c, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_8:
    - { address: 0xb550, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb450, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_9:
    - { address: 0xb554, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb454, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_10:
    - { address: 0xb558, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb458, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_11:
    - { address: 0xb55c, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb45c, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_12:
    - { address: 0xb560, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb460, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_13:
    - { address: 0xb564, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb464, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_14:
    - { address: 0xb568, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb468, gens: [gfx9] }
  SPI_SHADER_USER_DATA_LS_15:
    - { address: 0xb56c, gens: [gfx6, gfx7, gfx8, gfx10] }
    - { address: 0xb46c, gens: [gfx9] }
  SPI_SHADER_USER_DATA_PS_0: { address: 0xb030 }
  SPI_SHADER_USER_DATA_PS_1: { address: 0xb034 }
  SPI_SHADER_USER_DATA_PS_2: { address: 0xb038 }
  SPI_SHADER_USER_DATA_PS_3: { address: 0xb03c }
  SPI_SHADER_USER_DATA_PS_4: { address: 0xb040 }
  SPI_SHADER_USER_DATA_PS_5: { address: 0xb044 }
  SPI_SHADER_USER_DATA_PS_6: { address: 0xb048 }
  SPI_SHADER_USER_DATA_PS_7: { address: 0xb04c }
  SPI_SHADER_USER_DATA_PS_8: { address: 0xb050 }
  SPI_SHADER_USER_DATA_PS_9: { address: 0xb054 }
  SPI_SHADER_USER_DATA_PS_10: { address: 0xb058 }
  SPI_SHADER_USER_DATA_PS_11: { address: 0xb05c }
  SPI_SHADER_USER_DATA_PS_12: { address: 0xb060 }
  SPI_SHADER_USER_DATA_PS_13: { address: 0xb064 }
  SPI_SHADER_USER_DATA_PS_14: { address: 0xb068 }
  SPI_SHADER_USER_DATA_PS_15: { address: 0xb06c }
  SPI_SHADER_USER_DATA_PS_16: { address: 0xb070, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_17: { address: 0xb074, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_18: { address: 0xb078, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_19: { address: 0xb07c, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_20: { address: 0xb080, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_21: { address: 0xb084, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_22: { address: 0xb088, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_23: { address: 0xb08c, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_24: { address: 0xb090, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_25: { address: 0xb094, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_26: { address: 0xb098, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_27: { address: 0xb09c, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_28: { address: 0xb0a0, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_29: { address: 0xb0a4, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_30: { address: 0xb0a8, since: gfx9 }
  SPI_SHADER_USER_DATA_PS_31: { address: 0xb0ac, since: gfx9 }
  SPI_SHADER_USER_DATA_VS_0: { address: 0xb130, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_1: { address: 0xb134, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_2: { address: 0xb138, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_3: { address: 0xb13c, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_4: { address: 0xb140, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_5: { address: 0xb144, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_6: { address: 0xb148, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_7: { address: 0xb14c, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_8: { address: 0xb150, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_9: { address: 0xb154, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_10: { address: 0xb158, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_11: { address: 0xb15c, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_12: { address: 0xb160, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_13: { address: 0xb164, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_14: { address: 0xb168, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_15: { address: 0xb16c, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_16: { address: 0xb170, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_17: { address: 0xb174, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_18: { address: 0xb178, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_19: { address: 0xb17c, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_20: { address: 0xb180, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_21: { address: 0xb184, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_22: { address: 0xb188, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_23: { address: 0xb18c, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_24: { address: 0xb190, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_25: { address: 0xb194, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_26: { address: 0xb198, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_27: { address: 0xb19c, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_28: { address: 0xb1a0, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_29: { address: 0xb1a4, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_30: { address: 0xb1a8, since: gfx9, until: gfx103 }
  SPI_SHADER_USER_DATA_VS_31: { address: 0xb1ac, since: gfx9, until: gfx103 }
