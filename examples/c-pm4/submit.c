/* Writes a compute dispatch and its fence for gfx11 to standard output. */
#include <stdio.h>

#include "pm4_gfx11.h"

static uint8_t ring[256];
static size_t used;
static bool refused;

static void advance(size_t size) {
    refused |= size == 0;
    used += size;
}

int main(void) {
    const uint32_t threads[] = {64, 1, 1};
    struct pm4_gfx11_set_sh_reg set = PM4_GFX11_SET_SH_REG_DEFAULTS;
    set.reg_offset = (PM4_GFX11_REG_COMPUTE_NUM_THREAD_X - PM4_GFX11_REGISTER_SPACE_SH) / 4;
    set.values = threads;
    set.values_count = 3;
    advance(pm4_gfx11_set_sh_reg_pack(ring + used, sizeof ring - used, &set));

    struct pm4_gfx11_dispatch_direct dispatch = PM4_GFX11_DISPATCH_DIRECT_DEFAULTS;
    dispatch.dim_x = 16;
    dispatch.dim_y = dispatch.dim_z = 1;
    dispatch.compute_shader_en = true;
    advance(pm4_gfx11_dispatch_direct_pack(ring + used, sizeof ring - used, &dispatch));

    struct pm4_gfx11_release_mem fence = PM4_GFX11_RELEASE_MEM_DEFAULTS;
    fence.event_type = PM4_GFX11_EVENT_TYPE_BOTTOM_OF_PIPE_TS;
    fence.event_index = 5;
    fence.data_sel = PM4_GFX11_EVENT_DATA_VALUE_32;
    fence.address = 0x100007000;
    fence.data = 1;
    advance(pm4_gfx11_release_mem_pack(ring + used, sizeof ring - used, &fence));

    return refused || fwrite(ring, 1, used, stdout) != used;
}
