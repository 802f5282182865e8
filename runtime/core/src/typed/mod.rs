//! What generated views are made of.

mod get;
mod label;
mod lists;
mod macros;
#[cfg(feature = "serde")]
pub mod optional_array;
#[cfg(feature = "alloc")]
mod own;
mod patch;
mod register;

pub use get::{Get, Parsed};
pub use label::LabelMark;
pub use lists::{Labels, List, Numbers, Slots};
#[cfg(feature = "alloc")]
pub use own::{NumberVec, Own, own_outlined};
pub use patch::{Patch, PatchBounds};
pub use register::{RegisterPlaces, RegisterWord, TypedRegister, pack_word, unpack_word};

use crate::{Cursor, Error, Generation, Member, ShapeId, Shapes, Span, View};

/// A generated view of one record.
pub trait Decode<'a>: Copy {
    /// The record's size as a list's element, if that is always the same.
    const SIZE: Option<u32> = None;

    /// [`Record::choose`](crate::Record::choose), unrolled.
    fn choose(bytes: &[u8], generation: Generation) -> Option<ShapeId>;

    /// Reads the record at the start of `bytes`, whose sequence starts `gap` bytes after its fixed
    /// part. Without `CHECK`, the bytes must have been checked, and lists are passed without a look.
    fn read<const CHECK: bool>(bytes: &'a [u8], gap: usize, generation: Generation) -> Result<Self, Error>;

    /// The same record, for code that handles any.
    fn as_dynamic(&self) -> View<'a>;
}

impl<'a> Cursor<'a> {
    /// Whether the record has one of `shapes`.
    #[inline(always)]
    pub fn is(&self, shapes: Shapes) -> bool {
        shapes.has(self.shape())
    }

    /// Passes a member that holds records.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn records<T: Decode<'a>, const CHECK: bool>(&mut self, member: &Member) -> Result<Span<'a>, Error> {
        let generation = self.generation();
        let needs_look = CHECK || member.stride.is_none();
        self.elements(
            member,
            needs_look.then_some(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |bytes, gap| Ok(T::read::<CHECK>(bytes, gap, generation)?.as_dynamic().bytes().len()),
            ),
        )
    }
}

/// The little-endian word at `byte`. Panics if `bytes` does not hold it.
#[inline(always)]
pub fn word_at(bytes: &[u8], byte: usize) -> u32 {
    u32::from_le_bytes(*bytes[byte..].first_chunk().expect("the length has been checked"))
}

/// Reads a record whose bytes were checked when its parent was.
#[inline]
fn reread<'a, T: Decode<'a>>(bytes: &'a [u8], gap: usize, generation: Generation) -> T {
    match T::read::<false>(bytes, gap, generation) {
        Ok(view) => view,
        Err(_) => unreachable!("the parent record checked these bytes"),
    }
}
