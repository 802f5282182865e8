//! A list whose elements are made as they are encoded.

use super::{Encode, Encoder, Leftovers, Pack, Packer, PacketOf, Sink, Writer};
use crate::{Error, Generation, Record, ShapeId};

/// A value whose only list comes from an iterator. Its `with_items` makes one, and [`Encode`] encodes it.
#[derive(Clone, Debug)]
pub struct WithItems<T, I> {
    value: T,
    items: I,
}

impl<T, I> WithItems<T, I> {
    /// `value` must have one member, which is a list of what `items` gives.
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(value: T, items: I) -> Self {
        Self { value, items }
    }
}

impl<T: Pack, I: ExactSizeIterator<Item: Encode> + Clone> Pack for WithItems<T, I> {
    const RECORD: &'static Record = T::RECORD;
    const OPENER: Option<&'static Record> = <T as Pack>::OPENER;

    #[inline(always)]
    fn shapes(encoder: &mut Encoder<'_, impl Pack, impl Sink>, generation: Generation) -> bool {
        T::shapes(encoder, generation)
    }

    #[inline(always)]
    fn fields(&self, shape: ShapeId, packer: &mut Packer<'_>) -> bool {
        self.value.fields(shape, packer)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members(&self, writer: &mut Writer<'_, impl Sink>) -> Result<(), Error> {
        for member in T::RECORD.members {
            writer.each::<I::Item>(member, self.items.clone())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn computed(
        &self,
        shape: ShapeId,
        packer: &mut Packer<'_>,
        size: usize,
        at: Option<u64>,
        _: Option<usize>,
    ) -> bool {
        self.value.computed(shape, packer, size, at, Some(self.items.len()))
    }

    #[inline(always)]
    fn leftovers(&self) -> &Leftovers {
        self.value.leftovers()
    }

    #[inline(always)]
    fn reads_back(shape: ShapeId, head: &[u8], generation: Generation) -> bool {
        T::reads_back(shape, head, generation)
    }
}

impl<P, T: Pack + PacketOf<P>, I: ExactSizeIterator<Item: Encode> + Clone> PacketOf<P> for WithItems<T, I> {}
