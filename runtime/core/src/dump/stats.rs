//! Counts and bytes by record name.

use std::collections::BTreeMap;
use std::vec::Vec;

use crate::{Format, View};

/// Adds up the records of one format.
#[derive(Clone, Debug)]
pub struct Stats {
    format: &'static Format,
    by_id: Vec<Tally>,
}

/// How many records there are, and their size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many.
    pub count: u64,
    /// Their bytes in all.
    pub bytes: u64,
}

impl Stats {
    /// Starts with no records.
    pub fn new(format: &'static Format) -> Self {
        Self { format, by_id: vec![Tally::default(); format.records.len()] }
    }

    /// Counts a record of the format.
    #[inline(always)]
    pub fn add(&mut self, view: &View<'_>) {
        self.by_id[view.record().id as usize] += Tally { count: 1, bytes: view.bytes().len() as u64 };
    }

    /// The names that occur, the most frequent first.
    pub fn by_name(&self) -> Vec<(&'static str, Tally)> {
        let mut by_name = BTreeMap::<_, Tally>::new();
        for (record, &tally) in self.format.records.iter().zip(&self.by_id).filter(|(_, tally)| tally.count > 0) {
            *by_name.entry(record.label).or_default() += tally;
        }
        let mut rows = Vec::from_iter(by_name);
        rows.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.count));
        rows
    }

    /// All records.
    pub fn total(&self) -> Tally {
        let mut total = Tally::default();
        for &tally in &self.by_id {
            total += tally;
        }
        total
    }
}

impl std::ops::AddAssign for Tally {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.bytes += other.bytes;
    }
}
