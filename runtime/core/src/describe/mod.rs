//! Layouts in words, for snapshots, rustdoc, `explain` and the HTML reference.
//!
//! Snapshots are reviewed as diffs, so a line depends only on what it describes: columns have fixed
//! widths, and nothing is numbered.

mod conditions;
mod facts;
mod generations;
mod outline;
mod types;
mod variants;

use std::string::{String, ToString};
use std::vec::Vec;

pub use conditions::condition;
pub use facts::Fact;
pub use generations::{generations, gens_of, span};
pub use outline::{Block, Outline, Part, Row};
pub use types::{bit_order, bits, field_type, member_type, position, sum};
pub use variants::{Variant, can_coincide, shapes, variants};

use crate::{Format, Gens, Label, Record};

/// How a record is laid out in any of `gens`: what holds of it as a whole, then a line for each field and member.
pub fn layouts(format: &Format, record: &Record, gens: Gens) -> String {
    Outline::of(format, record, gens).to_string()
}

/// A line for each label.
pub fn labels<'a>(format: &Format, labels: impl IntoIterator<Item = &'a Label>) -> String {
    let line = |label: &Label| {
        columns(&[(&label.value.to_string(), 5), (label.name, 40), (&span(format, label.gens, Gens::ALL), 0)])
    };
    labels.into_iter().map(line).collect()
}

/// One line of texts in columns of these widths. A longer text moves only the rest of its own line.
pub(crate) fn columns(cells: &[(&str, usize)]) -> String {
    const GAP: usize = 2;
    let (mut line, mut stop) = (String::new(), 0);
    for (text, width) in cells {
        stop += width + GAP;
        line = format!("{:<stop$}", format!("{line}{text}{:GAP$}", ""));
    }
    format!("{}\n", line.trim_end())
}

/// The parts that are not empty, with commas between them.
pub fn listed(parts: &[&str]) -> String {
    let parts: Vec<_> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    parts.join(", ")
}
