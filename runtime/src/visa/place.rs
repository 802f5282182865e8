//! Where a value is: the meaning of a location in the file.

use core::fmt;

use super::{LocationView, PhysicalKind, SavedRegisterView};

/// The `ce_offset` of an object that does not save its channel-enable register.
#[cfg(feature = "alloc")]
pub(super) const CE_NOT_SAVED: u16 = u16::MAX;

/// A register, or a place in scratch memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// An address register.
    Address {
        /// Its number, which is always 0 from IGC.
        register: u16,
        /// The element in it.
        element: u16,
    },
    /// A flag register.
    Flag {
        /// Its number.
        register: u16,
        /// Which 16 bits of it.
        half: u16,
    },
    /// A general register (GRF).
    General {
        /// Its number.
        register: u16,
        /// The byte offset in it.
        byte: u16,
    },
    /// This many bytes from the frame pointer, BE_FP.
    Frame(i32),
    /// This many bytes from the start of scratch space.
    Scratch(i32),
}

impl Place {
    /// What IGC writes for a variable that got no register.
    pub const UNALLOCATED: Self = Self::General { register: u16::MAX, byte: u16::MAX };

    #[inline(always)]
    fn memory(offset: Option<i32>, absolute: Option<bool>) -> Self {
        let offset = offset.unwrap_or_default();
        if absolute == Some(true) { Self::Scratch(offset) } else { Self::Frame(offset) }
    }

    /// The place `bytes` further on, in a general register or memory.
    pub fn advanced(self, bytes: u16) -> Option<Self> {
        match self {
            Self::General { register, byte } => Some(Self::General { register, byte: byte.checked_add(bytes)? }),
            Self::Frame(offset) => offset.checked_add(bytes.into()).map(Self::Frame),
            Self::Scratch(offset) => offset.checked_add(bytes.into()).map(Self::Scratch),
            Self::Address { .. } | Self::Flag { .. } => None,
        }
    }
}

impl LocationView<'_> {
    /// The place as the file states it.
    #[inline(always)]
    pub fn place(&self) -> Place {
        match (self.physical_kind(), self.register().zip(self.subregister())) {
            (PhysicalKind::ADDRESS, Some((register, element))) => Place::Address { register, element },
            (PhysicalKind::FLAG, Some((register, half))) => Place::Flag { register, half },
            (_, Some((register, byte))) => Place::General { register, byte },
            (_, None) => Place::memory(self.offset(), self.absolute()),
        }
    }
}

impl SavedRegisterView<'_> {
    /// The register that is saved. IGC saves whole registers, so the byte count gives their size.
    #[inline(always)]
    pub fn origin(&self) -> Place {
        Place::General { register: self.source() / self.byte_count(), byte: self.source() % self.byte_count() }
    }

    /// Where its value has been put.
    #[inline(always)]
    pub fn place(&self) -> Place {
        match self.register().zip(self.subregister()) {
            Some((register, byte)) => Place::General { register, byte },
            None => Place::memory(self.offset(), self.absolute()),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |offset: i32| if offset < 0 { '-' } else { '+' };
        match *self {
            Self::Address { register, element } => write!(f, "a{register}.{element}"),
            Self::Flag { register, half } => write!(f, "f{register}.{half}"),
            Self::General { register, byte } => write!(f, "r{register}.{byte}:ub"),
            Self::Frame(offset) => write!(f, "BE_FP {} {}", sign(offset), offset.unsigned_abs()),
            Self::Scratch(offset) => write!(f, "scratch {} {}", sign(offset), offset.unsigned_abs()),
        }
    }
}

#[cfg(feature = "std")]
impl serde::Serialize for Place {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(tag = "kind", rename_all = "lowercase")]
        enum Keys {
            Address { register: u16, subregister: u16 },
            Flag { register: u16, subregister: u16 },
            General { register: u16, subregister: u16 },
            Frame { offset: i32 },
            Scratch { offset: i32 },
        }
        let keys = match *self {
            Self::Address { register, element } => Keys::Address { register, subregister: element },
            Self::Flag { register, half } => Keys::Flag { register, subregister: half },
            Self::General { register, byte } => Keys::General { register, subregister: byte },
            Self::Frame(offset) => Keys::Frame { offset },
            Self::Scratch(offset) => Keys::Scratch { offset },
        };
        keys.serialize(serializer)
    }
}
