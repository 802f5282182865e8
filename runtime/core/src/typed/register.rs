//! What the generated type of a register can do.

use super::Decode;
use crate::{Cause, Encode, Engine, Engines, Error, Generation, Gens};

/// A register's name, and for sets of generations and engines its byte address and write index.
pub type RegisterPlaces = (&'static str, &'static [(u64, u64, u32, u8)]);

/// A register's bits: `u32`, or `u64` for one of two words.
pub trait RegisterWord: Copy {
    /// The bits, from the register's words.
    #[doc(hidden)]
    fn joined(words: [u32; 2]) -> Self;
}

impl RegisterWord for u32 {
    #[inline(always)]
    fn joined([only, _]: [u32; 2]) -> Self {
        only
    }
}

impl RegisterWord for u64 {
    #[inline(always)]
    fn joined([low, high]: [u32; 2]) -> Self {
        Self::from(high) << 32 | Self::from(low)
    }
}

/// The value of one register. The module `reg` of a format has a type for each.
///
/// The methods take the format's `Gen`, or `Generation(0)` in a format that lists no generations.
pub trait TypedRegister: Sized {
    /// The format's generations.
    type Gen: Copy + Into<Generation>;
    /// The register's bits.
    type Word: RegisterWord;

    #[doc(hidden)]
    const PLACES: RegisterPlaces;

    /// The name in the spec.
    const NAME: &'static str = Self::PLACES.0;

    #[doc(hidden)]
    fn pack(&self, generation: Generation) -> Result<Self::Word, Error>;

    #[doc(hidden)]
    fn unpack(word: Self::Word, generation: Generation) -> Result<Self, Error>;

    /// The register's byte address, unless that depends on the engine.
    #[inline(always)]
    fn address(generation: Self::Gen) -> Result<u32, Error> {
        let (address, _) = place::<Self>(generation.into(), None)?;
        for &(gens, _, other, _) in Self::PLACES.1 {
            if other != address && Gens(gens).has(generation.into()) {
                return Err(Error::new(Self::NAME, "", Cause::NoEngine));
            }
        }
        Ok(address)
    }

    /// The register's byte address on one of the format's engines.
    #[inline(always)]
    fn address_on(generation: Self::Gen, engine: impl Into<Engine>) -> Result<u32, Error> {
        Ok(place::<Self>(generation.into(), Some(engine.into()))?.0)
    }

    /// The index that a packet which writes the register must carry. Most have 0.
    #[inline(always)]
    fn write_index(generation: Self::Gen) -> Result<u8, Error> {
        Ok(place::<Self>(generation.into(), None)?.1)
    }

    /// The register's bits.
    #[inline(always)]
    fn to_word(&self, generation: Self::Gen) -> Result<Self::Word, Error> {
        place::<Self>(generation.into(), None)?;
        self.pack(generation.into())
    }

    /// The value that has these bits. It keeps those that are reserved.
    #[inline(always)]
    fn from_word(word: Self::Word, generation: Self::Gen) -> Result<Self, Error> {
        place::<Self>(generation.into(), None)?;
        Self::unpack(word, generation.into())
    }
}

#[inline(always)]
fn place<R: TypedRegister>(generation: Generation, engine: Option<Engine>) -> Result<(u32, u8), Error> {
    const { assert!(!R::PLACES.1.is_empty(), "this layout is shared: use the register's own type, in `reg`") };
    for &(gens, engines, address, write_index) in R::PLACES.1 {
        if Gens(gens).has(generation) && engine.is_none_or(|engine| Engines(engines).has(engine)) {
            return Ok((address, write_index));
        }
    }
    core::hint::cold_path();
    Err(Error::new(R::NAME, "", Cause::NotInGeneration))
}

/// [`TypedRegister::pack`] for a layout.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pack_word<W: RegisterWord>(value: &impl Encode, generation: Generation) -> Result<W, Error> {
    let mut words = [0; 2];
    value.fill(generation, None, &mut words)?;
    Ok(W::joined(words))
}

/// [`TypedRegister::unpack`] for a layout, from the register's little-endian bytes.
#[inline(always)]
pub fn unpack_word<'a, V: Decode<'a>, T: From<V>>(bytes: &'a [u8], generation: Generation) -> Result<T, Error> {
    Ok(V::read::<true>(bytes, 0, generation)?.into())
}
