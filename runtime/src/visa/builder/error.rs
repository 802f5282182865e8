//! What the builder refuses.

use core::fmt;
use core::ops::{Range, RangeInclusive};

use gpuspec_core::BString;

use crate::visa::Place;

/// Debug info that the file cannot hold, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError {
    /// The object's name. Empty if the whole file is at fault.
    pub object: BString,
    /// The variable or subroutine. Empty if it is neither.
    pub part: BString,
    /// What is wrong.
    pub problem: BuildProblem,
}

/// Why debug info cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum BuildProblem {
    #[error("{what} is {value}, which is more than the file can hold")]
    TooLarge { what: &'static str, value: u64 },
    #[error("no object starts at offset 0, as the kernel must")]
    NoKernel,
    #[error("its code, {0:?}, is empty or overlaps another object's")]
    BadCode(Range<u32>),
    #[error("offset {0} lies outside its code")]
    OutsideCode(u32),
    #[error("the range {0:?} ends before it starts")]
    Reversed(RangeInclusive<u32>),
    #[error("it is in two places at {0}")]
    TwoPlaces(u32),
    #[error("a general register cannot be saved in {0}")]
    NoPlaceToSave(Place),
    #[error(transparent)]
    Encoding(#[from] gpuspec_core::Error),
}

impl BuildError {
    pub(super) fn of_file(problem: BuildProblem) -> Self {
        Self { object: BString::default(), part: BString::default(), problem }
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for name in [&self.object, &self.part].into_iter().filter(|name| !name.is_empty()) {
            write!(f, "{name:?}: ")?;
        }
        self.problem.fmt(f)
    }
}

impl core::error::Error for BuildError {}

/// Refuses a value that IGC would cut to fit.
pub(super) fn narrow<T: TryFrom<u64>>(what: &'static str, value: impl Into<u64>) -> Result<T, BuildProblem> {
    let value = value.into();
    T::try_from(value).map_err(|_| BuildProblem::TooLarge { what, value })
}
