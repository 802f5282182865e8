//! The records of one input that have been read and not yet settled.

use std::boxed::Box;
use std::collections::VecDeque;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{Placed, Side, Source, Tape};
use crate::{Frame, Generation, Record, ShapeId, View};

/// A run of differences is aligned as long as it is within half of these.
const MOST_RECORDS: usize = 200_000;
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Window<'i, S: Source> {
    source: S,
    /// `Some` once the input has ended, with its failure if it had one.
    end: Option<Option<S::Error>>,
    records: VecDeque<Held>,
    bytes: Vec<u8>,
    /// How many bytes have been dropped from the front of `bytes`.
    dropped: usize,
    scratch: Tape<'i>,
}

struct Held {
    record: &'static Record,
    generation: Generation,
    shape: Option<ShapeId>,
    offset: u64,
    start: usize,
    size: usize,
    missing: Box<[bool]>,
    section: Option<Rc<str>>,
    /// Equal for records that compare equal.
    key: Option<u128>,
}

impl<'i, S: Source> Window<'i, S> {
    pub(super) fn new(source: S, ignored: &'i [String]) -> Self {
        Self { source, end: None, records: VecDeque::new(), bytes: Vec::new(), dropped: 0, scratch: Tape::new(ignored) }
    }

    /// Passes the records that both inputs start with. Gives whether any is left.
    pub(super) fn skip_equal(a: &mut Self, b: &mut Self) -> bool {
        loop {
            for window in [&mut *a, &mut *b].into_iter().filter(|window| window.records.is_empty()) {
                window.read();
            }
            match (a.len(), b.len()) {
                (0, 0) => return false,
                (1.., 1..) if same_bytes(&a.get(0).frame, &b.get(0).frame) => {}
                _ => return true,
            }
            a.drop_first(1);
            b.drop_first(1);
        }
    }

    pub(super) fn fill(&mut self) {
        let unused = self.records.front().map_or(self.bytes.len(), |first| first.start - self.dropped);
        self.bytes.drain(..unused);
        self.dropped += unused;
        while self.len() < MOST_RECORDS && self.bytes.len() < MOST_BYTES && self.read() {}
    }

    fn read(&mut self) -> bool {
        if self.has_ended() {
            return false;
        }
        let read = self.source.next_record(|Placed { frame: Frame { offset, view, missing }, section }| {
            let known =
                self.records.back().and_then(|last| last.section.clone()).filter(|last| Some(&**last) == section);
            self.records.push_back(Held {
                record: view.record(),
                generation: view.generation(),
                shape: view.shape(),
                offset,
                start: self.dropped + self.bytes.len(),
                size: view.bytes().len(),
                missing: missing.into(),
                section: known.or_else(|| section.map(Rc::from)),
                key: None,
            });
            self.bytes.extend_from_slice(view.bytes());
        });
        if !matches!(read, Ok(true)) {
            self.end = Some(read.err());
        }
        !self.has_ended()
    }

    pub(super) fn drop_first(&mut self, count: usize) {
        self.records.drain(..count);
        if self.records.is_empty() {
            self.bytes.clear();
        }
    }

    /// A value for each record, which is the same for records that compare equal.
    pub(super) fn keys(&mut self) -> impl Iterator<Item = u128> {
        let mut tape = std::mem::replace(&mut self.scratch, Tape::new(&[]));
        for index in (0..self.len()).rev() {
            if self.records[index].key.is_some() {
                break;
            }
            let Frame { view, missing, .. } = self.get(index).frame;
            // Equal bytes are the quick way to equal values, unless some values do not count.
            let content = if tape.ignores_any() || !missing.is_empty() {
                self.side(index, &mut tape).values.identity()
            } else {
                view.bytes()
            };
            self.records[index].key = Some(xxh3_128_with_seed(content, view.record().id.into()));
        }
        self.scratch = tape;
        self.records.iter().filter_map(|held| held.key)
    }

    pub(super) fn get(&self, index: usize) -> Placed<'_> {
        let held = &self.records[index];
        let view =
            View::new(held.record, &self.bytes[held.start - self.dropped..][..held.size], held.generation, held.shape);
        Placed { frame: Frame { offset: held.offset, view, missing: &held.missing }, section: held.section.as_deref() }
    }

    pub(super) fn side<'a>(&'a self, index: usize, tape: &'a mut Tape<'_>) -> Side<'a> {
        let placed = self.get(index);
        Side { placed, values: tape.record(|tape| self.source.describe(&placed.frame, tape)) }
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// Whether the input failed with no record at or after `index`.
    pub(super) fn failed_before(&self, index: usize) -> bool {
        matches!(self.end, Some(Some(_))) && index >= self.len()
    }

    pub(super) fn into_failure(self) -> Option<S::Error> {
        self.end.flatten()
    }
}

fn same_bytes(a: &Frame<'_>, b: &Frame<'_>) -> bool {
    a.view.record().id == b.view.record().id && a.view.bytes() == b.view.bytes() && a.missing == b.missing
}
