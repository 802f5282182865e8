//! The records of one input that have been read and not yet settled.

use std::boxed::Box;
use std::string::String;
use std::vec::Vec;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Compared, Placed, Side, Subject, Tape};
use crate::{Frame, Generation, Record, ShapeId, View};

/// A run of differences is aligned as long as it is within half of these.
pub(super) const MOST_RECORDS: usize = 200_000;
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Window<'i, S: Compared> {
    source: S,
    /// `Some` once the input has ended, with its failure if it had one.
    end: Option<Option<S::Error>>,
    records: Vec<Kept>,
    /// The key of each record, as far as they have been asked for.
    keys: Vec<u64>,
    /// How many of `records` are settled. They stay until the next fill.
    settled: usize,
    bytes: Vec<u8>,
    contexts: Vec<Context>,
    ignored: &'i [String],
}

struct Kept {
    record: &'static Record,
    generation: Generation,
    shape: Option<ShapeId>,
    offset: u64,
    /// Where its bytes end. They start where those of the record before it end.
    end: u32,
}

/// What few inputs have, and neighbours mostly share. It holds until the next one.
struct Context {
    /// Where in `records` it starts.
    first: usize,
    section: Option<Box<str>>,
    missing: Box<[bool]>,
}

impl<'i, S: Compared> Window<'i, S> {
    pub(super) fn new(source: S, ignored: &'i [String]) -> Self {
        let (records, keys, bytes, contexts) = Default::default();
        Self { source, end: None, records, keys, settled: 0, bytes, contexts, ignored }
    }

    /// Passes the records that both inputs start with. Gives whether any is left.
    pub(super) fn skip_equal(a: &mut Self, b: &mut Self) -> bool {
        /// Few enough to stay in the cache.
        const BATCH: usize = 256;
        loop {
            for window in [&mut *a, &mut *b].into_iter().filter(|window| window.len() == 0) {
                window.fill_to(BATCH);
            }
            let both = a.len().min(b.len());
            let equal = (0..both).take_while(|&index| same_bytes(&a.get(index).frame, &b.get(index).frame)).count();
            a.settle(equal);
            b.settle(equal);
            if equal < both || both == 0 {
                return a.len() + b.len() > 0;
            }
        }
    }

    /// Reads ahead to `count` records, and works out the keys.
    pub(super) fn fill(&mut self, count: usize) {
        self.fill_to(count);
        let (mut tape, mut seen) = (Tape::new(self.ignored), HashMap::default());
        for index in self.keys.len()..self.len() {
            let Frame { view, missing, .. } = self.get(index).frame;
            let hash = |content: &[u8]| xxh3_64_with_seed(content, view.record().id.into());
            let mut by_values = || hash(self.side(index, &mut tape).values.identity());
            // Equal bytes are the quick way to equal values, unless some values do not count.
            let key = match (missing.is_empty(), self.ignored.is_empty()) {
                (true, true) => hash(view.bytes()),
                (true, false) => *seen.entry(hash(view.bytes())).or_insert_with(by_values),
                (false, _) => by_values(),
            };
            self.keys.push(key);
        }
    }

    fn fill_to(&mut self, count: usize) {
        self.forget_settled();
        while self.records.len() < count && self.bytes.len() < MOST_BYTES && !self.has_ended() {
            self.read();
        }
    }

    fn forget_settled(&mut self) {
        let (settled, unused) = (self.settled, self.start_of(self.settled));
        self.settled = 0;
        self.bytes.drain(..unused);
        self.keys.drain(..settled.min(self.keys.len()));
        self.records.drain(..settled);
        self.records.iter_mut().for_each(|kept| kept.end -= unused as u32);
        self.contexts.drain(..self.context_at(settled).unwrap_or(0));
        self.contexts.iter_mut().for_each(|context| context.first = context.first.saturating_sub(settled));
    }

    #[inline]
    fn read(&mut self) {
        let read = self.source.next_record(|Placed { frame: Frame { offset, view, missing }, section }| {
            if self.ignored.iter().any(|name| name.eq_ignore_ascii_case(view.record().label)) {
                return;
            }
            let (last_section, last_missing) = Context::parts(self.contexts.last());
            if last_section != section || !last_missing.iter().eq(missing) {
                let (first, section) = (self.records.len(), section.map(Box::from));
                self.contexts.push(Context { first, section, missing: missing.into() });
            }
            self.bytes.extend_from_slice(view.bytes());
            let end = self.bytes.len().try_into().expect("a record is far smaller than 4 GiB");
            let (record, generation, shape) = (view.record(), view.generation(), view.shape());
            self.records.push(Kept { record, generation, shape, offset, end });
        });
        if !matches!(read, Ok(true)) {
            self.end = Some(read.err());
        }
    }

    pub(super) fn settle(&mut self, count: usize) {
        self.settled += count;
    }

    /// After a fill, a value for each record, which is the same for records that compare equal.
    pub(super) fn keys(&self) -> &[u64] {
        &self.keys[self.settled..]
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Placed<'_> {
        let kept = &self.records[self.settled + index];
        let bytes = &self.bytes[self.start_of(self.settled + index)..kept.end as usize];
        let view = View::new(kept.record, bytes, kept.generation, kept.shape);
        let (section, missing) = Context::parts(self.context_at(self.settled + index).map(|at| &self.contexts[at]));
        Placed { frame: Frame { offset: kept.offset, view, missing }, section }
    }

    #[inline(always)]
    fn context_at(&self, position: usize) -> Option<usize> {
        self.contexts.partition_point(|context| context.first <= position).checked_sub(1)
    }

    #[inline(always)]
    fn start_of(&self, position: usize) -> usize {
        position.checked_sub(1).map_or(0, |before| self.records[before].end as usize)
    }

    pub(super) fn side<'a>(&'a self, index: usize, tape: &'a mut Tape<'_>) -> Side<'a> {
        let Placed { frame, section } = self.get(index);
        let subject = Subject { name: frame.view.record().label, section, offset: Some(frame.offset) };
        tape.side(subject, |tape| self.source.describe(&frame, tape))
    }

    pub(super) fn len(&self) -> usize {
        self.records.len() - self.settled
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

impl Context {
    #[inline(always)]
    fn parts(context: Option<&Self>) -> (Option<&str>, &[bool]) {
        context.map_or((None, &[]), |context| (context.section.as_deref(), &context.missing))
    }
}

/// `==` on empty slices gives `memcmp` dangling pointers, which is very slow on some processors.
#[inline]
fn same_bytes(a: &Frame<'_>, b: &Frame<'_>) -> bool {
    a.view.record().id == b.view.record().id && a.view.bytes() == b.view.bytes() && a.missing.iter().eq(b.missing)
}
