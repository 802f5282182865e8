//! Writes metrics in the Trace Event Format, which Perfetto and Chrome open.
//!
//! Each context is a process with a counter track for each metric. One more process has a slice for
//! each item, and a mark for each loss.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use gpuspec::dump::Output;
use gpuspec::perf::metrics::{Metric, Value};
use gpuspec::perf::{Item, Owner};

use super::heading;
use super::rows::{number, quoted};
use crate::status;

const TIMELINE_PID: usize = 1;

pub struct Trace<'w> {
    out: Output<'w>,
    /// How each metric's event ends, up to its value. `None` for one that is unavailable.
    tracks: Vec<Option<String>>,
    frequency: Option<u64>,
    pids: HashMap<Owner, usize>,
    /// The process whose counters are not at zero.
    running: Option<usize>,
    /// The end of the latest item, in nanoseconds.
    now: u64,
}

impl<'w> Trace<'w> {
    /// `frequency` places the items that have no CPU time.
    pub fn new(sink: impl Write + 'w, metrics: &[Metric], frequency: Option<u64>) -> Self {
        let track = |Metric { definition, unavailable }: &Metric| {
            let unit = if definition.units.is_empty() { "value" } else { &definition.units };
            unavailable
                .is_none()
                .then(|| format!(r#","name":{},"args":{{{}:"#, quoted(&definition.symbol_name), quoted(unit)))
        };
        let (mut out, tracks) = (Output::new(sink), metrics.iter().map(track).collect());
        write!(out, r#"{{"displayTimeUnit":"ns","traceEvents":["#);
        write!(out, r#"{{"ph":"M","pid":{TIMELINE_PID},"name":"process_name","args":{{"name":"GPU timeline"}}}}"#);
        Self { out, tracks, frequency, pids: HashMap::new(), running: None, now: 0 }
    }

    pub fn item(&mut self, item: &Item, values: &[Option<Value>]) -> anyhow::Result<()> {
        let lacking = "a trace needs times, and the file has none; give --variable GpuTimestampFrequency=HZ";
        let time = self.time(item).ok_or_else(|| status::usage(lacking))?;
        let pid = (item.owner != Owner::Gap).then(|| self.pid(item.owner));
        if pid != self.running {
            self.stop();
        }
        self.slice(item, &time);
        if let Some(pid) = pid {
            self.counters(pid, time.start, values.iter().copied());
        }
        (self.running, self.now) = (pid, time.end);
        Ok(self.out.check()?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.stop();
        self.out.str("\n]}\n");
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

    fn pid(&mut self, owner: Owner) -> usize {
        let next = TIMELINE_PID + 1 + self.pids.len();
        *self.pids.entry(owner).or_insert_with(|| {
            write!(self.out, ",\n{{\"ph\":\"M\",\"pid\":{next},\"name\":\"process_name\",\"args\":{{\"name\":\"");
            heading::owner(&mut self.out, owner);
            self.out.str("\"}}");
            next
        })
    }

    /// A counter keeps its value until the next, so a context that stops has its counters zeroed.
    fn stop(&mut self) {
        if let Some(pid) = self.running.take() {
            self.counters(pid, self.now, std::iter::repeat(Some(Value::Integer(0))));
        }
    }

    fn slice(&mut self, item: &Item, time: &Range<u64>) {
        open(&mut self.out, "X", TIMELINE_PID, time.start);
        self.out.str(",\"dur\":");
        heading::fixed_point::<3>(&mut self.out, time.end - time.start);
        write!(self.out, ",\"tid\":{TIMELINE_PID},\"name\":\"");
        heading::owner(&mut self.out, item.owner);
        self.out.str("\"}");
        for loss in &item.losses.listed {
            // An item has only the times of its ends, and reports come at an even pace.
            let (passed, all) =
                (loss.reports_before.saturating_sub(item.reports.start + 1), item.reports.end - item.reports.start);
            let into = u128::from(time.end - time.start) * u128::from(passed) / u128::from(all);
            open(&mut self.out, "i", TIMELINE_PID, time.start.saturating_add(into as u64));
            write!(self.out, ",\"tid\":{TIMELINE_PID},\"s\":\"p\",\"name\":\"{}\"}}", heading::describe(loss));
        }
    }

    fn counters(&mut self, pid: usize, ns: u64, values: impl Iterator<Item = Option<Value>>) {
        let mut opening = None;
        for (track, value) in self.tracks.iter().zip(values) {
            let (Some(track), Some(value)) = (track, value) else { continue };
            let start = self.out.buffer().len();
            // The events of one moment all start alike.
            match opening.clone() {
                Some(opening) => self.out.buffer().extend_from_within(opening),
                None => open(&mut self.out, "C", pid, ns),
            }
            opening = Some(start..self.out.buffer().len());
            self.out.str(track);
            number(&mut self.out, value);
            self.out.str("}}");
        }
    }
}

/// Starts an event. Its time is in microseconds.
fn open(out: &mut Output<'_>, phase: &str, pid: usize, ns: u64) {
    write!(out, ",\n{{\"ph\":\"{phase}\",\"pid\":{pid},\"ts\":");
    heading::fixed_point::<3>(out, ns);
}
