//! The text of a record's fixed part, worked out once for all records of its kind.
//!
//! A template is made by having a writer write each field, so it holds no rule of its own on how fields look.

use std::ops::Range;
use std::vec::Vec;

use super::Output;
use crate::{Bits, Field, Generation, Kind, Record, Role, ShapeId, Stored, Value, View, Visitor};

/// Flags that lie within this many bits share a table.
const TABLE_BITS: u8 = 6;
/// Making a template costs as much as writing this many records without one.
const PAYS_AFTER: u32 = 28;
/// A text of up to this size is copied as if it had that size, which takes no call.
const SHORT: usize = 64;
/// No field's text holds its digits, so it shows where a value goes.
const MARK: u64 = u64::MAX - 58;

/// A writer whose text for a field depends only on the value and on its state.
pub(super) trait Writer<'w>: Visitor + Sized {
    type State: Copy + PartialEq;

    fn out(&mut self) -> &mut Output<'w>;
    fn state(&mut self) -> &mut Self::State;
    fn templates(&mut self) -> &mut Templates<Self::State>;
    /// Writes a value with no name.
    fn bare_value(&mut self, value: Value<'_>);
}

/// By record id, which formats share.
#[derive(Debug)]
pub(super) struct Templates<S>(Vec<Vec<Slot<S>>>);

#[derive(Debug)]
struct Slot<S> {
    record: &'static Record,
    shape: Option<ShapeId>,
    generation: Generation,
    before: S,
    uses: u32,
    template: Option<Template<S>>,
}

#[derive(Debug)]
struct Template<S> {
    text: Vec<u8>,
    /// Places in `text`, which pieces refer to by index.
    spans: Vec<Range<usize>>,
    pieces: Vec<Piece>,
    after: S,
}

#[derive(Debug)]
enum Piece {
    /// The text of a few narrow fields, for each value of their bits.
    Table {
        bits: Bits,
        first_span: usize,
    },
    /// Text, and a wide field that is only a number.
    Number {
        span: usize,
        bits: Bits,
        shift: u8,
        hex_digits: Option<u8>,
    },
    /// Text, and any other wide field.
    Value {
        span: usize,
        field: &'static Field,
    },
    Text {
        span: usize,
    },
}

impl<S> Default for Templates<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Writes the fixed part of `view`, unless it has no template.
#[inline]
pub(super) fn write<'w, W: Writer<'w>>(writer: &mut W, view: &View<'_>) -> bool {
    let mut templates = std::mem::take(writer.templates());
    let slot = templates.slot(view, *writer.state());
    if slot.uses <= PAYS_AFTER {
        slot.uses += 1;
        slot.template = (slot.uses > PAYS_AFTER).then(|| Template::of(writer, view)).flatten();
    }
    let is_written = slot.template.as_ref().map(|template| template.write(writer, view)).is_some();
    *writer.templates() = templates;
    is_written
}

impl<S: Copy + PartialEq> Templates<S> {
    /// Records in a list each start from another state, and get no template.
    const MOST_SLOTS: usize = 8;

    #[inline]
    fn slot(&mut self, view: &View<'_>, before: S) -> &mut Slot<S> {
        let (record, shape, generation) = (view.record(), view.shape(), view.generation());
        if self.0.len() <= record.id as usize {
            self.0.resize_with(record.id as usize + 1, Vec::new);
        }
        let slots = &mut self.0[record.id as usize];
        let is_this = |slot: &Slot<S>| {
            std::ptr::eq(slot.record, record)
                && (slot.shape, slot.generation) == (shape, generation)
                && slot.before == before
        };
        let index = slots.iter().position(is_this).unwrap_or_else(|| {
            slots.truncate(Self::MOST_SLOTS - 1);
            slots.push(Slot { record, shape, generation, before, uses: 0, template: None });
            slots.len() - 1
        });
        &mut slots[index]
    }
}

impl<S: Copy> Template<S> {
    #[inline]
    fn write<'w>(&self, writer: &mut impl Writer<'w, State = S>, view: &View<'_>) {
        for piece in &self.pieces {
            match *piece {
                Piece::Table { bits, first_span } => {
                    self.copy(first_span + bits.get(view.bytes()) as usize, writer.out())
                }
                Piece::Number { span, bits, shift, hex_digits } => {
                    self.copy(span, writer.out());
                    let number = bits.get(view.bytes()) << shift;
                    match hex_digits {
                        Some(digits) => writer.bare_value(Value::Hex(number, digits)),
                        None => writer.bare_value(Value::Unsigned(number)),
                    }
                }
                Piece::Text { span } => self.copy(span, writer.out()),
                Piece::Value { span, field } => {
                    self.copy(span, writer.out());
                    writer.bare_value(Value::of(field, field.raw(view.bytes(), 0), view.generation()));
                }
            }
        }
        *writer.state() = self.after;
    }

    #[inline(always)]
    fn copy(&self, span: usize, out: &mut Output<'_>) {
        let Range { start, end } = self.spans[span];
        match self.text[start..].first_chunk::<SHORT>() {
            Some(text) if end - start <= SHORT => out.leading(text, end - start),
            _ => out.bytes(&self.text[start..end]),
        }
    }

    #[cold]
    fn of<'w>(writer: &mut impl Writer<'w, State = S>, view: &View<'_>) -> Option<Self> {
        let fields =
            Vec::from_iter(view.record().fields_of(view.shape()?).filter(|field| field.role != Role::Constant));
        if !fields.iter().all(|field| is_plain(field)) {
            return None;
        }
        let before = *writer.state();
        let mut template = Self { text: Vec::new(), spans: Vec::new(), pieces: Vec::new(), after: before };
        // What follows a wide value goes in front of the next piece.
        let (mut rest, mut pending) = (&fields[..], Vec::new());
        while let [first, ..] = rest {
            let narrow = (1..=rest.len()).map_while(|count| Some((count, shared_bits(&rest[..count])?))).last();
            let count = narrow.map_or(1, |(count, _)| count);
            pending = match narrow {
                Some((_, bits)) => template.add_table(writer, &pending, &rest[..count], bits, view.generation()),
                None => template.add_value(writer, pending, first),
            };
            rest = &rest[count..];
        }
        if !pending.is_empty() {
            let span = template.add_span(&[&pending]);
            template.pieces.push(Piece::Text { span });
        }
        template.text.extend([0; SHORT]);
        template.after = std::mem::replace(writer.state(), before);
        Some(template)
    }

    fn add_table<'w>(
        &mut self,
        writer: &mut impl Writer<'w, State = S>,
        pending: &[u8],
        fields: &[&'static Field],
        bits: Bits,
        generation: Generation,
    ) -> Vec<u8> {
        let (state, first_span) = (*writer.state(), self.spans.len());
        for all in 0..=bits.max() {
            *writer.state() = state;
            let raw = |field: &Field| all >> (field.bits.low - bits.low) & field.bits.max();
            let texts = fields.iter().map(|field| text_of(writer, field, Value::of(field, raw(field), generation)));
            self.add_span(&[pending, &Vec::from_iter(texts).concat()]);
        }
        self.pieces.push(Piece::Table { bits, first_span });
        Vec::new()
    }

    fn add_value<'w>(
        &mut self,
        writer: &mut impl Writer<'w, State = S>,
        pending: Vec<u8>,
        field: &'static Field,
    ) -> Vec<u8> {
        let text = text_of(writer, field, Value::Unsigned(MARK));
        let Some((before, after)) = bstr::ByteSlice::rsplit_once_str(&text[..], itoa::Buffer::new().format(MARK))
        else {
            return pending;
        };
        let span = self.add_span(&[&pending, before]);
        let Field { bits, shift, .. } = *field;
        let is_bare = field.kind == Kind::Unsigned && field.stored == Stored::Plain && field.high.is_empty();
        self.pieces.push(match Value::of(field, 0, Generation::default()) {
            Value::Unsigned(_) if is_bare => Piece::Number { span, bits, shift, hex_digits: None },
            Value::Hex(_, digits) if is_bare => Piece::Number { span, bits, shift, hex_digits: Some(digits) },
            _ => Piece::Value { span, field },
        });
        after.to_vec()
    }

    fn add_span(&mut self, parts: &[&[u8]]) -> usize {
        let start = self.text.len();
        self.text.extend(parts.concat());
        self.spans.push(start..self.text.len());
        self.spans.len() - 1
    }
}

/// Whether a field is one number, which a walk shows as [`Value::of`] gives it.
fn is_plain(field: &Field) -> bool {
    let is_shown_alike = matches!(field.role, Role::Plain | Role::RecordLength | Role::MemberLength | Role::Tally);
    is_shown_alike && !field.flags && field.is_number() && field.count.is_none()
}

/// The bits that hold all of `fields`, if they are few enough for a table.
fn shared_bits(fields: &[&Field]) -> Option<Bits> {
    let first = fields.first()?.bits;
    let is_beside =
        |field: &&Field| field.high.is_empty() && Bits { low: first.low, width: first.width, ..field.bits } == first;
    let low = fields.iter().map(|field| field.bits.low).min()?;
    let width = fields.iter().map(|field| field.bits.low + field.bits.width).max()? - low;
    (fields.iter().all(is_beside) && width <= TABLE_BITS).then_some(Bits { low, width, ..first })
}

/// What the writer would write for a field. Its state moves on, but its output stays as it was.
fn text_of<'w>(writer: &mut impl Writer<'w>, field: &Field, value: Value<'_>) -> Vec<u8> {
    let hold = writer.out().hold();
    if field.role == Role::Plain {
        writer.field(field, value)
    } else {
        writer.derived(field, value)
    }
    writer.out().take_back(hold)
}
