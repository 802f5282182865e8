//! Cuts a source's reports into items.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::clock::CpuClock;
use super::{CpuTime, Loss, Losses, Lost};
use crate::oa::{Accumulator, Layout, Reports, Role};

/// Where one item ends and the next begins. A lost buffer always ends one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// At each report whose context is not the item's.
    ByContext,
    /// At every report.
    ByReport,
}

/// Whose work an item counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// That of the context with this id.
    Context(u32),
    /// No context's: the GPU was idle, or its reports name none.
    NoContext,
    /// Unknown. The item is the one step across a lost buffer, in which counters may have wrapped unseen.
    Gap,
}

/// A stretch of a source. Each step between two reports is in exactly one item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Whose work it counts.
    pub owner: Owner,
    /// The numbers of its first and last report, from 0. The last is the next item's first.
    pub reports: Range<u64>,
    /// The raw timestamps of those reports, counted on across wraps.
    pub ticks: Range<u64>,
    /// Their CPU times, if the source has correlations.
    pub cpu: Option<Range<CpuTime>>,
    /// The data that was dropped within it.
    pub losses: Losses,
    /// The counters' totals, as [`Layout::slots`] lists them.
    pub totals: Vec<u64>,
}

/// The item that is still growing.
#[derive(Debug)]
pub(super) struct Splitter {
    split: Split,
    sums: Accumulator<Vec<u64>>,
    time_slot: Option<usize>,
    /// The latest report. Empty before the first.
    latest: Vec<u8>,
    owner: Owner,
    first_report: u64,
    first_tick: u64,
    losses: Losses,
    /// The items that have ended, which have no CPU times yet.
    pub ended: VecDeque<Item>,
}

impl Owner {
    /// The context's id.
    pub fn context(self) -> Option<u32> {
        if let Self::Context(id) = self { Some(id) } else { None }
    }

    #[inline]
    fn of(layout: &Layout, report: &[u8]) -> Self {
        layout.context(report).map_or(Self::NoContext, Self::Context)
    }
}

impl Splitter {
    pub fn new(layout: Layout, split: Split) -> Self {
        Self {
            split,
            sums: Accumulator::zeroed(layout),
            time_slot: layout.slot(Role::GpuTime, 0),
            latest: Vec::new(),
            owner: Owner::NoContext,
            first_report: 0,
            first_tick: 0,
            losses: Losses::default(),
            ended: VecDeque::new(),
        }
    }

    pub fn push(&mut self, mut reports: Reports<'_>, clock: &mut CpuClock) {
        let mut kept = mem::take(&mut self.latest);
        if let (true, Some(first)) = (kept.is_empty(), reports.get(0)) {
            kept.extend_from_slice(first);
            self.start(first, clock);
            reports = reports.split_at(1).1;
        }
        let (mut latest, last) = (&kept[..], reports.last());
        while !reports.is_empty() {
            let ends_at = self.end_among(reports);
            let (taken, rest) = reports.split_at(ends_at.map_or(reports.len(), |index| index + 1));
            self.sums.add_run(latest, taken).expect("a source checks the size of its reports");
            (latest, reports) = (taken.last().unwrap_or(latest), rest);
            if ends_at.is_some() {
                self.end_item(clock);
                self.owner = Owner::of(self.sums.layout(), latest);
            }
        }
        if let Some(last) = last {
            kept.copy_from_slice(last);
        }
        self.latest = kept;
    }

    pub fn lose(&mut self, loss: Loss, clock: &CpuClock) {
        if loss.kind == Lost::Buffer && !self.latest.is_empty() {
            self.end_item(clock);
            self.owner = Owner::Gap;
        }
        self.losses.push(loss);
    }

    /// Ends the item, unless it is a lone report.
    pub fn end_item(&mut self, clock: &CpuClock) {
        let pairs = self.sums.pairs();
        if pairs == 0 {
            return;
        }
        let totals = self.sums.restart(vec![0; self.sums.slots().len()]);
        let counted = self.first_tick.wrapping_add(self.time_slot.map_or(0, |slot| totals[slot]));
        let last_tick = if self.owner == Owner::Gap { clock.catch_up(counted) } else { counted };
        let (reports, ticks) = (self.first_report..self.first_report + pairs, self.first_tick..last_tick);
        (self.first_report, self.first_tick) = (reports.end, ticks.end);
        let losses = mem::take(&mut self.losses);
        self.ended.push_back(Item { owner: self.owner, reports, ticks, cpu: None, losses, totals });
    }

    fn start(&mut self, report: &[u8], clock: &mut CpuClock) {
        self.owner = Owner::of(self.sums.layout(), report);
        self.first_tick = self.sums.layout().timestamp(report);
        clock.start_at(self.first_tick);
    }

    /// The index of the report that ends the item.
    fn end_among(&self, reports: Reports<'_>) -> Option<usize> {
        match (self.split, self.owner) {
            (Split::ByReport, _) | (_, Owner::Gap) => Some(0),
            (Split::ByContext, owner) => {
                reports.iter().position(|report| Owner::of(self.sums.layout(), report) != owner)
            }
        }
    }
}
