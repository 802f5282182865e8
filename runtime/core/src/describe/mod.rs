//! Layouts in words, for snapshots, rustdoc, `explain` and the HTML reference.
//!
//! Snapshots are reviewed as diffs, so a line depends only on what it describes: columns have fixed
//! widths, and nothing is numbered.

mod conditions;
mod facts;
mod formats;
mod generations;
mod lines;
mod outline;
mod rules;
mod types;
mod values;
mod variants;

use std::string::{String, ToString};

pub use conditions::condition;
pub use facts::Fact;
pub use formats::{format_facts, index, magic, register_traits};
pub use generations::{engines, generations, gens_of, span};
pub(crate) use lines::columns;
pub use lines::listed;
pub use outline::{Block, Outline, Part, Row};
pub use rules::{Statement, rules};
pub use types::{bit_order, bits, field_type, member_type, position};
pub use values::{preset, sum};
pub use variants::{Variant, can_coincide, presence, shapes, variants};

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
