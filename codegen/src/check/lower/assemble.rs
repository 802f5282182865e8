//! Joins the layouts of a record into one descriptor.

use gpuspec_core::{Choice, Field, LengthRule, Member, Record, Role, Shape, ShapeId, Shapes};

use crate::check::parts::catalog::held_records;
use crate::check::parts::collect::leak;
use crate::check::parts::coverage::Coverage;
use crate::check::parts::drafts::{Draft, Joined, Namesakes, ShapeDraft};
use crate::check::parts::lineup::Lineup;
use crate::syntax::Text;

/// Numbers the layouts, those with the fewest fields first, and merges their fields and members by name.
pub fn join(layouts: &[ShapeDraft]) -> Joined {
    let mut order = Vec::from_iter(0..layouts.len());
    order.sort_by_cached_key(|&index| layouts[index].given_names().len());
    let mut ids = vec![ShapeId(0); layouts.len()];
    for (id, index) in (0..).zip(order) {
        ids[index] = ShapeId(id);
    }
    let numbered = || ids.iter().copied().zip(layouts);
    let fields = by_name(numbered().map(|(id, layout)| (id, with_overlaps_marked(layout))));
    let members = by_name(numbered().map(|(id, layout)| (id, layout.members.clone())));
    Joined { ids, fields, members }
}

pub fn record(draft: &Draft<'_>, layouts: &[ShapeDraft], joined: &Joined, lineup: &Lineup) -> Record {
    let tidy = |shapes| if shapes == Shapes::first(layouts.len()) { Shapes::ALL } else { shapes };
    let fields = joined.fields.iter().flat_map(|namesakes| &namesakes.definitions);
    let members = joined.members.iter().flat_map(|namesakes| &namesakes.definitions);
    let mut numbered = Vec::from_iter(joined.ids.iter().copied().zip(layouts));
    let choices = leak(numbered.iter().flat_map(|&(id, layout)| choices(id, layout)));
    numbered.sort_by_key(|&(id, _)| id);
    let mut record = Record {
        gens: lineup.tidy(draft.common.gens),
        lengths: length_rules(layouts, lineup),
        fields: leak(fields.map(|&(field, shapes)| Field { shapes: tidy(shapes), ..field })),
        members: leak(members.map(|&(member, shapes)| Member { shapes: tidy(shapes), ..member })),
        shapes: leak(numbered.iter().map(|(_, layout)| shape(layout, lineup))),
        choices,
        has_variants: has_variants(layouts),
        ..draft.record
    };
    record.has_checks = record.fields.iter().any(|field| !field.valid.is_empty() || field.checksum().is_some())
        || held_records(&record).any(|held| held.has_checks);
    record
}

/// The fields, with `overlaps` set on just those that share bits with another.
fn with_overlaps_marked(layout: &ShapeDraft) -> Vec<(Text, Field)> {
    let mut fields = layout.fields.clone();
    if fields.iter().any(|(_, field)| field.overlaps) {
        let (mut earlier, mut later) = (Coverage::new(layout.size as usize), Coverage::new(layout.size as usize));
        for (_, field) in &mut fields {
            field.overlaps = earlier.cover(field);
        }
        for (_, field) in fields.iter_mut().rev() {
            field.overlaps |= later.cover(field);
        }
    }
    fields
}

/// The bits that no field covers are reserved.
fn shape(layout: &ShapeDraft, lineup: &Lineup) -> Shape {
    let mut coverage = Coverage::new(layout.size as usize);
    for (_, field) in &layout.fields {
        coverage.cover(field);
    }
    Shape { gens: lineup.tidy(layout.gens), size: layout.size, reserved: leak(coverage.gaps()) }
}

fn length_rules(layouts: &[ShapeDraft], lineup: &Lineup) -> &'static [LengthRule] {
    let mut rules: Vec<LengthRule> = Vec::new();
    for (gens, (sum, least)) in layouts.iter().filter_map(|layout| Some((layout.gens, layout.rule?))) {
        match rules.iter_mut().find(|rule| rule.sum == sum) {
            Some(rule) => rule.gens |= gens,
            None => rules.push(LengthRule { gens, sum, least }),
        }
    }
    leak(rules.into_iter().map(|rule| LengthRule { gens: lineup.tidy(rule.gens), ..rule }))
}

/// Merges the layouts' lists by name. A new name goes after the one before it in its own layout.
fn by_name<T: PartialEq>(lists: impl Iterator<Item = (ShapeId, Vec<(Text, T)>)>) -> Vec<Namesakes<T>> {
    let mut merged: Vec<Namesakes<T>> = Vec::new();
    for (shape, list) in lists {
        let (own, mut next) = (Shapes::only(shape), 0);
        for (name, definition) in list {
            let index =
                (next..merged.len()).chain(0..next).find(|&index| merged[index].name == name).unwrap_or_else(|| {
                    merged.insert(next, Namesakes { name, definitions: Vec::new() });
                    next
                });
            let definitions = &mut merged[index].definitions;
            match definitions.iter_mut().find(|(known, _)| *known == definition) {
                Some((_, shapes)) => *shapes |= own,
                None => definitions.push((definition, own)),
            }
            next = index + 1;
        }
    }
    merged
}

fn choices(shape: ShapeId, layout: &ShapeDraft) -> impl Iterator<Item = Choice> {
    layout.tests.iter().map(move |tests| {
        // With no length to go by, a record that is cut short must not pass for a shorter variant.
        let tested = tests.iter().map(|test| test.bits.range().end as u32).max().unwrap_or(0);
        Choice {
            shape,
            needs: if layout.rule.is_some() { layout.size } else { tested },
            tests: leak(tests.iter().copied()),
        }
    })
}

fn has_variants(layouts: &[ShapeDraft]) -> bool {
    layouts.iter().enumerate().any(|(index, layout)| {
        let constants = layout.fields.iter().filter(|(_, field)| field.role == Role::Constant).count();
        layout.tests[0].len() > constants || layouts[..index].iter().any(|other| other.gens.meets(layout.gens))
    })
}
