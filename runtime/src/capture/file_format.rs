//! The kinds of file, and how one is told from another.

use std::fmt;
use std::str::FromStr;

use super::{Capture, Error, Input, Options};
use crate::{Format, aub, intel, oa, perf, pm4, rgp, visa};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// An Intel AUB trace.
    Aub,
    /// A bare Intel batch buffer.
    Batch,
    /// AMD PM4 as raw words or in a text form.
    Pm4,
    /// An amdgpu ring from debugfs.
    Ring,
    /// Raw Intel OA reports.
    Oa,
    /// An OA recording or kernel stream.
    Perf,
    /// vISA debug info.
    Visa,
    /// An AMD RGP capture.
    Rgp,
}

impl FileFormat {
    /// Every kind.
    pub const ALL: [Self; 8] =
        [Self::Aub, Self::Batch, Self::Pm4, Self::Ring, Self::Oa, Self::Perf, Self::Visa, Self::Rgp];
    /// How much of a file is looked at to recognise it.
    const HEAD: usize = 4096;

    /// The name that `--format` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Aub => "aub",
            Self::Batch => "batch",
            Self::Pm4 => "pm4",
            Self::Ring => "ring",
            Self::Oa => "oa",
            Self::Perf => "perf",
            Self::Visa => "visa",
            Self::Rgp => "rgp",
        }
    }

    /// The built-in format of its records.
    pub fn spec(self) -> &'static Format {
        match self {
            Self::Aub => &aub::FORMAT,
            Self::Batch => &intel::FORMAT,
            Self::Pm4 | Self::Ring => &pm4::FORMAT,
            Self::Oa => &oa::FORMAT,
            Self::Perf => &perf::FORMAT,
            Self::Visa => &visa::FORMAT,
            Self::Rgp => &rgp::FORMAT,
        }
    }

    /// The kind that `options` give, or else that the input's first bytes or its extension show.
    pub fn of(input: &mut Input, options: &Options) -> Result<Self, Error> {
        let extension = input.extension();
        let named = Self::ALL.into_iter().find(|kind| kind.extension() == extension);
        let named = named.or(input.name().starts_with("amdgpu_ring_").then_some(Self::Ring));
        match (options.format, named) {
            // A ring is one of the forms of PM4, and only its name tells it from raw words.
            (Some(Self::Pm4), Some(Self::Ring)) => Some(Self::Ring),
            (Some(given), _) => Some(given),
            // Reports start with arbitrary bits, which may look like another format's.
            (None, Some(Self::Oa)) if options.layout.is_some() => Some(Self::Oa),
            (None, _) => {
                let head = input.peek(Self::HEAD);
                Self::ALL.into_iter().find(|kind| kind.recognises(head)).or(named)
            }
        }
        .ok_or_else(|| {
            let choices = Self::ALL.map(Self::name).join(", ");
            Error::Usage(format!(
                "neither its content nor its name shows its format; give --format with one of {choices}"
            ))
        })
    }

    const fn extension(self) -> &'static str {
        match self {
            Self::Visa => "dbg",
            other => other.name(),
        }
    }

    fn recognises(self, head: &[u8]) -> bool {
        match self {
            Self::Aub => aub::capture::recognises(head),
            Self::Pm4 => pm4::capture::recognises(head),
            Self::Perf => perf::capture::recognises(head),
            Self::Visa => visa::capture::recognises(head),
            Self::Rgp => rgp::capture::recognises(head),
            Self::Batch | Self::Ring | Self::Oa => false,
        }
    }

    /// Opens a file of this kind.
    pub fn open(self, input: Input, options: &Options) -> Result<Capture, Error> {
        match self {
            Self::Aub => aub::capture::open(input, options),
            Self::Batch => intel::capture::open(input, options),
            Self::Pm4 => pm4::capture::open(input, options),
            Self::Ring => pm4::capture::open_ring(input, options),
            Self::Oa => oa::capture::open(input, options),
            Self::Perf => perf::capture::open(input, options),
            Self::Visa => visa::capture::open(input, options),
            Self::Rgp => rgp::capture::open(input, options),
        }
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for FileFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::Usage(format!("the formats are {}", Self::ALL.map(Self::name).join(", "))))
    }
}
