//! Writes a stream as a driver does.

use alloc::vec::Vec;

use super::{FORMAT, Filler, Gen, NopPad, PackedRegisterPair, RegisterPair, RegisterSpace, RegisterWrite};
use super::{SetConfigReg, SetContextReg, SetShReg, SetUconfigReg};
use super::{SetContextRegPairs, SetContextRegPairsPacked, SetShRegPairs, SetShRegPairsPacked, SetUconfigRegPairs};
use crate::{Encode, Error, NumberVec};

/// Appends packets and register writes to a buffer of words. After an error the buffer is as it was.
///
/// These are the words at offset 1268 of `samples/pm4/gfx9-radv-compute.pm4`:
///
/// ```
/// use gpuspec::pm4::{DispatchDirect, Gen, StreamBuilder};
///
/// let dispatch = DispatchDirect {
///     shader_type: true,
///     dim_x: 65,
///     dim_y: 1,
///     dim_z: 1,
///     compute_shader_en: true,
///     partial_tg_en: true,
///     force_start_at_000: true,
///     order_mode: true,
///     ..Default::default()
/// };
/// let mut words = Vec::new();
/// StreamBuilder::new(Gen::Gfx9, &mut words)
///     .set_named("COMPUTE_NUM_THREAD_X", &[0x40_0040, 0x1_0001, 0x1_0001])?
///     .push(&dispatch)?;
/// assert_eq!(words, [0xc003_7600, 0x207, 0x40_0040, 0x1_0001, 0x1_0001, 0xc003_1502, 65, 1, 1, 0x47]);
/// # Ok::<(), gpuspec::pm4::BuildError>(())
/// ```
#[derive(Debug)]
pub struct StreamBuilder<'w> {
    generation: Gen,
    words: &'w mut Vec<u32>,
    /// Room for one packet's bytes and one run's values, kept so that appending allocates nothing.
    bytes: Vec<u8>,
    values: NumberVec<u32>,
}

/// Why nothing was appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The generation lacks the packet or one of its fields, or a value does not fit.
    #[error(transparent)]
    Packet(#[from] Error),
    /// What was given is a record but no whole number of words.
    #[error("a packet cannot have {0} bytes")]
    NotWords(usize),
    /// The generation has no register of the name.
    #[error("{} has no register of this name", .0.name())]
    UnknownRegister(Gen),
    /// No SET packet reaches this address.
    #[error("{0:#x} is not the address of a register that packets can set")]
    Unreachable(u32),
    /// The registers of one packet are not all in one space.
    #[error("register {0:#x} is not in the space of the first")]
    OtherSpace(u32),
}

impl<'w> StreamBuilder<'w> {
    /// Appends to `words`, and checks everything against `generation`.
    pub fn new(generation: Gen, words: &'w mut Vec<u32>) -> Self {
        Self { generation, words, bytes: Vec::new(), values: NumberVec::new() }
    }

    /// Appends a typed packet.
    #[inline]
    pub fn push(&mut self, packet: &impl Encode) -> Result<&mut Self, BuildError> {
        self.bytes.clear();
        packet.append(self.generation.into(), &mut self.bytes)?;
        let (words, []) = self.bytes.as_chunks() else { return Err(BuildError::NotWords(self.bytes.len())) };
        self.words.extend(words.iter().copied().map(u32::from_le_bytes));
        Ok(self)
    }

    /// The byte address of the register called `name`. This searches, so look it up once for a hot path.
    pub fn register(&self, name: &str) -> Result<u32, BuildError> {
        let register = FORMAT.register_named(name, self.generation.into());
        register.map(|register| register.address).ok_or(BuildError::UnknownRegister(self.generation))
    }

    /// Writes consecutive registers, from the one called `name`.
    pub fn set_named(&mut self, name: &str, values: &[u32]) -> Result<&mut Self, BuildError> {
        self.set_registers(self.register(name)?, values)
    }

    /// Writes consecutive registers from a byte address, with the packet for their space. No values append nothing.
    #[inline]
    pub fn set_registers(&mut self, first: u32, values: &[u32]) -> Result<&mut Self, BuildError> {
        let space = space_of(first)?;
        let Some(others) = values.len().checked_sub(1) else { return Ok(self) };
        let last = first.saturating_add(u32::try_from(others).unwrap_or(u32::MAX).saturating_mul(4));
        let reg_offset = offset_in(space, first)?;
        offset_in(space, last)?;
        macro_rules! push {
            ($packet:ident) => {{
                let mut packet =
                    $packet { reg_offset, values: core::mem::take(&mut self.values), ..Default::default() };
                packet.values.clear();
                packet.values.extend_from_slice(values);
                self.push(&packet)?;
                self.values = packet.values;
            }};
        }
        match space {
            RegisterSpace::CONFIG => push!(SetConfigReg),
            RegisterSpace::SH => push!(SetShReg),
            RegisterSpace::CONTEXT => push!(SetContextReg),
            _ => push!(SetUconfigReg),
        }
        Ok(self)
    }

    /// Writes scattered registers of one space in one packet: packed pairs on gfx11, and plain pairs from gfx12.
    pub fn set_pairs(&mut self, writes: &[RegisterWrite]) -> Result<&mut Self, BuildError> {
        let Some(first) = writes.first() else { return Ok(self) };
        let space = space_of(first.address)?;
        let pair = |write: &RegisterWrite| {
            Ok(RegisterPair {
                reg_offset: offset_in(space, write.address)?,
                reg_data: write.value,
                ..Default::default()
            })
        };
        let pairs = writes.iter().map(pair).collect::<Result<Vec<_>, BuildError>>()?;
        macro_rules! push {
            ($packet:ident, $pairs:expr) => {
                self.push(&$packet { reset_filter_cam: true, pairs: $pairs, ..Default::default() })
            };
        }
        match (space, self.generation) {
            (RegisterSpace::SH, Gen::Gfx11 | Gen::Gfx115) => push!(SetShRegPairsPacked, packed(&pairs)),
            (RegisterSpace::CONTEXT, Gen::Gfx11 | Gen::Gfx115) => push!(SetContextRegPairsPacked, packed(&pairs)),
            (RegisterSpace::SH, _) => push!(SetShRegPairs, pairs),
            (RegisterSpace::CONTEXT, _) => push!(SetContextRegPairs, pairs),
            (RegisterSpace::UCONFIG, _) => push!(SetUconfigRegPairs, pairs),
            _ => Err(BuildError::Unreachable(first.address)),
        }
    }

    /// Pads the buffer with the generation's one-word NOP to a multiple of `words`.
    pub fn pad_to(&mut self, words: usize) -> Result<&mut Self, BuildError> {
        while !self.words.len().is_multiple_of(words.max(1)) {
            if self.generation == Gen::Gfx6 { self.push(&Filler::default()) } else { self.push(&NopPad::default()) }?;
        }
        Ok(self)
    }
}

#[inline]
fn space_of(address: u32) -> Result<RegisterSpace, BuildError> {
    RegisterSpace::of(address).filter(|_| address.is_multiple_of(4)).ok_or(BuildError::Unreachable(address))
}

#[inline]
fn offset_in(space: RegisterSpace, address: u32) -> Result<u16, BuildError> {
    let offset = (space_of(address) == Ok(space)).then(|| u16::try_from((address - space.0) / 4).ok());
    offset.flatten().ok_or(BuildError::OtherSpace(address))
}

/// An odd list is filled by writing its first register again, with the value that it ends up with.
fn packed(pairs: &[RegisterPair]) -> Vec<PackedRegisterPair> {
    let filler = pairs.iter().rfind(|pair| pair.reg_offset == pairs[0].reg_offset).unwrap_or(&pairs[0]);
    let pack = |two: &[RegisterPair]| {
        let (first, second) = (&two[0], two.get(1).unwrap_or(filler));
        PackedRegisterPair {
            reg_offset0: first.reg_offset,
            reg_data0: first.reg_data,
            reg_offset1: second.reg_offset,
            reg_data1: second.reg_data,
        }
    };
    pairs.chunks(2).map(pack).collect()
}
