//! Puts markers into a PM4 stream.

use alloc::vec::Vec;

use gpuspec_core::{Encode, Error, Generation, Primitive};

use super::userdata::Userdata;
use crate::pm4::{Gen, RegisterSpace, SetUconfigReg};

/// The kind of queue that runs a command stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    /// The graphics queue.
    Graphics,
    /// A compute queue.
    Compute,
}

/// Appends the `SET_UCONFIG_REG` packets that carry `marker`, or nothing if a value does not fit.
///
/// ```
/// use gpuspec::{pm4, sqtt};
///
/// let marker = sqtt::GeneralApi { api_type: sqtt::ApiCall::DRAW, ..Default::default() };
/// let mut stream = Vec::new();
/// sqtt::emit(&marker, pm4::Gen::Gfx9, sqtt::Queue::Graphics, &mut stream)?;
/// assert_eq!(stream, [0xc001_7900_u32, 0x342, 0x206].map(u32::to_le_bytes).concat());
/// # Ok::<(), gpuspec::Error>(())
/// ```
pub fn emit(marker: &impl Encode, generation: Gen, queue: Queue, out: &mut Vec<u8>) -> Result<(), Error> {
    let mut bytes = Vec::new();
    marker.append(Generation::default(), &mut bytes)?;
    let words: Vec<u32> = bytes.chunks_exact(size_of::<u32>()).map(|word| u32::read(word, false)).collect();
    let mut packet = SetUconfigReg {
        reg_offset: ((Userdata::default().first - RegisterSpace::UCONFIG.0) / 4) as u16,
        // Otherwise the command processor drops a write that repeats the one before.
        reset_filter_cam: generation >= Gen::Gfx10 && queue == Queue::Graphics,
        ..SetUconfigReg::default()
    };
    words.chunks(2).try_for_each(|pair| {
        packet.values = pair.into();
        packet.encode(generation, out)
    })
}
