//! A small spec describes nothing huge: neither in bytes, nor in the values that a dump of them has.

use crate::Diagnostics;
use crate::check::parts::catalog::{Catalog, Measure};
use crate::check::parts::drafts::ShapeDraft;
use crate::limits::{DEPTH, LEAST_SIZE, SPARE_VALUES, VALUES_PER_BYTE};
use crate::syntax::Text;

pub fn layout(name: Text, layout: &ShapeDraft, catalog: &Catalog, errors: &mut Diagnostics) -> Option<()> {
    if layout.gens.iter().any(|generation| catalog.measure_layout(layout, generation).excess > SPARE_VALUES) {
        let limit = format!("at most {VALUES_PER_BYTE} values for each byte, and {SPARE_VALUES} more");
        return errors.error(name, format_args!("`{name}` holds too much for its size: a record can have {limit}"));
    }
    Some(())
}

pub fn record(name: Text, measures: &[Measure], depth: usize, errors: &mut Diagnostics) -> Option<()> {
    if measures.iter().any(|measure| measure.least > LEAST_SIZE) {
        return errors.error(name, format_args!("even the shortest `{name}` is over {LEAST_SIZE} bytes"));
    }
    if depth > DEPTH {
        return errors.error(name, format_args!("records nest over {DEPTH} deep here"));
    }
    Some(())
}
