//! A record of a stream has an end, which comes after its start.

use gpuspec_core::Record;

use crate::Diagnostics;
use crate::check::parts::catalog::Catalog;
use crate::syntax::Text;

pub fn check(record: &Record, at: Text, catalog: &Catalog, errors: &mut Diagnostics) -> Option<()> {
    let measures = &catalog[record.id as usize].measures;
    let mut present = record.gens.iter().map_while(|generation| measures.get(usize::from(generation.0)));
    let Some(measure) = present.find(|measure| measure.is_open || measure.least == 0) else { return Some(()) };
    let why = if measure.is_open { "takes all that is left; give it a `length`" } else { "can be empty" };
    errors.error(at, format_args!("the stream could never end: `{}` {why}", record.name))
}
