//! Text and JSON for any record, and counts by record name.

mod constant;
mod json;
mod looks;
mod output;
mod stats;
mod template;
mod text;
mod text_role;

pub use constant::ConstantText;
pub use json::JsonWriter;
pub use output::Output;
pub use stats::{Stats, Tally};
pub use text::{INDENT, TextWriter};
pub use text_role::TextRole;

use crate::{Field, Key, Nest, Value, Visitor};

/// Passes on lengths, counts and offsets as if they were ordinary values.
pub(crate) struct WithDerived<'v, V>(pub(crate) &'v mut V);

impl<V: Visitor> Visitor for WithDerived<'_, V> {
    fn value(&mut self, key: Key<'_>, value: Value<'_>) {
        self.0.value(key, value);
    }

    fn begin(&mut self, key: Key<'_>, nest: Nest) {
        self.0.begin(key, nest);
    }

    fn end(&mut self) {
        self.0.end();
    }

    fn derived(&mut self, field: &Field, value: Value<'_>) {
        self.0.field(field, value);
    }
}
