//! Appends a record's sequence, and fills in the lengths that follow from it.

use core::borrow::Borrow;
use core::hint::cold_path;
use core::ops::Range;

use super::sink::{Probe, Room, Sink, Site, Window};
use super::{Encode, Leftovers, MOST_RIGID, Number};
use crate::leb128::Leb128;
use crate::{Cause, Error, Generation, Item, Length, Member, Primitive, Record, ShapeId};

/// A record's sequence on its way to a sink. Members that its shape lacks are passed over.
#[derive(Debug)]
pub struct Writer<'a, S> {
    pub(super) record: &'static Record,
    pub(super) shape: ShapeId,
    pub(super) generation: Generation,
    pub(super) leftovers: &'a Leftovers,
    /// The fixed part, which gets the lengths of members.
    pub(super) fixed: &'a mut [u8],
    pub(super) out: &'a mut S,
    /// Where in `out` the sequence starts.
    pub(super) start: usize,
    /// As in [`Site`].
    pub(super) checks_all: bool,
}

impl<'a, S: Sink> Writer<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        record: &'static Record,
        shape: ShapeId,
        generation: Generation,
        leftovers: &'a Leftovers,
        fixed: &'a mut [u8],
        out: &'a mut S,
    ) -> Self {
        Self { record, shape, generation, leftovers, fixed, start: out.size(), out, checks_all: false }
    }

    /// Appends a member that is bytes or text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bytes(&mut self, member: &Member, bytes: &[u8]) -> Result<(), Error> {
        if !member.shapes.has(self.shape) {
            return Ok(());
        }
        if matches!(member.item, Item::NulText) && bytes.contains(&0) {
            return Err(self.record.error(member.name, Cause::Nul));
        }
        if matches!(member.length, Length::Sentinel(&[end]) if bytes.contains(&end)) {
            return Err(self.record.error(member.name, Cause::Sentinel));
        }
        self.begin(member, bytes.len())?;
        self.out.push(bytes);
        self.end(member, bytes.len());
        Ok(())
    }

    /// Appends a member that is a number or a list of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers<T: Primitive>(&mut self, member: &Member, numbers: &[T]) -> Result<(), Error> {
        if member.shapes.has(self.shape) {
            if let Length::Sentinel(_) = member.length {
                for number in numbers {
                    self.refuse_sentinel(member, number.bytes(member.is_big_endian()).as_ref())?;
                }
            }
            self.begin(member, numbers.len())?;
            self.out.push_numbers(numbers, member.is_big_endian());
            self.end(member, numbers.len());
        }
        Ok(())
    }

    /// Appends a member whose numbers are not simply their bytes: values of an enum, or a LEB128.
    #[inline]
    pub fn scalars<T: Number>(&mut self, member: &Member, values: &[T]) -> Result<(), Error> {
        let (Item::Number(field) | Item::Leb128(field), true) = (member.item, member.shapes.has(self.shape)) else {
            return Ok(());
        };
        self.begin(member, values.len())?;
        for value in values {
            let raw = value.try_bits(field, self.generation).map_err(|cause| self.record.error(member.name, cause))?;
            if let Item::Leb128(_) = member.item {
                self.out.push(Leb128::of_field(raw, field).bytes());
            } else {
                let mut bytes = [0; 8];
                field.set_raw(&mut bytes, 0, raw);
                self.refuse_sentinel(member, &bytes[field.bits.range()])?;
                self.out.push(&bytes[field.bits.range()]);
            }
        }
        self.end(member, values.len());
        Ok(())
    }

    /// Checks that an item which starts with `head` would not end its list.
    #[inline(always)]
    pub(super) fn refuse_sentinel(&self, member: &Member, head: &[u8]) -> Result<(), Error> {
        match member.length {
            Length::Sentinel(sentinel) if head.starts_with(sentinel) => {
                Err(self.record.error(member.name, Cause::Sentinel))
            }
            _ => Ok(()),
        }
    }

    /// Appends a member that is a record or a list of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn records<T: Encode>(&mut self, member: &Member, records: &[T]) -> Result<(), Error> {
        self.each::<T>(member, records.iter())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn each<T: Encode>(
        &mut self,
        member: &Member,
        records: impl ExactSizeIterator<Item: Borrow<T>> + Clone,
    ) -> Result<(), Error> {
        if !member.shapes.has(self.shape) {
            return Ok(());
        }
        let (count, generation, site) = (records.len(), self.generation, Site::nested(self.checks_all));
        if let Length::Sentinel(sentinel) = member.length {
            for record in records.clone() {
                let head = &mut [0; Length::LONGEST_SENTINEL][..sentinel.len()];
                record.borrow().write(generation, site, &mut Probe::new(head))?;
                self.refuse_sentinel(member, head)?;
            }
        }
        self.begin(member, count)?;
        if let Some(capacity) = member.capacity {
            let size = capacity.size as usize;
            write_parts::<T>(records.clone(), 0..size, generation, site, self.out)?;
            self.end(member, count);
            return write_parts::<T>(records, size..usize::MAX, generation, site, self.out);
        }
        if self.checks_all || !member.stride.is_some_and(|stride| self.out.skip(count * stride as usize)) {
            if const { T::RIGID_SIZE.is_some() } {
                write_rigid::<T>(records, generation, site, self.out)?;
            } else {
                write_whole::<T>(records, generation, site, self.out)?;
            }
        }
        self.end(member, count);
        Ok(())
    }

    /// Stores the length of a member of `count` items, just before them or in the fixed part.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin(&mut self, member: &Member, count: usize) -> Result<(), Error> {
        let mut length = count as u64;
        // Text that ends at a NUL counts its padding.
        if matches!(member.item, Item::NulText) {
            let prefix = if let Length::Prefix(bits) = member.length { bits.size as usize } else { 0 };
            let (kept, zeros) = padding(member, self.leftovers, count, self.position() + prefix + count);
            length += (kept.len() + zeros) as u64;
        }
        let stored = match member.length {
            _ if member.capacity.is_some_and(|capacity| length > capacity.count.into()) => Err(Cause::Length(length)),
            Length::Prefix(bits) if length > bits.max() => Err(Cause::Length(length)),
            Length::Prefix(bits) => {
                let mut prefix = [0; 8];
                bits.set(&mut prefix, length);
                self.out.push(&prefix[bits.range()]);
                Ok(())
            }
            Length::Leb128 => {
                self.out.push(Leb128::new(length, false).bytes());
                Ok(())
            }
            Length::Sum(sum) => sum.solve(self.fixed, length),
            Length::UpTo(sum) => sum.solve(self.fixed, self.position() as u64 + length),
            _ => Ok(()),
        };
        if let Err(cause) = stored {
            cold_path();
            return Err(self.record.error(member.name, cause));
        }
        Ok(())
    }

    /// Ends and pads a member of `count` items.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end(&mut self, member: &Member, count: usize) {
        if let Length::Sentinel(sentinel) = member.length {
            self.out.push(sentinel);
        }
        if member.is_padded() {
            match padding(member, self.leftovers, count, self.position()) {
                ([], zeros) => self.out.push_zeros(zeros),
                (kept, _) => self.out.push(kept),
            }
        }
    }

    /// How far into the record the writer stands.
    #[inline(always)]
    fn position(&self) -> usize {
        self.fixed.len() + self.out.size() - self.start
    }
}

impl Record {
    /// Sets the field that gives the record's length, or checks a constant one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn store_length(&self, shape: ShapeId, fixed: &mut [u8], size: usize) -> Result<(), Error> {
        // All generations of a shape have one rule, and a constant one folds away.
        if let Some(rule) = self.length_rule(self.shape(shape).gens.lowest().unwrap_or_default())
            && let Err(cause) = rule.sum.solve(fixed, size as u64)
        {
            cold_path();
            return Err(self.error("", cause));
        }
        Ok(())
    }
}

/// What follows `count` items that end `end` bytes into their record: the padding that the file had, if it still fits,
/// or else a number of zeros.
#[cfg_attr(not(debug_assertions), inline(always))]
fn padding<'a>(member: &Member, leftovers: &'a Leftovers, count: usize, end: usize) -> (&'a [u8], usize) {
    let usual = member.usual_padding(count, end);
    let Some(kept) = leftovers.padding(member.name) else { return (&[], usual) };
    let fits = match (member.item, member.length) {
        (Item::NulText, _) if kept.first().is_some_and(|&first| first != 0) => false,
        (Item::NulText, Length::Sum(sum)) if sum.terms.is_empty() => kept.len() == usual,
        (Item::NulText, Length::Rest) => (end + kept.len()).is_multiple_of(member.align as usize),
        (Item::NulText, _) => true,
        _ => kept.len() == usual,
    };
    if fits { (kept, 0) } else { (&[], usual) }
}

/// A small element goes out in one piece, however many records it is made of.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_rigid<T: Encode>(
    records: impl Iterator<Item: Borrow<T>>,
    generation: Generation,
    site: Site,
    out: &mut impl Sink,
) -> Result<(), Error> {
    for record in records {
        let (mut bytes, size) = ([0; MOST_RIGID], T::RIGID_SIZE.unwrap_or(0));
        record.borrow().write(generation, site, &mut Room::new(&mut bytes[..size]))?;
        out.push_leading(&bytes, size);
    }
    Ok(())
}

/// The loop is what may stay out of line, so that a call is paid for each list and not for each element.
#[inline]
fn write_whole<T: Encode>(
    records: impl Iterator<Item: Borrow<T>>,
    generation: Generation,
    site: Site,
    out: &mut impl Sink,
) -> Result<(), Error> {
    let site = Site::nested(site.checks_all);
    for record in records {
        record.borrow().write(generation, site, out)?;
    }
    Ok(())
}

/// Appends the `wanted` bytes of each record. A list with a capacity has all fixed parts, and then all sequences.
fn write_parts<T: Encode>(
    records: impl Iterator<Item: Borrow<T>>,
    wanted: Range<usize>,
    generation: Generation,
    site: Site,
    out: &mut impl Sink,
) -> Result<(), Error> {
    for record in records {
        record.borrow().write(generation, site, &mut Window { out, wanted: wanted.clone(), size: 0 })?;
    }
    Ok(())
}
