# yaml-language-server: $schema=../schema.json
# Depth block registers.

registers:
  DB_ALPHA_TO_MASK:
    - { address: 0x28b70, until: gfx115 }
    - { address: 0x2807c, since: gfx12 }
  DB_COUNT_CONTROL:
    - { address: 0x28004, until: gfx115 }
    - { address: 0x28060, since: gfx12 }
  DB_DEPTH_CLEAR: { address: 0x2802c, until: gfx115, type: FloatRegister }
  DB_DEPTH_CONTROL:
    - { address: 0x28800, until: gfx115, type: DepthTest }
    - { address: 0x28070, since: gfx12, type: DepthTest }
  DB_DEPTH_INFO: { address: 0x2803c, until: gfx8 }
  DB_DEPTH_SIZE:
    - { address: 0x28058, until: gfx8 }
    - { address: 0x2801c, gens: [gfx9] }
  DB_DEPTH_SIZE_XY:
    - { address: 0x2801c, since: gfx10, until: gfx115 }
    - { address: 0x28014, since: gfx12 }
  DB_DEPTH_SLICE: { address: 0x2805c, until: gfx8 }
  DB_DEPTH_VIEW:
    - { address: 0x28008, until: gfx115 }
    - { address: 0x28004, since: gfx12 }
  DB_DFSM_CONTROL:
    - { address: 0x28060, gens: [gfx9] }
    - { address: 0x28038, since: gfx10, until: gfx103 }
  DB_EQAA:
    - { address: 0x28804, until: gfx115 }
    - { address: 0x28078, since: gfx12 }
  DB_HTILE_DATA_BASE: { address: 0x28014, until: gfx115 }
  DB_HTILE_DATA_BASE_HI:
    - { address: 0x28018, gens: [gfx9] }
    - { address: 0x28078, since: gfx10, until: gfx115 }
  DB_HTILE_SURFACE: { address: 0x28abc }
  DB_PRELOAD_CONTROL: { address: 0x28ac8, until: gfx115 }
  DB_RENDER_CONTROL: { address: 0x28000 }
  DB_RENDER_OVERRIDE: { address: 0x2800c }
  DB_RENDER_OVERRIDE2: { address: 0x28010 }
  DB_RESERVED_REG_2: { address: 0x2803c, since: gfx10, until: gfx115 }
  DB_RMI_L2_CACHE_CONTROL: { address: 0x2807c, since: gfx10, until: gfx115 }
  DB_SHADER_CONTROL:
    - { address: 0x2880c, until: gfx115, type: DepthShading }
    - { address: 0x2806c, since: gfx12, type: DepthShading }
  DB_SPI_VRS_CENTER_LOCATION:
    - { address: 0x28060, gens: [gfx115] }
    - { address: 0x28068, since: gfx12 }
  DB_SRESULTS_COMPARE_STATE0: { address: 0x28ac0 }
  DB_SRESULTS_COMPARE_STATE1: { address: 0x28ac4 }
  DB_STENCILREFMASK: { address: 0x28430, until: gfx115 }
  DB_STENCILREFMASK_BF: { address: 0x28434, until: gfx115 }
  DB_STENCIL_CLEAR: { address: 0x28028, until: gfx115 }
  DB_STENCIL_CONTROL:
    - { address: 0x2842c, until: gfx115 }
    - { address: 0x28074, since: gfx12 }
  DB_STENCIL_INFO:
    - { address: 0x28044, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
    - { address: 0x2803c, gens: [gfx9] }
    - { address: 0x2801c, since: gfx12 }
  DB_STENCIL_INFO2: { address: 0x2806c, gens: [gfx9] }
  DB_STENCIL_READ_BASE:
    - { address: 0x2804c, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
    - { address: 0x28048, gens: [gfx9] }
    - { address: 0x28030, since: gfx12 }
  DB_STENCIL_READ_BASE_HI:
    - { address: 0x2804c, gens: [gfx9] }
    - { address: 0x2806c, since: gfx10, until: gfx115 }
    - { address: 0x28034, since: gfx12 }
  DB_STENCIL_WRITE_BASE:
    - { address: 0x28054, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
    - { address: 0x28058, gens: [gfx9] }
    - { address: 0x28038, since: gfx12 }
  DB_STENCIL_WRITE_BASE_HI:
    - { address: 0x2805c, gens: [gfx9] }
    - { address: 0x28074, since: gfx10, until: gfx115 }
    - { address: 0x2803c, since: gfx12 }
  DB_VRS_OVERRIDE_CNTL: { address: 0x28064, gens: [gfx103] }
  DB_Z_INFO:
    - { address: 0x28040, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115], type: DepthSurface }
    - { address: 0x28038, gens: [gfx9], type: DepthSurface }
    - { address: 0x28018, since: gfx12, type: DepthSurface }
  DB_Z_INFO2: { address: 0x28068, gens: [gfx9] }
  DB_Z_READ_BASE:
    - { address: 0x28048, gens: [gfx6, gfx7, gfx8, gfx10, gfx103, gfx11, gfx115] }
    - { address: 0x28040, gens: [gfx9] }
    - { address: 0x28020, since: gfx12 }
  DB_Z_READ_BASE_HI:
    - { address: 0x28044, gens: [gfx9] }
    - { address: 0x28068, since: gfx10, until: gfx115 }
    - { address: 0x28024, since: gfx12 }
  DB_Z_WRITE_BASE:
    - { address: 0x28050, until: gfx115 }
    - { address: 0x28028, since: gfx12 }
  DB_Z_WRITE_BASE_HI:
    - { address: 0x28054, gens: [gfx9] }
    - { address: 0x28070, since: gfx10, until: gfx115 }
    - { address: 0x2802c, since: gfx12 }
