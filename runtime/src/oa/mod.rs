//! Intel OA counter reports, and the totals of their counters.
//!
//! A [`Layout`] is one of the spec's records, chosen at run time. An [`Accumulator`] sums the steps
//! between its reports, and needs neither `std` nor `alloc`.

mod accumulator;
#[cfg(feature = "capture")]
mod capture;
#[cfg(feature = "intel")]
mod platform;
mod report_layout;
mod reports;

pub use accumulator::{Accumulator, Query, QueryError};
#[cfg(feature = "capture")]
pub use capture::REPORTS;
#[cfg(feature = "intel")]
pub use platform::{Pipes, Platform};
pub use report_layout::{BankRole, CounterSlot, Layout};
pub use reports::Reports;

gpuspec_core::include_format!("oa");
