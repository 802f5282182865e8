//! Reads the text forms a line at a time.

mod coredump;
mod coredump_head;
mod kernel_log;
mod mesa;
mod mesa_names;
mod parser;
mod reader;
mod register_rows;
mod scan;
mod umr;
mod umr_old;

pub(in crate::pm4) use reader::{is_listing, read};
