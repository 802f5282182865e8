//! Writes metrics in the Trace Event Format, which Perfetto and Chrome open.
//!
//! Each context is a process with a counter track for each metric. One more process has a slice for
//! each item, and a mark for each loss.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use serde::{Serialize, Serializer};

use super::{Metric, MetricValue};
use crate::perf::{Item, Owner};

const TIMELINE_PID: usize = 1;
/// How many bytes gather before they go to the sink.
const PIECE: usize = 64 << 10;

/// Writes a trace of items and their metrics. It is whole only after [`Self::finish`].
#[derive(Debug)]
pub struct TraceWriter<W: Write> {
    sink: W,
    /// The events that have not gone to the sink yet.
    pending: Vec<u8>,
    /// The [`track`] of each metric.
    tracks: Vec<Option<String>>,
    frequency: Option<u64>,
    pids: HashMap<Owner, usize>,
    /// The process whose counters are not at zero.
    running: Option<usize>,
    /// The end of the latest item, in nanoseconds.
    now: u64,
}

/// Why a trace cannot be written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TraceError {
    #[error("a trace needs times, and the file has none")]
    NoTimes,
    #[error("cannot write the trace")]
    Io(#[from] io::Error),
}

/// Times are in microseconds.
#[derive(Serialize)]
#[serde(tag = "ph")]
enum Event<'a> {
    #[serde(rename = "M")]
    Metadata { pid: usize, name: &'a str, args: Argument<'a, &'a str> },
    #[serde(rename = "X")]
    Slice { pid: usize, ts: f64, dur: f64, tid: usize, name: &'a str },
    #[serde(rename = "i")]
    Mark {
        pid: usize,
        ts: f64,
        tid: usize,
        #[serde(rename = "s")]
        scope: &'a str,
        name: &'a str,
    },
    /// The start of a counter's event, which a [`Track`] ends.
    #[serde(rename = "C")]
    Counter { pid: usize, ts: f64 },
}

#[derive(Serialize)]
struct Track<'a> {
    name: &'a str,
    /// The unit, and a null where the value goes.
    args: Argument<'a, ()>,
}

/// A map with one entry.
struct Argument<'a, T>(&'a str, T);

impl<W: Write> TraceWriter<W> {
    /// `frequency` places the items that have no CPU time.
    pub fn new(sink: W, metrics: &[Metric], frequency: Option<u64>) -> io::Result<Self> {
        let mut pending = br#"{"displayTimeUnit":"ns","traceEvents":["#.to_vec();
        serde_json::to_writer(&mut pending, &Event::process(TIMELINE_PID, "GPU timeline"))?;
        let tracks = metrics.iter().map(track).collect::<Result<_, _>>()?;
        Ok(Self { sink, pending, tracks, frequency, pids: HashMap::new(), running: None, now: 0 })
    }

    /// Adds the next item, with the value of each metric.
    pub fn item(&mut self, item: &Item, values: &[Option<MetricValue>]) -> Result<(), TraceError> {
        let time = self.time(item).ok_or(TraceError::NoTimes)?;
        let pid = if item.owner == Owner::Gap { None } else { Some(self.pid(item.owner)?) };
        if pid != self.running {
            self.stop()?;
        }
        self.slice(item, &time)?;
        if let Some(pid) = pid {
            self.counters(pid, time.start, values.iter().copied())?;
        }
        (self.running, self.now) = (pid, time.end);
        if self.pending.len() >= PIECE {
            self.sink.write_all(&self.pending)?;
            self.pending.clear();
        }
        Ok(())
    }

    /// Ends the trace.
    pub fn finish(mut self) -> io::Result<()> {
        self.stop()?;
        self.pending.extend_from_slice(b"\n]}\n");
        self.sink.write_all(&self.pending)?;
        self.sink.flush()
    }

    /// Extrapolated times may step back a little, and slices must not overlap.
    fn time(&self, item: &Item) -> Option<Range<u64>> {
        let ns = |ticks: u64| (u128::from(ticks) * 1_000_000_000).checked_div(self.frequency?.into())?.try_into().ok();
        let Range { start, end } = match &item.cpu {
            Some(cpu) => cpu.start.ns..cpu.end.ns,
            None => ns(item.ticks.start)?..ns(item.ticks.end)?,
        };
        let start = start.max(self.now);
        Some(start..end.max(start))
    }

    fn pid(&mut self, owner: Owner) -> io::Result<usize> {
        let next = TIMELINE_PID + 1 + self.pids.len();
        let pid = *self.pids.entry(owner).or_insert(next);
        if pid == next {
            Event::process(pid, &owner.to_string()).append_to(&mut self.pending)?;
        }
        Ok(pid)
    }

    /// A counter keeps its value until the next, so a context that stops has its counters zeroed.
    fn stop(&mut self) -> io::Result<()> {
        let Some(pid) = self.running.take() else { return Ok(()) };
        self.counters(pid, self.now, std::iter::repeat(Some(MetricValue::Integer(0))))
    }

    fn slice(&mut self, item: &Item, time: &Range<u64>) -> io::Result<()> {
        let (pid, tid, length) = (TIMELINE_PID, TIMELINE_PID, time.end - time.start);
        let (ts, dur) = (microseconds(time.start), microseconds(length));
        Event::Slice { pid, ts, dur, tid, name: &item.owner.to_string() }.append_to(&mut self.pending)?;
        for loss in &item.losses.listed {
            // An item has only the times of its ends, and reports come at an even pace.
            let passed = loss.reports_before.saturating_sub(item.reports.start + 1);
            let into = u128::from(length) * u128::from(passed) / u128::from(item.reports.end - item.reports.start);
            let ts = microseconds(time.start.saturating_add(into as u64));
            Event::Mark { pid, ts, tid, scope: "p", name: &loss.to_string() }.append_to(&mut self.pending)?;
        }
        Ok(())
    }

    /// These events are nearly all of a trace, so what they have in common is serialised once.
    fn counters(&mut self, pid: usize, ns: u64, values: impl Iterator<Item = Option<MetricValue>>) -> io::Result<()> {
        let mut start = Vec::new();
        Event::Counter { pid, ts: microseconds(ns) }.append_to(&mut start)?;
        let start = start.strip_suffix(b"}").expect("an event is an object");
        for (track, value) in self.tracks.iter().zip(values) {
            let (Some(track), Some(value)) = (track, value) else { continue };
            self.pending.extend_from_slice(start);
            self.pending.extend_from_slice(track.as_bytes());
            // A plot takes no string, so even the largest integer stays a number.
            match value {
                MetricValue::Integer(integer) => serde_json::to_writer(&mut self.pending, &integer)?,
                MetricValue::Float(float) => serde_json::to_writer(&mut self.pending, &float)?,
            }
            self.pending.extend_from_slice(b"}}");
        }
        Ok(())
    }
}

/// What a metric's events have between their time and their value, unless it is unavailable.
fn track(Metric { definition, unavailable }: &Metric) -> serde_json::Result<Option<String>> {
    let unit = if definition.units.is_empty() { "value" } else { &definition.units };
    let json = serde_json::to_string(&Track { name: &definition.symbol_name, args: Argument(unit, ()) })?;
    let keys = json.strip_prefix('{').and_then(|keys| keys.strip_suffix("null}}")).expect("a track ends in its value");
    Ok(unavailable.is_none().then(|| format!(",{keys}")))
}

impl<'a> Event<'a> {
    fn process(pid: usize, name: &'a str) -> Self {
        Self::Metadata { pid, name: "process_name", args: Argument("name", name) }
    }

    fn append_to(&self, out: &mut Vec<u8>) -> io::Result<()> {
        out.extend_from_slice(b",\n");
        Ok(serde_json::to_writer(out, self)?)
    }
}

impl<T: Serialize> Serialize for Argument<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0, &self.1)])
    }
}

fn microseconds(ns: u64) -> f64 {
    ns as f64 / 1000.0
}
