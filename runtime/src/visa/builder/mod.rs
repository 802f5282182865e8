//! Writes debug info from what a compiler knows.

mod error;
mod lower;
mod object;

use alloc::vec::Vec;
use core::ops::Range;

pub use error::{BuildError, BuildProblem};
use gpuspec_core::BString;
pub use object::ObjectBuilder;

use super::{Gen, Header};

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
        let (mut objects, mut file) = (Vec::from_iter(&self.objects), Vec::new());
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
