//! Sums the steps between reports into a caller's slots.

use core::ops::Range;

use crate::counters::Bank;
use crate::{Cause, Error};

use super::report_layout::MAX_BANKS;
use super::{BankRole, Layout, Reports};

/// Where in the caller's slots each bank starts. Offsets of banks that the layout lacks are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// The slot for timestamp ticks.
    pub gpu_time_offset: usize,
    /// The slot for clock ticks.
    pub gpu_clock_offset: usize,
    /// The slot for A0, MPEC0 or PEC0.
    pub a_offset: usize,
    /// The slot for B0.
    pub b_offset: usize,
    /// The slot for C0.
    pub c_offset: usize,
}

/// Why a layout's counters cannot go into the caller's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum QueryError {
    #[error("bank {bank} needs {need} slots and there are {have}")]
    TooFewSlots { bank: &'static str, need: usize, have: usize },
    #[error("banks {0} and {1} share slots")]
    Overlap(&'static str, &'static str),
    #[error("the layout has over {MAX_BANKS} banks")]
    TooManyBanks,
}

/// Totals of the steps between pairs of reports, modulo 2^64.
///
/// ```
/// use gpuspec::oa::{Accumulator, Gen, Layout, Query};
///
/// let layout = Layout::named("A32u40_A4u32_B8_C8", Gen::Gen12).unwrap();
/// let query = Query { gpu_time_offset: 0, gpu_clock_offset: 1, a_offset: 2, b_offset: 38, c_offset: 46 };
/// let mut totals = Accumulator::new(layout, query, [0; 64])?;
///
/// // Every counter wraps from all ones to zero.
/// totals.add_pair(&[0xff; 256], &[0; 256])?;
/// assert_eq!(totals.slots()[..54], [1; 54]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Accumulator<S> {
    layout: Layout,
    offsets: [usize; MAX_BANKS],
    slots: S,
    context: Option<u32>,
    begin_timestamp: u64,
    end_timestamp: u64,
    pairs: u64,
}

impl Query {
    fn offset(&self, bank: &Bank) -> usize {
        match BankRole::of(bank) {
            BankRole::GpuTime => self.gpu_time_offset,
            BankRole::GpuClock => self.gpu_clock_offset,
            BankRole::A => self.a_offset,
            BankRole::B => self.b_offset,
            BankRole::C => self.c_offset,
        }
    }
}

#[cfg(feature = "alloc")]
impl Accumulator<alloc::vec::Vec<u64>> {
    /// Adds to slots of its own, as [`Layout::slots`] lists them.
    pub fn zeroed(layout: Layout) -> Self {
        let slots = core::iter::repeat_n(0, layout.slot_count()).collect();
        Self::packed(layout, slots).expect("packed banks fit, and no layout has too many")
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Accumulator<S> {
    /// Adds to `slots`, which may be an array, a slice or a vector, at the query's offsets.
    pub fn new(layout: Layout, query: Query, slots: S) -> Result<Self, QueryError> {
        Self::placed(layout, layout.banks().map(|(bank, _)| (bank, query.offset(bank))), slots)
    }

    /// Adds to `slots` with the banks one after another, as [`Layout::slots`] lists them.
    pub fn packed(layout: Layout, slots: S) -> Result<Self, QueryError> {
        Self::placed(layout, layout.banks(), slots)
    }

    fn placed(
        layout: Layout,
        banks: impl Iterator<Item = (&'static Bank, usize)>,
        slots: S,
    ) -> Result<Self, QueryError> {
        let (mut offsets, have) = ([0; MAX_BANKS], slots.as_ref().len());
        for (index, (bank, offset)) in banks.enumerate() {
            let need = offset.saturating_add(bank.slots);
            if need > have {
                return Err(QueryError::TooFewSlots { bank: bank.name, need, have });
            }
            let mut earlier = layout.banks().map(|(bank, _)| bank).zip(offsets).take(index);
            if let Some((other, _)) = earlier.find(|&(other, start)| start < need && offset < start + other.slots) {
                return Err(QueryError::Overlap(other.name, bank.name));
            }
            *offsets.get_mut(index).ok_or(QueryError::TooManyBanks)? = offset;
        }
        Ok(Self { layout, offsets, slots, context: None, begin_timestamp: 0, end_timestamp: 0, pairs: 0 })
    }

    /// Adds the step from `start` to `end`.
    #[inline]
    pub fn add_pair(&mut self, start: &[u8], end: &[u8]) -> Result<(), Error> {
        self.check(start.len().min(end.len()))?;
        self.layout.add_pair(self.slots.as_mut(), &self.offsets, start, end);
        self.count_pairs([start].into_iter(), start, end, 1);
        Ok(())
    }

    /// Adds the step from `start` to the first of `rest`, and from each of those to the next.
    #[inline]
    pub fn add_run(&mut self, start: &[u8], rest: Reports<'_>) -> Result<(), Error> {
        self.check(start.len().min(rest.size()))?;
        let Some(end) = rest.last() else { return Ok(()) };
        self.layout.add_run(self.slots.as_mut(), &self.offsets, start, rest);
        self.count_pairs([start].into_iter().chain(rest.iter()).take(rest.len()), start, end, rest.len());
        Ok(())
    }

    /// Adds the steps between reports that lie back to back. A cut last report is an error, which
    /// comes after the whole ones have been added.
    pub fn add_reports(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let size = self.layout.size();
        if let Some((start, rest)) = bytes.split_at_checked(size) {
            self.add_run(start, Reports::new(rest, size, size))?;
        }
        match bytes.len() % size {
            0 => Ok(()),
            left => self.check(left).map_err(|error| error.after((bytes.len() - left) as u64)),
        }
    }

    #[inline]
    fn check(&self, have: usize) -> Result<(), Error> {
        if have < self.layout.size() {
            let cause = Cause::Cut { need: self.layout.size() as u64, have: have as u64 };
            return Err(self.layout.record().error("", cause));
        }
        Ok(())
    }

    #[inline(always)]
    fn count_pairs<'a>(&mut self, mut starts: impl Iterator<Item = &'a [u8]>, first: &[u8], last: &[u8], pairs: usize) {
        if self.context.is_none() && self.layout.has_contexts() {
            self.context = starts.find_map(|report| self.layout.context(report));
        }
        if self.pairs == 0 {
            self.begin_timestamp = self.layout.timestamp(first);
        }
        self.end_timestamp = self.layout.timestamp(last);
        self.pairs += pairs as u64;
    }

    /// The layout.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The totals.
    pub fn slots(&self) -> &[u64] {
        self.slots.as_ref()
    }

    /// The first valid context among the reports that start a pair.
    pub fn context(&self) -> Option<u32> {
        self.context
    }

    /// The raw timestamps of the first pair's start and the latest pair's end. After a wrap the end
    /// may be the lower; the time slot holds the true distance.
    pub fn timestamps(&self) -> Option<Range<u64>> {
        (self.pairs > 0).then_some(self.begin_timestamp..self.end_timestamp)
    }

    /// How many pairs have been added.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// Starts afresh with other `slots`, and gives back the old ones. Panics if there are fewer.
    #[inline]
    pub fn restart(&mut self, slots: S) -> S {
        assert!(slots.as_ref().len() >= self.slots().len(), "the new slots must be as many as the old");
        (self.context, self.pairs) = (None, 0);
        core::mem::replace(&mut self.slots, slots)
    }
}
