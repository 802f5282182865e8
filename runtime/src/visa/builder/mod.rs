//! Writes debug info from what a compiler knows.

mod error;
mod lower;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

pub use error::{BuildError, BuildProblem};
use gpuspec_core::BString;

use super::{Gen, Header, Place, VirtualKind};

/// Where a value is over a range of vISA indices or code offsets.
type Stay = (RangeInclusive<u32>, Place);

/// Collects the debug info of one binary, in any order, and encodes it.
///
/// Every code offset that it takes counts from the start of the binary.
///
/// ```
/// use gpuspec::visa::{Builder, Gen, Place, VirtualKind};
///
/// let mut builder = Builder::new(Gen::R3, 32);
/// let r8 = Place::General { register: 8, byte: 0 };
/// builder
///     .object("add_one", 0..48)
///     .instruction(2, 16)
///     .instruction(1, 0)
///     .variable("V33", VirtualKind::GENERAL, [(2..=2, r8), (0..=1, r8)]);
/// let file = builder.encode()?;
/// assert_eq!(gpuspec::visa::detect(&file).revision, Gen::R3);
/// # Ok::<(), gpuspec::visa::BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    revision: Gen,
    register_size: u16,
    objects: Vec<ObjectBuilder>,
}

/// Collects the debug info of the kernel, or of one stack-call function.
#[derive(Clone, Debug, Default)]
pub struct ObjectBuilder {
    name: BString,
    code: Range<u32>,
    instructions: BTreeMap<u32, u32>,
    variables: Vec<(BString, VirtualKind, Vec<Stay>)>,
    subroutines: Vec<(BString, RangeInclusive<u32>, Vec<Stay>)>,
    frame_size: u32,
    frame_pointer: Vec<Stay>,
    caller_frame_pointer: Vec<Stay>,
    return_address: Vec<Stay>,
    channel_enable: Option<(u32, u32)>,
    callee_saves: Snapshots,
    caller_saves: Snapshots,
}

/// By code offset, the place of each saved register.
type Snapshots = BTreeMap<u32, BTreeMap<u16, Place>>;

impl Builder {
    /// For a GPU whose general registers have `register_size` bytes: 32, or 64 on PVC and Xe2.
    pub fn new(revision: Gen, register_size: u16) -> Self {
        Self { revision, register_size, objects: Vec::new() }
    }

    /// Adds the object whose machine code lies at `code`. The kernel is the one that starts at 0.
    pub fn object(&mut self, name: impl Into<BString>, code: Range<u32>) -> &mut ObjectBuilder {
        self.objects.push_mut(ObjectBuilder { name: name.into(), code, ..ObjectBuilder::default() })
    }

    /// The file, with the kernel first and the functions in the order that they were added.
    pub fn encode(&self) -> Result<Vec<u8>, BuildError> {
        let (mut objects, mut file): (Vec<_>, _) = (self.objects.iter().collect(), Vec::new());
        self.header().and_then(|header| Ok(header.encode(self.revision, &mut file)?)).map_err(BuildError::of_file)?;
        check_layout(objects.clone())?;
        objects.sort_by_key(|object| object.code.start != 0);
        for object in objects {
            let value = object.lower(self.revision, self.register_size)?;
            value.encode(self.revision, &mut file).map_err(|error| object.error("", error.into()))?;
        }
        Ok(file)
    }

    fn header(&self) -> Result<Header, BuildProblem> {
        Ok(Header { object_count: error::narrow("the number of objects", self.objects.len() as u64)? })
    }
}

fn check_layout(mut objects: Vec<&ObjectBuilder>) -> Result<(), BuildError> {
    objects.sort_by_key(|object| object.code.start);
    if objects.first().is_none_or(|kernel| kernel.code.start != 0) {
        return Err(BuildError::of_file(BuildProblem::NoKernel));
    }
    let mut free_from = 0;
    for object in objects {
        if object.code.is_empty() || object.code.start < free_from {
            return Err(object.error("", BuildProblem::BadCode(object.code.clone())));
        }
        free_from = object.code.end;
    }
    Ok(())
}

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

    fn error(&self, part: impl AsRef<[u8]>, problem: BuildProblem) -> BuildError {
        BuildError { object: self.name.clone(), part: part.as_ref().into(), problem }
    }
}
