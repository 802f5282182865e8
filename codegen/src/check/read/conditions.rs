//! Reads the entries of a `when` as tests.

use gpuspec_core::{Bits, Field, Generation, Kind, Role, Test};

use super::scalars;
use crate::check::parts::collect::all;
use crate::syntax::Text;
use crate::{Diagnostics, limits};

pub const UNTESTABLE: &str = "`when` cannot test a split, optional, constant or computed field, or an array";

/// Adds one entry of a `when` to each of the alternative sets of tests.
pub fn narrowed(
    sets: &[Vec<Test>],
    field: &Field,
    (name, values): (Text, Text),
    generation: Generation,
    errors: &mut Diagnostics,
) -> Option<Vec<Vec<Test>>> {
    if !field.high.is_empty() || field.count.is_some() || matches!(field.role, Role::Computed(_) | Role::Constant) {
        return errors.error(name, UNTESTABLE);
    }
    let ranges = ranges(field, values, generation, errors)?;
    if sets.len() * ranges.len() > limits::CONDITIONS {
        return errors.error(values, format_args!("this `when` has over {} combinations", limits::CONDITIONS));
    }
    let test = |&(low, high): &(u64, u64)| Test { name: field.name, bits: field.bits, low, high };
    Some(sets.iter().flat_map(|set| ranges.iter().map(move |range| [&set[..], &[test(range)]].concat())).collect())
}

/// Values such as `A | 4..7`, as the fewest inclusive ranges of the field's bits.
pub fn ranges(
    field: &Field,
    values: Text,
    generation: Generation,
    errors: &mut Diagnostics,
) -> Option<Vec<(u64, u64)>> {
    let of_other_generation = |value: &str| {
        let Kind::Enum(labels) = field.kind else { return false };
        labels.value(value, generation).is_none() && labels.labels.iter().any(|label| label.name == value)
    };
    let written = values.as_str().split('|').map(str::trim).filter(|value| !of_other_generation(value));
    let mut ranges = all(written.map(|range| {
        let (low, high) = range.split_once("..").unwrap_or((range, range));
        let [low, high] = [low, high].map(|end| scalars::bits_for(field, values.piece(end.trim()), generation, errors));
        let (low, high, last) = (low?, high?, Bits::max_of(field.width()));
        let is_signed = matches!(field.kind, Kind::Signed | Kind::Fixed { signed: true, .. });
        let is_negative = |raw: u64| is_signed && raw > last / 2;
        match (is_negative(low), is_negative(high)) {
            (true, false) => Some(vec![(0, high), (low, last)]),
            (false, false) | (true, true) if low <= high => Some(vec![(low, high)]),
            _ => errors.error(values.piece(range), "this range is empty"),
        }
    }))?
    .concat();
    ranges.sort_unstable();
    ranges.dedup_by(|(low, high), (_, kept_high)| {
        let joins = *low <= kept_high.saturating_add(1);
        if joins {
            *kept_high = (*high).max(*kept_high);
        }
        joins
    });
    Some(ranges)
}
