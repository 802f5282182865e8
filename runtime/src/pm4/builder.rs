//! Writes a stream as a driver does.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use gpuspec_core::{Cause, Encode, Error, PacketOf, TypedRegister, Unit};

use super::{FORMAT, Filler, Gen, NopPad, PackedRegisterPair, Packet, RegisterPair, RegisterSpace, RegisterWrite};
use super::{
    SetConfigRegRef, SetContextRegRef, SetShRegIndexRef, SetShRegRef, SetUconfigRegIndexRef, SetUconfigRegRef,
};
use super::{SetContextRegPairsPackedRef, SetContextRegPairsRef, SetShRegPairsPackedRef};
use super::{SetShRegPairsRef, SetUconfigRegPairsRef};

/// Appends packets and register writes to a `Vec<u32>`, or fills a slice from its start. After an error the buffer is
/// as it was. Nothing allocates but a `Vec` that grows.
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
pub struct StreamBuilder<'w, B: ?Sized = UsualBuffer> {
    generation: Gen,
    buffer: &'w mut B,
    /// In words.
    used: usize,
}

#[cfg(feature = "alloc")]
type UsualBuffer = Vec<u32>;
#[cfg(not(feature = "alloc"))]
type UsualBuffer = [u32];

/// What a [`StreamBuilder`] writes to: a `Vec<u32>`, or a slice or an array of `u32` or `u8`.
pub trait StreamBuffer {
    /// How many words it holds already.
    #[doc(hidden)]
    fn words_held(&self) -> usize {
        0
    }

    /// Writes a packet after the first `used` words, and gives the new number of them.
    #[doc(hidden)]
    fn put(&mut self, used: usize, packet: &impl Encode, generation: Gen) -> Result<usize, Error>;

    /// How many words it can hold.
    #[doc(hidden)]
    fn most_words(&self) -> usize;
}

#[cfg(feature = "alloc")]
impl StreamBuffer for Vec<u32> {
    #[inline(always)]
    fn words_held(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn put(&mut self, _: usize, packet: &impl Encode, generation: Gen) -> Result<usize, Error> {
        packet.append_words(generation.into(), self)?;
        Ok(self.len())
    }

    fn most_words(&self) -> usize {
        isize::MAX as usize / 4
    }
}

impl<U: Unit> StreamBuffer for [U] {
    #[inline(always)]
    fn put(&mut self, used: usize, packet: &impl Encode, generation: Gen) -> Result<usize, Error> {
        let per_word = 4 / size_of::<U>();
        Ok(used + packet.fill(generation.into(), None, &mut self[used * per_word..])?.div_ceil(per_word))
    }

    fn most_words(&self) -> usize {
        size_of_val(self) / 4
    }
}

impl<U: Unit, const N: usize> StreamBuffer for [U; N] {
    #[inline(always)]
    fn put(&mut self, used: usize, packet: &impl Encode, generation: Gen) -> Result<usize, Error> {
        self[..].put(used, packet, generation)
    }

    fn most_words(&self) -> usize {
        self[..].most_words()
    }
}

/// Why nothing was appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The generation lacks the packet or one of its fields, a value does not fit, or the buffer is full.
    #[error(transparent)]
    Packet(#[from] Error),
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

impl<'w, B: StreamBuffer + ?Sized> StreamBuilder<'w, B> {
    /// Writes to `buffer`, and checks everything against `generation`.
    #[inline(always)]
    pub fn new(generation: Gen, buffer: &'w mut B) -> Self {
        Self { generation, used: buffer.words_held(), buffer }
    }

    /// How many words the stream has.
    #[inline(always)]
    pub fn word_count(&self) -> usize {
        self.used
    }

    /// Appends a typed packet. Any other record does not compile:
    ///
    /// ```compile_fail,E0277
    /// use gpuspec::pm4::{Gen, RegisterPair, StreamBuilder};
    ///
    /// StreamBuilder::new(Gen::Gfx11, &mut [0_u32; 8]).push(&RegisterPair::default());
    /// ```
    #[inline(always)]
    pub fn push(&mut self, packet: &impl PacketOf<Packet<'static>>) -> Result<&mut Self, BuildError> {
        self.used = self.buffer.put(self.used, packet, self.generation)?;
        Ok(self)
    }

    /// Writes a typed register, with the packet and the index that it needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set<R: TypedRegister<Gen = Gen, Word = u32>>(&mut self, register: &R) -> Result<&mut Self, BuildError> {
        let generation = self.generation;
        self.set_run(R::address(generation)?, R::write_index(generation)?, &[register.to_word(generation)?])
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_registers(&mut self, first: u32, values: &[u32]) -> Result<&mut Self, BuildError> {
        self.set_run(first, 0, values)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_run(&mut self, first: u32, index: u8, values: &[u32]) -> Result<&mut Self, BuildError> {
        let space = space_of(first)?;
        let Some(others) = values.len().checked_sub(1) else { return Ok(self) };
        let last = first.saturating_add(u32::try_from(others).unwrap_or(u32::MAX).saturating_mul(4));
        let reg_offset = offset_in(space, first)?;
        offset_in(space, last)?;
        macro_rules! push {
            ($packet:ident) => {
                self.push(&$packet { reg_offset, index, values, ..Default::default() })
            };
        }
        // Context registers take their index in the usual packet, and so do the others in older generations.
        match space {
            RegisterSpace::CONFIG => push!(SetConfigRegRef),
            RegisterSpace::SH if index != 0 && self.generation >= Gen::Gfx10 => push!(SetShRegIndexRef),
            RegisterSpace::SH => push!(SetShRegRef),
            RegisterSpace::CONTEXT => push!(SetContextRegRef),
            _ if index != 0 && self.generation >= Gen::Gfx9 => push!(SetUconfigRegIndexRef),
            _ => push!(SetUconfigRegRef),
        }
    }

    /// Writes scattered registers of one space in one packet: packed pairs on gfx11, and plain pairs from gfx12.
    pub fn set_pairs(&mut self, writes: &[RegisterWrite]) -> Result<&mut Self, BuildError> {
        let Some(first) = writes.first() else { return Ok(self) };
        let space = space_of(first.address)?;
        writes.iter().try_for_each(|write| offset_in(space, write.address).map(drop))?;
        let offset = |write: &RegisterWrite| ((write.address - space.0) / 4) as u16;
        let pairs = writes.iter().map(|write| RegisterPair {
            reg_offset: offset(write),
            reg_data: write.value,
            ..Default::default()
        });
        // An odd list is filled by writing its first register again, with the value that it ends up with.
        let filler = writes.iter().rfind(|write| write.address == first.address).unwrap_or(first);
        let packed = writes.chunks(2).map(|two| {
            let (first, second) = (&two[0], two.get(1).unwrap_or(filler));
            PackedRegisterPair {
                reg_offset0: offset(first),
                reg_data0: first.value,
                reg_offset1: offset(second),
                reg_data1: second.value,
            }
        });
        macro_rules! push {
            ($packet:ident, $pairs:expr) => {
                self.push(&$packet { reset_filter_cam: true, ..Default::default() }.with_items($pairs))
            };
        }
        let packs = (Gen::Gfx11..Gen::Gfx12).contains(&self.generation);
        match space {
            RegisterSpace::SH if packs => push!(SetShRegPairsPackedRef, packed),
            RegisterSpace::CONTEXT if packs => push!(SetContextRegPairsPackedRef, packed),
            RegisterSpace::SH => push!(SetShRegPairsRef, pairs),
            RegisterSpace::CONTEXT => push!(SetContextRegPairsRef, pairs),
            RegisterSpace::UCONFIG => push!(SetUconfigRegPairsRef, pairs),
            _ => Err(BuildError::Unreachable(first.address)),
        }
    }

    /// Pads the stream with the generation's one-word NOP to a multiple of `words`.
    pub fn pad_to(&mut self, words: usize) -> Result<&mut Self, BuildError> {
        let missing = self.used.next_multiple_of(words.max(1)) - self.used;
        let left = self.buffer.most_words() - self.used;
        if missing > left {
            let [need, have] = [missing, left].map(|words| (words as u64).saturating_mul(4));
            return Err(Error::new("the padding", "", Cause::Full { need, have }).into());
        }
        for _ in 0..missing {
            if self.generation == Gen::Gfx6 { self.push(&Filler::default()) } else { self.push(&NopPad::default()) }?;
        }
        Ok(self)
    }
}

#[inline(always)]
fn space_of(address: u32) -> Result<RegisterSpace, BuildError> {
    RegisterSpace::of(address).filter(|_| address.is_multiple_of(4)).ok_or(BuildError::Unreachable(address))
}

#[inline(always)]
fn offset_in(space: RegisterSpace, address: u32) -> Result<u16, BuildError> {
    let offset = (space_of(address) == Ok(space)).then(|| u16::try_from((address - space.0) / 4).ok());
    offset.flatten().ok_or(BuildError::OtherSpace(address))
}
