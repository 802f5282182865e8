# yaml-language-server: $schema=../schema.json
# Colour block and shader export registers.

registers:
  CB_BLEND0_CONTROL: { address: 0x28780, type: Blending }
  CB_BLEND1_CONTROL: { address: 0x28784, type: Blending }
  CB_BLEND2_CONTROL: { address: 0x28788, type: Blending }
  CB_BLEND3_CONTROL: { address: 0x2878c, type: Blending }
  CB_BLEND4_CONTROL: { address: 0x28790, type: Blending }
  CB_BLEND5_CONTROL: { address: 0x28794, type: Blending }
  CB_BLEND6_CONTROL: { address: 0x28798, type: Blending }
  CB_BLEND7_CONTROL: { address: 0x2879c, type: Blending }
  CB_BLEND_ALPHA: { address: 0x28420, type: FloatRegister }
  CB_BLEND_BLUE: { address: 0x2841c, type: FloatRegister }
  CB_BLEND_GREEN: { address: 0x28418, type: FloatRegister }
  CB_BLEND_RED: { address: 0x28414, type: FloatRegister }
  CB_COLOR0_ATTRIB:
    - { address: 0x28c74, until: gfx115 }
    - { address: 0x28c6c, since: gfx12 }
  CB_COLOR0_ATTRIB2:
    - { address: 0x28c68, gens: [gfx9] }
    - { address: 0x28ec0, since: gfx10, until: gfx115 }
    - { address: 0x28c78, since: gfx12 }
  CB_COLOR0_ATTRIB3:
    - { address: 0x28ee0, since: gfx10, until: gfx115 }
    - { address: 0x28c7c, since: gfx12 }
  CB_COLOR0_BASE: { address: 0x28c60 }
  CB_COLOR0_BASE_EXT:
    - { address: 0x28c64, gens: [gfx9] }
    - { address: 0x28e40, since: gfx10 }
  CB_COLOR0_CLEAR_WORD0: { address: 0x28c8c, until: gfx103 }
  CB_COLOR0_CLEAR_WORD1: { address: 0x28c90, until: gfx103 }
  CB_COLOR0_CMASK: { address: 0x28c7c, until: gfx103 }
  CB_COLOR0_CMASK_BASE_EXT:
    - { address: 0x28c80, gens: [gfx9] }
    - { address: 0x28e60, since: gfx10, until: gfx103 }
  CB_COLOR0_CMASK_SLICE: { address: 0x28c80, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR0_DCC_BASE: { address: 0x28c94, since: gfx8, until: gfx115 }
  CB_COLOR0_DCC_BASE_EXT:
    - { address: 0x28c98, gens: [gfx9] }
    - { address: 0x28ea0, since: gfx10, until: gfx115 }
  CB_COLOR0_DCC_CONTROL: { address: 0x28c78, since: gfx8, until: gfx103 }
  CB_COLOR0_FDCC_CONTROL:
    - { address: 0x28c78, since: gfx11, until: gfx115 }
    - { address: 0x28c70, since: gfx12 }
  CB_COLOR0_FMASK: { address: 0x28c84, until: gfx103 }
  CB_COLOR0_FMASK_BASE_EXT:
    - { address: 0x28c88, gens: [gfx9] }
    - { address: 0x28e80, since: gfx10, until: gfx103 }
  CB_COLOR0_FMASK_SLICE: { address: 0x28c88, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR0_INFO:
    - { address: 0x28c70, until: gfx115, type: ColorSurface }
    - { address: 0x28ec0, since: gfx12, type: ColorSurface }
  CB_COLOR0_PITCH: { address: 0x28c64, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR0_SLICE: { address: 0x28c68, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR0_VIEW:
    - { address: 0x28c6c, until: gfx115 }
    - { address: 0x28c64, since: gfx12 }
  CB_COLOR1_ATTRIB:
    - { address: 0x28cb0, until: gfx115 }
    - { address: 0x28c90, since: gfx12 }
  CB_COLOR1_ATTRIB2:
    - { address: 0x28ca4, gens: [gfx9] }
    - { address: 0x28ec4, since: gfx10, until: gfx115 }
    - { address: 0x28c9c, since: gfx12 }
  CB_COLOR1_ATTRIB3:
    - { address: 0x28ee4, since: gfx10, until: gfx115 }
    - { address: 0x28ca0, since: gfx12 }
  CB_COLOR1_BASE:
    - { address: 0x28c9c, until: gfx115 }
    - { address: 0x28c84, since: gfx12 }
  CB_COLOR1_BASE_EXT:
    - { address: 0x28ca0, gens: [gfx9] }
    - { address: 0x28e44, since: gfx10 }
  CB_COLOR1_CLEAR_WORD0: { address: 0x28cc8, until: gfx103 }
  CB_COLOR1_CLEAR_WORD1: { address: 0x28ccc, until: gfx103 }
  CB_COLOR1_CMASK: { address: 0x28cb8, until: gfx103 }
  CB_COLOR1_CMASK_BASE_EXT:
    - { address: 0x28cbc, gens: [gfx9] }
    - { address: 0x28e64, since: gfx10, until: gfx103 }
  CB_COLOR1_CMASK_SLICE: { address: 0x28cbc, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR1_DCC_BASE: { address: 0x28cd0, since: gfx8, until: gfx115 }
  CB_COLOR1_DCC_BASE_EXT:
    - { address: 0x28cd4, gens: [gfx9] }
    - { address: 0x28ea4, since: gfx10, until: gfx115 }
  CB_COLOR1_DCC_CONTROL: { address: 0x28cb4, since: gfx8, until: gfx103 }
  CB_COLOR1_FMASK: { address: 0x28cc0, until: gfx103 }
  CB_COLOR1_FMASK_BASE_EXT:
    - { address: 0x28cc4, gens: [gfx9] }
    - { address: 0x28e84, since: gfx10, until: gfx103 }
  CB_COLOR1_FMASK_SLICE: { address: 0x28cc4, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR1_INFO:
    - { address: 0x28cac, until: gfx115, type: ColorSurface }
    - { address: 0x28ec4, since: gfx12, type: ColorSurface }
  CB_COLOR1_PITCH: { address: 0x28ca0, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR1_SLICE: { address: 0x28ca4, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR1_VIEW:
    - { address: 0x28ca8, until: gfx115 }
    - { address: 0x28c88, since: gfx12 }
  CB_COLOR2_ATTRIB:
    - { address: 0x28cec, until: gfx115 }
    - { address: 0x28cb4, since: gfx12 }
  CB_COLOR2_ATTRIB2:
    - { address: 0x28ce0, gens: [gfx9] }
    - { address: 0x28ec8, since: gfx10, until: gfx115 }
    - { address: 0x28cc0, since: gfx12 }
  CB_COLOR2_ATTRIB3:
    - { address: 0x28ee8, since: gfx10, until: gfx115 }
    - { address: 0x28cc4, since: gfx12 }
  CB_COLOR2_BASE:
    - { address: 0x28cd8, until: gfx115 }
    - { address: 0x28ca8, since: gfx12 }
  CB_COLOR2_BASE_EXT:
    - { address: 0x28cdc, gens: [gfx9] }
    - { address: 0x28e48, since: gfx10 }
  CB_COLOR2_CLEAR_WORD0: { address: 0x28d04, until: gfx103 }
  CB_COLOR2_CLEAR_WORD1: { address: 0x28d08, until: gfx103 }
  CB_COLOR2_CMASK: { address: 0x28cf4, until: gfx103 }
  CB_COLOR2_CMASK_BASE_EXT:
    - { address: 0x28cf8, gens: [gfx9] }
    - { address: 0x28e68, since: gfx10, until: gfx103 }
  CB_COLOR2_CMASK_SLICE: { address: 0x28cf8, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR2_DCC_BASE: { address: 0x28d0c, since: gfx8, until: gfx115 }
  CB_COLOR2_DCC_BASE_EXT:
    - { address: 0x28d10, gens: [gfx9] }
    - { address: 0x28ea8, since: gfx10, until: gfx115 }
  CB_COLOR2_DCC_CONTROL: { address: 0x28cf0, since: gfx8, until: gfx103 }
  CB_COLOR2_FMASK: { address: 0x28cfc, until: gfx103 }
  CB_COLOR2_FMASK_BASE_EXT:
    - { address: 0x28d00, gens: [gfx9] }
    - { address: 0x28e88, since: gfx10, until: gfx103 }
  CB_COLOR2_FMASK_SLICE: { address: 0x28d00, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR2_INFO:
    - { address: 0x28ce8, until: gfx115, type: ColorSurface }
    - { address: 0x28ec8, since: gfx12, type: ColorSurface }
  CB_COLOR2_PITCH: { address: 0x28cdc, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR2_SLICE: { address: 0x28ce0, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
  CB_COLOR2_VIEW:
    - { address: 0x28ce4, until: gfx115 }
    - { address: 0x28cac, since: gfx12 }
  CB_COLOR3_INFO:
    - { address: 0x28d24, until: gfx115, type: ColorSurface }
    - { address: 0x28ecc, since: gfx12, type: ColorSurface }
  CB_COLOR4_INFO:
    - { address: 0x28d60, until: gfx115, type: ColorSurface }
    - { address: 0x28ed0, since: gfx12, type: ColorSurface }
  CB_COLOR5_INFO:
    - { address: 0x28d9c, until: gfx115, type: ColorSurface }
    - { address: 0x28ed4, since: gfx12, type: ColorSurface }
  CB_COLOR6_INFO:
    - { address: 0x28dd8, until: gfx115, type: ColorSurface }
    - { address: 0x28ed8, since: gfx12, type: ColorSurface }
  CB_COLOR7_INFO:
    - { address: 0x28e14, until: gfx115, type: ColorSurface }
    - { address: 0x28edc, since: gfx12, type: ColorSurface }
  CB_COLOR_CONTROL:
    - { address: 0x28808, until: gfx115, type: ColorSetup }
    - { address: 0x28858, since: gfx12, type: ColorSetup }
  CB_COVERAGE_OUT_CONTROL: { address: 0x28428, since: gfx10, until: gfx115 }
  CB_DCC_CONTROL: { address: 0x28424, since: gfx8, until: gfx103 }
  CB_FDCC_CONTROL: { address: 0x28424, since: gfx11, until: gfx115 }
  CB_MRT0_EPITCH: { address: 0x287a0, gens: [gfx9] }
  CB_RMI_GL2_CACHE_CONTROL: { address: 0x28410, since: gfx10 }
  CB_SHADER_MASK:
    - { address: 0x2823c, until: gfx115 }
    - { address: 0x28854, since: gfx12 }
  CB_TARGET_MASK:
    - { address: 0x28238, until: gfx115, type: ColorWriteMask }
    - { address: 0x28850, since: gfx12, type: ColorWriteMask }
  SX_BLEND_OPT_CONTROL: { address: 0x2875c, since: gfx9 }
  SX_BLEND_OPT_EPSILON: { address: 0x28758, since: gfx9 }
  SX_MRT0_BLEND_OPT: { address: 0x28760, since: gfx9 }
  SX_MRT1_BLEND_OPT: { address: 0x28764, since: gfx9 }
  SX_MRT2_BLEND_OPT: { address: 0x28768, since: gfx9 }
  SX_MRT3_BLEND_OPT: { address: 0x2876c, since: gfx9 }
  SX_MRT4_BLEND_OPT: { address: 0x28770, since: gfx9 }
  SX_MRT5_BLEND_OPT: { address: 0x28774, since: gfx9 }
  SX_MRT6_BLEND_OPT: { address: 0x28778, since: gfx9 }
  SX_MRT7_BLEND_OPT: { address: 0x2877c, since: gfx9 }
  SX_PS_DOWNCONVERT: { address: 0x28754, since: gfx9 }
  SX_PS_DOWNCONVERT_CONTROL: { address: 0x28750, since: gfx103 }
