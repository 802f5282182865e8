//! Appends a record's sequence, and fills in the lengths that follow from it.

use alloc::vec::Vec;

use super::{Encode, Leftovers};
use crate::{Cause, Error, Field, Generation, Item, Key, Length, Member, Primitive, Record, Role, ShapeId};

/// A record whose fixed part has been appended. Members that its shape lacks are passed over.
#[derive(Debug)]
pub struct Writer<'a> {
    pub(super) record: &'static Record,
    pub(super) shape: ShapeId,
    pub(super) generation: Generation,
    pub(super) leftovers: &'a Leftovers,
    pub(super) out: &'a mut Vec<u8>,
    pub(super) start: usize,
    /// Whether the fixed part was all, and holds the length already.
    pub(super) complete: bool,
}

impl Writer<'_> {
    /// Appends a member that is bytes or text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bytes(&mut self, member: &Member, bytes: &[u8]) -> Result<(), Error> {
        if matches!(member.item, Item::NulText) && bytes.contains(&0) {
            return Err(self.record.error(member.name, Cause::Nul));
        }
        self.member(member, bytes.len(), |out| {
            out.extend_from_slice(bytes);
            Ok(())
        })
    }

    /// Appends a member that is a number or a list of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers<T: Primitive>(&mut self, member: &Member, numbers: &[T]) -> Result<(), Error> {
        self.member(member, numbers.len(), |out| {
            match numbers {
                [only] => out.extend_from_slice(only.bytes(member.is_big_endian()).as_ref()),
                _ => out.extend(numbers.iter().flat_map(|number| number.bytes(member.is_big_endian()))),
            }
            Ok(())
        })
    }

    /// Appends a member that is a record or a list of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn records<T: Encode>(&mut self, member: &Member, records: &[T]) -> Result<(), Error> {
        let generation = self.generation;
        self.elements(member, records.iter(), |record, out| record.write(generation, out))
    }

    /// Appends a member whose items `write` appends one by one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn elements<T, E: From<Error>>(
        &mut self,
        member: &Member,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(T, &mut Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut sequences = Vec::new();
        self.member::<E>(member, items.len(), |out| {
            for item in items {
                let start = out.len();
                write(item, out)?;
                if let Some(capacity) = member.capacity {
                    sequences.extend(out.drain(start + capacity.size as usize..));
                }
            }
            Ok(())
        })?;
        if member.capacity.is_some() {
            self.out.append(&mut sequences);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member<E: From<Error>>(
        &mut self,
        member: &Member,
        count: usize,
        content: impl FnOnce(&mut Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !member.shapes.has(self.shape) {
            return Ok(());
        }
        let prefix_at = self.out.len();
        let fail = |cause| self.record.error(member.name, cause);
        if member.capacity.is_some_and(|capacity| count > capacity.count as usize) {
            return Err(fail(Cause::Length(count as u64)).into());
        }
        if let Length::Prefix(bits) = member.length {
            let mut prefix = [0; 8];
            bits.set(&mut prefix, count as u64);
            self.out.extend_from_slice(&prefix[bits.range()]);
        }
        content(self.out)?;
        let padding = if member.is_padded() { self.pad(member, count) } else { 0 };
        // Text that ends at a NUL counts its padding.
        let counts_padding = matches!(member.item, Item::NulText);
        let length = (count + if counts_padding { padding } else { 0 }) as u64;
        let stored = match member.length {
            Length::Prefix(bits) if length > bits.max() => Err(Cause::Length(length)),
            Length::Prefix(bits) if counts_padding => {
                bits.set(&mut self.out[prefix_at..], length);
                Ok(())
            }
            Length::Sum(sum) => sum.solve(&mut self.out[self.start..], length),
            _ => Ok(()),
        };
        stored.map_err(|cause| self.record.error(member.name, cause).into())
    }

    /// Appends the padding that the file had, if it still fits, or else zeros. Gives its size.
    fn pad(&mut self, member: &Member, count: usize) -> usize {
        let end = self.out.len() - self.start;
        let usual = member.usual_padding(count, end);
        let fits = |padding: &&[u8]| match (member.item, member.length) {
            (Item::NulText, _) if padding.first().is_some_and(|&first| first != 0) => false,
            (Item::NulText, Length::Sum(sum)) if sum.terms.is_empty() => padding.len() == usual,
            (Item::NulText, Length::Rest) => (end + padding.len()).is_multiple_of(member.align as usize),
            (Item::NulText, _) => true,
            _ => padding.len() == usual,
        };
        match self.leftovers.padding(member.name).filter(fits) {
            Some(padding) => self.out.extend_from_slice(padding),
            None => self.out.resize(self.out.len() + usual, 0),
        }
        self.out.len() - self.start - end
    }

    /// Appends any surplus and writes the record's length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close(&mut self) -> Result<(), Error> {
        if self.complete {
            return Ok(());
        }
        let rule = self.record.length_rule(self.generation);
        if !self.leftovers.is_empty() {
            self.surplus()?;
        }
        let Some(rule) = rule else { return Ok(()) };
        let bytes = &mut self.out[self.start..];
        rule.sum.solve(bytes, bytes.len() as u64).map_err(|cause| self.record.error("", cause))
    }

    #[inline(always)]
    fn surplus(&mut self) -> Result<(), Error> {
        let surplus = self.leftovers.surplus();
        if self.record.lengths.is_empty() && !surplus.is_empty() {
            return Err(self.record.error(Key::SURPLUS, Cause::Length(surplus.len() as u64)));
        }
        self.out.extend_from_slice(surplus);
        Ok(())
    }

    /// After [`Self::close`], writes a computed field that was not `given`. `count` is the length of
    /// the member that it names, and `out` is taken to start `base` bytes into the file.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn computed(&mut self, field: &Field, given: bool, count: usize, base: u64) -> Result<(), Error> {
        if let (Role::Computed(computed), false, true) = (field.role, given, field.shapes.has(self.shape)) {
            let bytes = &mut self.out[self.start..];
            let raw = computed.bits(field, bytes.len(), base + self.start as u64, count);
            field.set_raw(bytes, 0, raw.map_err(|cause| self.record.error(field.name, cause))?);
        }
        Ok(())
    }
}
