//! Cuts a source's reports into items.

use std::collections::VecDeque;
use std::mem;

use super::clock::CpuClock;
use super::{Item, Loss, Losses, Lost, Owner};
use crate::oa::{Accumulator, BankRole, Layout, Reports};

/// Where one item ends and the next begins. A lost buffer always ends one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// At each report whose context is not the item's.
    ByContext,
    /// At every report.
    ByReport,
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

impl Splitter {
    pub fn new(layout: Layout, split: Split) -> Self {
        Self {
            split,
            sums: Accumulator::zeroed(layout),
            time_slot: layout.slot(BankRole::GpuTime, 0),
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
        if kept.is_empty()
            && let Some(first) = reports.get(0)
        {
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
                // A marker leaves the context as it was, which after a gap is not known.
                if self.owner == Owner::Gap || !self.sums.layout().is_marker(latest) {
                    self.owner = Owner::of(self.sums.layout(), latest);
                }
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
                let layout = self.sums.layout();
                reports.iter().position(|report| Owner::of(layout, report) != owner && !layout.is_marker(report))
            }
        }
    }
}
