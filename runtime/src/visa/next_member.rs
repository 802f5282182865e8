//! Reads a record a member at a time, so that what comes before its damage is not lost.

use crate::{Cursor, Decode, Error, Item, Member, View};

/// The member that a cursor has come to.
pub(super) struct NextMember<'c, 'a> {
    pub cursor: &'c mut Cursor<'a>,
    pub member: &'static Member,
}

impl<'a> NextMember<'_, 'a> {
    pub fn bytes(&mut self) -> Result<&'a [u8], Error> {
        Ok(self.cursor.member(self.member)?.content)
    }

    /// Its value, or 0 if it is no number.
    pub fn number(&mut self) -> Result<u64, Error> {
        let bytes = self.bytes()?;
        Ok(if let Item::Number(field) = self.member.item { field.raw(bytes, 0) } else { 0 })
    }

    /// The length of a list, which stays the next member.
    pub fn count<T: Decode<'a>>(&self) -> Result<usize, Error> {
        Ok(self.cursor.clone().records::<T, true>(self.member)?.count)
    }

    #[inline(always)]
    pub fn each<T: Decode<'a>>(&mut self, mut take: impl FnMut(T)) -> Result<(), Error> {
        let generation = self.cursor.generation();
        self.measure(|bytes| {
            let view = T::read::<true>(bytes, 0, generation)?;
            take(view);
            Ok(view.as_dynamic().bytes().len())
        })
    }

    /// Has `size_of` read each record from the bytes that start with it.
    #[inline(always)]
    pub fn measure(&mut self, mut size_of: impl FnMut(&'a [u8]) -> Result<usize, Error>) -> Result<(), Error> {
        self.cursor.elements(self.member, Some(|bytes, _| size_of(bytes))).map(drop)
    }

    pub fn skip(&mut self) -> Result<(), Error> {
        let Item::Record(record) = self.member.item else { return self.bytes().map(drop) };
        let generation = self.cursor.generation();
        self.measure(|bytes| Ok(View::parse(record, bytes, generation)?.bytes().len()))
    }
}
