//! The getters of generated views.

use core::fmt;

use bstr::BStr;

use super::{Decode, Labels, List, Numbers, Slots, reread};
use crate::cursor::split_at_nul;
use crate::leb128::Leb128;
use crate::{Cursor, Field, Generation, Item, Member, Primitive, Scalar, ShapeId, Shapes, Span, View};

/// A checked record, as a generated view holds it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Parsed<'a> {
    pub(crate) view: View<'a>,
    pub(crate) shape: ShapeId,
    /// Where the layout ends and any surplus starts.
    pub(crate) end: usize,
}

/// A type that a fixed field can be read as.
pub trait Get<'a> {
    /// Reads element `index` of `field`, which is 0 outside arrays.
    fn get(record: &Parsed<'a>, field: &Field, index: u32) -> Self;
}

impl<'a> Cursor<'a> {
    /// Ends a record whose members have all been passed.
    #[inline(always)]
    pub fn close(self) -> Parsed<'a> {
        Parsed { view: self.view(), shape: self.shape(), end: self.position() }
    }
}

impl<'a> Parsed<'a> {
    /// The record, for code that handles any.
    #[inline(always)]
    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// Whether the record has one of `shapes`.
    #[inline(always)]
    pub fn is(&self, shapes: Shapes) -> bool {
        shapes.has(self.shape)
    }

    /// Reads a fixed field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<T: Get<'a>>(&self, field: &Field) -> T {
        T::get(self, field, 0)
    }

    /// A computed field's value, if it is not what encoding would work out. `count` is the length of
    /// the member that the field names, and `offset` is the record's place in the file.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stored<T: Scalar>(&self, field: &Field, count: usize, offset: u64) -> Option<T> {
        let bytes = self.view.bytes();
        (self.is(field.shapes) && !field.is_as_computed(bytes, count, offset)).then(|| self.get(field))
    }

    /// Reads a record that is placed in the fixed part.
    #[inline(always)]
    pub fn placed<T: Decode<'a>>(&self, field: &Field, index: u32) -> T {
        reread(self.held(field, index), 0, self.generation())
    }

    /// Reads a member that is one number.
    #[inline(always)]
    pub fn number<T: Primitive>(&self, member: &Member, span: Span<'a>) -> T {
        T::read(span.content, member.is_big_endian())
    }

    /// Reads a member that is a list of numbers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers<T: Primitive>(&self, member: &Member, span: Span<'a>) -> Numbers<'a, T> {
        let used = if member.capacity.is_some() { &span.content[..span.count * size_of::<T>()] } else { span.content };
        Numbers::new(used, member.is_big_endian())
    }

    /// Reads a member that is one value of an enum, or a LEB128.
    #[inline]
    pub fn scalar<T: Scalar>(&self, member: &Member, span: Span<'a>) -> T {
        match member.item {
            Item::Number(field) => T::from_raw(field.raw(span.content, 0), field),
            Item::Leb128(field) => T::from_raw(Leb128::raw(span.content, field), field),
            _ => T::from_raw(0, &Field::WORD),
        }
    }

    /// Reads a member that is a list of an enum's values.
    #[inline]
    pub fn labels<T: Scalar>(&self, member: &Member, span: Span<'a>) -> Labels<'a, T> {
        Labels::new(span, if let Item::Number(field) = member.item { field } else { &Field::WORD })
    }

    /// Reads a member that is one record.
    #[inline(always)]
    pub fn record<T: Decode<'a>>(&self, _: &Member, span: Span<'a>) -> T {
        reread(span.content, 0, self.generation())
    }

    /// Reads a member that is a list of records.
    #[inline(always)]
    pub fn list<T: Decode<'a>>(&self, member: &Member, span: Span<'a>) -> List<'a, T> {
        List::new(span, member.stride, self.generation())
    }

    /// Reads a member that is a list of records with a capacity.
    #[inline(always)]
    pub fn slots<T: Decode<'a>>(&self, member: &Member, span: Span<'a>) -> Slots<'a, T> {
        Slots::new(span, member.capacity, self.generation())
    }

    /// Reads a member that is bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bytes(&self, _: &Member, span: Span<'a>) -> &'a [u8] {
        span.content
    }

    /// Reads a member that is text.
    #[inline(always)]
    pub fn text(&self, _: &Member, span: Span<'a>) -> &'a BStr {
        BStr::new(span.content)
    }

    #[inline(always)]
    pub(crate) fn held(&self, field: &Field, index: u32) -> &'a [u8] {
        &self.view.bytes()[field.bits.nth(index).range()]
    }

    #[inline(always)]
    fn generation(&self) -> Generation {
        self.view.generation()
    }
}

impl fmt::Debug for Parsed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view.fmt(f)
    }
}

impl<'a, T: Scalar> Get<'a> for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(record: &Parsed<'a>, field: &Field, index: u32) -> Self {
        T::from_raw(field.raw(record.view.bytes(), index), field)
    }
}

impl<'a, T: Get<'a>> Get<'a> for Option<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(record: &Parsed<'a>, field: &Field, index: u32) -> Self {
        if record.is(field.shapes) { Some(T::get(record, field, index)) } else { None }
    }
}

impl<'a, T: Get<'a> + Copy, const N: usize> Get<'a> for [T; N] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(record: &Parsed<'a>, field: &Field, _: u32) -> Self {
        // `array::from_fn` would leave a call for each element, in which `field` is no constant.
        let mut elements = [T::get(record, field, 0); N];
        for (index, element) in elements.iter_mut().enumerate() {
            *element = T::get(record, field, index as u32);
        }
        elements
    }
}

impl<'a> Get<'a> for &'a [u8] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(record: &Parsed<'a>, field: &Field, index: u32) -> Self {
        record.held(field, index)
    }
}

impl<'a> Get<'a> for &'a BStr {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(record: &Parsed<'a>, field: &Field, index: u32) -> Self {
        BStr::new(split_at_nul(record.held(field, index)).0)
    }
}
