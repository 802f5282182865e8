//! A source's totals, in all and by context.

use std::collections::BTreeMap;

use super::{Event, Item, Owner, Source, SourceError};
use crate::oa::Accumulator;

impl Source<'_> {
    /// Sums every step in the rest of the source, across contexts and losses. After an error, the
    /// totals cover all that came before it.
    pub fn sum(&mut self) -> (Accumulator<Vec<u64>>, Result<(), SourceError>) {
        let mut sums = Accumulator::zeroed(*self.layout());
        let outcome = self.add_to(&mut sums);
        (sums, outcome)
    }

    fn add_to(&mut self, sums: &mut Accumulator<Vec<u64>>) -> Result<(), SourceError> {
        let mut latest = Vec::new();
        while let Some(event) = self.next_event()? {
            let Event::Reports(reports) = event else { continue };
            let (Some(first), Some(last)) = (reports.get(0), reports.last()) else { continue };
            let (start, rest) = if latest.is_empty() { (first, reports.split_at(1).1) } else { (&latest[..], reports) };
            sums.add_run(start, rest).expect("a source checks the size of its reports");
            last.clone_into(&mut latest);
        }
        Ok(())
    }
}

/// The totals of each owner's items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shares(BTreeMap<Owner, Share>);

/// The totals of one owner's items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// How many items.
    pub items: u64,
    /// How many steps between reports.
    pub pairs: u64,
    /// The counters' totals, as [`Layout::slots`](crate::oa::Layout::slots) lists them.
    pub totals: Vec<u64>,
}

/// More contexts than a GPU has ids for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("report {report} takes the number of contexts over the limit of {}; is the layout right?", Shares::MAX_OWNERS)]
pub struct TooManyContexts {
    /// The number of the report that names one too many.
    pub report: u64,
}

impl Shares {
    /// How many owners are told apart.
    pub const MAX_OWNERS: usize = 1 << 16;

    /// Adds an item to its owner's share.
    pub fn add(&mut self, item: &Item) -> Result<(), TooManyContexts> {
        if self.0.len() == Self::MAX_OWNERS && !self.0.contains_key(&item.owner) {
            return Err(TooManyContexts { report: item.reports.start });
        }
        let share = self.0.entry(item.owner).or_default();
        share.items += 1;
        share.pairs += item.reports.end - item.reports.start;
        share.totals.resize(item.totals.len(), 0);
        for (total, more) in share.totals.iter_mut().zip(&item.totals) {
            *total = total.wrapping_add(*more);
        }
        Ok(())
    }

    /// Each owner and its share: contexts by rising id, then no context, then the gaps.
    pub fn iter(&self) -> impl Iterator<Item = (Owner, &Share)> {
        self.0.iter().map(|(&owner, share)| (owner, share))
    }
}
