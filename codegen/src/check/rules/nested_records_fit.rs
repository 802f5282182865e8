//! A record that another holds can stand where it does.

use gpuspec_core::{Computed, Field, Generation, Item, Kind, Length, Member, Record, Role};

use crate::Diagnostics;
use crate::check::parts::catalog::Catalog;
use crate::check::parts::collect::all;
use crate::check::parts::drafts::ShapeDraft;
use crate::syntax::Text;

pub fn check(layout: &ShapeDraft, catalog: &Catalog, errors: &mut Diagnostics) -> Option<()> {
    let placed = all(layout.fields.iter().map(|(name, field)| match field.kind {
        Kind::Record(record) => ignores_offset(*name, record, errors),
        _ => Some(()),
    }));
    all(layout.members.iter().map(|(name, member)| {
        let Item::Record(record) = member.item else { return Some(()) };
        ignores_offset(*name, record, errors)?;
        let problem = layout.gens.iter().find_map(|generation| problem(member, record, generation, catalog));
        problem.map_or(Some(()), |problem| errors.error(*name, problem))
    }))
    .and(placed)
    .map(drop)
}

fn ignores_offset(holder: Text, record: &Record, errors: &mut Diagnostics) -> Option<()> {
    let uses_offset = |field: &Field| matches!(field.role, Role::Computed(Computed { offset: 1.., .. }));
    if record.fields.iter().any(uses_offset) {
        let message = format!("`{}` has a field computed from `offset`, so it cannot be nested", record.name);
        return errors.error(holder, message);
    }
    Some(())
}

fn problem(member: &Member, record: &Record, generation: Generation, catalog: &Catalog) -> Option<String> {
    let (name, measure) = (record.name, catalog.measure(record, generation));
    if member.is_list() && (measure.least == 0 || measure.is_open) {
        let why = if measure.is_open { "takes all that is left" } else { "can be empty" };
        return Some(format!("this list could never end: `{name}` {why}"));
    }
    if let Length::Sentinel(sentinel) = member.length {
        let is_longer = sentinel.len() > measure.least as usize;
        return is_longer
            .then(|| format!("the sentinel is longer than the shortest `{name}`, so the two could be confused"));
    }
    let size = member.capacity?.size;
    let fits = size > 0
        && record.shapes_in(generation).iter().all(|shape| record.shape(shape).size == size)
        && record.lengths.is_empty()
        && !record.fields.iter().any(|field| matches!(field.role, Role::Computed(_)));
    (!fits).then(|| format!("with `capacity`, `{name}` needs a fixed part of one size, and no `length` or `computed`"))
}
