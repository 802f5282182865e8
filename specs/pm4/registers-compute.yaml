# yaml-language-server: $schema=../schema.json
# Compute shader registers.

registers:
  COMPUTE_DESTINATION_EN_SE0: { address: 0xb858, since: gfx10, until: gfx115 }
  COMPUTE_DESTINATION_EN_SE1: { address: 0xb85c, since: gfx10, until: gfx115 }
  COMPUTE_DESTINATION_EN_SE2: { address: 0xb864, since: gfx10, until: gfx115 }
  COMPUTE_DESTINATION_EN_SE3: { address: 0xb868, since: gfx10, until: gfx115 }
  COMPUTE_DISPATCH_INTERLEAVE: { address: 0xb8bc, since: gfx11 }
  COMPUTE_DISPATCH_TUNNEL: { address: 0xb9f4, since: gfx10 }
  COMPUTE_MAX_WAVE_ID: { address: 0xb82c, until: gfx6 }
  COMPUTE_NUM_THREAD_X: { address: 0xb81c, type: WorkgroupSize }
  COMPUTE_NUM_THREAD_Y: { address: 0xb820, type: WorkgroupSize }
  COMPUTE_NUM_THREAD_Z: { address: 0xb824, type: WorkgroupDepth }
  COMPUTE_PGM_HI: { address: 0xb834 }
  COMPUTE_PGM_LO: { address: 0xb830, type: ShaderAddressLow }
  COMPUTE_PGM_RSRC1: { address: 0xb848, type: ComputeRsrc1 }
  COMPUTE_PGM_RSRC2: { address: 0xb84c, type: ComputeRsrc2 }
  COMPUTE_PGM_RSRC3: { address: 0xb8a0, since: gfx10 }
  COMPUTE_RESOURCE_LIMITS: { address: 0xb854, type: ComputeLimits }
  COMPUTE_START_X: { address: 0xb810 }
  COMPUTE_START_Y: { address: 0xb814 }
  COMPUTE_START_Z: { address: 0xb818 }
  COMPUTE_STATIC_THREAD_MGMT_SE0: { address: 0xb858, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
  COMPUTE_STATIC_THREAD_MGMT_SE1: { address: 0xb85c, gens: [gfx6, gfx7, gfx8, gfx9, gfx12, gfx121] }
  COMPUTE_STATIC_THREAD_MGMT_SE2: { address: 0xb864, gens: [gfx7, gfx8, gfx9, gfx12, gfx121] }
  COMPUTE_STATIC_THREAD_MGMT_SE3: { address: 0xb868, gens: [gfx7, gfx8, gfx9, gfx12, gfx121] }
  COMPUTE_STATIC_THREAD_MGMT_SE4: { address: 0xb8ac, since: gfx11 }
  COMPUTE_STATIC_THREAD_MGMT_SE5:
    - { address: 0xb898, gens: [gfx9] }
    - { address: 0xb8b0, since: gfx11 }
  COMPUTE_STATIC_THREAD_MGMT_SE6:
    - { address: 0xb89c, gens: [gfx9] }
    - { address: 0xb8b4, since: gfx11 }
  COMPUTE_STATIC_THREAD_MGMT_SE7:
    - { address: 0xb8a0, gens: [gfx9] }
    - { address: 0xb8b8, since: gfx11 }
  COMPUTE_TMPRING_SIZE: { address: 0xb860, type: ScratchRing }
  COMPUTE_USER_ACCUM_0: { address: 0xb890, since: gfx10 }
  COMPUTE_USER_ACCUM_1: { address: 0xb894, since: gfx10 }
  COMPUTE_USER_ACCUM_2: { address: 0xb898, since: gfx10 }
  COMPUTE_USER_ACCUM_3: { address: 0xb89c, since: gfx10 }
  COMPUTE_USER_DATA_0: { address: 0xb900 }
  COMPUTE_USER_DATA_1: { address: 0xb904 }
  COMPUTE_USER_DATA_2: { address: 0xb908 }
  COMPUTE_USER_DATA_3: { address: 0xb90c }
  COMPUTE_USER_DATA_4: { address: 0xb910 }
  COMPUTE_USER_DATA_5: { address: 0xb914 }
  COMPUTE_USER_DATA_6: { address: 0xb918 }
  COMPUTE_USER_DATA_7: { address: 0xb91c }
  COMPUTE_USER_DATA_8: { address: 0xb920 }
  COMPUTE_USER_DATA_9: { address: 0xb924 }
  COMPUTE_USER_DATA_10: { address: 0xb928 }
  COMPUTE_USER_DATA_11: { address: 0xb92c }
  COMPUTE_USER_DATA_12: { address: 0xb930 }
  COMPUTE_USER_DATA_13: { address: 0xb934 }
  COMPUTE_USER_DATA_14: { address: 0xb938 }
  COMPUTE_USER_DATA_15: { address: 0xb93c }
