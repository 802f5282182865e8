//! The sizes that a record's fixed part can have.

use gpuspec_core::Sum;

use crate::check::parts::drafts::{DeclaredField, Draft};
use crate::syntax::Text;
use crate::{Diagnostics, limits};

/// Largest first. `declared` is what `size` or `words` says.
pub fn all_of(
    draft: &Draft<'_>,
    declared: Option<(Text, u32)>,
    fields: &[DeclaredField],
    rule: Option<(Sum, u32)>,
    no_members: bool,
    errors: &mut Diagnostics,
) -> Option<Vec<u32>> {
    let (optional, required): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.optional);
    let length = rule.map(|(sum, _)| sum);
    let constant = length.filter(|sum| sum.terms.is_empty()).zip(draft.length.as_ref());
    let constant = constant.map(|(sum, written)| (written.at, sum.constant as u32));
    let mut size = required.iter().map(|declared| declared.field.end() as u32).fold(draft.least, u32::max);
    for (at, most) in declared.into_iter().chain(constant) {
        if size > most {
            let beyond = required.iter().find(|declared| declared.field.end() > most as usize);
            let name = beyond.map_or(draft.name, |declared| declared.name);
            let message = format!("`{name}` does not fit in the record's {most} bytes");
            errors.clash(name, message, at, "the size is given here");
            return None;
        }
        size = declared.map_or(size, |(_, given)| given);
    }
    if let Some(first) = optional.first().filter(|_| !no_members || length.is_none_or(|sum| sum.terms.is_empty())) {
        return errors.error(first.name, "an optional field needs a record whose `length` varies, with no `sequence`");
    }
    let ends = optional.iter().map(|declared| size.max(declared.field.end() as u32)).chain([size]);
    let mut sizes =
        Vec::from_iter(ends.map(|end| length.filter(|_| no_members).map_or(end, |sum| reachable(end, sum))));
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    if sizes[0] > limits::FIXED_SIZE {
        return errors
            .error(draft.name, format_args!("the fixed part is over the limit of {} bytes", limits::FIXED_SIZE));
    }
    Some(sizes)
}

/// The least size from `size` on that `length` can give.
fn reachable(size: u32, length: Sum) -> u32 {
    match length.terms {
        [] => length.constant as u32,
        [term] => {
            let counted = (i64::from(size) - length.constant).max(0) as u64;
            let total = length.constant + counted.next_multiple_of(term.factor.into()) as i64;
            u32::try_from(total).unwrap_or(u32::MAX)
        }
        _ => size,
    }
}
