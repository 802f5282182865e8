//! What a compiler says of one object.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use gpuspec_core::BString;

use super::error::{BuildError, BuildProblem};
use crate::visa::{Place, VirtualKind};

/// Where a value is over a range of vISA indices or code offsets.
pub(super) type Stay = (RangeInclusive<u32>, Place);

/// Collects the debug info of the kernel, or of one stack-call function.
#[derive(Clone, Debug, Default)]
pub struct ObjectBuilder {
    pub(super) name: BString,
    pub(super) code: Range<u32>,
    pub(super) instructions: BTreeMap<u32, u32>,
    pub(super) variables: Vec<(BString, VirtualKind, Vec<Stay>)>,
    pub(super) subroutines: Vec<(BString, RangeInclusive<u32>, Vec<Stay>)>,
    pub(super) frame_size: u32,
    pub(super) frame_pointer: Vec<Stay>,
    pub(super) caller_frame_pointer: Vec<Stay>,
    pub(super) return_address: Vec<Stay>,
    pub(super) channel_enable: Option<(u32, u32)>,
    pub(super) callee_saves: Snapshots,
    pub(super) caller_saves: Snapshots,
}

/// By code offset, the place of each saved register.
pub(super) type Snapshots = BTreeMap<u32, BTreeMap<u16, Place>>;

impl ObjectBuilder {
    /// The machine code from `offset` on comes from the vISA instruction `index`.
    /// This replaces what was said of the same offset.
    pub fn instruction(&mut self, index: u32, offset: u32) -> &mut Self {
        self.instructions.insert(offset, index);
        self
    }

    /// Adds a variable, with its place over ranges of vISA indices. With none, it has no location.
    pub fn variable(
        &mut self,
        name: impl Into<BString>,
        kind: VirtualKind,
        live: impl IntoIterator<Item = Stay>,
    ) -> &mut Self {
        self.variables.push((name.into(), kind, live.into_iter().collect()));
        self
    }

    /// Adds a subroutine, with the place of its return address over ranges of vISA indices.
    pub fn subroutine(
        &mut self,
        name: impl Into<BString>,
        indices: RangeInclusive<u32>,
        return_address: impl IntoIterator<Item = Stay>,
    ) -> &mut Self {
        self.subroutines.push((name.into(), indices, return_address.into_iter().collect()));
        self
    }

    /// Sets the size of the stack frame in bytes.
    pub fn frame_size(&mut self, size: u32) -> &mut Self {
        self.frame_size = size;
        self
    }

    /// BE_FP is at `place` over these code offsets.
    pub fn frame_pointer(&mut self, offsets: RangeInclusive<u32>, place: Place) -> &mut Self {
        self.frame_pointer.push((offsets, place));
        self
    }

    /// The caller's BE_FP is at `place` over these code offsets.
    pub fn caller_frame_pointer(&mut self, offsets: RangeInclusive<u32>, place: Place) -> &mut Self {
        self.caller_frame_pointer.push((offsets, place));
        self
    }

    /// The return address is at `place` over these code offsets.
    pub fn return_address(&mut self, offsets: RangeInclusive<u32>, place: Place) -> &mut Self {
        self.return_address.push((offsets, place));
        self
    }

    /// From `offset` on, the channel-enable register is saved `frame_offset` bytes from BE_FP. Needs r3.
    pub fn channel_enable(&mut self, offset: u32, frame_offset: u32) -> &mut Self {
        self.channel_enable = Some((offset, frame_offset));
        self
    }

    /// From `offset` on, just these general registers of the caller are saved, each at its place.
    pub fn callee_saves(&mut self, offset: u32, saved: impl IntoIterator<Item = (u16, Place)>) -> &mut Self {
        self.callee_saves.insert(offset, saved.into_iter().collect());
        self
    }

    /// From `offset` on, just these general registers are saved across a call, each at its place.
    pub fn caller_saves(&mut self, offset: u32, saved: impl IntoIterator<Item = (u16, Place)>) -> &mut Self {
        self.caller_saves.insert(offset, saved.into_iter().collect());
        self
    }

    pub(super) fn error(&self, part: impl AsRef<[u8]>, problem: BuildProblem) -> BuildError {
        BuildError { object: self.name.clone(), part: part.as_ref().into(), problem }
    }
}
