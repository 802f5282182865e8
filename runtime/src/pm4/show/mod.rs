//! Text and JSON for what generic dumps do not show: markers, state and hangs.

mod hang_json;
mod hang_text;
mod markers;
mod state;

pub(super) use markers::Markers;
pub(super) use state::{state_json, state_text};

use crate::capture::{Dialect, RegisterTable};

/// Shows hangs, through a text or a JSON writer.
#[derive(Clone, Debug)]
pub struct Printer {
    registers: RegisterTable,
}

impl Printer {
    /// Takes register names and fields from the dialect's spec, which may have been loaded at run time.
    pub fn new(dialect: Dialect) -> Self {
        Self { registers: RegisterTable::new(dialect) }
    }
}
