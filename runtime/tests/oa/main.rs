//! OA totals, timelines and metrics through the library.

#![cfg(feature = "oa-metrics")]

mod equations;
mod recording;
mod timelines;
mod totals;
