//! The data that passes between the steps.

pub mod catalog;
pub mod collect;
pub mod coverage;
pub mod drafts;
pub mod linear;
pub mod lineup;
pub mod routes;
