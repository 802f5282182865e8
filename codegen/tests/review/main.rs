//! What an edit to a spec shows its reviewer: in snapshots, in `spec diff` and in the emitted source.

#[cfg(feature = "tools")]
mod diff;
#[cfg(feature = "tools")]
mod diff_constructs;
#[cfg(feature = "tools")]
mod diff_shared;
mod snapshots;
mod source;
mod support;
