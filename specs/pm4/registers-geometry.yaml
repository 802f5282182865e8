# yaml-language-server: $schema=../schema.json
# Geometry front end registers, and a few of other blocks.

registers:
  CP_COHER_START_DELAY:
    - { address: 0x85ec, until: gfx6 }
    - { address: 0x301ec, since: gfx7, until: gfx103 }
  CP_STRMOUT_CNTL:
    - { address: 0x84fc, until: gfx6 }
    - { address: 0x300fc, since: gfx7, until: gfx103 }
  GE_CNTL: { address: 0x3096c, since: gfx10 }
  GE_INDX_OFFSET: { address: 0x30928, since: gfx10 }
  GE_MAX_OUTPUT_PER_SUBGROUP: { address: 0x287fc, since: gfx10 }
  GE_MAX_VTX_INDX: { address: 0x30964, since: gfx10 }
  GE_MIN_VTX_INDX: { address: 0x30924, since: gfx10 }
  GE_MULTI_PRIM_IB_RESET_EN: { address: 0x3092c, since: gfx10 }
  GE_NGG_SUBGRP_CNTL: { address: 0x28b4c, since: gfx10 }
  GE_PC_ALLOC: { address: 0x30980, since: gfx10, until: gfx115 }
  GE_STEREO_CNTL: { address: 0x3097c, since: gfx10 }
  GE_USER_VGPR_EN:
    - { address: 0x30988, since: gfx10, until: gfx115 }
    - { address: 0x30980, since: gfx12 }
  GE_VRS_RATE: { address: 0x3098c, since: gfx115 }
  GRBM_GFX_INDEX:
    - { address: 0x802c, until: gfx6 }
    - { address: 0x30800, since: gfx7 }
  IA_MULTI_VGT_PARAM:
    - { address: 0x28aa8, gens: [gfx6, gfx10, gfx103] }
    - { address: 0x28aa8, since: gfx7, until: gfx8, write_index: 1 }
    - { address: 0x30960, gens: [gfx9], write_index: 4 }
  SQ_THREAD_TRACE_USERDATA_2:
    - { address: 0x8e28, until: gfx6 }
    - { address: 0x30d08, since: gfx7 }
  SQ_THREAD_TRACE_USERDATA_3:
    - { address: 0x8e2c, until: gfx6 }
    - { address: 0x30d0c, since: gfx7 }
  TA_BC_BASE_ADDR: { address: 0x28080 }
  TA_BC_BASE_ADDR_HI: { address: 0x28084, since: gfx7 }
  TA_CS_BC_BASE_ADDR:
    - { address: 0x950c, until: gfx6 }
    - { address: 0x30e00, since: gfx7 }
  TA_CS_BC_BASE_ADDR_HI: { address: 0x30e04, since: gfx7 }
  VGT_DRAW_PAYLOAD_CNTL:
    - { address: 0x28a98, since: gfx9, until: gfx115 }
    - { address: 0x28aa0, since: gfx12 }
  VGT_ESGS_RING_ITEMSIZE: { address: 0x28aac, until: gfx115 }
  VGT_ES_PER_GS: { address: 0x28a58, until: gfx103 }
  VGT_GSVS_RING_ITEMSIZE: { address: 0x28ab0, until: gfx103 }
  VGT_GSVS_RING_OFFSET_1: { address: 0x28a60, until: gfx103 }
  VGT_GSVS_RING_OFFSET_2: { address: 0x28a64, until: gfx103 }
  VGT_GSVS_RING_OFFSET_3: { address: 0x28a68, until: gfx103 }
  VGT_GSVS_RING_SIZE:
    - { address: 0x88cc, until: gfx6 }
    - { address: 0x30904, since: gfx7, until: gfx103 }
  VGT_GS_INSTANCE_CNT:
    - { address: 0x28b90, until: gfx115 }
    - { address: 0x28b3c, since: gfx12 }
  VGT_GS_MAX_PRIMS_PER_SUBGROUP: { address: 0x28a94, gens: [gfx9] }
  VGT_GS_MAX_VERT_OUT: { address: 0x28b38 }
  VGT_GS_MODE: { address: 0x28a40, until: gfx103 }
  VGT_GS_ONCHIP_CNTL: { address: 0x28a44, since: gfx7, until: gfx103 }
  VGT_GS_OUT_PRIM_TYPE:
    - { address: 0x28a6c, until: gfx103, type: GeometryOutput }
    - { address: 0x30998, since: gfx11, type: GeometryOutput }
  VGT_GS_PER_ES: { address: 0x28a54, until: gfx103 }
  VGT_GS_PER_VS: { address: 0x28a5c, until: gfx103 }
  VGT_GS_VERT_ITEMSIZE: { address: 0x28b5c, until: gfx103 }
  VGT_GS_VERT_ITEMSIZE_1: { address: 0x28b60, until: gfx103 }
  VGT_GS_VERT_ITEMSIZE_2: { address: 0x28b64, until: gfx103 }
  VGT_GS_VERT_ITEMSIZE_3: { address: 0x28b68, until: gfx103 }
  VGT_HOS_MAX_TESS_LEVEL: { address: 0x28a18, type: FloatRegister }
  VGT_HOS_MIN_TESS_LEVEL: { address: 0x28a1c, type: FloatRegister }
  VGT_HS_OFFCHIP_PARAM:
    - { address: 0x89b0, until: gfx6 }
    - { address: 0x3093c, since: gfx7 }
  VGT_INDEX_TYPE:
    - { address: 0x895c, until: gfx6, type: IndexSetup }
    - { address: 0x3090c, since: gfx7, until: gfx8, type: IndexSetup }
    - { address: 0x3090c, since: gfx9, type: IndexSetup, write_index: 2 }
  VGT_INDX_OFFSET:
    - { address: 0x28408, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
    - { address: 0x30928, gens: [gfx9] }
  VGT_INSTANCE_BASE_ID: { address: 0x30968, since: gfx9 }
  VGT_INSTANCE_STEP_RATE_0: { address: 0x28aa0, until: gfx103 }
  VGT_LS_HS_CONFIG:
    - { address: 0x28b58, until: gfx6, type: PatchSetup }
    - { address: 0x28b58, since: gfx7, type: PatchSetup, write_index: 2 }
  VGT_MAX_VTX_INDX:
    - { address: 0x28400, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
    - { address: 0x30920, gens: [gfx9] }
  VGT_MIN_VTX_INDX:
    - { address: 0x28404, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
    - { address: 0x30924, gens: [gfx9] }
  VGT_MULTI_PRIM_IB_RESET_EN:
    - { address: 0x28a94, gens: [gfx6, gfx7, gfx8, gfx10, gfx103] }
    - { address: 0x3092c, gens: [gfx9] }
  VGT_MULTI_PRIM_IB_RESET_INDX: { address: 0x2840c }
  VGT_OUT_DEALLOC_CNTL: { address: 0x28c5c, until: gfx103 }
  VGT_PRIMITIVEID_EN:
    - { address: 0x28a84, until: gfx115 }
    - { address: 0x30988, since: gfx12 }
  VGT_PRIMITIVEID_RESET:
    - { address: 0x28a8c, until: gfx115 }
    - { address: 0x309b4, since: gfx12 }
  VGT_PRIMITIVE_TYPE:
    - { address: 0x8958, until: gfx6, type: PrimitiveSetup }
    - { address: 0x30908, since: gfx7, type: PrimitiveSetup, write_index: 1 }
  VGT_REUSE_OFF:
    - { address: 0x28ab4, until: gfx115 }
    - { address: 0x28a9c, since: gfx12 }
  VGT_SHADER_STAGES_EN:
    - { address: 0x28b54, until: gfx115, type: ShaderStages }
    - { address: 0x28a98, since: gfx12, type: ShaderStages }
  VGT_STRMOUT_BUFFER_CONFIG: { address: 0x28b98, until: gfx103 }
  VGT_STRMOUT_BUFFER_SIZE_0: { address: 0x28ad0, until: gfx103 }
  VGT_STRMOUT_CONFIG: { address: 0x28b94, until: gfx103 }
  VGT_STRMOUT_DRAW_OPAQUE_BUFFER_FILLED_SIZE: { address: 0x28b2c }
  VGT_STRMOUT_DRAW_OPAQUE_OFFSET: { address: 0x28b28 }
  VGT_STRMOUT_DRAW_OPAQUE_VERTEX_STRIDE: { address: 0x28b30 }
  VGT_STRMOUT_VTX_STRIDE_0: { address: 0x28ad4, until: gfx103 }
  VGT_TESS_DISTRIBUTION: { address: 0x28b50, since: gfx8 }
  VGT_TF_MEMORY_BASE:
    - { address: 0x89b8, until: gfx6 }
    - { address: 0x30940, since: gfx7 }
  VGT_TF_MEMORY_BASE_HI:
    - { address: 0x30944, gens: [gfx9] }
    - { address: 0x30984, since: gfx10, until: gfx115 }
    - { address: 0x3099c, since: gfx12 }
  VGT_TF_PARAM:
    - { address: 0x28b6c, until: gfx115, type: TessellatorSetup }
    - { address: 0x28aa4, since: gfx12, type: TessellatorSetup }
  VGT_TF_RING_SIZE:
    - { address: 0x8988, until: gfx6 }
    - { address: 0x30938, since: gfx7 }
  VGT_VERTEX_REUSE_BLOCK_CNTL: { address: 0x28c58, until: gfx103 }
  VGT_VTX_CNT_EN: { address: 0x28ab8, until: gfx103 }
