//! Gathers what the comparison finds, so that a change which shows in many places is reported once.

use std::collections::HashMap;

use gpuspec_core::{Format, Gens, describe};

use super::change::{Change, Impact};

/// What changed and how.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Remark {
    pub(super) impact: Impact,
    pub(super) subject: String,
    pub(super) what: String,
}

/// The change to a header or group that would explain a finding. It is reported if it explains several.
#[derive(Clone)]
pub(super) struct CommonCause {
    pub(super) subject: String,
    pub(super) what: String,
    /// The record or field in which it shows here.
    pub(super) instance: &'static str,
}

/// Where something was seen.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) gens: Gens,
    /// The generations in which it could have been seen. A change in all of them names none.
    pub(super) scope: Gens,
}

#[derive(Default)]
pub(super) struct Findings {
    all: Vec<Finding>,
    index: HashMap<Remark, usize>,
}

struct Finding {
    remark: Remark,
    sighting: Sighting,
    /// The likelier first.
    causes: [Option<CommonCause>; 2],
    affects: Vec<&'static str>,
}

impl Findings {
    pub(super) fn add(&mut self, remark: Remark, sighting: Sighting, causes: [Option<CommonCause>; 2]) -> usize {
        let index = *self.index.entry(remark.clone()).or_insert(self.all.len());
        match self.all.get_mut(index) {
            Some(Finding { sighting: known, .. }) => {
                *known = Sighting { gens: known.gens | sighting.gens, scope: known.scope | sighting.scope };
            }
            None => self.all.push(Finding { remark, sighting, causes, affects: Vec::new() }),
        }
        index
    }

    /// `shared` are the generations that both versions of the format have.
    pub(super) fn into_changes(self, format: &Format, shared: Gens) -> Vec<Change> {
        let change = |Finding { remark: Remark { impact, subject, what }, sighting, affects, .. }| {
            let is_everywhere = ((sighting.scope & shared) - sighting.gens).is_empty();
            let generations = if is_everywhere { String::new() } else { describe::generations(format, sighting.gens) };
            Change { impact, format: format.name, subject, what, generations, affects }
        };
        self.explained(0).explained(1).all.into_iter().map(change).collect()
    }

    /// Puts each cause of this rank in the place of the findings that share it.
    fn explained(self, rank: usize) -> Self {
        let cause_of = |finding: &Finding| {
            let CommonCause { subject, what, instance } = finding.causes[rank].clone()?;
            Some((Remark { impact: finding.remark.impact, subject, what }, instance))
        };
        let mut counts: HashMap<Remark, usize> = HashMap::new();
        for (cause, _) in self.all.iter().filter_map(cause_of) {
            *counts.entry(cause).or_default() += 1;
        }
        let mut merged = Self::default();
        for finding in self.all {
            let (index, affects) = match cause_of(&finding).filter(|(cause, _)| counts[cause] > 1) {
                Some((cause, instance)) => (merged.add(cause, finding.sighting, [None, None]), vec![instance]),
                None => (merged.add(finding.remark, finding.sighting, finding.causes), finding.affects),
            };
            merged.all[index].affects.extend(affects);
            merged.all[index].affects.dedup();
        }
        merged
    }
}
