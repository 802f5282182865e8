//! The text of a record's fixed part, worked out once for all records of its kind.
//!
//! A template is made by having a writer write each field, so it holds no rule of its own on how fields look.

use std::boxed::Box;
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
    /// The pieces' entries. Each is the length of a text, and then that text.
    entries: Box<[u8]>,
    pieces: Box<[Piece]>,
    after: S,
}

/// The text of a few narrow fields, from a table with an entry for each value of their bits, and then a wide value.
#[derive(Debug)]
struct Piece {
    selector: Selector,
    start: u32,
    stride: u32,
    value: Option<Wide>,
}

/// Bits that lie within two bytes, whatever their integer's size and byte order. The default has none.
#[derive(Clone, Copy, Debug, Default)]
struct Selector {
    bytes: [u32; 2],
    shift: u8,
    mask: u8,
}

#[derive(Clone, Copy, Debug)]
struct Wide {
    field: &'static Field,
    notation: Notation,
}

#[derive(Clone, Copy, Debug)]
enum Notation {
    Decimal,
    Hex {
        digits: u8,
    },
    /// The field is more than a number.
    Other,
}

/// A template being made.
#[derive(Default)]
struct Draft {
    entries: Vec<u8>,
    pieces: Vec<Piece>,
    /// The next piece's, so far.
    selector: Selector,
    texts: Vec<Vec<u8>>,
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
        let bytes = view.bytes();
        for piece in &self.pieces {
            let entry = &self.entries[piece.start as usize + piece.stride as usize * piece.selector.get(bytes)..];
            let (length, text) = entry.split_first_chunk().expect("an entry starts with its length");
            match (text.first_chunk::<SHORT>(), u32::from_ne_bytes(*length) as usize) {
                (Some(text), length @ ..=SHORT) => writer.out().leading(text, length),
                (_, length) => writer.out().bytes(&text[..length]),
            }
            let Some(Wide { field, notation }) = piece.value else { continue };
            match notation {
                Notation::Decimal => writer.bare_value(Value::Unsigned(field.bits.get(bytes) << field.shift)),
                Notation::Hex { digits } => writer.bare_value(Value::Hex(field.bits.get(bytes) << field.shift, digits)),
                Notation::Other => writer.bare_value(Value::of(field, field.raw(bytes, 0), view.generation())),
            }
        }
        *writer.state() = self.after;
    }

    #[cold]
    #[inline(never)]
    fn of<'w>(writer: &mut impl Writer<'w, State = S>, view: &View<'_>) -> Option<Self> {
        let fields =
            Vec::from_iter(view.record().fields_of(view.shape()?).filter(|field| field.role != Role::Constant));
        if !fields.iter().all(|field| is_plain(field)) {
            return None;
        }
        let before = *writer.state();
        let (mut draft, mut rest) = (Draft { texts: vec![Vec::new()], ..Draft::default() }, &fields[..]);
        while let [first, ..] = rest {
            let narrow = (1..=rest.len()).map_while(|count| Some((count, shared_bits(&rest[..count])?))).last();
            let count = narrow.map_or(1, |(count, _)| count);
            match narrow {
                Some((_, bits)) => draft.add_table(writer, &rest[..count], bits, view.generation()),
                None => draft.add_value(writer, first),
            }
            rest = &rest[count..];
        }
        if draft.texts.iter().any(|text| !text.is_empty()) {
            draft.end_piece(None);
        }
        draft.entries.extend([0; SHORT]);
        let after = std::mem::replace(writer.state(), before);
        u32::try_from(draft.entries.len()).ok()?;
        Some(Self { entries: draft.entries.into(), pieces: draft.pieces.into(), after })
    }
}

impl Draft {
    fn add_table<'w>(&mut self, writer: &mut impl Writer<'w>, fields: &[&Field], bits: Bits, generation: Generation) {
        if self.texts.len() > 1 {
            self.end_piece(None);
        }
        let (state, start) = (*writer.state(), self.texts.remove(0));
        self.selector = Selector::of(bits);
        for all in 0..=bits.max() {
            *writer.state() = state;
            let mut text = start.clone();
            for field in fields {
                let raw = all >> (field.bits.low - bits.low) & field.bits.max();
                text.extend(text_of(writer, field, Value::of(field, raw, generation)));
            }
            self.texts.push(text);
        }
    }

    fn add_value<'w>(&mut self, writer: &mut impl Writer<'w>, field: &'static Field) {
        let text = text_of(writer, field, Value::Unsigned(MARK));
        let Some((before, after)) = bstr::ByteSlice::rsplit_once_str(&text[..], itoa::Buffer::new().format(MARK))
        else {
            return;
        };
        let is_bare = field.kind == Kind::Unsigned && field.stored == Stored::Plain && field.high.is_empty();
        let notation = match Value::of(field, 0, Generation::default()) {
            Value::Unsigned(_) if is_bare => Notation::Decimal,
            Value::Hex(_, digits) if is_bare => Notation::Hex { digits },
            _ => Notation::Other,
        };
        self.append(before);
        self.end_piece(Some(Wide { field, notation }));
        self.append(after);
    }

    fn append(&mut self, more: &[u8]) {
        self.texts.iter_mut().for_each(|text| text.extend(more));
    }

    fn end_piece(&mut self, value: Option<Wide>) {
        let texts = std::mem::replace(&mut self.texts, vec![Vec::new()]);
        let (start, stride) = (self.entries.len(), size_of::<u32>() + texts.iter().map(Vec::len).max().unwrap_or(0));
        for (count, text) in (1..).zip(texts) {
            self.entries.extend((text.len() as u32).to_ne_bytes());
            self.entries.extend(text);
            self.entries.resize(start + count * stride, 0);
        }
        let selector = std::mem::take(&mut self.selector);
        self.pieces.push(Piece { selector, start: start as u32, stride: stride as u32, value });
    }
}

impl Selector {
    fn of(bits: Bits) -> Self {
        let byte_of = |bit: u8| match u32::from(bit / 8) {
            index if bits.big_endian => bits.byte + bits.size - 1 - index,
            index => bits.byte + index,
        };
        Self { bytes: [bits.low, bits.low + bits.width - 1].map(byte_of), shift: bits.low % 8, mask: bits.max() as u8 }
    }

    #[inline(always)]
    fn get(self, bytes: &[u8]) -> usize {
        let [low, high] = self.bytes;
        (usize::from(bytes[high as usize]) << 8 | usize::from(bytes[low as usize])) >> self.shift
            & usize::from(self.mask)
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

#[cfg(test)]
mod tests {
    use super::{Bits, Selector, TABLE_BITS};

    #[test]
    fn a_selector_reads_the_bits_of_any_integer() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let (size, width) = (random.u8(1..=16), random.u8(1..=TABLE_BITS));
            let bits = Bits::new(random.u32(..4), size.into(), random.u8(..=8 * size - width), width);
            let bits = if random.bool() { bits.big_endian() } else { bits };
            let bytes = [(); 20].map(|()| random.u8(..));
            assert_eq!(Selector::of(bits).get(&bytes[..bits.range().end]) as u64, bits.get(&bytes), "{bits:?}");
        }
    }
}
