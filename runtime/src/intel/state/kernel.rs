//! Kernels, and where they end.

use std::fmt;

use super::stage::Stage;
use crate::intel::memory::GpuMemory;
use crate::intel::{BatchSpace, EuInstructionView, EuOpcode, Gen};
use crate::report::Hex;

/// How far the end of a kernel is looked for.
const MAX_KERNEL_MIB: usize = 4;

/// A kernel that a draw or dispatch runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Kernel {
    /// The stage that runs it.
    pub stage: Stage,
    /// The pixels that one thread of a pixel shader has.
    pub simd: Option<u8>,
    /// Its address, unless the instruction base is not known.
    pub address: Option<Hex>,
}

/// Such as "ps SIMD16 0xffe00400".
impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.stage.name())?;
        if let Some(simd) = self.simd {
            write!(f, " SIMD{simd}")?;
        }
        match self.address {
            Some(address) => write!(f, " {address}"),
            None => f.write_str(" at an unknown address"),
        }
    }
}

/// Why the end of a kernel was not found.
#[derive(Debug, thiserror::Error)]
pub(super) enum Endless<Fault> {
    #[error("{0}")]
    Fault(Fault),
    #[error("no instruction is there, unless the GPU copies it there as it runs")]
    Absent,
    #[error("no instruction ends the thread before an illegal one")]
    Illegal,
    #[error("no instruction ends the thread within the limit of {MAX_KERNEL_MIB} MiB")]
    TooLong,
}

/// Appends the instructions at `address`, up to the first that ends the thread or as far as there are any.
pub(super) fn copy_kernel<M: GpuMemory>(
    memory: &M,
    address: u64,
    generation: Gen,
    out: &mut Vec<u8>,
) -> Result<(), Endless<M::Fault>> {
    let (start, mut end) = (out.len(), out.len());
    let outcome = loop {
        let Ok(instruction) = EuInstructionView::parse(&out[end..], generation) else {
            match memory.span(BatchSpace::PPGTT, address.wrapping_add((out.len() - start) as u64)) {
                Ok(_) if end - start >= MAX_KERNEL_MIB << 20 => break Err(Endless::TooLong),
                Ok(span) => out.extend_from_slice(span),
                Err(fault) => break Err(Endless::Fault(fault)),
            }
            continue;
        };
        let is_send = match instruction.opcode() {
            EuOpcode::ILLEGAL if end == start => break Err(Endless::Absent),
            EuOpcode::ILLEGAL => break Err(Endless::Illegal),
            opcode => matches!(opcode, EuOpcode::SEND | EuOpcode::SENDC | EuOpcode::SENDS | EuOpcode::SENDSC),
        };
        end += instruction.as_bytes().len();
        if is_send && instruction.end_of_thread() == Some(true) {
            break Ok(());
        }
    };
    out.truncate(end);
    outcome
}
