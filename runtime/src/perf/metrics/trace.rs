//! Writes metrics in the Trace Event Format, which Perfetto and Chrome open.
//!
//! Each context is a process with a counter track for each metric. One more process has a slice for
//! each item, and a mark for each loss.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

use serde::{Serialize, Serializer};
use serde_json::{Number, json};

use super::{Metric, MetricValue};
use crate::perf::{Item, Owner};

const TIMELINE_PID: usize = 1;

/// Writes a trace of items and their metrics. It is whole only after [`Self::finish`].
#[derive(Debug)]
pub struct TraceWriter<W: Write> {
    out: BufWriter<W>,
    metrics: Vec<Metric>,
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

#[derive(Serialize)]
#[serde(tag = "ph", rename = "C")]
struct CounterEvent<'a> {
    pid: usize,
    ts: f64,
    name: &'a str,
    #[serde(serialize_with = "one_entry")]
    args: (&'a str, Option<Number>),
}

impl<W: Write> TraceWriter<W> {
    /// `frequency` places the items that have no CPU time.
    pub fn new(sink: W, metrics: &[Metric], frequency: Option<u64>) -> io::Result<Self> {
        let mut out = BufWriter::new(sink);
        out.write_all(br#"{"displayTimeUnit":"ns","traceEvents":["#)?;
        serde_json::to_writer(&mut out, &process(TIMELINE_PID, "GPU timeline"))?;
        Ok(Self { out, metrics: metrics.into(), frequency, pids: HashMap::new(), running: None, now: 0 })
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
        Ok(())
    }

    /// Ends the trace.
    pub fn finish(mut self) -> io::Result<()> {
        self.stop()?;
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()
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
            event(&mut self.out, &process(pid, &owner.to_string()))?;
        }
        Ok(pid)
    }

    /// A counter keeps its value until the next, so a context that stops has its counters zeroed.
    fn stop(&mut self) -> io::Result<()> {
        let Some(pid) = self.running.take() else { return Ok(()) };
        self.counters(pid, self.now, std::iter::repeat(Some(MetricValue::Integer(0))))
    }

    fn slice(&mut self, item: &Item, time: &Range<u64>) -> io::Result<()> {
        let (pid, length, name) = (TIMELINE_PID, time.end - time.start, item.owner.to_string());
        let (ts, dur) = (microseconds(time.start), microseconds(length));
        event(&mut self.out, &json!({ "ph": "X", "pid": pid, "ts": ts, "dur": dur, "tid": pid, "name": name }))?;
        for loss in &item.losses.listed {
            // An item has only the times of its ends, and reports come at an even pace.
            let passed = loss.reports_before.saturating_sub(item.reports.start + 1);
            let into = u128::from(length) * u128::from(passed) / u128::from(item.reports.end - item.reports.start);
            let (ts, name) = (microseconds(time.start.saturating_add(into as u64)), loss.to_string());
            event(&mut self.out, &json!({ "ph": "i", "pid": pid, "ts": ts, "tid": pid, "s": "p", "name": name }))?;
        }
        Ok(())
    }

    fn counters(&mut self, pid: usize, ns: u64, values: impl Iterator<Item = Option<MetricValue>>) -> io::Result<()> {
        for (Metric { definition, unavailable }, value) in self.metrics.iter().zip(values) {
            let number = match value.filter(|_| unavailable.is_none()) {
                Some(MetricValue::Integer(integer)) => Some(integer.into()),
                Some(MetricValue::Float(float)) => Number::from_f64(float),
                None => continue,
            };
            let unit = if definition.units.is_empty() { "value" } else { &definition.units };
            let counter =
                CounterEvent { pid, ts: microseconds(ns), name: &definition.symbol_name, args: (unit, number) };
            event(&mut self.out, &counter)?;
        }
        Ok(())
    }
}

fn event(out: &mut impl Write, event: &impl Serialize) -> io::Result<()> {
    out.write_all(b",\n")?;
    Ok(serde_json::to_writer(out, event)?)
}

fn process(pid: usize, name: &str) -> impl Serialize {
    json!({ "ph": "M", "pid": pid, "name": "process_name", "args": { "name": name } })
}

fn microseconds(ns: u64) -> f64 {
    ns as f64 / 1000.0
}

fn one_entry<S: Serializer>((key, value): &(&str, Option<Number>), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([(key, value)])
}
