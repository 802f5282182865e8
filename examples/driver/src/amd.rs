//! A compute dispatch on gfx9.

use gpuspec::TypedRegister;
use gpuspec::pm4::{BuildError, DispatchDirect, Gen, StreamBuilder, reg};

const GEN: Gen = Gen::Gfx9;

/// A compiled shader whose workgroups have one dimension.
pub struct Kernel {
    pub address: u64,
    /// Registers, in the blocks that the hardware hands out, less one.
    pub vgpr_blocks: u8,
    pub sgpr_blocks: u8,
    pub user_sgprs: u8,
    pub group_size: u16,
}

/// Runs `groups` workgroups of `kernel`. `arguments` go to the user registers after the two of the scratch ring.
pub fn dispatch(kernel: &Kernel, arguments: &[u32], groups: u32, out: &mut [u32]) -> Result<usize, BuildError> {
    let registers = reg::ComputePgmRsrc1 {
        vgprs: kernel.vgpr_blocks,
        sgprs: kernel.sgpr_blocks,
        float_mode: 0xc0,
        dx10_clamp: Some(true),
        ..Default::default()
    };
    let inputs = reg::ComputePgmRsrc2 { user_sgpr: kernel.user_sgprs, tgid_x_en: true, ..Default::default() };
    let limits = reg::ComputeResourceLimits { waves_per_sh: 400, force_simd_dist: true, ..Default::default() };
    let size = |full: u16, partial: u16| {
        reg::ComputeNumThreadX { num_thread_full: full, num_thread_partial: partial, ..Default::default() }.to_word(GEN)
    };
    let (x, size_x) = (kernel.group_size, reg::ComputeNumThreadX::address(GEN)?);
    let mut stream = StreamBuilder::new(GEN, out);
    stream
        .set_registers(reg::ComputeUserData2::address(GEN)?, arguments)?
        .set(&reg::ComputePgmLo { mem_base: kernel.address })?
        .set_registers(reg::ComputePgmRsrc1::address(GEN)?, &[registers.to_word(GEN)?, inputs.to_word(GEN)?])?
        .set(&limits)?
        .set_registers(size_x, &[size(x, 0)?, size(1, 0)?, size(1, 0)?])?
        // The dispatch then gives the size of its last group, which here is a whole one.
        .set_registers(size_x, &[size(x, x)?, size(1, 1)?, size(1, 1)?])?
        .push(&DispatchDirect {
            shader_type: true,
            dim_x: groups,
            dim_y: 1,
            dim_z: 1,
            compute_shader_en: true,
            partial_tg_en: true,
            force_start_at_000: true,
            order_mode: true,
            ..Default::default()
        })?;
    Ok(stream.word_count())
}
