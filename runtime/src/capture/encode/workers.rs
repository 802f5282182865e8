//! Encodes the parts of a chunk side by side. A worker stops at any line whose meaning depends on
//! those before it, or that is wrong, and leaves the rest of its part to be read in order.

use std::num::NonZero;
use std::{panic, thread};

use super::lines::{parse, take_lines};
use super::repeats::Repeats;
use super::{SECTION, encode_line};
use crate::json::StreamEncoder;
use crate::{Format, pm4};

/// Enough to pay for a thread.
pub(super) const PART: usize = 2 << 20;
/// This bounds the memory in use. Beyond it, reading the input would be the limit anyway.
const MOST_WORKERS: usize = 4;

pub(super) struct Worker {
    spec: &'static Format,
    encoder: StreamEncoder,
    repeats: Option<Repeats>,
}

/// How far a worker got.
#[derive(Default)]
pub(super) struct Done {
    pub lines: u64,
    /// The size of those lines.
    pub size: usize,
    pub records: u64,
    pub bytes: Vec<u8>,
}

impl Worker {
    /// One for each processor, or none if lines depend on their place.
    pub fn all(spec: &'static Format, encoder: &StreamEncoder) -> Vec<Self> {
        let count = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS);
        let repeats = || (spec.name == pm4::FORMAT.name).then(Repeats::default);
        (0..count)
            .map_while(|_| Some(Self { spec, encoder: encoder.for_later_records(spec)?, repeats: repeats() }))
            .collect()
    }

    /// Gives each part of `chunk` in order, and what was made of it.
    pub fn share<'a>(workers: &mut [Self], mut chunk: &'a [u8]) -> Vec<(&'a [u8], Done)> {
        let size = chunk.len().div_ceil(workers.len().max(1)).max(PART / 2);
        let mut jobs = workers.iter_mut().map_while(|worker| {
            let part = take_lines(&mut chunk, size)?;
            Some(move || (part, worker.encode(part)))
        });
        let mut parts = thread::scope(|scope| {
            let (own, others) = (jobs.next(), Vec::from_iter(jobs.map(|job| scope.spawn(job))));
            let others = others.into_iter().map(|job| job.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            Vec::from_iter(own.map(|mut job| job()).into_iter().chain(others))
        });
        parts.push((chunk, Done::default()));
        parts
    }

    fn encode(&mut self, mut part: &[u8]) -> Done {
        let mut done = Done::default();
        while let Some(line) = take_lines(&mut part, 0)
            && self.encode_line(line, &mut done).is_some()
        {
            (done.lines, done.size) = (done.lines + 1, done.size + line.len());
        }
        done
    }

    fn encode_line(&mut self, line: &[u8], done: &mut Done) -> Option<()> {
        if let Some(bytes) = self.repeats.as_ref().and_then(|repeats| repeats.get(line)) {
            done.add(bytes);
        } else if let Some(json) = parse(line).ok()? {
            json.get(SECTION).is_null().then_some(())?;
            self.encoder.discard();
            let bytes = encode_line(self.spec, &mut self.encoder, &json).ok()?;
            self.repeats.iter_mut().for_each(|repeats| repeats.insert(line, bytes));
            done.add(bytes);
        }
        Some(())
    }
}

impl Done {
    fn add(&mut self, record: &[u8]) {
        self.records += 1;
        self.bytes.extend_from_slice(record);
    }
}
