//! [`Stream::frame`] for one generation and engine, with a table for the common cases.

use alloc::vec;
use alloc::vec::Vec;

use crate::{
    Bits, Choice, Engine, Entry, Error, Generation, Header, Length, LengthRule, Record, ShapeId, Stream, Test, View,
};

/// Frames records from descriptors, which may have been loaded at run time.
#[derive(Clone, Debug)]
pub struct Framer {
    stream: Stream,
    generation: Generation,
    engine: Option<Engine>,
    lanes: Vec<Lane>,
}

/// One header, as masks over a record's first eight bytes.
#[derive(Clone, Debug)]
struct Lane {
    pattern: Pattern,
    key: BitWindow,
    /// The length rule that most of the header's packets share. Taking it from here rather than from
    /// the slot keeps the table out of the chain of loads from one packet to the next.
    length: QuickLength,
    slots: Vec<Option<KnownShape>>,
    /// What to try in order where no slot holds. The first list serves all keys that no entry has.
    cases: Vec<Vec<Case>>,
    /// By key, the index of its list in `cases`.
    case_lists: Vec<u32>,
}

/// Tests for single values within a record's first eight bytes.
#[derive(Clone, Copy, Debug, Default)]
struct Pattern {
    mask: u64,
    value: u64,
}

/// One shape of a packet that shares its key, has variants or has a length rule of its own.
#[derive(Clone, Copy, Debug)]
struct Case {
    packet: Pattern,
    shape: Pattern,
    length: QuickLength,
    slot: KnownShape,
    /// Whether the packet has no later shape.
    is_last: bool,
}

/// A packet whose key and length decide its shape.
#[derive(Clone, Copy, Debug)]
struct KnownShape {
    record: &'static Record,
    shape: ShapeId,
    least: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct BitWindow {
    shift: u32,
    mask: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct QuickLength {
    /// The count, already multiplied, as each step from one packet's header to the next adds to the time.
    scaled: BitWindow,
    constant: u64,
}

impl Framer {
    /// Prepares to frame the records after a stream's first. No `engine` means any.
    pub fn new(stream: Stream, generation: Generation, engine: Option<Engine>) -> Self {
        let mut lanes = Vec::from_iter(stream.headers.iter().map_while(|header| Lane::new(header, generation, engine)));
        // The header with the most packets is tried first, unless an earlier one could claim its words.
        if let Some(busiest) = (0..lanes.len()).max_by_key(|&index| lanes[index].cases.len())
            && lanes[..busiest].iter().all(|earlier| earlier.pattern.excludes(lanes[busiest].pattern))
        {
            lanes[..=busiest].rotate_right(1);
        }
        Self { stream, generation, engine, lanes }
    }

    /// The stream.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// The generation.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// Whether a record exists in this generation and engine.
    pub fn admits(&self, record: &Record) -> bool {
        record.gens.has(self.generation) && self.engine.is_none_or(|engine| record.engines.has(engine))
    }

    /// The record that `bytes` start with, unchecked.
    pub fn identify(&self, bytes: &[u8]) -> Result<&'static Record, Error> {
        self.stream.identify(bytes, self.generation, self.engine)
    }

    /// Checks the record that `bytes` start with. [`Cause::Cut`](crate::Cause::Cut) asks for more input.
    #[inline(always)]
    pub fn frame<'a>(&self, bytes: &'a [u8]) -> Result<View<'a>, Error> {
        match self.look_up(bytes) {
            Some(view) => Ok(view),
            None => self.search(bytes),
        }
    }

    /// Frames without the table. Damage that repeats is one record.
    pub(super) fn search<'a>(&self, bytes: &'a [u8]) -> Result<View<'a>, Error> {
        let view = self.stream.frame(bytes, self.generation, self.engine)?;
        if !view.record().is_damage() {
            return Ok(view);
        }
        let count = bytes.chunks_exact(view.bytes().len().max(1)).take_while(|next| *next == view.bytes()).count();
        Ok(View::run(view.record(), &bytes[..count * view.bytes().len()], self.generation))
    }

    #[inline(always)]
    pub(super) fn look_up<'a>(&self, bytes: &'a [u8]) -> Option<View<'a>> {
        self.table()(bytes)
    }

    /// [`Self::look_up`] for a loop, which can then keep what it needs in registers.
    #[inline(always)]
    pub(super) fn table<'a>(&self) -> impl Fn(&'a [u8]) -> Option<View<'a>> {
        let (lanes, generation) = (self.lanes.split_first(), self.generation);
        #[inline(always)]
        move |bytes| {
            let (word, (first, others)) = (u64::from_le_bytes(*bytes.first_chunk()?), lanes?);
            let lane =
                if first.pattern.holds(word) { first } else { others.iter().find(|lane| lane.pattern.holds(word))? };
            let (size, key) = (lane.length.of_word(word), lane.key.of(word) as usize);
            let (slot, size) = match lane.slots.get(key)? {
                Some(slot) if size >= slot.least.into() => (slot, size),
                _ => Case::find(&lane.cases[*lane.case_lists.get(key)? as usize], word)?,
            };
            Some(View::new(slot.record, bytes.get(..usize::try_from(size).ok()?)?, generation, Some(slot.shape)))
        }
    }
}

impl Lane {
    const MAX_KEY: u64 = 0xffff;

    fn new(header: &Header, generation: Generation, engine: Option<Engine>) -> Option<Self> {
        let pattern = Pattern::new(header.tests)?;
        let key = header.key.map_or(Some(BitWindow::default()), BitWindow::new)?;
        let length = header.entries.last().and_then(|entry| QuickLength::of(entry.record, generation));
        let mut keys = Vec::from_iter(header.entries.iter().filter_map(|entry| entry.key));
        keys.retain(|&key| key <= Self::MAX_KEY && length.is_some());
        keys.dedup();
        let slot = |key| {
            let entry = header.candidates(key, generation, engine).next()?;
            KnownShape::new(header, entry, generation).filter(|_| QuickLength::of(entry.record, generation) == length)
        };
        let cases_of = |key| Case::all(header.candidates(key, generation, engine), generation);
        let count = if length.is_some() { keys.last().map_or(1, |&last| last as usize + 1) } else { 0 };
        let (mut slots, mut cases, mut case_lists) = (vec![slot(None); count], vec![cases_of(None)], vec![0; count]);
        for key in keys {
            (slots[key as usize], case_lists[key as usize]) = (slot(Some(key)), cases.len() as u32);
            cases.push(cases_of(Some(key)));
        }
        Some(Self { pattern, key, length: length.unwrap_or_default(), slots, cases, case_lists })
    }
}

impl KnownShape {
    fn new(header: &Header, entry: &Entry, generation: Generation) -> Option<Self> {
        let record = entry.record;
        let choice = record.choices.iter().find(|choice| record.shape(choice.shape).gens.has(generation))?;
        let settled =
            |test: &Test| header.tests.contains(test) || (entry.key.is_some() && Some(test.bits) == header.key);
        Self::of(record, choice, generation).filter(|_| entry.tests.is_empty() && choice.tests.iter().all(settled))
    }

    /// The slot of a choice whose members need no check.
    fn of(record: &'static Record, choice: &Choice, generation: Generation) -> Option<Self> {
        let mut members = record.members_of(choice.shape);
        let is_plain = members.all(|member| member.length == Length::Rest && member.needs_no_check());
        (is_plain && !record.is_damage()).then(|| {
            let least = choice.needs.max(record.length_rule(generation).map_or(0, |rule| rule.least));
            Self { record, shape: choice.shape, least }
        })
    }
}

impl Case {
    /// The shapes of these packets in order, up to the first that a case cannot express.
    fn all(entries: impl Iterator<Item = &'static Entry>, generation: Generation) -> Vec<Self> {
        let of_entry = |entry: &'static Entry| {
            let record = entry.record;
            let choices =
                Vec::from_iter(record.choices.iter().filter(|choice| record.shape(choice.shape).gens.has(generation)));
            (0..choices.len().max(1)).map(move |index| {
                let choice = choices.get(index)?;
                Some(Self {
                    packet: Pattern::new(entry.tests)?,
                    shape: Pattern::new(choice.tests)?,
                    length: QuickLength::of(record, generation)?,
                    slot: KnownShape::of(record, choice, generation)?,
                    is_last: index + 1 == choices.len(),
                })
            })
        };
        entries.flat_map(of_entry).map_while(|case| case).collect()
    }

    #[inline(always)]
    fn find(cases: &[Self], word: u64) -> Option<(&KnownShape, u64)> {
        for case in cases.iter().filter(|case| case.packet.holds(word)) {
            let size = case.length.of_word(word);
            if case.shape.holds(word) && size >= case.slot.least.into() {
                return Some((&case.slot, size));
            }
            if case.is_last {
                break;
            }
        }
        None
    }
}

impl Pattern {
    fn new(tests: &[Test]) -> Option<Self> {
        tests.iter().try_fold(Self::default(), |Self { mask, value }, test| {
            let window = BitWindow::new(test.bits).filter(|_| test.low == test.high)?;
            let (bits, wanted) = (window.mask << window.shift, test.low << window.shift);
            ((value ^ wanted) & mask & bits == 0).then_some(Self { mask: mask | bits, value: value | wanted })
        })
    }

    fn excludes(self, other: Self) -> bool {
        (self.value ^ other.value) & self.mask & other.mask != 0
    }

    #[inline(always)]
    fn holds(self, word: u64) -> bool {
        word & self.mask == self.value
    }
}

impl BitWindow {
    fn new(bits: Bits) -> Option<Self> {
        let fits = bits.range().end <= 8 && (!bits.big_endian || bits.size == 1);
        fits.then(|| Self { shift: bits.byte * 8 + u32::from(bits.low), mask: bits.max() })
    }

    #[inline(always)]
    fn of(self, word: u64) -> u64 {
        word.rotate_right(self.shift) & self.mask
    }
}

impl QuickLength {
    #[inline(always)]
    fn of_word(self, word: u64) -> u64 {
        self.scaled.of(word) + self.constant
    }

    fn of(record: &Record, generation: Generation) -> Option<Self> {
        let LengthRule { sum, .. } = record.length_rule(generation)?;
        let constant = u32::try_from(sum.constant).ok()?.into();
        match sum.terms {
            [] => Some(Self { constant, ..Self::default() }),
            [term] if term.bits.width <= 32 && term.factor.is_power_of_two() => {
                let (BitWindow { shift, mask }, scale) = (BitWindow::new(term.bits)?, term.factor.ilog2());
                Some(Self { scaled: BitWindow { shift: shift.wrapping_sub(scale), mask: mask << scale }, constant })
            }
            _ => None,
        }
    }
}
