//! Leads a visitor through a record.

use core::ops::Range;

use crate::cursor::{odd, split_at_nul};
use crate::flag_text::FlagText;
use crate::leb128::Leb128;
use crate::{
    Computed, Cursor, Error, Field, Frame, Item, Key, Kind, Length, Member, Nest, Record, Role, Shape, ShapeId,
};
use crate::{Value, View, Visitor};

struct Walk<'a, 'v, V> {
    frame: &'v Frame<'a>,
    visitor: &'v mut V,
}

impl Frame<'_> {
    /// Shows `visitor` every field. Of a damaged record, it shows those before the damage.
    #[inline]
    pub fn walk(&self, visitor: &mut impl Visitor) {
        match self.view.shape() {
            Some(shape) if self.view.is_all_fixed() && self.walk_fixed_part(visitor) => {
                visitor.passed(self.view.record(), shape, self.view.bytes());
            }
            _ => Walk { frame: self, visitor }.run(),
        }
    }

    /// Shows the fixed part with its reserved bits, if the visitor has a quick way to take it. Gives whether it did.
    #[inline]
    pub fn walk_fixed_part(&self, visitor: &mut impl Visitor) -> bool {
        let (record, bytes) = (self.view.record(), self.view.bytes());
        let Some(shape) = self.view.shape().filter(|_| self.missing.is_empty() && !record.has_checks) else {
            return false;
        };
        let is_shown = visitor.fixed_part(&self.view);
        if is_shown {
            Walk { frame: self, visitor }.reserved(record.shape(shape), bytes);
        }
        is_shown
    }
}

impl<'a, V: Visitor> Walk<'a, '_, V> {
    fn run(&mut self) {
        let view = self.frame.view;
        if view.shape().is_none() {
            self.blob(Key::UNDECODED, view.record(), view.bytes());
        } else if let Some(cursor) = view.cursor_before(0) {
            // Whoever made the frame of a damaged record holds the error already.
            let _ = self.record(view.record(), cursor);
        }
    }

    fn record(&mut self, record: &'static Record, mut cursor: Cursor<'a>) -> Result<usize, Error> {
        if !(self.frame.missing.is_empty() && self.visitor.fixed_part(&cursor.view())) {
            record.fields_of(cursor.shape()).for_each(|field| self.field(field, &cursor));
        }
        self.reserved(record.shape(cursor.shape()), cursor.bytes());
        for member in record.members_of(cursor.shape()) {
            self.member(member, &mut cursor)?;
        }
        let bytes = cursor.view().bytes();
        if cursor.position() < bytes.len() {
            self.blob(Key::SURPLUS, record, &bytes[cursor.position()..]);
        }
        if record.has_checks && !self.lacks(bytes) {
            self.invalid(record, cursor.shape(), bytes);
        }
        self.visitor.passed(record, cursor.shape(), bytes);
        Ok(bytes.len())
    }

    #[cold]
    fn invalid(&mut self, record: &Record, shape: ShapeId, bytes: &[u8]) {
        let mut fields = record.invalid_fields(shape, bytes).enumerate().peekable();
        if fields.peek().is_some() {
            self.visitor.begin(Key::Name(Key::INVALID), Nest::Values);
            for (index, field) in fields {
                self.visitor.value(Key::Index(index), Value::Text(field.name.as_bytes()));
            }
            self.visitor.end();
        }
    }

    fn nested(&mut self, key: Key, record: &'static Record, bytes: &'a [u8], gap: usize) -> Result<usize, Error> {
        let generation = self.frame.view.generation();
        let cursor = Cursor::open(record, bytes, gap, generation, |bytes, at| record.choose(bytes, at))?;
        self.visitor.begin(key, Nest::Record(record));
        let size = self.record(record, cursor);
        self.visitor.end();
        size
    }

    #[inline]
    fn field(&mut self, field: &'static Field, cursor: &Cursor<'a>) {
        let bytes = cursor.bytes();
        match (field.role, field.count) {
            (Role::Constant, _) => {}
            (Role::Plain, None) if field.flags => {
                let mut text = FlagText::new();
                self.visitor.field(field, text.of(field, self.number(field, bytes, 0), cursor.generation()));
            }
            (Role::Plain, None) if field.is_number() => self.visitor.field(field, self.number(field, bytes, 0)),
            (Role::Plain, None) => self.element(Key::Name(field.name), field, bytes, 0),
            (Role::Plain, Some(count)) => {
                let nest = if matches!(field.kind, Kind::Record(_)) { Nest::List } else { Nest::Values };
                self.visitor.begin(Key::Name(field.name), nest);
                (0..count).for_each(|index| self.element(Key::Index(index as usize), field, bytes, index));
                self.visitor.end();
            }
            (Role::Computed(sum), _) if !self.agrees(field, sum, *cursor) => {
                self.visitor.field(field, self.number(field, bytes, 0));
            }
            // A parity that is right says nothing.
            (Role::Computed(Computed { checksum: Some(_), .. }), _) if field.bits.width == 1 => {}
            _ => self.visitor.derived(field, self.number(field, bytes, 0)),
        }
    }

    fn element(&mut self, key: Key, field: &'static Field, bytes: &'a [u8], index: u32) {
        let held = &bytes[field.bits.nth(index).range()];
        match field.kind {
            Kind::Record(record) => {
                // Cannot fail: only records that accept anything are placed in a fixed part.
                let _ = self.nested(key, record, held, 0);
            }
            Kind::Bytes => self.visitor.value(key, self.known(held, Value::Bytes(held))),
            Kind::Text => {
                let (text, padding) = split_at_nul(held);
                self.visitor.value(key, self.known(held, Value::Text(text)));
                self.padding(field.name, odd(padding, padding.len()));
            }
            _ => self.item(key, field, bytes, index),
        }
    }

    /// A number in a list or a sequence.
    #[inline(always)]
    fn item(&mut self, key: Key, field: &Field, bytes: &[u8], index: u32) {
        let value = self.number(field, bytes, index);
        if field.flags {
            self.visitor.value(key, FlagText::new().of(field, value, self.frame.view.generation()));
        } else {
            self.visitor.value(key, value);
        }
    }

    #[inline(always)]
    fn number(&self, field: &Field, bytes: &[u8], index: u32) -> Value<'static> {
        if !self.frame.missing.is_empty() && field.parts().any(|part| self.lacks(&bytes[part.nth(index).range()])) {
            return Value::Unknown;
        }
        Value::of(field, field.raw(bytes, index), self.frame.view.generation())
    }

    /// Whether a computed field holds what encoding would work out.
    fn agrees(&self, field: &Field, computed: &Computed, mut cursor: Cursor<'a>) -> bool {
        let mut count = 0;
        for member in cursor.record().members_of(cursor.shape()) {
            let Ok(span) = View::pass(&mut cursor, member) else { return false };
            if computed.counts(member) {
                count = span.count;
            }
        }
        field.is_as_computed(cursor.view().bytes(), count, self.frame.offset)
    }

    #[inline]
    fn reserved(&mut self, shape: &Shape, bytes: &[u8]) {
        for &(byte, mask) in shape.reserved {
            let word = shape.word(byte);
            let bits = word.get(bytes) & u64::from(mask);
            if mask == u32::MAX && self.lacks(&bytes[word.range()]) {
                self.visitor.value(Key::Reserved(byte), Value::Unknown);
            } else if bits != 0 {
                self.visitor.value(Key::Reserved(byte), Value::Hex(bits, 8));
            }
        }
    }

    fn member(&mut self, member: &'static Member, cursor: &mut Cursor<'a>) -> Result<(), Error> {
        let key = Key::Name(member.name);
        let span = match member.item {
            Item::Record(record) if member.is_list() => {
                self.visitor.begin(key, Nest::List);
                let mut indices = 0..;
                let next = |bytes, gap| self.nested(Key::Index(indices.next().unwrap_or(0)), record, bytes, gap);
                let span = cursor.elements(member, Some(next));
                self.visitor.end();
                span?
            }
            Item::Record(record) => cursor.elements(member, Some(|bytes, gap| self.nested(key, record, bytes, gap)))?,
            _ => cursor.member(member)?,
        };
        match member.item {
            Item::Record(_) => {}
            Item::Bytes if span.content.is_empty() && matches!(member.length, Length::UpTo(_)) => {}
            Item::Leb128(field) => {
                let value = Value::of(field, Leb128::raw(span.content, field), cursor.generation());
                self.visitor.value(key, self.known(span.content, value));
            }
            Item::Bytes => self.visitor.value(key, self.known(span.content, Value::Bytes(span.content))),
            Item::Text | Item::NulText => self.visitor.value(key, self.known(span.content, Value::Text(span.content))),
            Item::Number(field) if member.is_list() => self.numbers(key, field, span.content, span.count),
            Item::Number(field) => self.item(key, field, span.content, 0),
        }
        self.padding(member.name, span.odd_padding);
        Ok(())
    }

    fn numbers(&mut self, key: Key, field: &Field, bytes: &[u8], count: usize) {
        self.visitor.begin(key, Nest::Values);
        for (index, number) in bytes.chunks_exact(field.bits.size as usize).take(count).enumerate() {
            self.item(Key::Index(index), field, number, 0);
        }
        self.visitor.end();
    }

    fn padding(&mut self, name: &str, odd_padding: Option<&[u8]>) {
        if let Some(padding) = odd_padding {
            self.visitor.value(Key::Padding(name), Value::Bytes(padding));
        }
    }

    /// Content with no layout.
    fn blob(&mut self, name: &str, record: &Record, bytes: &[u8]) {
        if record.words && bytes.len().is_multiple_of(4) {
            self.numbers(Key::Name(name), &Field::WORD, bytes, bytes.len() / 4);
        } else {
            self.visitor.value(Key::Name(name), self.known(bytes, Value::Bytes(bytes)));
        }
    }

    fn known<'b>(&self, held: &[u8], value: Value<'b>) -> Value<'b> {
        if self.lacks(held) { Value::Unknown } else { value }
    }

    /// Whether the input left out any of `held`, which is part of the frame's bytes.
    #[inline]
    fn lacks(&self, held: &[u8]) -> bool {
        !self.frame.missing.is_empty() && self.words_of(held).any(|word| self.frame.missing.get(word) == Some(&true))
    }

    fn words_of(&self, held: &[u8]) -> Range<usize> {
        let start = held.as_ptr().addr() - self.frame.view.bytes().as_ptr().addr();
        start / 4..(start + held.len()).div_ceil(4)
    }
}
