//! A source's totals, in all and by context.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Item, Losses, Owner, Source, SourceError, SourceEvent};
use crate::oa::{Accumulator, Layout};
use crate::report::{Count, Hex};

/// A line of `oa sum`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TotalsRow<'a, P> {
    /// What was summed: an [`Overall`], a [`Share`] or an [`Item`].
    #[serde(flatten)]
    pub part: &'a P,
    /// Its totals.
    #[serde(flatten)]
    pub totals: NamedTotals<'a>,
}

/// The names of a layout's counters, and their places in totals.
#[derive(Clone, Debug)]
pub struct CounterNames {
    layout: &'static str,
    slots: Vec<(String, usize)>,
}

/// Totals with the names of their layout and counters.
#[derive(Clone, Copy, Debug)]
pub struct NamedTotals<'a> {
    names: &'a CounterNames,
    totals: &'a [u64],
}

impl CounterNames {
    /// Those of a layout.
    pub fn new(layout: &Layout) -> Self {
        Self { layout: layout.name(), slots: layout.slots().map(|slot| (slot.to_string(), slot.index)).collect() }
    }

    /// Names totals of that layout.
    pub fn name<'a>(&'a self, totals: &'a [u64]) -> NamedTotals<'a> {
        NamedTotals { names: self, totals }
    }
}

impl NamedTotals<'_> {
    /// Each counter's name and total.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.names.slots.iter().map(|(name, index)| (name.as_str(), self.totals[*index]))
    }
}

impl Serialize for NamedTotals<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("layout", self.names.layout)?;
        for (name, total) in self.iter() {
            map.serialize_entry(name, &Count(total))?;
        }
        map.end()
    }
}

/// What there is to say of a whole source besides its totals.
#[derive(Clone, Debug, Serialize)]
pub struct Overall {
    /// How many reports it has.
    pub reports: u64,
    /// How many steps between them.
    pub pairs: u64,
    /// The first valid context.
    pub context: Option<Hex>,
    /// The raw timestamp of the first pair's start.
    pub begin_timestamp: Option<Count>,
    /// That of the last pair's end.
    pub end_timestamp: Option<Count>,
    /// What was dropped, if anything was.
    #[serde(flatten)]
    pub losses: Option<Losses>,
}

impl Overall {
    /// Describes a source and what [`Source::sum`] gave for it.
    pub fn new(source: &Source<'_>, sums: &Accumulator<Vec<u64>>) -> Self {
        Self {
            reports: source.reports(),
            pairs: sums.pairs(),
            context: sums.context().map(|id| Hex(id.into())),
            begin_timestamp: sums.timestamps().map(|ticks| Count(ticks.start)),
            end_timestamp: sums.timestamps().map(|ticks| Count(ticks.end)),
            losses: Some(source.losses()).filter(|losses| !losses.is_empty()).cloned(),
        }
    }
}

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
            let SourceEvent::Reports(reports) = event else { continue };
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Share {
    /// Whose they are.
    #[serde(flatten)]
    pub owner: Owner,
    /// How many items.
    pub items: u64,
    /// How many steps between reports.
    pub pairs: u64,
    /// The counters' totals, as [`Layout::slots`] lists them.
    #[serde(skip)]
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
        let share =
            self.0.entry(item.owner).or_insert(Share { owner: item.owner, items: 0, pairs: 0, totals: Vec::new() });
        share.items += 1;
        share.pairs += item.reports.end - item.reports.start;
        share.totals.resize(item.totals.len(), 0);
        for (total, more) in share.totals.iter_mut().zip(&item.totals) {
            *total = total.wrapping_add(*more);
        }
        Ok(())
    }

    /// The shares of contexts by rising id, then that of no context, then that of the gaps.
    pub fn iter(&self) -> impl Iterator<Item = &Share> {
        self.0.values()
    }
}
