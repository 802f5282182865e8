//! Steps through a record's sequence. Generated views and the run-time walk both use it.

use bstr::ByteSlice;

use crate::leb128::Leb128;
use crate::{Capacity, Cause, Error, Generation, Item, Kind, Length, Member, Record, ShapeId, Sum};

/// A position in a record's sequence.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    record: &'static Record,
    bytes: &'a [u8],
    generation: Generation,
    shape: ShapeId,
    at: usize,
    gap: usize,
    /// Whether a length rule has cut `bytes` to the record's own.
    is_framed: bool,
}

/// Where a sequence member lies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span<'a> {
    /// The items, without a count before them or padding after them.
    pub content: &'a [u8],
    /// How many items there are.
    pub count: usize,
    /// The padding, unless it is the zeros that encoding would write.
    pub odd_padding: Option<&'a [u8]>,
}

/// For members whose items need no look.
pub(crate) type NoElements = fn(&[u8], usize) -> Result<usize, Error>;

impl<'a> Cursor<'a> {
    /// Frames the record at the start of `bytes`, has `choose` pick its shape, and stands after its
    /// fixed part. The sequence starts `gap` bytes later, which is 0 outside lists with a capacity.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open(
        record: &'static Record,
        bytes: &'a [u8],
        gap: usize,
        generation: Generation,
        choose: impl FnOnce(&[u8], Generation) -> Option<ShapeId>,
    ) -> Result<Self, Error> {
        let bytes = record.frame(bytes, generation)?;
        let Some(shape) = choose(bytes, generation) else { return Err(record.misfit(bytes, generation)) };
        let at = record.shape(shape).size as usize + gap;
        if bytes.len() < at {
            return Err(record.error("", Cause::cut(at as u64, bytes.len())));
        }
        Ok(Self { record, bytes, generation, shape, at, gap, is_framed: !record.lengths.is_empty() })
    }

    /// The record's shape.
    #[inline(always)]
    pub fn shape(&self) -> ShapeId {
        self.shape
    }

    /// The generation being decoded.
    #[inline(always)]
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// How far into the record the cursor stands.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.at
    }

    /// The record's descriptor.
    #[inline(always)]
    pub(crate) fn record(&self) -> &'static Record {
        self.record
    }

    /// All that the record's length covers or, if it has no length rule, all that was passed.
    #[inline(always)]
    pub(crate) fn own_bytes(&self) -> &'a [u8] {
        if self.is_framed { self.bytes } else { &self.bytes[..self.at] }
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Passes a member whose items need no look. A member that the shape lacks is empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn member(&mut self, member: &Member) -> Result<Span<'a>, Error> {
        self.elements(member, None::<NoElements>)
    }

    /// Passes a member. `element` gets the bytes from each item on and its gap, and gives its size.
    /// Without it, the member must have a stride.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn elements(
        &mut self,
        member: &Member,
        element: Option<impl FnMut(&'a [u8], usize) -> Result<usize, Error>>,
    ) -> Result<Span<'a>, Error> {
        if !member.shapes.has(self.shape) {
            return Ok(Span::default());
        }
        if let Length::Sentinel(sentinel) = member.length {
            return self.pass_to_sentinel(member, sentinel, element);
        }
        if let Item::Leb128(field) = member.item {
            let (_, content) = self.leb128(member, matches!(field.kind, Kind::Signed))?;
            return self.pad(member, content, 1);
        }
        let count = self.count(member)?;
        let (start, stride) = (self.at, member.stride.unwrap_or(1) as usize);
        let count = match (member.capacity, element) {
            (Some(capacity), element) => return self.pass_room(member, capacity, count.unwrap_or(0), element),
            (None, Some(element)) => self.pass_each(count, element)?,
            (None, None) => {
                let count = count.unwrap_or(0);
                let content = self.take(member, count.saturating_mul(stride as u64))?;
                return self.pad(member, content, count as usize);
            }
        };
        self.pad(member, &self.bytes[start..self.at], count)
    }

    /// How many items follow, unless they vary in size and run to the end.
    #[inline(always)]
    fn count(&mut self, member: &Member) -> Result<Option<u64>, Error> {
        Ok(match member.length {
            Length::Single => Some(1),
            Length::Prefix(bits) => Some(bits.get(self.take(member, bits.size.into())?)),
            Length::Sum(sum) => match sum.value(self.bytes) {
                None => {
                    let (field, cause) = sum.blame(self.bytes);
                    return Err(self.record.error(field, cause));
                }
                count => count,
            },
            Length::Leb128 => Some(self.leb128(member, false)?.0),
            Length::UpTo(sum) => Some(self.distance_to(&sum)?),
            Length::Sentinel(_) => None,
            Length::Rest => member.stride.map(|stride| ((self.bytes.len() - self.at) / stride as usize) as u64),
        })
    }

    /// The bytes from here to the offset that `sum` gives.
    fn distance_to(&self, sum: &Sum) -> Result<u64, Error> {
        sum.value(self.bytes).and_then(|offset| offset.checked_sub((self.at - self.gap) as u64)).ok_or_else(|| {
            let (field, cause) = sum.blame(self.bytes);
            self.record.error(field, cause)
        })
    }

    /// Passes a number, and gives its bits and its bytes.
    fn leb128(&mut self, member: &Member, signed: bool) -> Result<(u64, &'a [u8]), Error> {
        match Leb128::read(&self.bytes[self.at..], signed) {
            Ok((raw, size)) => Ok((raw, self.take(member, size as u64)?)),
            Err(cause) => Err(self.placed(self.record.error(member.name, cause), self.at)),
        }
    }

    fn pass_to_sentinel(
        &mut self,
        member: &Member,
        sentinel: &[u8],
        mut element: Option<impl FnMut(&'a [u8], usize) -> Result<usize, Error>>,
    ) -> Result<Span<'a>, Error> {
        let (start, mut count) = (self.at, 0);
        while self.bytes.get(self.at..self.at + sentinel.len()).is_some_and(|next| next != sentinel) {
            match &mut element {
                Some(element) => {
                    self.at += element(&self.bytes[self.at..], 0).map_err(|error| self.placed(error, self.at))?
                }
                None => _ = self.take(member, member.stride.unwrap_or(1).into())?,
            }
            count += 1;
        }
        let content = &self.bytes[start..self.at];
        self.take(member, sentinel.len() as u64)?;
        self.pad(member, content, count)
    }

    #[inline(always)]
    fn take(&mut self, member: &Member, size: u64) -> Result<&'a [u8], Error> {
        let left = &self.bytes[self.at..];
        if size > left.len() as u64 {
            return Err(self.placed(self.record.error(member.name, Cause::cut(size, left.len())), self.at));
        }
        self.at += size as usize;
        Ok(&left[..size as usize])
    }

    #[inline(always)]
    fn pass_each(
        &mut self,
        count: Option<u64>,
        element: impl FnMut(&'a [u8], usize) -> Result<usize, Error>,
    ) -> Result<usize, Error> {
        let (size, passed) =
            measure_each(&self.bytes[self.at..], count, element).map_err(|error| self.placed(error, self.at))?;
        self.at += size;
        Ok(passed)
    }

    fn pass_room(
        &mut self,
        member: &Member,
        capacity: Capacity,
        count: u64,
        element: Option<impl FnMut(&'a [u8], usize) -> Result<usize, Error>>,
    ) -> Result<Span<'a>, Error> {
        let (start, size) = (self.at, capacity.size as usize);
        if count > capacity.count.into() {
            return Err(self.placed(self.record.error(member.name, Cause::Length(count)), start));
        }
        let count = count as usize;
        let unused = &self.take(member, u64::from(capacity.count) * size as u64)?[count * size..];
        if let Some(mut element) = element {
            for head in (start..).step_by(size).take(count) {
                let gap = self.at - (head + size);
                self.at = head + element(&self.bytes[head..], gap).map_err(|error| self.placed(error, head))?;
            }
        }
        Ok(Span { content: &self.bytes[start..self.at], count, odd_padding: odd(unused, unused.len()) })
    }

    #[inline(always)]
    fn pad(&mut self, member: &Member, content: &'a [u8], count: usize) -> Result<Span<'a>, Error> {
        let end = self.at - self.gap;
        if let Item::NulText = member.item {
            let (text, padding) = split_at_nul(content);
            let usual = member.usual_padding(text.len(), end - padding.len());
            return Ok(Span { content: text, count: text.len(), odd_padding: odd(padding, usual) });
        }
        if !member.is_padded() {
            return Ok(Span { content, count, odd_padding: None });
        }
        let usual = member.usual_padding(count, end);
        Ok(Span { content, count, odd_padding: odd(self.take(member, usual as u64)?, usual) })
    }

    /// Inside a record whose length is known, running out of bytes is damage that more input cannot cure.
    #[inline(always)]
    fn placed(&self, mut error: Error, at: usize) -> Error {
        if let (Cause::Cut { need, have }, true) = (error.cause, self.is_framed) {
            error.cause = Cause::Overrun { need, have };
        }
        error.after(at as u64)
    }
}

/// The size and number of the items that `bytes` start with. Every item has at least a byte, so a huge
/// count fails at the end of the input. The loop is what may stay out of line, and not each item.
#[inline]
fn measure_each<'a>(
    bytes: &'a [u8],
    count: Option<u64>,
    mut element: impl FnMut(&'a [u8], usize) -> Result<usize, Error>,
) -> Result<(usize, usize), Error> {
    let (mut left, mut passed) = (bytes, 0);
    while count.map_or(!left.is_empty(), |count| (passed as u64) < count) {
        match element(left, 0) {
            Ok(size) => left = &left[size..],
            Err(error) => return Err(error.after((bytes.len() - left.len()) as u64)),
        }
        passed += 1;
    }
    Ok((bytes.len() - left.len(), passed))
}

/// Text up to its first NUL, and the rest.
#[inline]
pub(crate) fn split_at_nul(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.find_byte(0).unwrap_or(bytes.len()))
}

/// The padding, unless it is `usual` zeros.
#[inline(always)]
pub(crate) fn odd(padding: &[u8], usual: usize) -> Option<&[u8]> {
    (padding.len() != usual || padding.iter().fold(0, |any, byte| any | byte) != 0).then_some(padding)
}
