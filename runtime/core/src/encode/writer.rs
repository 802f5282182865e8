//! Appends a record's sequence, and fills in the lengths that follow from it.

use alloc::vec::Vec;

use super::sink::Place;
use super::{Encode, Failure, Leftovers, MOST_RIGID, Sink};
use crate::{Cause, Field, Generation, Item, Key, Length, Member, Primitive, Record, Role, ShapeId};

/// A record whose fixed part has been appended. Members that its shape lacks are passed over.
#[derive(Debug)]
pub struct Writer<'a, S = Vec<u8>> {
    pub(super) record: &'static Record,
    pub(super) shape: ShapeId,
    pub(super) generation: Generation,
    pub(super) leftovers: &'a Leftovers,
    pub(super) out: &'a mut S,
    pub(super) start: usize,
    /// Whether the fixed part holds the record's length already.
    pub(super) has_length: bool,
}

impl<S: Sink> Writer<'_, S> {
    /// Appends a member that is bytes or text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bytes(&mut self, member: &Member, bytes: &[u8]) -> Result<(), Failure> {
        if matches!(member.item, Item::NulText) && bytes.contains(&0) {
            return Err(self.record.failure(member.name, Cause::Nul));
        }
        self.member(
            member,
            bytes.len(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |out| {
                out.push_all(bytes);
                Ok(())
            },
        )
    }

    /// Appends a member that is a number or a list of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers<T: Primitive>(&mut self, member: &Member, numbers: &[T]) -> Result<(), Failure> {
        self.member(
            member,
            numbers.len(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |out| {
                // A long list is worth a call, with the byte order settled before it.
                match (numbers.len(), member.is_big_endian()) {
                    (..=4, big_endian) => {
                        for number in numbers {
                            out.push_all(number.bytes(big_endian).as_ref());
                        }
                    }
                    (_, true) => out.push_each(numbers.iter().flat_map(|number| number.bytes(true))),
                    (_, false) => out.push_each(numbers.iter().flat_map(|number| number.bytes(false))),
                }
                Ok(())
            },
        )
    }

    /// Appends a member that is a list of records.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn records<T: Encode>(&mut self, member: &Member, records: &[T]) -> Result<(), Failure> {
        let generation = self.generation;
        if const { T::RIGID_SIZE.is_none() } || member.capacity.is_some() {
            return self.elements(
                member,
                records.iter(),
                #[cfg_attr(not(debug_assertions), inline(always))]
                |record, out| record.write(generation, out),
            );
        }
        // A small element goes out in one piece, however many records it is made of.
        self.member(
            member,
            records.len(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |out| {
                for record in records {
                    let (mut bytes, size) = ([0; MOST_RIGID], T::RIGID_SIZE.unwrap_or(0));
                    record.write(generation, &mut Place { bytes: &mut bytes[..size], size: 0 })?;
                    out.push_all(&bytes[..size]);
                }
                Ok(())
            },
        )
    }

    /// Appends a member that is one record.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn record<T: Encode>(&mut self, member: &Member, record: &T) -> Result<(), Failure> {
        let generation = self.generation;
        if const { T::RIGID_SIZE.is_some() } {
            self.member(
                member,
                1,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |out| record.write(generation, out),
            )
        } else {
            self.member(member, 1, |out| record.write(generation, out))
        }
    }

    /// Appends a member whose items `write` appends one by one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn elements<T, E: From<Failure>>(
        &mut self,
        member: &Member,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(T, &mut S) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut sequences = Vec::new();
        self.member::<E>(
            member,
            items.len(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |out| {
                let Some(capacity) = member.capacity else { return write_each(items, out, write) };
                for item in items {
                    let start = out.size();
                    write_each([item].into_iter(), out, &mut write)?;
                    sequences.extend_from_slice(out.since(start + capacity.size as usize));
                    out.rewind(start + capacity.size as usize);
                }
                Ok(())
            },
        )?;
        if member.capacity.is_some() {
            self.out.push_all(&sequences);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member<E: From<Failure>>(
        &mut self,
        member: &Member,
        count: usize,
        content: impl FnOnce(&mut S) -> Result<(), E>,
    ) -> Result<(), E> {
        if !member.shapes.has(self.shape) {
            return Ok(());
        }
        let prefix_at = self.out.size();
        let (record, name) = (self.record, member.name);
        let fail = move |cause| record.failure(name, cause);
        if member.capacity.is_some_and(|capacity| count > capacity.count as usize) {
            return Err(fail(Cause::Length(count as u64)).into());
        }
        if let Length::Prefix(bits) = member.length {
            let mut prefix = [0; 8];
            bits.set(&mut prefix, count as u64);
            self.out.push_all(&prefix[bits.range()]);
        }
        content(self.out)?;
        let padding = if member.is_padded() { self.pad(member, count) } else { 0 };
        // Text that ends at a NUL counts its padding.
        let counts_padding = matches!(member.item, Item::NulText);
        let length = (count + if counts_padding { padding } else { 0 }) as u64;
        let stored = match member.length {
            Length::Prefix(bits) if length > bits.max() => Err(Cause::Length(length)),
            Length::Prefix(bits) if counts_padding => {
                bits.set(self.out.since(prefix_at), length);
                Ok(())
            }
            Length::Sum(sum) => sum.solve(self.out.since(self.start), length),
            _ => Ok(()),
        };
        Ok(stored.map_err(fail)?)
    }

    /// Appends the padding that the file had, if it still fits, or else zeros. Gives its size.
    fn pad(&mut self, member: &Member, count: usize) -> usize {
        let end = self.out.size() - self.start;
        let usual = member.usual_padding(count, end);
        let fits = |padding: &&[u8]| match (member.item, member.length) {
            (Item::NulText, _) if padding.first().is_some_and(|&first| first != 0) => false,
            (Item::NulText, Length::Sum(sum)) if sum.terms.is_empty() => padding.len() == usual,
            (Item::NulText, Length::Rest) => (end + padding.len()).is_multiple_of(member.align as usize),
            (Item::NulText, _) => true,
            _ => padding.len() == usual,
        };
        match self.leftovers.padding(member.name).filter(fits) {
            Some(padding) => self.out.push_all(padding),
            None => _ = self.out.push_zeros(usual),
        }
        self.out.size() - self.start - end
    }

    /// Appends any surplus and writes the record's length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close(&mut self) -> Result<(), Failure> {
        if self.has_length {
            return Ok(());
        }
        let rule = self.record.length_rule(self.generation);
        if !self.leftovers.is_empty() {
            self.surplus()?;
        }
        let Some(rule) = rule else { return Ok(()) };
        let (record, bytes) = (self.record, self.out.since(self.start));
        rule.sum.solve(bytes, bytes.len() as u64).map_err(move |cause| record.failure("", cause))
    }

    #[inline(always)]
    fn surplus(&mut self) -> Result<(), Failure> {
        let surplus = self.leftovers.surplus();
        if self.record.lengths.is_empty() && !surplus.is_empty() {
            return Err(self.record.failure(Key::SURPLUS, Cause::Length(surplus.len() as u64)));
        }
        self.out.push_all(surplus);
        Ok(())
    }

    /// After [`Self::close`], writes a computed field that was not `given`. `count` is the length of
    /// the member that it names, and `out` is taken to start `base` bytes into the file.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn computed(&mut self, field: &Field, given: bool, count: usize, base: u64) -> Result<(), Failure> {
        if let (Role::Computed(computed), false, true) = (field.role, given, field.shapes.has(self.shape)) {
            let bytes = self.out.since(self.start);
            let raw = computed.bits(field, bytes.len(), base + self.start as u64, count);
            field.set_raw(bytes, 0, raw.map_err(|cause| self.record.failure(field.name, cause))?);
        }
        Ok(())
    }
}

/// The loop is what may stay out of line, so that a call is paid for each list and not for each element.
#[inline]
fn write_each<T, S, E>(
    items: impl Iterator<Item = T>,
    out: &mut S,
    mut write: impl FnMut(T, &mut S) -> Result<(), E>,
) -> Result<(), E> {
    for item in items {
        write(item, out)?;
    }
    Ok(())
}
