# yaml-language-server: $schema=../schema.json
# Clipper and rasteriser registers.

registers:
  PA_CL_CLIP_CNTL: { address: 0x28810, type: ClipSetup }
  PA_CL_ENHANCE: { address: 0x8a14, gens: [gfx6, gfx12, gfx121] }
  PA_CL_GB_HORZ_CLIP_ADJ:
    - { address: 0x28bf0, until: gfx115, type: FloatRegister }
    - { address: 0x28434, since: gfx12, type: FloatRegister }
  PA_CL_GB_HORZ_DISC_ADJ:
    - { address: 0x28bf4, until: gfx115, type: FloatRegister }
    - { address: 0x28438, since: gfx12, type: FloatRegister }
  PA_CL_GB_VERT_CLIP_ADJ:
    - { address: 0x28be8, until: gfx115, type: FloatRegister }
    - { address: 0x2842c, since: gfx12, type: FloatRegister }
  PA_CL_GB_VERT_DISC_ADJ:
    - { address: 0x28bec, until: gfx115, type: FloatRegister }
    - { address: 0x28430, since: gfx12, type: FloatRegister }
  PA_CL_NANINF_CNTL: { address: 0x28820 }
  PA_CL_NGG_CNTL: { address: 0x28838, since: gfx9 }
  PA_CL_VPORT_XOFFSET: { address: 0x28440, type: FloatRegister }
  PA_CL_VPORT_XSCALE: { address: 0x2843c, type: FloatRegister }
  PA_CL_VPORT_YOFFSET: { address: 0x28448, type: FloatRegister }
  PA_CL_VPORT_YSCALE: { address: 0x28444, type: FloatRegister }
  PA_CL_VPORT_ZOFFSET: { address: 0x28450, type: FloatRegister }
  PA_CL_VPORT_ZSCALE: { address: 0x2844c, type: FloatRegister }
  PA_CL_VRS_CNTL: { address: 0x28848, since: gfx103 }
  PA_CL_VS_OUT_CNTL:
    - { address: 0x2881c, until: gfx115 }
    - { address: 0x28818, since: gfx12 }
  PA_CL_VTE_CNTL:
    - { address: 0x28818, until: gfx115 }
    - { address: 0x28814, since: gfx12 }
  PA_RATE_CNTL:
    - { address: 0x28620, since: gfx11, until: gfx115 }
    - { address: 0x28334, since: gfx12 }
  PA_SC_AA_CONFIG: { address: 0x28be0, type: Multisampling }
  PA_SC_AA_MASK_X0Y0_X1Y0: { address: 0x28c38 }
  PA_SC_AA_MASK_X0Y1_X1Y1: { address: 0x28c3c }
  PA_SC_AA_SAMPLE_LOCS_PIXEL_X0Y0_0: { address: 0x28bf8 }
  PA_SC_AA_SAMPLE_LOCS_PIXEL_X0Y1_0: { address: 0x28c18 }
  PA_SC_AA_SAMPLE_LOCS_PIXEL_X1Y0_0: { address: 0x28c08 }
  PA_SC_AA_SAMPLE_LOCS_PIXEL_X1Y1_0: { address: 0x28c28 }
  PA_SC_BINNER_CNTL_0: { address: 0x28c44, since: gfx9 }
  PA_SC_BINNER_CNTL_1: { address: 0x28c48, since: gfx9 }
  PA_SC_BINNER_CNTL_2:
    - { address: 0x28c54, since: gfx11, until: gfx115 }
    - { address: 0x28c4c, since: gfx12 }
  PA_SC_BINNER_OUTPUT_TIMEOUT_CNTL:
    - { address: 0x28c58, gens: [gfx115] }
    - { address: 0x28bb4, since: gfx12 }
  PA_SC_CENTROID_PRIORITY_0:
    - { address: 0x28bd4, until: gfx115 }
    - { address: 0x28bf0, since: gfx12 }
  PA_SC_CENTROID_PRIORITY_1:
    - { address: 0x28bd8, until: gfx115 }
    - { address: 0x28bf4, since: gfx12 }
  PA_SC_CLIPRECT_RULE: { address: 0x2820c }
  PA_SC_CONSERVATIVE_RASTERIZATION_CNTL:
    - { address: 0x28c4c, since: gfx9, until: gfx115 }
    - { address: 0x28c54, since: gfx12 }
  PA_SC_EDGERULE: { address: 0x28230 }
  PA_SC_GENERIC_SCISSOR_BR: { address: 0x28244 }
  PA_SC_GENERIC_SCISSOR_TL: { address: 0x28240 }
  PA_SC_LINE_CNTL: { address: 0x28bdc }
  PA_SC_LINE_STIPPLE_STATE:
    - { address: 0x8b10, until: gfx6 }
    - { address: 0x30a04, since: gfx7 }
  PA_SC_MODE_CNTL_0: { address: 0x28a48 }
  PA_SC_MODE_CNTL_1: { address: 0x28a4c }
  PA_SC_NGG_MODE_CNTL: { address: 0x28c50, since: gfx9 }
  PA_SC_RASTER_CONFIG: { address: 0x28350 }
  PA_SC_RASTER_CONFIG_1: { address: 0x28354, since: gfx7 }
  PA_SC_SCREEN_SCISSOR_BR:
    - { address: 0x28034, until: gfx115 }
    - { address: 0x28184, since: gfx12 }
  PA_SC_SCREEN_SCISSOR_TL:
    - { address: 0x28030, until: gfx115 }
    - { address: 0x28180, since: gfx12 }
  PA_SC_VPORT_SCISSOR_0_BR: { address: 0x28254, type: ScissorBottomRight }
  PA_SC_VPORT_SCISSOR_0_TL: { address: 0x28250, type: ScissorTopLeft }
  PA_SC_VPORT_ZMAX_0:
    - { address: 0x282d4, until: gfx115, type: FloatRegister }
    - { address: 0x28458, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_1:
    - { address: 0x282dc, until: gfx115, type: FloatRegister }
    - { address: 0x28478, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_2:
    - { address: 0x282e4, until: gfx115, type: FloatRegister }
    - { address: 0x28498, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_3:
    - { address: 0x282ec, until: gfx115, type: FloatRegister }
    - { address: 0x284b8, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_4:
    - { address: 0x282f4, until: gfx115, type: FloatRegister }
    - { address: 0x284d8, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_5:
    - { address: 0x282fc, until: gfx115, type: FloatRegister }
    - { address: 0x284f8, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_6:
    - { address: 0x28304, until: gfx115, type: FloatRegister }
    - { address: 0x28518, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_7:
    - { address: 0x2830c, until: gfx115, type: FloatRegister }
    - { address: 0x28538, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_8:
    - { address: 0x28314, until: gfx115, type: FloatRegister }
    - { address: 0x28558, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_9:
    - { address: 0x2831c, until: gfx115, type: FloatRegister }
    - { address: 0x28578, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_10:
    - { address: 0x28324, until: gfx115, type: FloatRegister }
    - { address: 0x28598, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_11:
    - { address: 0x2832c, until: gfx115, type: FloatRegister }
    - { address: 0x285b8, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_12:
    - { address: 0x28334, until: gfx115, type: FloatRegister }
    - { address: 0x285d8, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_13:
    - { address: 0x2833c, until: gfx115, type: FloatRegister }
    - { address: 0x285f8, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_14:
    - { address: 0x28344, until: gfx115, type: FloatRegister }
    - { address: 0x28618, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMAX_15:
    - { address: 0x2834c, until: gfx115, type: FloatRegister }
    - { address: 0x28638, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_0:
    - { address: 0x282d0, until: gfx115, type: FloatRegister }
    - { address: 0x28454, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_1:
    - { address: 0x282d8, until: gfx115, type: FloatRegister }
    - { address: 0x28474, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_2:
    - { address: 0x282e0, until: gfx115, type: FloatRegister }
    - { address: 0x28494, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_3:
    - { address: 0x282e8, until: gfx115, type: FloatRegister }
    - { address: 0x284b4, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_4:
    - { address: 0x282f0, until: gfx115, type: FloatRegister }
    - { address: 0x284d4, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_5:
    - { address: 0x282f8, until: gfx115, type: FloatRegister }
    - { address: 0x284f4, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_6:
    - { address: 0x28300, until: gfx115, type: FloatRegister }
    - { address: 0x28514, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_7:
    - { address: 0x28308, until: gfx115, type: FloatRegister }
    - { address: 0x28534, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_8:
    - { address: 0x28310, until: gfx115, type: FloatRegister }
    - { address: 0x28554, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_9:
    - { address: 0x28318, until: gfx115, type: FloatRegister }
    - { address: 0x28574, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_10:
    - { address: 0x28320, until: gfx115, type: FloatRegister }
    - { address: 0x28594, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_11:
    - { address: 0x28328, until: gfx115, type: FloatRegister }
    - { address: 0x285b4, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_12:
    - { address: 0x28330, until: gfx115, type: FloatRegister }
    - { address: 0x285d4, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_13:
    - { address: 0x28338, until: gfx115, type: FloatRegister }
    - { address: 0x285f4, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_14:
    - { address: 0x28340, until: gfx115, type: FloatRegister }
    - { address: 0x28614, since: gfx12, type: FloatRegister }
  PA_SC_VPORT_ZMIN_15:
    - { address: 0x28348, until: gfx115, type: FloatRegister }
    - { address: 0x28634, since: gfx12, type: FloatRegister }
  PA_SC_VRS_OVERRIDE_CNTL: { address: 0x283d0, since: gfx11 }
  PA_SC_WINDOW_SCISSOR_BR: { address: 0x28208 }
  PA_SC_WINDOW_SCISSOR_TL: { address: 0x28204 }
  PA_SU_HARDWARE_SCREEN_OFFSET: { address: 0x28234 }
  PA_SU_LINE_CNTL: { address: 0x28a08 }
  PA_SU_LINE_STIPPLE_VALUE:
    - { address: 0x8a60, until: gfx6 }
    - { address: 0x30a00, since: gfx7 }
  PA_SU_POINT_MINMAX: { address: 0x28a04 }
  PA_SU_POINT_SIZE: { address: 0x28a00 }
  PA_SU_POLY_OFFSET_BACK_OFFSET: { address: 0x28b8c }
  PA_SU_POLY_OFFSET_BACK_SCALE: { address: 0x28b88 }
  PA_SU_POLY_OFFSET_CLAMP: { address: 0x28b7c }
  PA_SU_POLY_OFFSET_DB_FMT_CNTL: { address: 0x28b78 }
  PA_SU_POLY_OFFSET_FRONT_OFFSET: { address: 0x28b84 }
  PA_SU_POLY_OFFSET_FRONT_SCALE: { address: 0x28b80 }
  PA_SU_PRIM_FILTER_CNTL: { address: 0x2882c }
  PA_SU_SC_MODE_CNTL:
    - { address: 0x28814, until: gfx115, type: RasterSetup }
    - { address: 0x2881c, since: gfx12, type: RasterSetup }
  PA_SU_SMALL_PRIM_FILTER_CNTL: { address: 0x28830, since: gfx9 }
  PA_SU_VTX_CNTL: { address: 0x28be4 }
