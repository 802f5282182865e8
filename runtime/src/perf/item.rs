//! The stretches that a source is cut into.

use std::fmt;
use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{CpuTime, Losses};
use crate::oa::Layout;
use crate::report::{Count, Hex};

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

impl Owner {
    /// The context's id.
    pub fn context(self) -> Option<u32> {
        if let Self::Context(id) = self { Some(id) } else { None }
    }

    #[inline]
    pub(super) fn of(layout: &Layout, report: &[u8]) -> Self {
        layout.context(report).map_or(Self::NoContext, Self::Context)
    }
}

impl Item {
    /// Whether either of its CPU times lies outside the correlations.
    pub fn is_extrapolated(&self) -> bool {
        self.cpu.as_ref().is_some_and(|cpu| cpu.start.extrapolated || cpu.end.extrapolated)
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Context(id) => write!(f, "context {id:#x}"),
            Self::NoContext => f.write_str("no context"),
            Self::Gap => f.write_str("lost buffer"),
        }
    }
}

/// A gap's context is null too, so it has a key of its own.
impl Serialize for Owner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("context", &self.context().map(|id| Hex(id.into())))?;
        if *self == Self::Gap {
            map.serialize_entry("across_lost_buffer", &true)?;
        }
        map.end()
    }
}

/// All but its totals, which need a layout to name them.
impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            owner: Owner,
            first_report: Count,
            last_report: Count,
            begin_ticks: Count,
            end_ticks: Count,
            begin_cpu_ns: Option<Count>,
            end_cpu_ns: Option<Count>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            cpu_extrapolated: bool,
            #[serde(flatten)]
            losses: Option<&'a Losses>,
        }
        let keys = Keys {
            owner: self.owner,
            first_report: Count(self.reports.start),
            last_report: Count(self.reports.end),
            begin_ticks: Count(self.ticks.start),
            end_ticks: Count(self.ticks.end),
            begin_cpu_ns: self.cpu.as_ref().map(|cpu| Count(cpu.start.ns)),
            end_cpu_ns: self.cpu.as_ref().map(|cpu| Count(cpu.end.ns)),
            cpu_extrapolated: self.is_extrapolated(),
            losses: Some(&self.losses).filter(|losses| !losses.is_empty()),
        };
        keys.serialize(serializer)
    }
}
