//! OA kernel streams and recordings, and their totals, timelines and metrics.
//!
//! ```no_run
//! use gpuspec::perf::{Gen, Source, Split, Timeline};
//!
//! let source = Source::of_records(Gen::I915, None, std::fs::File::open("game.perf")?)?;
//! for item in Timeline::new(source, Split::ByContext) {
//!     let item = item?;
//!     println!("{:?} ran from report {} to {}", item.owner, item.reports.start, item.reports.end);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "capture")]
mod annotate;
#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "std")]
mod clock;
#[cfg(feature = "std")]
mod device;
#[cfg(feature = "std")]
mod event;
#[cfg(feature = "std")]
mod item;
#[cfg(feature = "std")]
mod loss;
#[cfg(feature = "oa-metrics")]
pub mod metrics;
#[cfg(feature = "std")]
mod opening;
#[cfg(feature = "std")]
mod source;
#[cfg(feature = "std")]
mod split;
#[cfg(feature = "std")]
mod timeline;
#[cfg(feature = "std")]
mod totals;

#[cfg(feature = "std")]
pub use self::{
    clock::{Correlation, CpuTime},
    device::{Device, Topology},
    event::{SourceError, SourceEvent},
    item::{Item, Owner},
    loss::{Loss, Losses, Lost},
    source::Source,
    split::Split,
    timeline::Timeline,
    totals::{CounterNames, NamedTotals, Overall, Share, Shares, TooManyContexts, TotalsRow},
};
#[cfg(feature = "capture")]
pub use capture::RECORDING;

gpuspec_core::include_format!("perf");
