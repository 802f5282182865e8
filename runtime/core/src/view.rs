//! A record's bytes with their descriptor.

use core::fmt;

use crate::{Cursor, Error, Field, Generation, Item, Member, Record, ShapeId, Span, Value};

/// Any record, decoded through its descriptor at run time.
#[derive(Clone, Copy)]
pub struct View<'a> {
    record: &'static Record,
    bytes: &'a [u8],
    generation: Generation,
    shape: Option<ShapeId>,
}

/// A record and its place in a file.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The record's offset in bytes.
    pub offset: u64,
    /// The record.
    pub view: View<'a>,
    /// Which of its 32-bit words the input left out. Those past the end of this list are known.
    pub missing: &'a [bool],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) const fn new(
        record: &'static Record,
        bytes: &'a [u8],
        generation: Generation,
        shape: Option<ShapeId>,
    ) -> Self {
        Self { record, bytes, generation, shape }
    }

    /// Checks the record at the start of `bytes`.
    #[inline]
    pub fn parse(record: &'static Record, bytes: &'a [u8], generation: Generation) -> Result<Self, Error> {
        Self::parse_apart(record, bytes, 0, generation)
    }

    pub(crate) fn parse_apart(
        record: &'static Record,
        bytes: &'a [u8],
        gap: usize,
        generation: Generation,
    ) -> Result<Self, Error> {
        let mut cursor = Cursor::open(record, bytes, gap, generation, |bytes, at| record.choose(bytes, at))?;
        for member in record.members {
            Self::pass(&mut cursor, member)?;
        }
        Ok(cursor.view())
    }

    /// Checks and passes one member.
    #[inline]
    pub(crate) fn pass(cursor: &mut Cursor<'a>, member: &Member) -> Result<Span<'a>, Error> {
        match member.item {
            Item::Record(element) if !member.needs_no_check() => {
                let generation = cursor.generation();
                let size = |bytes, gap| Ok(Self::parse_apart(element, bytes, gap, generation)?.bytes.len());
                cursor.elements(member, Some(size))
            }
            _ => cursor.member(member),
        }
    }

    /// Checks a packet. If its length holds but no layout fits, `keep_misfit` gives it undecoded.
    pub fn packet(
        record: &'static Record,
        bytes: &'a [u8],
        generation: Generation,
        keep_misfit: bool,
    ) -> Result<Self, Error> {
        match Self::parse(record, bytes, generation) {
            Err(_) if keep_misfit && !record.lengths.is_empty() => Self::undecoded(record, bytes, generation),
            parsed => parsed,
        }
    }

    /// The record at the start of `bytes`, framed by its length rule but not decoded.
    #[inline(always)]
    pub fn undecoded(record: &'static Record, bytes: &'a [u8], generation: Generation) -> Result<Self, Error> {
        Ok(Self::new(record, record.frame(bytes, generation)?, generation, None))
    }

    /// A run of records that are all damage, as one undecoded record.
    pub const fn run(record: &'static Record, bytes: &'a [u8], generation: Generation) -> Self {
        Self::new(record, bytes, generation, None)
    }

    /// Whether the record is its fixed part, and nothing more.
    #[inline(always)]
    pub(crate) fn is_all_fixed(&self) -> bool {
        self.record.members.is_empty()
            && self.shape.is_some_and(|id| self.record.shape(id).size as usize == self.bytes.len())
    }

    /// What the record has beyond its layout.
    pub fn surplus(&self) -> &'a [u8] {
        let end = self.cursor_before(self.record.members.len());
        end.and_then(|cursor| self.bytes.get(cursor.position()..)).unwrap_or_default()
    }

    /// The record's descriptor.
    #[inline(always)]
    pub const fn record(&self) -> &'static Record {
        self.record
    }

    /// The record's bytes.
    #[inline(always)]
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The generation being decoded.
    #[inline(always)]
    pub const fn generation(&self) -> Generation {
        self.generation
    }

    /// The record's shape, unless it is undecoded.
    #[inline(always)]
    pub const fn shape(&self) -> Option<ShapeId> {
        self.shape
    }

    /// The descriptor of the fixed field called `name`.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.record.fields_of(self.shape?).find(|field| field.name == name)
    }

    /// The value of the numeric field called `name`, or of an array's first element.
    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        let field = self.field(name).filter(|field| field.is_number())?;
        Some(Value::of(field, field.raw(self.bytes, 0), self.generation))
    }

    /// Where the member at `index` in [`Record::members`] lies, unless the record is damaged before its end.
    pub(crate) fn span(&self, index: usize) -> Option<Span<'a>> {
        Self::pass(&mut self.cursor_before(index)?, &self.record.members[index]).ok()
    }

    /// A cursor that has passed the members before the one at `index`.
    #[inline]
    pub(crate) fn cursor_before(&self, index: usize) -> Option<Cursor<'a>> {
        let mut cursor = Cursor::open(self.record, self.bytes, 0, self.generation, |_, _| self.shape).ok()?;
        for member in &self.record.members[..index] {
            Self::pass(&mut cursor, member).ok()?;
        }
        Some(cursor)
    }

    /// The record as it stands at `offset` in a file.
    #[inline(always)]
    pub const fn at(self, offset: u64) -> Frame<'a> {
        Frame { offset, view: self, missing: &[] }
    }
}

impl<'a> Cursor<'a> {
    /// The record: all that its length covers or, if it has no length rule, all that was passed.
    #[inline(always)]
    pub fn view(&self) -> View<'a> {
        View::new(self.record(), self.own_bytes(), self.generation(), Some(self.shape()))
    }
}

impl<'a> Frame<'a> {
    /// What can be read of a damaged record that `bytes` starts with.
    pub fn damaged(record: &'static Record, bytes: &'a [u8], generation: Generation, offset: u64) -> Option<Self> {
        let cursor = Cursor::open(record, bytes, 0, generation, |bytes, at| record.choose(bytes, at)).ok()?;
        Some(View::new(record, cursor.bytes(), generation, Some(cursor.shape())).at(offset))
    }
}

/// A record of one word that is valid, and has one shape, whatever its bits. So viewing it takes no check.
#[derive(Clone, Copy, Debug)]
pub struct WordLayout(View<'static>);

impl WordLayout {
    /// That of `record` in a generation, if it is such a record.
    pub fn of(record: &'static Record, generation: Generation) -> Option<Self> {
        let view = View::parse(record, &[0; 4], generation).ok()?;
        (record.accepts_anything() && view.bytes.len() == 4).then_some(Self(view))
    }

    /// The record with these bytes.
    #[inline(always)]
    pub fn view<'a>(&self, bytes: &'a [u8; 4]) -> View<'a> {
        View { bytes, ..self.0 }
    }
}

/// A [`Frame`] that outlasts its input.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug)]
pub struct KeptFrame {
    offset: u64,
    record: &'static Record,
    generation: Generation,
    shape: Option<ShapeId>,
    bytes: alloc::boxed::Box<[u8]>,
    missing: alloc::boxed::Box<[bool]>,
}

#[cfg(feature = "alloc")]
impl KeptFrame {
    /// Copies a frame.
    pub fn new(&Frame { offset, view, missing }: &Frame<'_>) -> Self {
        let View { record, bytes, generation, shape } = view;
        Self { offset, record, generation, shape, bytes: bytes.into(), missing: missing.into() }
    }

    /// The frame.
    pub fn frame(&self) -> Frame<'_> {
        let view = View::new(self.record, &self.bytes, self.generation, self.shape);
        Frame { offset: self.offset, view, missing: &self.missing }
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(self.record.label);
        for field in self.shape.iter().flat_map(|&shape| self.record.fields_of(shape)) {
            if field.is_number() && field.count.is_none() {
                fields.field(field.name, &Value::of(field, field.raw(self.bytes, 0), self.generation));
            }
        }
        fields.finish_non_exhaustive()
    }
}
