//! A module for each command, or group of commands.

pub mod aub;
pub mod diff;
pub mod dump;
pub mod encode;
pub mod explain;
pub mod intel;
pub mod oa;
pub mod pm4;
pub mod rgp;
pub mod spec;
pub mod stats;
pub mod visa;
