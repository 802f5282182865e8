//! Adds up counters that wrap.
